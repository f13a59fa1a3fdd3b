#include "common/procfs.h"

#include "common/memory.h"
#include "common/units.h"

#include <dirent.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool procfs_read(const char *path, char *buffer, size_t size) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t length = fd < 0 ? 0 : read(fd, buffer, size - 1);
    buffer[length > 0 ? length : 0] = '\0';
    if (fd >= 0)
        close(fd);
    return length > 0;
}

static bool read_about(pid_t pid, const char *file, char *buffer, size_t size) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", (int)pid, file);
    return procfs_read(path, buffer, size);
}

bool procfs_status(pid_t pid, struct process_status *status) {
    /* Fields as proc(5) numbers them. The name before them may hold anything. */
    enum { STATE = 3, PARENT = 4, THREADS = 20, START = 22, MAPPED = 23, RESIDENT = 24 };
    char line[1024];
    char *next = read_about(pid, "stat", line, sizeof line) ? strrchr(line, ')') : NULL;
    if (!next || strlen(next) < strlen(") S"))
        return false;
    bool is_zombie = next[2] == 'Z' || next[2] == 'X';
    next += strlen(") S");
    double field[RESIDENT + 1];
    for (int i = STATE + 1; i <= RESIDENT; i++)
        field[i] = strtod(next, &next);
    *status = (struct process_status){
        .parent = (pid_t)field[PARENT],
        .ended = is_zombie && field[THREADS] <= 1, /* a main thread may leave before the others */
        .start_ns = field[START] / (double)sysconf(_SC_CLK_TCK) * NS_PER_SECOND,
        .mapped_bytes = field[MAPPED],
        .resident_bytes = field[RESIDENT] * (double)sysconf(_SC_PAGESIZE),
    };
    return true;
}

double procfs_proportional_bytes(pid_t pid) {
    static const char key[] = "\nPss:";
    char lines[1024];
    const char *found =
        read_about(pid, "smaps_rollup", lines, sizeof lines) ? strstr(lines, key) : NULL;
    return found ? strtod(found + strlen(key), NULL) * KIB : NAN;
}

pid_t *procfs_list(size_t *count) {
    pid_t *pids = NULL;
    *count = 0;
    DIR *folder = opendir("/proc");
    if (!folder)
        return NULL;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        if (pid > 0)
            APPEND(pids, *count, pid);
    }
    closedir(folder);
    return pids;
}

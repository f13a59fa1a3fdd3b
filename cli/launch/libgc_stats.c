#include "launch/libgc_stats.h"

#include "collectors/collector.h"
#include "common/message.h"
#include "common/units.h"
#include "launch/elf_file.h"
#include "launch/program.h"
#include "read/libgc_stats/lines.h"
#include "read/libgc_stats/run_time.h"
#include "read/read.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool begins_with_stats(const char *path) {
    char head[4096];
    FILE *in = fopen(path, "re");
    bool does = in && stats_lines_are_in(head, fread(head, 1, sizeof head, in));
    if (in)
        fclose(in);
    return does;
}

bool libgc_stats_take_name(const char *path) {
    struct stat file;
    bool exists = stat(path, &file) == 0;
    if (exists && !S_ISREG(file.st_mode))
        return true;
    if (exists && file.st_size > 0 && !begins_with_stats(path)) {
        message("%s holds something other than libgc's statistics, and was left alone", path);
        return false;
    }
    FILE *emptied = fopen(path, "we");
    if (emptied)
        fclose(emptied);
    else
        message("cannot write the log %s: %s", path, strerror(errno));
    return emptied != NULL;
}

void libgc_stats_export(const char *path) {
    setenv("GC_PRINT_STATS", "1", 1);
    if (strcmp(path, "stderr") == 0)
        unsetenv("GC_LOG_FILE");
    else
        setenv("GC_LOG_FILE", path, 1);
}

bool program_has_libgc(const char *command) {
    char *path = program_find(command);
    struct elf_file *file = path ? elf_file_open(path) : NULL;
    bool has = file && (elf_file_needs(file, libgc_collector.library) ||
                        elf_file_has_string(file, libgc_collector.static_mark));
    elf_file_close(file);
    free(path);
    return has;
}

/* The line goes into the file, so that a later report on it gives the same figures. */
static void append_run_time(const char *path, int64_t ns) {
    FILE *out = fopen(path, "ae");
    if (!out)
        return;
    fprintf(out, RUN_TIME_FORMAT, (long long)(ns / NS_PER_MS), (long long)(ns % NS_PER_MS));
    fclose(out);
}

struct log *libgc_stats_read(const char *path, const char *command, int64_t run_ns) {
    struct stat file;
    if (stat(path, &file) != 0 || file.st_size == 0)
        return log_new();
    /* A script may spend any part of its time outside the process that collects. */
    if (program_has_libgc(command))
        append_run_time(path, run_ns);
    return read_logs(&path, 1, READ_FRESH | READ_NO_PROGRESS);
}

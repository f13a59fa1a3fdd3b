#include "cgroup.h"

#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Returns true to stop at this line, which it may change. */
typedef bool line_fn(char *line, void *context);

/* Lines that are longer than the buffer are skipped: a container's overlay mount can be one. */
static void each_line(const char *folder, const char *name, line_fn *visit, void *context) {
    char buffer[PATH_MAX];
    bool fits = snprintf(buffer, sizeof buffer, "%s/%s", folder, name) < (int)sizeof buffer;
    int file = fits ? open(buffer, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return;
    bool done = false, overlong = false;
    size_t held = 0;
    for (ssize_t size; !done && (size = read(file, buffer + held, sizeof buffer - held)) > 0;) {
        char *line = buffer, *limit = buffer + held + size;
        for (char *end; !done && (end = memchr(line, '\n', (size_t)(limit - line)));
             line = end + 1) {
            *end = '\0';
            done = !overlong && visit(line, context);
            overlong = false;
        }
        held = (size_t)(limit - line);
        overlong |= held == sizeof buffer;
        held %= sizeof buffer;
        memmove(buffer, line, held);
    }
    close(file);
}

static bool lists_memory(char *names) {
    for (const char *name; (name = strsep(&names, ","));)
        if (strcmp(name, "memory") == 0)
            return true;
    return false;
}

struct cgroup {
    const char *root;
    int version;           /* 0 until it is found */
    char path[PATH_MAX];   /* within the hierarchy */
    char folder[PATH_MAX]; /* where its files are; empty until the mount is found */
    size_t mount_length;   /* of the part of `folder` that is the mount point */
    bool hides_ancestors;  /* only a part of the hierarchy is mounted */
};

/* "ID:CONTROLLERS:PATH". Where both versions are mounted, memory is version 1's if it names it. */
static bool note_membership(char *line, void *context) {
    struct cgroup *cgroup = context;
    strsep(&line, ":");
    char *controllers = strsep(&line, ":");
    int version = !line ? 0 : !*controllers ? 2 : lists_memory(controllers) ? 1 : 0;
    if (version) {
        cgroup->version = version;
        snprintf(cgroup->path, sizeof cgroup->path, "%s", line);
    }
    return version == 1;
}

/* The kernel writes a space in a mount's path as \040. */
static char *unescaped(char *text) {
    char *to = text;
    for (const char *from = text; *from; from++) {
        bool octal = *from == '\\' && strspn(from + 1, "01234567") >= 3;
        *to++ =
            (char)(octal ? (from[1] - '0') << 6 | (from[2] - '0') << 3 | (from[3] - '0') : *from);
        from += octal ? 3 : 0;
    }
    *to = '\0';
    return text;
}

/* "ID PARENT DEVICE SUBTREE POINT OPTIONS... - TYPE SOURCE CONTROLLERS". */
static bool note_mount(char *line, void *context) {
    struct cgroup *cgroup = context;
    const char *type = cgroup->version == 2 ? " - cgroup2 " : " - cgroup ";
    if (!strstr(line, type) || (cgroup->version == 1 && !lists_memory(strrchr(line, ' ') + 1)))
        return false;
    char *fields[5];
    for (size_t i = 0; i < 5; i++)
        if (!(fields[i] = strsep(&line, " ")))
            return false;
    const char *subtree = unescaped(fields[3]), *point = unescaped(fields[4]);
    size_t hidden = strcmp(subtree, "/") == 0 ? 0 : strlen(subtree);
    const char *below = cgroup->path + hidden;
    /* A path that climbs is that of a process outside its own cgroup namespace. */
    if (strncmp(cgroup->path, subtree, hidden) != 0 || (*below && *below != '/') ||
        strncmp(below, "/..", 3) == 0)
        return false;
    bool is_top = !*below || !below[1];
    int length = snprintf(cgroup->folder, sizeof cgroup->folder, "%s%s%s", cgroup->root, point,
                          is_top ? "" : below);
    if (length >= (int)sizeof cgroup->folder)
        *cgroup->folder = '\0';
    cgroup->mount_length = strlen(cgroup->root) + strlen(point);
    cgroup->hides_ancestors = hidden > 0 || is_top;
    return true;
}

/* For no limit, version 2 says "max", and version 1 a number just below 2^63. */
static bool lower_to_number(char *line, void *context) {
    uint64_t *lowest = context;
    char *end;
    uint64_t bytes = strtoull(line, &end, 10);
    if (end != line && !*end && bytes < UINT64_C(1) << 62 && bytes < *lowest)
        *lowest = bytes;
    return true;
}

static bool lower_to_inherited(char *line, void *lowest) {
    static const char key[] = "hierarchical_memory_limit ";
    return strncmp(line, key, sizeof key - 1) == 0 &&
           lower_to_number(line + sizeof key - 1, lowest);
}

uint64_t mc_cgroup_memory_limit(const char *root) {
    struct cgroup cgroup = {.root = root};
    uint64_t lowest = UINT64_MAX;
    each_line(root, "proc/self/cgroup", note_membership, &cgroup);
    if (cgroup.version)
        each_line(root, "proc/self/mountinfo", note_mount, &cgroup);
    char *folder = cgroup.folder;
    if (*folder && cgroup.version == 1 && cgroup.hides_ancestors)
        each_line(folder, "memory.stat", lower_to_inherited, &lowest);
    while (*folder) {
        if (cgroup.version == 1) {
            each_line(folder, "memory.limit_in_bytes", lower_to_number, &lowest);
        } else {
            each_line(folder, "memory.max", lower_to_number, &lowest);
            /* Above this one a process lives on, but is throttled nearly to a halt. */
            each_line(folder, "memory.high", lower_to_number, &lowest);
        }
        char *last = strrchr(folder + cgroup.mount_length, '/');
        *(last ? last : folder) = '\0';
    }
    return lowest;
}

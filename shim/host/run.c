#include "host/run.h"

#include "base/memory.h"
#include "host/process.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define VARIABLE "GCTAP_RUN"

static bool sets(const char *entry, const char *name) {
    return strncmp(entry, name, strlen(name)) == 0 && entry[strlen(name)] == '=';
}

static bool is_withheld(const char *entry, const char *const *withheld) {
    while (*withheld && !sets(entry, *withheld))
        withheld++;
    return *withheld || sets(entry, VARIABLE);
}

/* Not setenv: that allocates, and shells replace it with one that is not ready yet. Programs rely
 * on the kernel's layout, so the copy keeps it. The last entry stays last, because those that set
 * their title overwrite up to its end, and the auxiliary vector follows the array. */
static void export_run(const char *log_name, const char *const *withheld) {
    enum { VECTOR_BYTES = 1024, ENTRY_BYTES = 3 * PATH_MAX };
    size_t count = 0;
    while (environ[count])
        count++;
    char **copy = memory_take((count + 2) * sizeof *copy + VECTOR_BYTES + ENTRY_BYTES);
    if (!copy)
        return;
    char *entry = (char *)(copy + count + 2) + VECTOR_BYTES;
    if (log_name)
        snprintf(entry, ENTRY_BYTES, VARIABLE "=%s:%s/%s", process->run, process->folder, log_name);
    else
        snprintf(entry, ENTRY_BYTES, VARIABLE "=%s:", process->run);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!is_withheld(environ[i], withheld))
            copy[kept++] = environ[i];
    size_t place = kept > 0 ? kept - 1 : 0;
    copy[kept] = copy[place];
    copy[place] = entry;
    descriptor_read_file("/proc/self/auxv", (char *)(copy + kept + 2), VECTOR_BYTES);
    environ = copy;
}

/* Only if the path is for this same name: a script may give a child a log of its own. */
static bool inherit_folder(const char *path, const char *log_name) {
    size_t length = strlen(path);
    if (length <= strlen(log_name) || length >= sizeof process->folder)
        return false;
    size_t slash = length - strlen(log_name) - 1;
    if (path[slash] != '/' || strcmp(path + slash + 1, log_name) != 0)
        return false;
    snprintf(process->folder, sizeof process->folder, "%.*s", (int)slash, path);
    return true;
}

void run_join(const char *log_name, const char *const *withheld) {
    const char *value = secure_getenv(VARIABLE);
    value = value ? value : "";
    size_t length =
        strspn(value, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-");
    bool joined = length > 0 && length < sizeof process->run;
    if (joined)
        memcpy(process->run, value, length);
    else
        snprintf(process->run, sizeof process->run, "%d-%" PRIu64, (int)process->pid,
                 process->launch_epoch_ns / 1000);

    bool relative = log_name && *log_name != '/';
    process->is_first = !joined || value[length] != ':';
    bool inherited = !process->is_first && relative && inherit_folder(value + length + 1, log_name);
    bool bequeath = relative && !inherited && *process->folder;
    if (process->is_first || bequeath || *withheld)
        export_run(relative && *process->folder ? log_name : NULL, withheld);
}

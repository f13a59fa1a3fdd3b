#include "host/run.h"

#include "host/memory.h"
#include "host/process.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define VARIABLE "GCTAP_RUN"

/* Not setenv: that allocates, and shells replace it with one that is not ready yet. */
static void export_run(const char *log_name) {
    size_t count = 0;
    while (environ[count])
        count++;
    size_t entry_size = sizeof process->run + 3 * PATH_MAX;
    char **copy = memory_take((count + 2) * sizeof *copy + entry_size);
    if (!copy)
        return;
    char *entry = (char *)(copy + count + 2);
    if (log_name)
        snprintf(entry, entry_size, VARIABLE "=%s:%s/%s", process->run, process->folder, log_name);
    else
        snprintf(entry, entry_size, VARIABLE "=%s:", process->run);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (strncmp(environ[i], VARIABLE "=", sizeof VARIABLE) != 0)
            copy[kept++] = environ[i];
    copy[kept] = entry;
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

void run_join(const char *log_name) {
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
    if (process->is_first || bequeath)
        export_run(bequeath ? log_name : NULL);
}

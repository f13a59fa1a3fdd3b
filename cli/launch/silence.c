#include "launch/silence.h"

#include "collectors/collector.h"
#include "common/message.h"
#include "launch/elf_file.h"
#include "launch/libgc_stats.h"
#include "launch/loader.h"
#include "launch/program.h"
#include "launch/shim_files.h"
#include "launch/unsupported.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

/* The loader ignores LD_PRELOAD when a program gains privileges. */
static const char *privilege_obstacle(const char *path) {
    struct stat file;
    if (stat(path, &file) != 0)
        return NULL;
    if ((file.st_mode & S_ISUID) && file.st_uid != getuid())
        return "is setuid, so the loader ignores LD_PRELOAD; run a copy without that bit";
    if ((file.st_mode & S_ISGID) && file.st_gid != getgid())
        return "is setgid, so the loader ignores LD_PRELOAD; run a copy without that bit";
    if (getuid() != 0 && getxattr(path, "security.capability", NULL, 0) > 0)
        return "has file capabilities, so the loader ignores LD_PRELOAD; run a copy without them";
    return NULL;
}

static bool explain_collector(const char *path, const struct elf_file *file) {
    const struct collector *collector;
    for (size_t i = 0; (collector = collector_at(i)); i++) {
        if (collector->library && elf_file_needs(file, collector->library)) {
            message("nothing was hooked: %s links %s, but never started it", path, collector->name);
            return true;
        }
        if (collector->static_mark && elf_file_has_string(file, collector->static_mark)) {
            message("nothing was hooked: %s has %s linked in statically, where it cannot be "
                    "reached; %s",
                    path, collector->name, collector->static_advice);
            return true;
        }
    }
    return false;
}

static void explain_absence(const char *command) {
    const char *sources = getenv("GCTAP_SOURCES");
    message("nothing was hooked: no known collector started in %s or its children", command);
    if (sources && *sources && strcmp(sources, "all") != 0)
        message("GCTAP_SOURCES is set, so only those that it names were looked for");
    message("a child that is static, setuid or built for musl or an older glibc, or whose "
            "environment is cleared, is not seen; GCTAP_WRAP logs calls to other allocators");
}

static bool explain_misfit(const char *program) {
    char *shim = shim_file_find(SHIM_NAME);
    struct misfit misfit = shim ? loader_misfit(program, shim) : (struct misfit){0};
    bool explained = misfit.reason != NULL;
    if (explained)
        message("nothing was hooked: %s %s", misfit.file, misfit.reason);
    if (explained && program_has_libgc(misfit.file))
        message("it has libgc, so the option --libgc-stats can log it");
    misfit_free(&misfit);
    free(shim);
    return explained;
}

static void explain_loading(const char *command, const char *program) {
    char *path = program_loaded_file(program);
    struct elf_file *file = elf_file_open(path);
    const char *obstacle = privilege_obstacle(path);
    if (obstacle)
        message("nothing was hooked: %s %s", path, obstacle);
    else if (!explain_misfit(program) && (!file || !explain_collector(path, file)))
        explain_absence(command);
    elf_file_close(file);
    free(path);
}

/* The runtime comes first: that a Go program is static is true, but mending it would not help. */
void explain_silence(const char *command, bool libgc_stats) {
    char *found = program_find(command);
    const char *program = found ? found : command;
    const struct unsupported_runtime *runtime = unsupported_runtime_of(program);
    if (runtime)
        message("nothing was hooked: %s runs on %s, which is not supported%s%s", command,
                runtime->name, runtime->instead ? "; " : "",
                runtime->instead ? runtime->instead : "");
    else if (libgc_stats)
        message("nothing was logged: no libgc wrote statistics in %s or its children. One that is "
                "built with SMALL_CONFIG or NO_GETENV writes none",
                command);
    else
        explain_loading(command, program);
    free(found);
}

#include "launch/tap.h"

#include "common/memory.h"
#include "common/text.h"
#include "common/units.h"
#include "launch/libgc_stats.h"
#include "launch/loader.h"
#include "launch/sanitizer.h"
#include "launch/shim_files.h"
#include "read/head.h"
#include "read/neighbours.h"
#include "read/read.h"

#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <ftw.h>
#include <glob.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define PRELOAD_SEPARATORS " :"

/* The folder's path goes into LD_PRELOAD and GCTAP_LOG. So it must be absolute, and free of the
 * characters that either of them gives a meaning. */
static bool make_folder(struct tap *tap) {
    if (tap->folder)
        return true;
    const char *parent = getenv("TMPDIR");
    if (!parent || *parent != '/' || strpbrk(parent, PRELOAD_SEPARATORS "%#$"))
        parent = "/tmp";
    char *folder = string_format("%s/gctap-XXXXXX", parent);
    tap->folder = mkdtemp(folder);
    if (!tap->folder) {
        message("cannot make a temporary folder in %s: %s", parent, strerror(errno));
        free(folder);
    }
    return tap->folder != NULL;
}

/* Replaces a path with that of a link to it in the temporary folder. */
static bool link_into_folder(const struct tap *tap, char **path, const char *name) {
    char *link = string_format("%s/%s", tap->folder, name);
    bool made = symlink(*path, link) == 0;
    if (!made)
        message("cannot make %s: %s", link, strerror(errno));
    free(*path);
    *path = link;
    return made;
}

/* The loader splits LD_PRELOAD and expands $ in it, with no escape: such a path needs a link. */
static bool find_preload(struct tap *tap) {
    tap->shim = shim_file_find(SHIM_NAME);
    tap->usher = tap->shim ? shim_file_find(USHER_NAME) : NULL;
    if (!tap->usher)
        return false;
    struct misfit misfit = loader_misfit(tap->request.command, tap->shim);
    misfit_free(&misfit);
    if (misfit.is_harmful) {
        free(tap->shim);
        tap->shim = NULL;
        return true;
    }
    return !strpbrk(tap->usher, PRELOAD_SEPARATORS "$") ||
           (make_folder(tap) && link_into_folder(tap, &tap->shim, SHIM_NAME) &&
            link_into_folder(tap, &tap->usher, USHER_NAME));
}

/* The user's entries, less any other shim, and then this one's usher. */
static char *preload_list(const char *usher) {
    char *list;
    size_t length;
    FILE *out = checked(open_memstream(&list, &length));
    const char *inherited = getenv("LD_PRELOAD");
    char *entries = checked(strdup(inherited ? inherited : ""));
    for (char *rest = entries, *entry; (entry = strsep(&rest, PRELOAD_SEPARATORS));)
        if (*entry && strcmp(basename(entry), SHIM_NAME) != 0 &&
            strcmp(basename(entry), USHER_NAME) != 0)
            fprintf(out, "%s:", entry);
    fputs(usher, out);
    fclose(out);
    free(entries);
    return list;
}

static bool names_stream(const char *log) {
    return strcmp(log, "stderr") == 0 || strcmp(log, "stdout") == 0 || strcmp(log, "trace") == 0;
}

/* The value of GCTAP_LOG. A path is made absolute, because a child may start in another folder. */
static char *log_setting(const char *log) {
    char *here = *log == '/' || names_stream(log) ? NULL : getcwd(NULL, 0);
    char *setting;
    size_t length;
    FILE *out = checked(open_memstream(&setting, &length));
    for (const char *next = here; next && *next; next++) {
        if (*next == '%')
            fputc('%', out);
        fputc(*next, out);
    }
    fprintf(out, "%s%s", here ? "/" : "", log);
    fclose(out);
    free(here);
    return setting;
}

/* Checked before the command starts, so that no long run is wasted. The shim makes missing folders,
 * so it is the nearest one that exists that must be writable. */
static bool check_writable(const char *log) {
    char *copy = checked(strdup(log));
    const char *nearest = copy;
    while (access(nearest, F_OK) != 0 && errno == ENOENT && strcmp(nearest, ".") != 0)
        nearest = dirname(copy);
    struct stat file;
    int error = access(nearest, W_OK) == 0 ? 0 : errno;
    if (log[strlen(log) - 1] == '/' || (stat(log, &file) == 0 && S_ISDIR(file.st_mode)))
        error = EISDIR;
    if (error)
        message("cannot write the log %s: %s", log, strerror(error));
    free(copy);
    return !error;
}

/* The shim replaces an earlier run's log only once a collector starts. If none did, that log would
 * be taken for this run's. A file that is no log is left for the shim to deal with. */
static bool take_name(struct tap *tap, const char *log) {
    bool holds_other_data = access(log, F_OK) == 0 && !log_head_read(log, &(struct log_head){0});
    if (!tap_is_readable(tap) || strchr(log, '%') || holds_other_data || !family_exists(log))
        return true;
    if (!placeholder_write(log, tap->start_us)) {
        message("cannot write the log %s: %s", log, strerror(errno));
        return false;
    }
    tap->placeholder = log;
    return true;
}

/* A rotated set leaves the plain name unused, and itself shows that a later run has come. */
static void remove_placeholder(const struct tap *tap) {
    struct log_head head;
    if (tap->placeholder && log_head_read(tap->placeholder, &head) && !*head.run &&
        head.epoch_us == tap->start_us)
        unlink(tap->placeholder);
}

static int64_t monotonic_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

/* libgc takes the name as it is, with no tokens. */
static bool open_for_libgc_stats(struct tap *tap, const char *log) {
    if (log && names_stream(log) && strcmp(log, "stderr") != 0) {
        message("libgc writes its statistics to a file or to stderr, and not to %s", log);
        return false;
    }
    if (!log && !make_folder(tap))
        return false;
    char *here = !log || *log == '/' || names_stream(log) ? NULL : getcwd(NULL, 0);
    tap->log = log ? string_format("%s%s%s", here ? here : "", here ? "/" : "", log)
                   : string_format("%s/stats.txt", tap->folder);
    free(here);
    bool is_ready = !tap_is_readable(tap) || libgc_stats_take_name(tap->log);
    tap->monotonic_start_ns = monotonic_ns();
    return is_ready;
}

bool tap_open(struct tap *tap, struct tap_request request) {
    const char *log = request.log;
    *tap = (struct tap){.request = request, .temporary_log = !log};
    if (request.libgc_stats)
        return open_for_libgc_stats(tap, log);
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    tap->start_us = (int64_t)now.tv_sec * 1000 * 1000 + now.tv_nsec / 1000;
    snprintf(tap->run, sizeof tap->run, "%x-%x-%x", (unsigned)now.tv_sec, (unsigned)now.tv_nsec,
             (unsigned)getpid());
    if (!(log ? names_stream(log) || check_writable(log) : make_folder(tap)))
        return false;
    tap->log = log ? log_setting(log) : string_format("%s/gc.xml", tap->folder);
    return find_preload(tap) && (!log || take_name(tap, log));
}

static int remove_entry(const char *path, const struct stat *file, int kind, struct FTW *place) {
    (void)file, (void)kind, (void)place;
    remove(path);
    return 0;
}

void tap_close(struct tap *tap) {
    if (tap->folder && !tap->keep_folder)
        nftw(tap->folder, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
    free(tap->folder);
    free(tap->log);
    free(tap->shim);
    free(tap->usher);
}

void tap_export(const struct tap *tap) {
    if (tap->request.libgc_stats)
        libgc_stats_export(tap->log);
    if (!tap->shim)
        return;
    char *preload = preload_list(tap->usher);
    setenv("LD_PRELOAD", preload, 1);
    free(preload);
    sanitizer_admit_shim(tap->shim);
    setenv("GCTAP_LOG", tap->log, 1);
    setenv("GCTAP_RUN", tap->run, 1);
    const char *sources = getenv("GCTAP_SOURCES");
    if (!sources || !*sources)
        setenv("GCTAP_SOURCES", "all", 1);
    if (tap->temporary_log)
        unsetenv("GCTAP_ROTATE");
}

bool tap_is_readable(const struct tap *tap) {
    struct stat file;
    bool is_descriptor = fnmatch("/dev/@(std*|fd/*)", tap->log, FNM_EXTMATCH) == 0 ||
                         fnmatch("/proc/*", tap->log, 0) == 0;
    return !names_stream(tap->log) && !is_descriptor &&
           (stat(tap->log, &file) != 0 || S_ISREG(file.st_mode));
}

/* A glob pattern for every file name that the shim can make of this GCTAP_LOG, and perhaps more:
 * each token becomes a star, and a last star stands for a pid or a rotation number. */
static char *log_pattern(const char *log) {
    char *pattern = zeroed(strlen(log) + 1, 2), *out = pattern;
    for (const char *next = log; *next; next++) {
        if (*next == '#' || (*next == '%' && next[1] != '%')) {
            *out++ = '*';
            while (isalpha((unsigned char)next[1]))
                next++;
            continue;
        }
        next += *next == '%';
        if (strchr("*?[\\", *next))
            *out++ = '\\';
        *out++ = *next;
    }
    *out = '*';
    return pattern;
}

static struct log *read_libgc_stats(const struct tap *tap) {
    int64_t run_ns = monotonic_ns() - tap->monotonic_start_ns;
    struct log *log = libgc_stats_read(tap->log, tap->request.command, run_ns);
    if (log && log->heap_count > 0 && !tap->temporary_log)
        message("the log is %s", tap->log);
    return log;
}

struct log *tap_read(const struct tap *tap) {
    if (tap->request.libgc_stats)
        return read_libgc_stats(tap);
    glob_t matches = {0};
    char *pattern = log_pattern(tap->log);
    glob(pattern, 0, NULL, &matches);
    const char **paths = NULL;
    size_t count = 0;
    const char *older = NULL;
    for (size_t i = 0; i < matches.gl_pathc; i++) {
        struct log_head head;
        if (!log_head_read(matches.gl_pathv[i], &head) || !*head.run)
            continue;
        if (strcmp(head.run, tap->run) == 0)
            APPEND(paths, count, matches.gl_pathv[i]);
        else
            older = matches.gl_pathv[i];
    }
    struct log *log = count ? read_logs(paths, count, READ_FRESH | READ_NO_PROGRESS) : log_new();
    if (count > 0)
        remove_placeholder(tap);
    if (count == 0 && older)
        message("this run logged nothing: %s is an earlier run's", older);
    else if (!tap->temporary_log && count == 1)
        message("the log is %s", paths[0]);
    else if (!tap->temporary_log && count > 1)
        message("the log is %zu files, from %s to %s", count, paths[0], paths[count - 1]);
    free(paths);
    free(pattern);
    globfree(&matches);
    return log;
}

#include "read/neighbours.h"

#include "common/memory.h"
#include "common/order.h"
#include "common/text.h"
#include "read/head.h"

#include <dirent.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct file {
    char *path, *family;
    struct log_head head;
    bool given;
};

struct neighbours {
    struct file *files; /* by family, run and time */
    size_t count;
    struct outdated_run {
        const struct file *file;
        int64_t since_us;
    } * outdated;
    size_t outdated_count;
};

static size_t folder_length(const char *path) {
    return (size_t)(basename(path) - path);
}

/* Less the pids and rotation numbers at its end. */
static size_t stem_length(const char *path) {
    size_t length = strlen(path);
    while (length > 0 && strchr(".0123456789", path[length - 1]))
        length--;
    return length + strspn(path + length, "0123456789");
}

/* What the files of one run have in common, whatever tokens their name had: the folder and the
 * extension, as "logs/.xml". */
static char *kind_of(const char *path) {
    size_t folder = folder_length(path), stem = stem_length(path);
    const char *dot = stem > folder ? memrchr(path + folder, '.', stem - folder) : NULL;
    return string_format("%.*s%.*s", (int)folder, path, dot ? (int)(path + stem - dot) : 0,
                         dot ? dot : "");
}

/* Three digits could be anybody's, so they count as rotation only where the set has its first. */
static size_t without_rotation(const char *path) {
    size_t length = strlen(path);
    if (fnmatch("*.[0-9][0-9][0-9]", path, 0) != 0)
        return length;
    char *first = string_format("%.*s001", (int)length - 3, path);
    bool is_set = access(first, F_OK) == 0;
    free(first);
    return is_set ? length - strlen(".001") : length;
}

static char *family_of(const char *path, int64_t pid) {
    char *name = checked(strndup(path, without_rotation(path)));
    char *suffix = string_format(".%" PRId64 "?(.+([0-9]))", pid);
    for (char *dot = name + folder_length(name); (dot = strchr(dot, '.')); dot++) {
        if (fnmatch(suffix, dot, FNM_EXTMATCH) == 0) {
            *dot = '\0';
            break;
        }
    }
    free(suffix);
    return name;
}

static void add_if_log(struct neighbours *neighbours, const char *path) {
    struct file file = {0};
    if (!log_head_read(path, &file.head))
        return;
    file.path = checked(strdup(path));
    file.family = family_of(path, file.head.pid);
    APPEND(neighbours->files, neighbours->count, file);
}

static void add_kind(struct neighbours *neighbours, const char *kind) {
    char *folder = string_format("%.*s.", (int)folder_length(kind), kind);
    DIR *entries = opendir(folder);
    free(folder);
    if (!entries)
        return;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        char *path = string_format("%.*s%s", (int)folder_length(kind), kind, entry->d_name);
        char *its_kind = kind_of(path);
        if (strcmp(its_kind, kind) == 0)
            add_if_log(neighbours, path);
        free(its_kind);
        free(path);
    }
    closedir(entries);
}

static int compare_strings(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static int compare_files(const void *left, const void *right) {
    const struct file *a = left, *b = right;
    ORDER_BY(strcmp(a->family, b->family), 0);
    ORDER_BY(strcmp(a->head.run, b->head.run), 0);
    ORDER_BY(a->head.epoch_us, b->head.epoch_us);
    return strcmp(a->path, b->path);
}

static bool begins_run(const struct file *file, const struct file *first) {
    return file == first || strcmp(file->head.run, file[-1].head.run) != 0;
}

static void find_outdated_runs(struct neighbours *neighbours, const struct file *first,
                               const struct file *end) {
    const struct file *latest = first;
    for (const struct file *file = first; file < end; file++)
        if (begins_run(file, first) && file->head.epoch_us > latest->head.epoch_us)
            latest = file;
    const struct file *noted = latest;
    for (const struct file *file = first; file < end; file++) {
        if (!file->given || strcmp(file->head.run, latest->head.run) == 0 ||
            strcmp(file->head.run, noted->head.run) == 0)
            continue;
        noted = file;
        APPEND(neighbours->outdated, neighbours->outdated_count,
               ((struct outdated_run){file, latest->head.epoch_us}));
    }
}

static void add_all_kinds(struct neighbours *neighbours, const char *const *paths, size_t count) {
    char **kinds = zeroed(count, sizeof *kinds);
    for (size_t i = 0; i < count; i++)
        kinds[i] = kind_of(paths[i]);
    qsort(kinds, count, sizeof *kinds, compare_strings);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || strcmp(kinds[i], kinds[i - 1]) != 0)
            add_kind(neighbours, kinds[i]);
    for (size_t i = 0; i < count; i++)
        free(kinds[i]);
    free(kinds);
}

struct neighbours *neighbours_find(const char *const *paths, size_t count) {
    struct neighbours *neighbours = zeroed(1, sizeof *neighbours);
    const char **given = zeroed(count, sizeof *given);
    size_t given_count = 0;
    for (size_t i = 0; i < count; i++)
        if (log_head_read(paths[i], &(struct log_head){0}))
            given[given_count++] = paths[i];
    if (given_count > 0)
        add_all_kinds(neighbours, given, given_count);
    qsort(given, given_count, sizeof *given, compare_strings);
    struct file *files = neighbours->files;
    for (size_t i = 0; i < neighbours->count; i++)
        files[i].given =
            bsearch(&files[i].path, given, given_count, sizeof *given, compare_strings);
    free(given);
    if (!files)
        return neighbours;
    qsort(files, neighbours->count, sizeof *files, compare_files);
    for (size_t first = 0, end; first < neighbours->count; first = end) {
        for (end = first;
             end < neighbours->count && !strcmp(files[end].family, files[first].family);)
            end++;
        find_outdated_runs(neighbours, files + first, files + end);
    }
    return neighbours;
}

void neighbours_free(struct neighbours *neighbours) {
    if (!neighbours)
        return;
    for (size_t i = 0; i < neighbours->count; i++) {
        free(neighbours->files[i].path);
        free(neighbours->files[i].family);
    }
    free(neighbours->files);
    free(neighbours->outdated);
    free(neighbours);
}

const char *neighbours_outdate(const struct neighbours *neighbours, const struct heap *heap) {
    for (size_t i = 0; heap->run && i < neighbours->outdated_count; i++) {
        const struct outdated_run *run = &neighbours->outdated[i];
        if (strcmp(run->file->head.run, heap->run) == 0 && heap_last_sign_us(heap) < run->since_us)
            return run->file->family;
    }
    return NULL;
}

/* A copy of a file that was given adds nothing, and nor does that file by another path. */
static bool is_missing(const struct neighbours *neighbours, const struct file *file) {
    bool shares_run = false;
    for (const struct file *other = neighbours->files;
         other < neighbours->files + neighbours->count; other++) {
        if (!other->given || strcmp(other->head.run, file->head.run) != 0)
            continue;
        bool is_copy = other->head.epoch_us == file->head.epoch_us &&
                       other->head.pid == file->head.pid &&
                       other->head.file_bytes == file->head.file_bytes &&
                       strcmp(other->family, file->family) != 0;
        if (is_copy)
            return false;
        shares_run = true;
    }
    return shares_run;
}

void neighbours_tell_missing(const struct neighbours *neighbours) {
    const char *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < neighbours->count; i++) {
        const struct file *file = &neighbours->files[i];
        if (!file->given && *file->head.run && is_missing(neighbours, file) && count++ == 0)
            first = file->path;
    }
    if (count == 1)
        message("the same run has another file, which was not given: %s", first);
    else if (count > 1)
        message("the same run has %zu other files, which were not given, such as %s", count, first);
}

bool family_exists(const char *name) {
    struct neighbours *neighbours = zeroed(1, sizeof *neighbours);
    add_all_kinds(neighbours, &name, 1);
    bool exists = false;
    for (size_t i = 0; i < neighbours->count; i++)
        exists |= strcmp(neighbours->files[i].family, name) == 0;
    neighbours_free(neighbours);
    return exists;
}

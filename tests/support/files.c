#include "files.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <glob.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void *kept(void *block) {
    static struct link {
        void *block;
        struct link *next;
    } *volatile blocks;
    struct link *link = malloc(sizeof *link);
    if (!block || !link)
        abort();
    *link = (struct link){block, blocks};
    blocks = link;
    return block;
}

const char *text(const char *format, ...) {
    char *string = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&string, format, arguments);
    va_end(arguments);
    return kept(length < 0 ? NULL : string);
}

size_t count_of(const char *haystack, const char *needle) {
    size_t count = 0;
    size_t length = strlen(needle);
    const char *end = haystack + strlen(haystack);
    for (const char *at = haystack; (at = memchr(at, *needle, (size_t)(end - at))); at++)
        count += strncmp(at, needle, length) == 0;
    return count;
}

bool ends_with(const char *string, const char *suffix) {
    size_t length = strlen(string);
    return length >= strlen(suffix) && strcmp(string + length - strlen(suffix), suffix) == 0;
}

static char scratch[] = "/tmp/gctap-test-XXXXXX";

void scratch_enter(void) {
    cr_assert(mkdtemp(scratch) && chdir(scratch) == 0, "no scratch folder");
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

void scratch_leave(void) {
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

const char *read_file(const char *path) {
    FILE *file = fopen(path, "re");
    cr_assert(file, "cannot read %s", path);
    char *content = NULL;
    size_t size = 0;
    FILE *copy = open_memstream(&content, &size);
    char block[65536];
    for (size_t got; (got = fread(block, 1, sizeof block, file));)
        fwrite(block, 1, got, copy);
    fclose(copy);
    fclose(file);
    return kept(content);
}

void write_file(const char *path, const char *content) {
    FILE *file = fopen(path, "we");
    cr_assert(file && fputs(content, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

const char **matching_files(const char *pattern, size_t *count) {
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    const char **paths = kept(calloc(found.gl_pathc + 1, sizeof *paths));
    for (size_t i = 0; i < found.gl_pathc; i++)
        paths[i] = text("%s", found.gl_pathv[i]);
    *count = found.gl_pathc;
    globfree(&found);
    return paths;
}

size_t file_count(const char *pattern) {
    size_t count = 0;
    matching_files(pattern, &count);
    return count;
}

void await_text(const char *path, const char *needle) {
    for (int tries = 0; !file_exists(path) || !strstr(read_file(path), needle); tries++) {
        cr_assert(tries < 12000, "'%s' never came in %s", needle, path);
        usleep(10 * 1000);
    }
}

void await_file(const char *path) {
    await_text(path, "");
}

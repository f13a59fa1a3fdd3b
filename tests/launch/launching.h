/* What the tests of `gctap run`, `tune` and `report --html` share. */
#ifndef TESTS_LAUNCHING_H
#define TESTS_LAUNCHING_H

#include "files.h"
#include "process.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define FIXTURE(name) (BUILD_DIR "/tests/launch/" name)
#define PUPPET FIXTURE("puppet")
#define GCTAP (BUILD_DIR "/cli/gctap")

#define assert_has(haystack, needle) \
    cr_assert(strstr(haystack, needle), "no '%s' in:\n%.3000s", needle, haystack)
#define assert_lacks(haystack, needle) \
    cr_assert(!strstr(haystack, needle), "'%s' in:\n%.3000s", needle, haystack)

/* A scratch folder with TMPDIR inside it. Scripts find the programs in $GCTAP and $PUPPET. */
static inline void launching_enter(void) {
    scratch_enter();
    cr_assert(mkdir("tmp", 0700) == 0);
    setenv("TMPDIR", kept(realpath("tmp", NULL)), 1);
    setenv("GCTAP", GCTAP, 1);
    setenv("PUPPET", PUPPET, 1);
}

static inline void assert_no_temporary_file(void) {
    size_t count;
    const char **files = matching_files("tmp/*", &count);
    cr_assert(count == 0, "%s was left", files[0]);
}

static inline struct outcome shell(const char *script) {
    return run(LIST(FOREIGN), LIST("bash", "-c", script));
}

static inline void await_text(const char *path, const char *needle) {
    for (int tries = 0; !file_exists(path) || !strstr(read_file(path), needle); tries++) {
        cr_assert(tries < 12000, "'%s' never came in %s", needle, path);
        usleep(10000);
    }
}

#endif

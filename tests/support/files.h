/* Strings and scratch files for tests. Every failure fails the test. Each test is a process of
 * its own, and what these functions return lasts as long as it does. */
#ifndef TESTS_FILES_H
#define TESTS_FILES_H

#include "paths.h"

#include <criterion/criterion.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* A log in tests/logs. */
#define FIXTURE(name) (SOURCE_DIR "/tests/logs/" name)

#define EXPECT_IN(haystack, needle) \
    cr_expect(strstr(haystack, needle), "no \"%s\" in:\n%.3000s", needle, haystack)
#define EXPECT_NOT_IN(haystack, needle) \
    cr_expect(!strstr(haystack, needle), "\"%s\" in:\n%.3000s", needle, haystack)

/* Hands a malloc block over to the test's lifetime. */
void *kept(void *block);

const char *text(const char *format, ...) __attribute__((format(printf, 1, 2)));
size_t count_of(const char *haystack, const char *needle);
bool ends_with(const char *string, const char *suffix);

/* As a suite's .init and .fini: work in an empty folder, and remove it. */
void scratch_enter(void);
void scratch_leave(void);
#define SCRATCH_SUITE(name) TestSuite(name, .init = scratch_enter, .fini = scratch_leave)

const char *read_file(const char *path);
void write_file(const char *path, const char *content);
bool file_exists(const char *path);

/* The sorted paths that match a glob pattern, ending in NULL. */
const char **matching_files(const char *pattern, size_t *count);
size_t file_count(const char *pattern);

/* Wait for another process to make a file, or to write to it. They give up after two minutes. */
void await_file(const char *path);
void await_text(const char *path, const char *needle);

#endif

/* Strings and scratch files for tests. Every failure fails the test. Each test is a process of
 * its own, and what these functions return lasts as long as it does. */
#ifndef TESTS_FILES_H
#define TESTS_FILES_H

#include <stdbool.h>
#include <stddef.h>

/* Hands a malloc block over to the test's lifetime. */
void *kept(void *block);

const char *text(const char *format, ...) __attribute__((format(printf, 1, 2)));
size_t count_of(const char *haystack, const char *needle);
bool ends_with(const char *string, const char *suffix);

/* As a suite's .init and .fini: work in an empty folder, and remove it. */
void scratch_enter(void);
void scratch_leave(void);

const char *read_file(const char *path);
void write_file(const char *path, const char *content);
bool file_exists(const char *path);

/* The sorted paths that match a glob pattern, ending in NULL. */
const char **matching_files(const char *pattern, size_t *count);

#endif

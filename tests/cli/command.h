/* Runs the gctap command, and reads its JSON. Results last as long as the test. */
#ifndef TESTS_COMMAND_H
#define TESTS_COMMAND_H

#include "files.h"
#include "process.h"

#include <criterion/criterion.h>
#include <jansson.h>
#include <string.h>

#define GCTAP_PATH (BUILD_DIR "/cli/gctap")
#define BEHAVIOURS(collector) (BUILD_DIR "/tests/cli/behaviours-" collector)
#define FIXTURE(name) (SOURCE_DIR "/tests/cli/logs/" name)

#define GCTAP(...) run(NULL, LIST(GCTAP_PATH, __VA_ARGS__))
#define GCTAP_OK(...) run_ok(NULL, LIST(GCTAP_PATH, __VA_ARGS__))
#define REPORT(...) parse_json(GCTAP_OK("report", "--json", __VA_ARGS__).out)

#define EXPECT_IN(haystack, needle) \
    cr_expect(strstr(haystack, needle), "no \"%s\" in:\n%s", needle, haystack)

/* A shell command, in which $0 is gctap. */
struct outcome shell(const char *script);

/* Runs a program under the shim, with settings that may be NULL. */
void record(const char *log, const char *const *settings, const char *const *command);

json_t *parse_json(const char *content);

/* A path is keys and indices: "heaps.0.pause_ms.total". What is absent fails the test. */
json_t *at(json_t *root, const char *path);
double number_at(json_t *root, const char *path);
const char *string_at(json_t *root, const char *path);

#define EXPECT_NUMBER(root, path, expected)                                                       \
    cr_expect_float_eq(number_at(root, path), (double)(expected), 1e-4, "%s is %.15g, not %.15g", \
                       path, number_at(root, path), (double)(expected))
#define EXPECT_NULL(root, path) cr_expect(json_is_null(at(root, path)), "%s is known", path)

/* The ids of the first heap's findings, each followed by a space. */
const char *finding_ids(json_t *report);

#endif

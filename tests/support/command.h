/* Runs the gctap command, and reads its JSON. Results last as long as the test. */
#ifndef TESTS_COMMAND_H
#define TESTS_COMMAND_H

#include "files.h"
#include "process.h"

#include <criterion/criterion.h>
#include <jansson.h>
#include <string.h>

#define GCTAP_PATH (BUILD_DIR "/cli/gctap")
#define CLI_PROGRAM(name) (BUILD_DIR "/tests/cli/programs/" name)
#define BEHAVIOURS(collector) CLI_PROGRAM("behaviours-" collector)
#define PUPPET CLI_PROGRAM("puppet")

#define GCTAP(...) run(NULL, LIST(GCTAP_PATH, __VA_ARGS__))
#define GCTAP_OK(...) run_ok(NULL, LIST(GCTAP_PATH, __VA_ARGS__))
#define REPORT(...) parse_json(GCTAP_OK("report", "--json", __VA_ARGS__).out)

/* A Bash script, which finds gctap in $GCTAP. The second is for scripts that put the shim into
 * other people's programs: see FOREIGN. */
struct outcome shell(const char *script);
struct outcome shell_foreign(const char *script);

/* As the .init of a suite in which gctap starts programs: scratch_enter, with TMPDIR in the scratch
 * folder. Those programs find gctap in $GCTAP, and the puppet in $PUPPET. */
void launching_enter(void);
void assert_no_temporary_file(void);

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

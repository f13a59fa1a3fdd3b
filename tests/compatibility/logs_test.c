/* Each log in tests/logs/0.1 was written by release 0.1, and the JSON beside it is what that
 * release's `report --json` made of it. Never regenerate them. */
#include "command.h"

SCRATCH_SUITE(old_logs);

static bool is_prose(const char *key) {
    return strcmp(key, "message") == 0 || strcmp(key, "evidence") == 0 ||
           strcmp(key, "advice") == 0;
}

static const char *spelt(const json_t *value) {
    return value ? kept(json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT)) : "absent";
}

/* An object may have gained keys, and prose may be worded anew. All else must be equal. */
static void expect_preserved(json_t *old, json_t *new, const char *path) {
    if (json_is_object(old) && json_is_object(new)) {
        const char *key;
        json_t *value;
        json_object_foreach(old, key, value) {
            json_t *counterpart = json_object_get(new, key);
            if (!is_prose(key) || json_string_length(counterpart) == 0)
                expect_preserved(value, counterpart, text("%s.%s", path, key));
        }
    } else if (json_is_array(old) && json_is_array(new) &&
               json_array_size(old) == json_array_size(new)) {
        for (size_t i = 0; i < json_array_size(old); i++)
            expect_preserved(json_array_get(old, i), json_array_get(new, i),
                             text("%s.%zu", path, i));
    } else {
        cr_expect(json_equal(old, new), "%s was %s, and is %s", path, spelt(old), spelt(new));
    }
}

static void expect_same_report(const char *name) {
    struct outcome outcome = GCTAP_OK("report", "--json", text("%s%s.xml", FIXTURE("0.1/"), name));
    cr_expect_str_empty(outcome.err);
    expect_preserved(parse_json(read_file(text("%s%s.json", FIXTURE("0.1/"), name))),
                     parse_json(outcome.out), name);
}

#define SAME_REPORT(test, name)   \
    Test(old_logs, test) {        \
        expect_same_report(name); \
    }

SAME_REPORT(mcheap_generational_with_stacks, "mcheap-generational")
SAME_REPORT(mcheap_full, "mcheap-full")
SAME_REPORT(libgc_with_stacks, "libgc")
SAME_REPORT(libgc_counting_blocks, "libgc-blocks")
SAME_REPORT(libgc_warnings, "libgc-warnings")
SAME_REPORT(libgc_out_of_memory, "libgc-out-of-memory")
SAME_REPORT(libgc_abandoned, "libgc-abandoned")
SAME_REPORT(reporter, "reporter")
SAME_REPORT(wrap_with_stacks, "wrap")

/* Scripts cut columns by their place, so new ones go at the end. */
Test(old_logs, csv_columns_keep_their_places) {
    const char *csv = GCTAP_OK("export", "--to", "csv", FIXTURE("0.1/reporter.xml")).out;
    const char *columns = read_file(FIXTURE("0.1/columns.csv"));
    size_t length = strcspn(columns, "\r\n");
    cr_expect(strncmp(csv, columns, length) == 0 && strchr(",\r\n", csv[length]), "%s", csv);
}

Test(old_logs, metrics_keep_their_names_and_types) {
    const char *metrics =
        shell(text("$GCTAP export --to openmetrics '%s'*.xml", FIXTURE("0.1/"))).out;
    char *rest, *lines = kept(strdup(read_file(FIXTURE("0.1/metrics.txt"))));
    cr_assert_str_not_empty(lines);
    for (char *line = strtok_r(lines, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        EXPECT_IN(metrics, line);
}

#include "command.h"

#include <stdlib.h>
#include <sys/stat.h>

struct outcome shell(const char *script) {
    return run(LIST(text("GCTAP=%s", GCTAP_PATH)), LIST("bash", "-c", script));
}

struct outcome shell_foreign(const char *script) {
    return run(LIST(text("GCTAP=%s", GCTAP_PATH), FOREIGN), LIST("bash", "-c", script));
}

void launching_enter(void) {
    scratch_enter();
    cr_assert(mkdir("tmp", 0700) == 0);
    setenv("TMPDIR", kept(realpath("tmp", NULL)), 1);
    setenv("GCTAP", GCTAP_PATH, 1);
    setenv("PUPPET", PUPPET, 1);
}

void assert_no_temporary_file(void) {
    size_t count;
    const char **files = matching_files("tmp/*", &count);
    cr_assert(count == 0, "%s was left", files[0]);
}

void record(const char *log, const char *const *settings, const char *const *command) {
    const char *environment[16] = {PRELOAD, FOREIGN, text("GCTAP_LOG=%s", log)};
    for (size_t i = 0; settings && settings[i]; i++)
        environment[3 + i] = settings[i];
    run_ok(environment, command);
}

json_t *parse_json(const char *content) {
    static json_t *all;
    json_error_t error;
    json_t *value = json_loads(content, JSON_REJECT_DUPLICATES, &error);
    cr_assert_not_null(value, "%s in:\n%s", error.text, content);
    all = all ? all : json_array();
    json_array_append_new(all, value);
    return value;
}

json_t *at(json_t *root, const char *path) {
    char *rest, *steps = kept(strdup(path));
    for (char *step = strtok_r(steps, ".", &rest); step; step = strtok_r(NULL, ".", &rest))
        root = json_is_array(root) ? json_array_get(root, strtoul(step, NULL, 10))
                                   : json_object_get(root, step);
    cr_assert_not_null(root, "there is no %s", path);
    return root;
}

double number_at(json_t *root, const char *path) {
    cr_assert(json_is_number(at(root, path)), "%s is no number", path);
    return json_number_value(at(root, path));
}

const char *string_at(json_t *root, const char *path) {
    cr_assert(json_is_string(at(root, path)), "%s is no string", path);
    return json_string_value(at(root, path));
}

const char *finding_ids(json_t *report) {
    const char *ids = "";
    json_t *findings = at(report, "heaps.0.findings");
    for (size_t i = 0; i < json_array_size(findings); i++)
        ids = text("%s%s ", ids, string_at(json_array_get(findings, i), "id"));
    return ids;
}

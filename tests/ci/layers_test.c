/* .ci/layers.sh, on a small tree that is in order until a test adds one line to it. */
#include "files.h"
#include "process.h"

#include <stdio.h>

static void add(const char *path, const char *line) {
    run_ok(NULL, LIST("sh", "-c", "mkdir -p \"${0%/*}\" && echo \"$1\" >>\"$0\"", path, line));
}

static void make_tree(void) {
    scratch_enter();
    add("shim/base/clock.h", "#include <sys/time.h>");
    add("shim/log/heap.h", "#include \"base/clock.h\"");
    add("shim/lifecycle.h", "#include \"log/heap.h\"");
    add("cli/model/log.h", "int kind; /* such as \"toy\" */");
    add("cli/collectors/toy.c", "    .name = \"toy\",");
    add("cli/read/xml.h", "#include \"model/log.h\"");
    add("cli/read/dialect/toy.c", "#include \"read/xml.h\"\n#define NAME \"toy\"");
    add("cli/render/text.c", "#include \"../read/xml.h\"\n#define HINT \"a toy is a collector\"");
    add("cli/main.c", "#include \"read/xml.h\"");
}

TestSuite(layers, .init = make_tree, .fini = scratch_leave);

static struct outcome check(void) {
    return run(NULL, LIST(SOURCE_DIR "/.ci/layers.sh", "."));
}

static void expect_refused(const char *path, const char *line, const char *complaint) {
    add(path, line);
    struct outcome outcome = check();
    cr_expect_eq(outcome.status, 1, "%s: %s", path, line);
    cr_expect_eq(count_of(outcome.err, "\n"), 1, "%s", outcome.err);
    EXPECT_IN(outcome.err, complaint);
    cr_assert(remove(path) == 0);
}

Test(layers, a_tree_in_order_passes) {
    struct outcome outcome = check();
    cr_expect_eq(outcome.status, 0);
    cr_expect_str_empty(outcome.err);
}

Test(layers, an_upward_include_fails_however_it_is_spelt) {
    for (const char *const *line = LIST("#include \"log/heap.h\"", "#include \"../log/heap.h\"",
                                        "# include <log/heap.h> /* why */");
         *line; line++)
        expect_refused("shim/base/new.c", *line, "shim/base/new.c:1: includes shim/log/heap.h");
    expect_refused("cli/model/deep/new.h", "#include \"read/xml.h\"", "includes cli/read/xml.h");
}

Test(layers, no_folder_may_include_a_file_at_the_top) {
    expect_refused("shim/log/new.c", "#include \"lifecycle.h\"", "includes shim/lifecycle.h");
}

Test(layers, a_folder_must_be_listed) {
    expect_refused("cli/extras/new.c", "", "cli/extras/");
}

Test(layers, a_collectors_name_stays_in_its_place) {
    expect_refused("cli/render/new.c", "strcmp(name, \"toy\")", "cli/render/new.c:1: names");
    expect_refused("cli/html/new.js", "name === 'toy'", "cli/html/new.js:1: names");
}

Test(layers, finding_no_collector_is_no_success) {
    cr_assert(remove("cli/collectors/toy.c") == 0);
    cr_expect_eq(check().status, 1);
}

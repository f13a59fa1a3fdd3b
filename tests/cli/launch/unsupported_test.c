/* The runtimes are played by copies of `true` that have their names, libraries or sections. */
#include "command.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

TestSuite(unsupported, .init = launching_enter, .fini = scratch_leave);

static const char *said_of(const char *command) {
    const char *path = text("PATH=%s:%s", (char *)kept(getcwd(NULL, 0)), getenv("PATH"));
    return run_ok(LIST(FOREIGN, path), LIST(GCTAP_PATH, "run", "--", command)).err;
}

static void expect_named(const char *command, const char *runtime) {
    const char *said = said_of(command);
    EXPECT_IN(said, text("%s runs on %s, which is not supported", command, runtime));
    cr_expect_eq(count_of(said, "gctap: "), 1, "%s", said);
}

static const char *copy_of_true(const char *name) {
    run_ok(NULL, LIST("cp", "/bin/true", name));
    return name;
}

static const char *script(const char *name, const char *first_line) {
    write_file(name, text("%s\n", first_line));
    cr_assert(chmod(name, 0700) == 0);
    return name;
}

Test(unsupported, a_runtime_is_known_by_its_name_with_any_version) {
    const char *const cases[][2] = {{"node", "Node.js"}, {"python2.7", "Python 2"},
                                    {"pypy3.9", "PyPy"}, {"php-fpm8.2", "PHP"},
                                    {"dotnet", ".NET"},  {"java", "Java"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_named(copy_of_true(cases[i][0]), cases[i][1]);
    EXPECT_IN(said_of("java"), "-Xverbosegclog");
}

Test(unsupported, a_similar_name_is_not_enough) {
    for (const char *const *name = LIST("nodemon", "my-node", "javascript", "python3", "ph"); *name;
         name++)
        EXPECT_IN(said_of(copy_of_true(*name)), "no known collector");
}

Test(unsupported, links_and_scripts_lead_to_it) {
    copy_of_true("node");
    cr_assert(symlink(copy_of_true("pypy"), "python") == 0);
    expect_named("python", "PyPy");
    expect_named(script("plain", "#!./node --harmony"), "Node.js");
    expect_named(script("by-env", "#! /usr/bin/env python"), "PyPy");
    expect_named(script("with-options", "#!/usr/bin/env -S A=b node --harmony"), "Node.js");
    script("jruby", "#!/bin/sh");
    expect_named(script("app.rb", "#!/usr/bin/env jruby"), "JRuby");
    EXPECT_IN(said_of(script("other", "#!/usr/bin/env true")), "no known collector");
}

Test(unsupported, a_go_program_is_known_by_its_section_even_if_static) {
    const char *program = CLI_PROGRAM("puppet-static");
    write_file("info", "x");
    run_ok(NULL, LIST("objcopy", "--add-section", ".go.buildinfo=info",
                      file_exists(program) ? program : "/bin/true", "server"));
    expect_named("./server", "Go");
}

Test(unsupported, a_launcher_is_known_by_its_library) {
    write_file("empty.c", "int main(void) { return 0; }\n");
    run_ok(NULL, LIST("cc", "-shared", "-o", "libjli.so", "empty.c"));
    run_ok(NULL, LIST("cc", "-o", "jshell", "empty.c", "-Wl,--no-as-needed,-rpath,$ORIGIN", "-L.",
                      "-ljli"));
    expect_named("./jshell", "Java");
}

Test(unsupported, one_that_starts_a_known_collector_gets_its_summary) {
    script("node", "#!/bin/sh\n\"$PUPPET\" heap toy");
    EXPECT_NOT_IN(said_of("node"), "not supported");
}

Test(unsupported, sources_that_were_left_out_are_mentioned) {
    const char *const *command = LIST(GCTAP_PATH, "run", "--", "ruby", "-e", "");
    EXPECT_IN(run_ok(LIST(FOREIGN, "GCTAP_SOURCES=libgc"), command).err, "GCTAP_SOURCES is set");
}

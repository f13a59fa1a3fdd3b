/* GCTAP_SOURCES */
#include "preload.h"

SCRATCH_SUITE(sources);

static bool is_logged(struct source source, const char *list) {
    remove("gc.xml");
    const char *setting = text("GCTAP_SOURCES=%s", list);
    cr_expect_str_empty(run_ok(ON_SOURCE_WITH(setting), LIST(source.host, "collect")).err);
    return file_exists("gc.xml");
}

EACH_SOURCE(sources, only_those_named_are_logged) {
    bool is_wrap = strcmp(source.name, "wrap") == 0;
    cr_expect(is_logged(source, "all"));
    cr_expect(is_logged(source, "reporter, libgc,mcheap"));
    cr_expect(is_logged(source, source.name));
    const char *others = strcmp(source.name, "libgc") == 0 ? "mcheap,reporter" : "libgc";
    cr_expect_eq(is_logged(source, others), is_wrap, "GCTAP_WRAP alone decides for wrap");
}

Test(sources, a_bad_list_names_the_sources_and_leaves_the_default) {
    for (const char *const *list = LIST("lib", "libgc,boehm", ","); *list; list++) {
        const char *said = run_ok(LOGGED_WITH(text("GCTAP_SOURCES=%s", *list)),
                                  LIST(HOST("host-reporter"), "collect"))
                               .err;
        EXPECT_IN(said, "expected some of mcheap, reporter, libgc");
        cr_expect_eq(explicit_pauses("gc.xml"), 1);
    }
}

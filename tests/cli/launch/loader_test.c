/* Programs whose loader cannot take the shim still run. */
#include "command.h"

#include <dlfcn.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <unistd.h>

#define RUN(...) run(LIST(FOREIGN), LIST(GCTAP_PATH, "run", __VA_ARGS__))
#define MUSL CLI_PROGRAM("parent-musl")
#define OWN_GLIBC CLI_PROGRAM("parent-own-glibc") /* its loader is own/ld.so */

TestSuite(loader, .init = launching_enter, .fini = scratch_leave);

/* Nothing but gctap's own lines may be on stderr. */
static void expect_ran(struct outcome outcome, const char *said) {
    cr_expect_eq(outcome.status, 0, "%s", outcome.err);
    cr_expect_str_eq(outcome.out, "ran\n");
    EXPECT_IN(outcome.err, said);
    cr_expect_eq(count_of(text("\n%s", outcome.err), "\ngctap: "), count_of(outcome.err, "\n"),
                 "%s", outcome.err);
}

static const char *script(const char *first_line) {
    write_file("script", first_line);
    cr_assert(chmod("script", 0700) == 0);
    return "./script";
}

Test(loader, musl_runs_as_the_command_a_child_and_a_parent) {
    if (!file_exists(MUSL) || SANITIZED)
        cr_skip_test("there is no musl-gcc, or the sanitizer's runtime must be preloaded");
    expect_ran(RUN(MUSL), "parent-musl is built for musl");
    expect_ran(RUN("sh", "-c", MUSL), "built for musl");
    expect_ran(RUN(script(text("#!%s true\n", MUSL))), "parent-musl is built for musl");
    expect_ran(RUN(MUSL, PUPPET, "heap", "toy", "pauses", "2"), "toy: 2 pauses");
}

static const char *file_holding(const void *address) {
    Dl_info object;
    cr_assert(dladdr(address, &object));
    return object.dli_fname;
}

/* A copy of this system's glibc. */
static void make_own_glibc(void) {
    const void *libc_function = dlsym(RTLD_DEFAULT, "gnu_get_libc_version");
    shell(text("mkdir own; cp %s own/ld.so; cp %s own/libc.so.6",
               file_holding((void *)getauxval(AT_BASE)), file_holding(libc_function)));
}

/* Takes from that copy the names of things that the shim needs, and the test programs do not. */
static void age_own_glibc(const char *renamings) {
    run_ok(NULL, LIST("env", "LC_ALL=C", "sed", "-i", renamings, "own/libc.so.6"));
}

#define BEFORE_2_28 "s/GLIBC_2\\.28/GLIBC_2.00/; s/statx/stat_/g"
#define BEFORE_2_16 "s/GLIBC_2\\.16/GLIBC_2.01/"

#define WITH_OWN_LIBC(...) \
    run(LIST(FOREIGN), LIST(GCTAP_PATH, "run", "own/ld.so", "--library-path", "own", __VA_ARGS__))

Test(loader, another_glibc_that_is_new_enough_is_logged) {
    make_own_glibc();
    expect_ran(RUN(OWN_GLIBC, PUPPET, "heap", "toy", "pauses", "2"), "toy: 2 pauses");
}

Test(loader, an_older_glibc_runs_as_the_command_a_child_and_a_parent) {
    if (SANITIZED)
        cr_skip_test("the sanitizer's runtime must be preloaded, and needs this glibc");
    make_own_glibc();
    age_own_glibc(BEFORE_2_28);
    const char *reason = "has an older glibc of its own, which lacks the statx";
    expect_ran(WITH_OWN_LIBC(OWN_GLIBC), reason);
    expect_ran(RUN(OWN_GLIBC), reason);
    expect_ran(RUN(script(text("#!%s true\n", OWN_GLIBC))), reason);
    expect_ran(RUN("sh", "-c", OWN_GLIBC), "an older glibc");
    expect_ran(RUN(OWN_GLIBC, PUPPET, "heap", "toy", "pauses", "2"), "toy: 2 pauses");
}

Test(loader, a_collector_on_an_older_glibc_runs_unlogged) {
    if (SANITIZED)
        cr_skip_test("the sanitizer's runtime must be preloaded, and needs this glibc");
    make_own_glibc();
    const char *child = text("own/ld.so --library-path own %s heap toy pauses 2", PUPPET);
    EXPECT_IN(RUN("sh", "-c", child).err, "toy: 2 pauses");
    age_own_glibc(BEFORE_2_28);
    struct outcome outcome = RUN("sh", "-c", child);
    cr_expect_eq(outcome.status, 0, "%s", outcome.err);
    EXPECT_IN(outcome.err, "nothing was hooked");
}

Test(loader, a_glibc_that_cannot_even_load_the_shim_is_left_alone) {
#ifndef __x86_64__
    cr_skip_test("no glibc for this architecture is that old");
#endif
    make_own_glibc();
    age_own_glibc(BEFORE_2_16);
    expect_ran(RUN(OWN_GLIBC, "sh", "-c", "test -z \"$LD_PRELOAD\""),
               "has an older glibc of its own, which lacks the GLIBC_2.16");
}

Test(loader, a_loader_that_is_unknown_is_left_alone) {
    make_own_glibc();
    cr_assert(unlink("own/libc.so.6") == 0);
    expect_ran(RUN(OWN_GLIBC), "has a loader of its own, own/ld.so, with no glibc beside it");
}

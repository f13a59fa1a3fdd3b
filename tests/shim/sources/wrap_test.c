/* GCTAP_WRAP */
#include "preload.h"

#include <stdint.h>
#include <string.h>

SCRATCH_SUITE(wrap);

#define CALLER(...) LIST(HOST("caller-lazy"), __VA_ARGS__)

static xmlDoc *log_of(const char *signatures, const char *const *command) {
    cr_assert_str_empty(run_ok(LOGGED_WITH(text("GCTAP_WRAP=%s", signatures)), command).err);
    return log_open("gc.xml");
}

Test(wrap, every_kind_of_binding_is_seen) {
    for (const char *const *kind = LIST("lazy", "relro", "no-plt", "no-pie"); *kind; kind++) {
        const char *caller = text("%s%s", HOST("caller-"), *kind);
        xmlDoc *log = log_of("same_int:int(int)", LIST(caller, "every-way", "10"));
        cr_expect_eq(log_count(log, "//sys[call/@name='same_int']"), 30, "%s", *kind);
    }
}

static uint64_t bits_of(const char *type, const char *shown) {
    uint64_t bits = 0;
    if (strcmp(type, "float") == 0)
        memcpy(&bits, &(float){strtof(shown, NULL)}, sizeof(float));
    else if (strcmp(type, "double") == 0)
        memcpy(&bits, &(double){strtod(shown, NULL)}, sizeof(double));
    else if (strcmp(type, "bool") == 0)
        bits = strcmp(shown, "true") == 0;
    else
        bits = strtoull(shown, NULL, 0);
    return strcmp(type, "int") == 0 ? (uint32_t)bits : bits;
}

Test(wrap, every_type_makes_the_round_trip_and_is_logged_exactly) {
    const char *wrap = "GCTAP_WRAP=same_int:int(int); same_uint:uint(uint); same_long:long(long);"
                       "same_size:size(size); same_flag:bool(bool); same_ptr:ptr(ptr);"
                       "same_float:float(float); same_double:double(double)";
    const char *sent = run_ok(LOGGED_WITH(wrap, FOREIGN, make_french_locale(), "LC_ALL=fr_FR"),
                              CALLER("round-trips", "60"))
                           .out;
    xmlDoc *log = log_open("gc.xml");
    cr_assert_eq(log_count(log, "//call[@result = argument/@value]"), 480);
    for (int i = 1; i <= 480; i++, sent = strchr(sent, '\n') + 1) {
        const char *type = log_text(log, "/verbosegc/sys[%d]/call/argument/@type", i);
        const char *shown = log_text(log, "/verbosegc/sys[%d]/call/@result", i);
        cr_assert(*shown != '-' || !strstr("uint size ptr", type) || strcmp(type, "int") == 0);
        if (!strstr(shown, "nan"))
            cr_assert_eq(bits_of(type, shown), strtoull(sent, NULL, 16), "%s %s", type, shown);
    }
}

Test(wrap, many_arguments_variadics_errno_and_time) {
    xmlDoc *log = log_of("weigh:double(int,double,long,float,size,bool,ptr,uint,int,long,int,long);"
                         "add_longs:long(int,long,long,long); bump_errno:int(); nap:void(long)",
                         CALLER("much", "30"));
    cr_expect_eq(log_number(log, "//call[@name='weigh']/@result"), 987651432198.0);
    cr_expect_eq(log_number(log, "//call[@name='add_longs']/argument[4]/@value"), 300);
    cr_expect_eq(log_number(log, "//call[@name='bump_errno']/@result"), 40);
    cr_expect_geq(log_number(log, "//sys[call[@name='nap'][not(@result)]]/time/@totalms"), 30);
    cr_expect_eq(log_count(log, "//gc | //tenured"), 0);
}

Test(wrap, threads_and_recursion) {
    xmlDoc *log = log_of("call_back:void(ptr,long)", CALLER("recurse", "50"));
    cr_expect_eq(log_number(log, "sum(//argument[2]/@value)"), 4 * 49 * 25);
    cr_expect_eq(log_number(log, "//sys[last()]/@id"), 200);
}

Test(wrap, a_callee_may_leave_by_longjmp) {
    xmlDoc *log = log_of("jump_to:void(ptr); same_int:int(int)", CALLER("jump", "1000"));
    cr_expect_str_eq(log_text(log, "//call/@name"), "same_int");
    cr_expect_eq(log_count(log, "//sys"), 1);
}

Test(wrap, functions_that_the_shim_uses_are_harmless) {
    const char *wrap = "GCTAP_WRAP=write:long(int,ptr,size); strlen:size(ptr); free:void(ptr);"
                       "calloc:ptr(size,size); malloc:ptr(size); memset:ptr(ptr,int,size);"
                       "clock_gettime:int(int,ptr); __errno_location:ptr();"
                       "pthread_mutex_lock:int(ptr)";
    if (SANITIZED) /* the sanitizer's own start-up cannot go through instrumented code */
        wrap = "GCTAP_WRAP=write:long(int,ptr,size); strlen:size(ptr)";
    cr_expect_str_eq(run_ok(LOGGED_WITH(wrap, "GCTAP_STACKS=1"), CALLER("libc", "5")).out, "xxxx");
    xmlDoc *log = log_open("gc.xml");
    cr_expect_eq(log_count(log, "//call[@name='write'][argument[1]/@value=1][@result=4]"), 1);
    cr_expect_eq(log_count(log, "//call[@name='write']"), 1);
    cr_expect_eq(log_count(log, "//call[@name='strlen'][@result=4]"), 1);
}

Test(wrap, what_cannot_be_wrapped_gets_one_message_and_the_rest_work) {
    const char *const cases[][2] = {{"nowhere:void()", "imports nowhere"},
                                    {"some_data:int()", "not wrapping some_data"},
                                    {"_setjmp:int(ptr)", "not wrapping _setjmp"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *wrap = text("GCTAP_WRAP=%s;same_int:int(int)", cases[i][0]);
        const char *said = run_ok(LOGGED_WITH(wrap), CALLER("jump", "1")).err;
        cr_expect(count_of(said, "\n") == 1 && strstr(said, cases[i][1]), "%s", said);
        cr_expect_eq(explicit_pauses("gc.xml"), 1);
    }
}

Test(wrap, a_missing_name_is_mentioned_once_in_a_run) {
    const char *said =
        run_ok(LOGGED_WITH("GCTAP_WRAP=nowhere:void()", FOREIGN), LIST("sh", "-c", "env; env")).err;
    cr_expect_eq(count_of(said, "\n"), 1, "%s", said);
}

Test(wrap, a_malformed_signature_gets_one_message_that_points_at_it) {
    const char *said =
        run_ok(LOGGED_WITH("GCTAP_WRAP=same_int:int(char)"), CALLER("jump", "1")).err;
    cr_expect(count_of(said, "\n") == 1 && strstr(said, "argument type at column 14"), "%s", said);
    cr_expect(!file_exists("gc.xml"));
}

/* libffi's own allocator maps such a page or, with static trampolines, keeps a low descriptor. */
Test(wrap, no_page_is_left_both_writable_and_executable) {
    const char *const *environment = LOGGED_WITH("GCTAP_WRAP=read:long(int,ptr,size)", FOREIGN);
    EXPECT_NOT_IN(run_ok(environment, LIST("cat", "/proc/self/maps")).out, " rwx");
    cr_expect_gt(log_count(log_open("gc.xml"), "//call[@name='read']"), 0);
}

Test(wrap, the_host_keeps_its_own_libffi) {
    run_ok(LOGGED_WITH("GCTAP_WRAP=same_int:int(int)", FOREIGN), CALLER("libffi"));
    cr_expect_eq(explicit_pauses("gc.xml"), 1);
}

Test(wrap, the_example_pool_gives_memory_back) {
    xmlDoc *log = log_of("pool_trim:size(ptr)", LIST(EXAMPLE("pool-demo")));
    cr_expect_gt(
        log_count(log,
                  "//call[@result > 1000000][@residentbefore - @residentafter > @result div 2]"),
        0);
}

Test(wrap, a_libgc_function_is_logged_by_both_sources) {
    run_ok(LOGGED_WITH("GCTAP_WRAP=GC_gcollect:void()", FOREIGN),
           LIST(HOST("libgc-modes"), "collect", "3"));
    xmlDoc *log = log_open("gc.xml");
    cr_expect(log_count(log, "//sys[call]") == 3 && log_count(log, "//sys[gc]") == 3);
}

Test(wrap, lua) {
    const char *const *command = LIST(EXAMPLE("lua-host"));
    struct outcome wrapped =
        run_ok(LOGGED_WITH("GCTAP_WRAP=lua_gc:int(ptr,int,int,int,int)"), command);
    cr_expect_str_eq(wrapped.out, run_ok(NULL, command).out);
    cr_expect_gt(log_count(log_open("gc.xml"), "//call[@name='lua_gc'][argument[2]/@value=2]"), 0);
}

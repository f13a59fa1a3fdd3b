/* Addresses in real programs, named from their files. */
#include "command.h"
#include "invent.h"
#include "random.h"

#include "naming/lookup.h"
#include "naming/spelling.h"

#include <stdlib.h>
#include <sys/stat.h>

static void enter(void) {
    unsetenv("DEBUGINFOD_URLS");
    unsetenv("GCTAP_DEBUG_DIRS");
    scratch_enter();
}

TestSuite(naming, .init = enter, .fini = scratch_leave);

#define BUILD_ID "0123456789abcdef0123456789abcdef01234567"
#define WITH_ID "-Wl,--build-id=0x" BUILD_ID
#define DEBUG_FILE "objcopy --only-keep-debug shop shop.dbg && strip shop"

/* It prints the offsets of a return address, of a vtable's slot and of a global's middle. */
static const char source[] =
    "#include <link.h>\n#include <stdio.h>\n"
    "static void show(void *p) { printf(\"0x%lx \", (size_t)p - _r_debug.r_map->l_addr); }\n"
    "__attribute__((noinline)) void GC_linked_in() { show(__builtin_return_address(0)); }\n"
    "namespace shop { struct Order { virtual ~Order() {} }; static long orders[9];\n"
    "inline __attribute__((always_inline)) void make(int) { GC_linked_in(); }\n"
    "static __attribute__((noinline)) void sell() { make(1);\n"
    "  show(*(void **)new Order); show(orders + 4); } }\n"
    "int main() { shop::sell(); }\n";

static const char *sh(const char *script) {
    return run_ok(NULL, LIST("sh", "-c", script)).out;
}

/* Builds the program, and writes a log of it. */
static void build(const char *flags) {
    write_file("shop.cc", source);
    char *offsets = kept(strdup(sh(text("c++ -O2 -g %s shop.cc -o shop && ./shop", flags))));
    struct stat status;
    cr_assert_eq(stat("shop", &status), 0);
    const char *object =
        text("object=\"%s\" %s", (char *)kept(realpath("shop", NULL)),
             strstr(flags, BUILD_ID)
                 ? "buildid=\"" BUILD_ID "\""
                 : text("size=\"%lld\" mtimens=\"%lld%09ld\"", (long long)status.st_size,
                        (long long)status.st_mtim.tv_sec, status.st_mtim.tv_nsec));
    const char *stack = text("<stack><frame symbol=\"GC_malloc\" object=\"x\" offset=\"0x1\" />"
                             "<frame %s offset=\"%s\" /></stack>",
                             object, strsep(&offsets, " "));
    const char *log = invent_log((struct invented){.collector = "libgc", .extra = stack}, 1, 1);
    for (const char *const *name = LIST("types", "holders"); *name; name++) {
        struct invented row = {.extra = text("<row bytes=\"8\"><place %s offset=\"%s\" /></row>\n",
                                             object, strsep(&offsets, " "))};
        log = text("%s%s", log, invent_stanza(row, "table", text("name=\"%s\"", *name)));
    }
    write_file("log", log);
}

static void expect_named(void) {
    struct outcome outcome = GCTAP_OK("report", "--json", "log");
    cr_expect_str_empty(outcome.err);
    json_t *heap = at(parse_json(outcome.out), "heaps.0");
    cr_expect_str_eq(string_at(heap, "stacks.0.frames.0"), "shop::make(int) shop.cc:6");
    cr_expect_str_eq(string_at(heap, "stacks.0.frames.1"), "shop::sell() shop.cc:7");
    cr_expect_str_eq(string_at(heap, "leaks.types.0.name"), "shop::Order");
    cr_expect_str_eq(string_at(heap, "leaks.holders.0.name"), "shop::orders");
}

static void expect_unnamed(const char *warning) {
    struct outcome outcome = GCTAP_OK("report", "--json", "log");
    EXPECT_IN(outcome.err, warning);
    EXPECT_IN(string_at(parse_json(outcome.out), "heaps.0.stacks.0.frames.0"), "shop+0x");
    EXPECT_NOT_IN(outcome.out, "shop::");
}

Test(naming, inlined_and_static_functions_classes_and_globals) {
    build(WITH_ID);
    expect_named();
    sh("objcopy --remove-section .debug_aranges shop"); /* as Clang leaves it */
    expect_named();
    build(WITH_ID " -no-pie -flto");
    EXPECT_IN(GCTAP_OK("export", "--to", "folded", "log").out, "shop::sell() shop.cc:7;");
}

Test(naming, a_file_that_has_changed_is_not_used) {
    build(WITH_ID);
    sh("c++ -O2 -g -Wl,--build-id shop.cc -o shop");
    expect_unnamed("shop has changed since the log was written");
    build("-Wl,--build-id=none");
    expect_named();
    sh("touch -d yesterday shop");
    expect_unnamed("shop has changed since the log was written");
}

Test(naming, debug_files_are_found_by_link_and_by_build_id) {
    build(WITH_ID);
    sh(DEBUG_FILE " && objcopy --add-gnu-debuglink shop.dbg shop");
    expect_named();
    sh(text("mkdir -p d/.build-id/01 && mv shop.dbg d/.build-id/01/%s.debug", &BUILD_ID[2]));
    expect_unnamed("");
    const char *report = "GCTAP_DEBUG_DIRS=$PWD/d $GCTAP report log";
    EXPECT_IN(shell(report).out, "shop::make(int) shop.cc:6");
    sh("rm shop");
    EXPECT_IN(shell(report).out, "shop::make(int) shop.cc:6");
}

Test(naming, a_server_is_asked_only_if_one_is_set) {
    build(WITH_ID);
    sh(DEBUG_FILE " && mkdir -p s/buildid/" BUILD_ID " && mv shop.dbg s/buildid/" BUILD_ID
                  "/debuginfo");
    const char *report = "DEBUGINFOD_CACHE_PATH=$PWD/cache ASAN_OPTIONS=detect_leaks=0 "
                         "strace -fo calls -e trace=openat,connect,sendto $GCTAP report log";
    const char *out = shell(report).out;
    EXPECT_IN(out, "shop+0x");
    EXPECT_IN(read_file("calls"), &BUILD_ID[2]); /* it looked for the debug file */
    EXPECT_NOT_IN(read_file("calls"), "AF_INET");
    EXPECT_IN(shell(text("DEBUGINFOD_URLS=file://$PWD/s %s", report)).out, "shop.cc:6");
}

Test(naming, what_is_no_program_costs_only_names) {
    build(WITH_ID);
    sh("mv shop whole");
    expect_unnamed("shop is not there");
    for (const char *const *each = LIST("mkfifo shop", "ln -s /dev/zero shop", "echo text >shop",
                                        "head -c 2000 whole >shop");
         *each; each++) {
        sh(text("rm -f shop && %s", *each));
        expect_unnamed("");
    }
}

Test(naming, a_debug_file_that_blocks_is_given_up) {
    build(WITH_ID);
    sh(DEBUG_FILE
       " && objcopy --add-gnu-debuglink shop.dbg shop && rm shop.dbg && mkfifo shop.dbg");
    struct places place = places_split(
        text("\x1f%s\x1f%s\x1f\x1f%s", (char *)kept(realpath("shop", NULL)), "0x1000", BUILD_ID));
    struct lookup lookup = {0};
    lookup_ask(&lookup, place.all, ASK_FRAMES);
    cr_assert_eq(lookup.count, 1);
    lookup_run(&lookup, 1);
    cr_expect_null(lookup_answer(&lookup, place.all, ASK_FRAMES));
    lookup_free(&lookup);
    places_free(&place);
}

Test(naming, symbols_are_spelt_as_in_the_source) {
    static const char *const cases[][2] = {
        {"parse.constprop.0", "parse"},
        {"i", "i"},
        {"_ZN4Shop3addEi.cold", "Shop::add(int)"},
        {"qsort@@GLIBC_2.2.5", "qsort"},
        {"Registry::orders", "Registry::orders"},
        {"*Order::new<Nil, Int64>:Order", "Order::new"},
        {"*open_order<Int64>:Array(Order)", "open_order"},
        {"*Array(A::B)@Array(T)#<<<A::B>:Array(A::B)", "Array(A::B)#<<"},
        {"*Pointer(T)@Pointer(T)::malloc:Nil", "Pointer(T)::malloc"},
        {"bad\xff\n", "bad\\xff\\x0a"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        cr_expect_str_eq(kept(spell_symbol(cases[i][0])), cases[i][1]);
}

Test(naming, templates_are_shortened_in_functions) {
    static const char *const cases[][2] = {
        {"_ZNSt6vectorIlSaIlEE9push_backERKl", "std::vector<...>::push_back(long const&)"},
        {"_Z4makeI5OrderEPT_v", "make<Order>()"},
        {"_ZN12_GLOBAL__N_14makeIiEEPT_v", "(anonymous namespace)::make<int>()"},
        {"_ZN4PoolIiElsEi", "Pool<int>::operator<<(int)"},
        {"_ZN4PoolIiEptEv", "Pool<int>::operator->()"},
        {"_ZN4PoolIiEnwEm", "Pool<int>::operator new(unsigned long)"},
        {"_ZltIiEbR4PoolIT_ERSt6vectorIlSaIlEE", "operator< <int>(Pool<int>&, std::vector<...>&)"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        cr_expect_str_eq(kept(spell_function(cases[i][0])), cases[i][1]);
}

/* The build id stays whole, so that the damaged file is read. */
Test(naming, damage_anywhere_in_a_program_costs_only_names) {
    build(WITH_ID);
    struct stat status;
    cr_assert_eq(stat("shop", &status), 0);
    sh("cp shop whole");
    uint64_t state = 1;
    for (int round = 0; round < 20; round++) {
        sh("cp whole shop");
        FILE *file = fopen("shop", "r+");
        cr_assert(file);
        for (int i = 0; i < 200; i++) {
            fseek(file, 4096 + (long)random_below(&state, (size_t)status.st_size - 4096), SEEK_SET);
            fputc((int)random_below(&state, 256), file);
        }
        fclose(file);
        cr_expect(json_is_string(at(REPORT("log"), "heaps.0.stacks.0.frames.0")));
    }
}

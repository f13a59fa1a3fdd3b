/* libgc however it was built and linked. Debian has one build, so the others are edited copies. */
#include "preload.h"
#include "random.h"

#include <elf.h>
#include <math.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

SCRATCH_SUITE(libgc_builds);

#define MODES HOST("libgc-modes")
#define INSIDE HOST("libgc-modes-static")
#define WITH_COPY(...) LOGGED_WITH(FOREIGN, "LD_LIBRARY_PATH=.", "LD_BIND_NOW=1", __VA_ARGS__)
#define COLLECTIONS "/verbosegc/*[pause/@collections != 'slice']"
#define LIMIT "//setting[@name='GC_MAXIMUM_HEAP_SIZE']"

/* The names in the script keep their lengths. */
static void copy_renaming(const char *script, const char *from, const char *to) {
    run_ok(LIST("LC_ALL=C"),
           LIST("sh", "-c", "sed \"$0\" \"$1\" >\"$2\" && chmod +x \"$2\"", script, from, to));
}

struct binary {
    char *bytes;
    size_t size, section_count;
    Elf64_Shdr *sections;
};

static struct binary read_binary(const char *path) {
    struct stat status;
    FILE *file = fopen(path, "re");
    cr_assert(file && stat(path, &status) == 0);
    struct binary binary = {.bytes = kept(malloc((size_t)status.st_size))};
    binary.size = fread(binary.bytes, 1, (size_t)status.st_size, file);
    fclose(file);
    const Elf64_Ehdr *header = (void *)binary.bytes;
    binary.section_count = header->e_shnum;
    binary.sections = (void *)(binary.bytes + header->e_shoff);
    return binary;
}

static void write_binary(const char *path, struct binary binary) {
    remove(path);
    FILE *file = fopen(path, "we");
    cr_assert(file && fwrite(binary.bytes, binary.size, 1, file) == 1 && fclose(file) == 0);
    chmod(path, 0700);
}

/* Does what -Bsymbolic-functions does: each call within the library goes straight to its own code.
 */
static void copy_libgc_calling_itself_directly(void) {
#ifdef __x86_64__
    const uint64_t relative = R_X86_64_RELATIVE;
#else
    const uint64_t relative = R_AARCH64_RELATIVE;
#endif
    struct binary libgc = read_binary(LIBGC_PATH);
    for (const Elf64_Shdr *at = libgc.sections; at < libgc.sections + libgc.section_count; at++) {
        Elf64_Rela *relocations = (void *)(libgc.bytes + at->sh_offset);
        for (size_t i = 0; at->sh_type == SHT_RELA && i < at->sh_size / sizeof *relocations; i++) {
            const Elf64_Sym *symbols =
                (void *)(libgc.bytes + libgc.sections[at->sh_link].sh_offset);
            const Elf64_Sym *symbol = &symbols[ELF64_R_SYM(relocations[i].r_info)];
            if (symbol->st_shndx != SHN_UNDEF && ELF64_ST_TYPE(symbol->st_info) == STT_FUNC)
                relocations[i] =
                    (Elf64_Rela){relocations[i].r_offset, relative, (int64_t)symbol->st_value};
        }
    }
    write_binary("libgc.so.1", libgc);
}

/* The programs end by printing libgc's own count. */
static xmlDoc *whole_log(const char *const *environment, const char *const *command) {
    struct outcome outcome = run_ok(environment, command);
    EXPECT_NOT_IN(outcome.err, "gctap");
    xmlDoc *log = log_open("gc.xml");
    cr_expect_eq(log_count(log, COLLECTIONS), strtol(outcome.out, NULL, 10));
    return log;
}

/* Holds each collection against the program's own walk. Returns how often the shim walked. */
static long check_live_bytes(const char *setting, const char *program) {
    char *line = (char *)run_ok(LOGGED_WITH(FOREIGN, setting), LIST(program, "churn", "150")).out;
    xmlDoc *log = log_open("gc.xml");
    long number = 0;
    while (*line != 'w') {
        double walked = strtod(line, &line);
        const char *reading = text("(%s)[%ld]/gc/tenured", COLLECTIONS, ++number);
        double live = log_number(log, "%s/@totalbytes - %s/@freebytes", reading, reading);
        cr_assert_leq(fabs(live - walked), walked / 1000, "%ld: %f, not %f", number, live, walked);
        line++;
    }
    cr_expect(number >= 150 && number == log_count(log, COLLECTIONS));
    return strtol(line + strlen("walks:"), NULL, 10);
}

#define SPYING "s/objects_inner/objects_outer/g; s/objects_spied/objects_inner/g"

Test(libgc_builds, live_bytes_are_the_walks_though_the_shim_seldom_walks) {
    copy_renaming(SPYING, HOST("libgc-walker-static"), "spying");
    for (const char *const *mode = LIST("GC_MARKERS=1", "GC_ENABLE_INCREMENTAL=1"); *mode; mode++) {
        check_live_bytes(*mode, HOST("libgc-walker"));
        long walks = check_live_bytes(*mode, "./spying");
        cr_expect(walks >= 3 && walks <= 6, "%s: %ld walks", *mode, walks);
    }
}

Test(libgc_builds, without_the_sums_every_collection_is_walked) {
    /* The variable is then another that is as large, and holds something else. */
    copy_renaming(SPYING "; s/GC_arrays/GC_others/g; s/GC_decoys/GC_arrays/g",
                  HOST("libgc-walker-static"), "spying");
    cr_expect_geq(check_live_bytes("GC_MARKERS=1", "./spying"), 149);
}

Test(libgc_builds, direct_calls_hide_neither_the_limit_nor_the_sizes) {
    copy_libgc_calling_itself_directly();
    xmlDoc *log = whole_log(WITH_COPY("GC_MAXIMUM_HEAP_SIZE=16m"), LIST(MODES, "garbage", "99999"));
    cr_expect_eq(log_number(log, LIMIT "/@value"), 16 << 20);
    cr_expect_eq(log_count(log, "//af[minimum/@requested_bytes=40]") + 1, log_count(log, "//af"));

    for (const char *const *scenario = LIST("large", "nest"); *scenario; scenario++) {
        log = whole_log(WITH_COPY("GC_MAXIMUM_HEAP_SIZE=16x"), LIST(MODES, *scenario, "300001"));
        cr_expect_eq(log_count(log, LIMIT), 0);
        cr_expect_geq(log_count(log, "//af[minimum/@requested_bytes=300001]"), 20);
        cr_expect_leq(log_count(log, "//sys"), 1);
    }

    run_ok(WITH_COPY("GC_MAXIMUM_HEAP_SIZE=1G"), LIST(MODES, "oom", "5000000"));
    cr_expect_eq(log_number(log_open("gc.xml"), "//out-of-memory/@requested_bytes"), 5000000);
}

Test(libgc_builds, an_allocation_that_has_returned_is_not_blamed) {
    copy_libgc_calling_itself_directly();
    xmlDoc *log = whole_log(WITH_COPY("GC_MARKERS=1"), LIST(MODES, "catch", "100000000"));
    cr_expect_gt(log_count(log, "//out-of-memory/following::af"), 0);
    cr_expect_eq(log_count(log, "//out-of-memory/following::minimum"), 0);
}

Test(libgc_builds, a_libgc_that_cannot_say_whether_it_is_incremental_shows_it) {
    copy_renaming("s/GC_is_incremental_mode/GC_no_incremental_mode/g", LIBGC_PATH, "libgc.so.1");
    const char *const *command = LIST(MODES, "mixed", "1000000");
    xmlDoc *log = whole_log(WITH_COPY("GC_MARKERS=1"), command);
    cr_expect_eq(log_count(log, "//pause[@collections!='full'] | //setting-changed"), 0);
    log = whole_log(WITH_COPY("GC_ENABLE_INCREMENTAL=1", "GC_PRINT_STATS=1", "GC_LOG_FILE=stats"),
                    command);
    const char *stats = read_file("stats");
    cr_expect_eq(log_count(log, "//pause[@collections='full']"),
                 (long)(count_of(stats, "Full mark") + count_of(stats, "Initiating full")));
    cr_expect_gt(log_count(log, "//pause[@collections='partial']"), 0);
}

Test(libgc_builds, a_libgc_without_start_up_code_is_logged_from_the_next_load_on) {
    copy_renaming("s/__gmon_start__/__gmon_never__/g", LIBGC_PATH, "libgc.so.1");
    run_ok(WITH_COPY("GC_MAXIMUM_HEAP_SIZE=1G"),
           LIST(HOST("libgc-latecomer"), "./libgc.so.1", HOST("libcallee.so")));
    xmlDoc *log = log_open("gc.xml");
    cr_expect_eq(log_number(log, "//earlier/@full"), 3);
    cr_expect_eq(log_count(log, "//sys"), 5);
    cr_expect_eq(log_number(log, LIMIT "/@value"), 1 << 30);
    cr_expect_eq(log_count(log, "//setting[@name='GC_INITIAL_HEAP_SIZE']"), 0);
}

Test(libgc_builds, a_load_lists_no_older_object_under_the_loaders_lock) {
    enum { PLUG_INS = 30 };
    const char *command[PLUG_INS + 2] = {HOST("lock-counter")};
    for (int i = 1; i <= PLUG_INS; i++)
        write_binary(command[i] = text("./%d.so", i), read_binary(HOST("libcallee.so")));
    long bare = strtol(run_ok(LIST(PRELOAD, FOREIGN), command).out, NULL, 10);
    long logged = strtol(run_ok(LOGGED_WITH(FOREIGN, "GCTAP_SOURCES=all"), command).out, NULL, 10);
    cr_expect_eq(logged - bare, PLUG_INS, "one for each, to learn the number of loads");
}

Test(libgc_builds, a_copy_in_the_executable_has_its_causes_and_its_limit) {
    xmlDoc *log = whole_log(LOGGED_WITH(FOREIGN), LIST(INSIDE, "ask"));
    cr_expect_eq(log_count(log, "//sys"), 4);
    cr_expect_eq(log_count(log, "//pause[@reason='start-up']"), 1);
    cr_expect_eq(log_count(log, "//af"), 1);

    log = whole_log(LOGGED_WITH(FOREIGN), LIST(INSIDE, "catch", "100000000"));
    cr_expect_eq(log_number(log, "//setting-changed[@name='GC_MAXIMUM_HEAP_SIZE']/@value"),
                 64 << 20);
    cr_expect_eq(log_count(log, "//out-of-memory"), 1);

    log = whole_log(LOGGED_WITH(FOREIGN, "GC_DONT_GC=1"), LIST(INSIDE, "garbage", "200000"));
    cr_expect_gt(log_count(log, "//heap-resized"), 0);
}

Test(libgc_builds, collections_that_the_program_hides_are_counted_as_lost) {
    struct outcome outcome = run_ok(LOGGED_WITH(FOREIGN), LIST(INSIDE, "no-callback", "4"));
    EXPECT_IN(outcome.err, "took libgc's callback for itself");
    cr_expect_eq(stanzas_lost(log_open("gc.xml")), 4);
}

Test(libgc_builds, a_copy_that_cannot_be_logged_runs_all_the_same) {
    run_ok(NULL, LIST("strip", "-o", "stripped", INSIDE));
    cr_expect_str_empty(run_ok(LOGGED_WITH(FOREIGN), LIST("./stripped", "collect")).err);
    run_ok(NULL, LIST("strip", "-N", "GC_get_prof_stats_unsafe", "-o", "pruned", INSIDE));
    EXPECT_IN(run_ok(LOGGED_WITH(FOREIGN), LIST("./pruned", "threads", "3")).err,
              "it lacks GC_get_prof_stats_unsafe");
    cr_expect(!file_exists("gc.xml"));
}

Test(libgc_builds, a_damaged_symbol_table_never_harms_the_program) {
    uint64_t seed = 14;
    int logged = 0, rounds = 60;
    for (int round = 0; round < rounds; round++) {
        struct binary program = read_binary(INSIDE);
        Elf64_Shdr *table = program.sections;
        while (table->sh_type != SHT_SYMTAB)
            table++;
        /* The table, its names, or the headers of both. */
        const Elf64_Shdr *part = round % 3 == 0 ? &program.sections[table->sh_link] : table;
        uint8_t *start = round % 6 == 1 ? (void *)table : (void *)(program.bytes + part->sh_offset);
        size_t size = round % 6 == 1 ? 2 * sizeof *table : part->sh_size;
        for (int flips = round % 6 == 1 ? 1 : 1 + round; flips > 0; flips--)
            start[random_below(&seed, size)] ^= (uint8_t)(1 << random_below(&seed, 8));
        write_binary("damaged", program);
        remove("gc.xml");
        cr_assert_str_eq(run_ok(LOGGED_WITH(FOREIGN), LIST("./damaged", "collect", "3")).out,
                         "4\n");
        logged += file_exists("gc.xml");
    }
    cr_expect(logged > 0 && logged < rounds, "%d were logged", logged);
}

static size_t openings_of_executable(const char *log, const char *program) {
    run_ok(NULL, LIST("strace", "-o", "calls", "-e", "trace=open,openat", "-E", PRELOAD, "-E",
                      FOREIGN, "-E", log, program, "collect"));
    return count_of(read_file("calls"), "/proc/self/exe");
}

Test(libgc_builds, only_a_logged_program_that_may_contain_libgc_has_its_file_read) {
    cr_expect_eq(openings_of_executable("GCTAP_LOG=gc.xml", INSIDE), 1);
    cr_expect_eq(openings_of_executable("GCTAP_LOG=", INSIDE), 0);
    cr_expect_eq(openings_of_executable("GCTAP_LOG=gc.xml", MODES), 0);
}

/* Debian's Crystal would link the shared libgc. Crystal's own packages link a static one, and
 * export it. */
Test(libgc_builds, crystal) {
    const char *archive = text("%.*s.a", (int)(strlen(LIBGC_PATH) - strlen(".so.1")), LIBGC_PATH);
    cr_assert_eq(symlink(archive, "libgc.a"), 0);
    for (const char *const *flag = LIST("", "-Wl,--exclude-libs,ALL"); *flag; flag++) {
        run_ok(LIST("CRYSTAL_CACHE_DIR=cache"),
               LIST("crystal", "build", "--no-debug", (SOURCE_DIR "/tests/shim/programs/orders.cr"),
                    "--link-flags", text("-L%s %s", (char *)kept(getcwd(NULL, 0)), *flag)));
        EXPECT_NOT_IN(run_ok(NULL, LIST("readelf", "-d", "orders")).out, "libgc.so");
        xmlDoc *log = whole_log(LOGGED_WITH(FOREIGN), LIST("./orders"));
        cr_expect_eq(log_count(log, "//sys"), 3);
        cr_expect_eq(log_count(log, "//pause[@reason='start-up']"), 1);
        /* How many others there are depends on the size of the roots, which sanitizers add to. */
        cr_expect_gt(log_count(log, "//pause[@cause='allocation']"), 0);
        cr_expect_eq(log_count(log, "//pause[@cause='allocation']"),
                     log_count(log, COLLECTIONS) - 4);
    }
}

/* Reading the cgroup's limit from mock files, and the default maximum that follows from it. */
#include "files.h"
#include "fixture.h"
#include "process.h"

#include <cgroup.h>
#include <unistd.h>

SCRATCH_SUITE(cgroup);

/* The linker sends the library's calls here, so that it reads the mock files too. */
uint64_t __real_mc_cgroup_memory_limit(const char *root);
uint64_t __wrap_mc_cgroup_memory_limit(const char *root);
uint64_t __wrap_mc_cgroup_memory_limit(const char *root) {
    return __real_mc_cgroup_memory_limit(*root ? root : ".");
}

#define UNIFIED "30 20 0:26 / /cg rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"
#define NONE_IN_VERSION_1 "9223372036854771712\n"

static void put(const char *path, const char *content) {
    run_ok(NULL, LIST("sh", "-c", "mkdir -p \"$(dirname \"$0\")\"", path));
    write_file(path, content);
}

static void join(const char *cgroups, const char *mounts) {
    put("proc/self/cgroup", cgroups);
    put("proc/self/mountinfo", mounts);
}

Test(cgroup, version_2_takes_the_lowest_of_the_ancestors) {
    join("0::/a/b/c\n", "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n" UNIFIED);
    put("cg/a/b/c/memory.max", "max\n");
    put("cg/sibling/memory.max", "1000\n");
    put("memory.max", "1000\n");
    cr_expect_eq(mc_cgroup_memory_limit("."), UINT64_MAX);
    put("cg/a/b/memory.max", "9000000\n");
    put("cg/a/memory.max", "8000000\n");
    cr_expect_eq(mc_cgroup_memory_limit("."), 8000000);
    put("cg/a/b/c/memory.high", "7000000\n");
    cr_expect_eq(mc_cgroup_memory_limit("."), 7000000);
}

Test(cgroup, a_container_sees_its_own_cgroup_as_the_top) {
    join("0::/\n", UNIFIED);
    put("cg/memory.max", "5000000\n");
    cr_expect_eq(mc_cgroup_memory_limit("."), 5000000);
    join("0::/../other\n", UNIFIED);
    cr_expect_eq(mc_cgroup_memory_limit("."), UINT64_MAX);
}

Test(cgroup, version_1_wins_where_it_has_the_controller) {
    join("5:cpu:/x\n4:blkio,memory:/jobs/one:two\n0::/\n",
         UNIFIED "31 20 0:27 / /cpu rw - cgroup cgroup rw,cpu\n"
                 "32 20 0:28 / /with\\040space rw - cgroup cgroup rw,blkio,memory\n");
    put("cg/memory.max", "1000\n");
    put("with space/memory.limit_in_bytes", NONE_IN_VERSION_1);
    put("with space/jobs/one:two/memory.limit_in_bytes", NONE_IN_VERSION_1);
    cr_expect_eq(mc_cgroup_memory_limit("."), UINT64_MAX);
    put("with space/jobs/memory.limit_in_bytes", "6000000\n");
    cr_expect_eq(mc_cgroup_memory_limit("."), 6000000);
}

Test(cgroup, version_1_tells_of_ancestors_that_are_not_mounted) {
    join("4:memory:/pods/ab\n", "32 20 0:28 /pods/a /wrong rw - cgroup cgroup rw,memory\n"
                                "33 20 0:28 /pods/ab /cg rw - cgroup cgroup rw,memory\n");
    put("cg/memory.limit_in_bytes", "6000000\n");
    cr_expect_eq(mc_cgroup_memory_limit("."), 6000000);
    put("cg/memory.stat", "cache 5\nhierarchical_memory_limit 4000000\ntotal_rss 7\n");
    cr_expect_eq(mc_cgroup_memory_limit("."), 4000000);
}

Test(cgroup, long_lines_and_rubbish_are_passed_over) {
    cr_expect_eq(mc_cgroup_memory_limit("."), UINT64_MAX);
    put("cg/a/memory.max", "-5\n");
    put("cg/a/memory.high", "12 monkeys\n");
    put("cg/memory.max", "3000000\n");
    for (int length = 4000; length < 13000; length += 1024 + 7) {
        join("nonsense\n\n0::/a\n",
             text("1 1 0:1 / /%0*d - overlay overlay rw\n - cgroup2 \n" UNIFIED, length, 0));
        cr_expect_eq(mc_cgroup_memory_limit("."), 3000000, "after a line of %d", length);
    }
}

static size_t max_bytes_for(mc_config config) {
    config.size = sizeof config;
    heap_open(config);
    heap_close();
    return seen.last[MC_EVENT_INITIALIZED].as.initialized.max_bytes;
}

Test(cgroup, the_default_maximum_is_three_quarters_of_the_limit) {
    clear_settings();
    size_t physical = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    join("0::/a\n", UNIFIED);
    put("cg/a/memory.max", "max\n");
    cr_expect_eq(max_bytes_for((mc_config){0}), physical);
    put("cg/a/memory.max", text("%zu\n", 2 * physical));
    cr_expect_eq(max_bytes_for((mc_config){0}), physical);
    put("cg/a/memory.max", text("%zu\n", 64 * MIB));
    cr_expect_eq(max_bytes_for((mc_config){0}), 48 * MIB);

    join("4:memory:/\n", "32 20 0:28 / /v1 rw - cgroup cgroup rw,memory\n");
    put("v1/memory.limit_in_bytes", text("%zu\n", 32 * MIB));
    cr_expect_eq(max_bytes_for((mc_config){0}), 24 * MIB);
}

Test(cgroup, sizes_that_were_asked_for_stand) {
    clear_settings();
    join("0::/\n", UNIFIED);
    put("cg/memory.max", text("%zu\n", 64 * MIB));
    cr_expect_eq(max_bytes_for((mc_config){.max_bytes = 100 * MIB}), 100 * MIB);
    cr_expect_eq(max_bytes_for((mc_config){.min_bytes = 60 * MIB}), 60 * MIB);
    setenv("MCHEAP_MAX", "80M", 1);
    cr_expect_eq(max_bytes_for((mc_config){0}), 80 * MIB);
}

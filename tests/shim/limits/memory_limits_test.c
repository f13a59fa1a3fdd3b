#include "command.h"

#include <memory_limits.h>
#include <sys/resource.h>

SCRATCH_SUITE(memory_limits);

#define UNIFIED "30 20 0:26 / /cg rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"
#define NONE_IN_VERSION_1 "9223372036854771712\n"

static void put(const char *path, const char *content) {
    shell(text("mkdir -p \"$(dirname '%s')\"", path));
    write_file(path, content);
}

static void join(const char *cgroups, const char *mounts) {
    put("proc/self/cgroup", cgroups);
    put("proc/self/mountinfo", mounts);
}

Test(memory_limits, version_2_takes_the_lowest_of_the_ancestors) {
    join("0::/a/b/c\n", "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n" UNIFIED);
    put("cg/a/b/c/memory.max", "max\n");
    put("cg/sibling/memory.max", "1000\n");
    put("memory.max", "1000\n");
    cr_expect_eq(cgroup_memory_limit("."), NO_MEMORY_LIMIT);
    put("cg/a/b/memory.max", "9000000\n");
    put("cg/a/memory.max", "8000000\n");
    cr_expect_eq(cgroup_memory_limit("."), 8000000);
    put("cg/a/b/c/memory.high", "7000000\n");
    cr_expect_eq(cgroup_memory_limit("."), 7000000);
}

Test(memory_limits, a_container_sees_its_own_cgroup_as_the_top) {
    join("0::/\n", UNIFIED);
    put("cg/memory.max", "5000000\n");
    cr_expect_eq(cgroup_memory_limit("."), 5000000);
    join("0::/../other\n", UNIFIED);
    cr_expect_eq(cgroup_memory_limit("."), NO_MEMORY_LIMIT);
}

Test(memory_limits, version_1_wins_where_it_has_the_controller) {
    join("5:cpu:/x\n4:blkio,memory:/jobs/one:two\n0::/\n",
         UNIFIED "31 20 0:27 / /cpu rw - cgroup cgroup rw,cpu\n"
                 "32 20 0:28 / /with\\040space rw - cgroup cgroup rw,blkio,memory\n");
    put("cg/memory.max", "1000\n");
    put("with space/memory.limit_in_bytes", NONE_IN_VERSION_1);
    put("with space/jobs/one:two/memory.limit_in_bytes", NONE_IN_VERSION_1);
    cr_expect_eq(cgroup_memory_limit("."), NO_MEMORY_LIMIT);
    put("with space/jobs/memory.limit_in_bytes", "6000000\n");
    cr_expect_eq(cgroup_memory_limit("."), 6000000);
}

Test(memory_limits, version_1_tells_of_ancestors_that_are_not_mounted) {
    join("4:memory:/pods/ab\n", "32 20 0:28 /pods/a /wrong rw - cgroup cgroup rw,memory\n"
                                "33 20 0:28 /pods/ab /cg rw - cgroup cgroup rw,memory\n");
    put("cg/memory.limit_in_bytes", "6000000\n");
    cr_expect_eq(cgroup_memory_limit("."), 6000000);
    put("cg/memory.stat", "cache 5\nhierarchical_memory_limit 4000000\ntotal_rss 7\n");
    cr_expect_eq(cgroup_memory_limit("."), 4000000);
}

Test(memory_limits, long_lines_and_rubbish_are_passed_over) {
    cr_expect_eq(cgroup_memory_limit("."), NO_MEMORY_LIMIT);
    put("cg/a/memory.max", "-5\n");
    put("cg/a/memory.high", "12 monkeys\n");
    put("cg/memory.max", "3000000\n");
    for (int length = 4000; length < 13000; length += 1024 + 7) {
        join("nonsense\n\n0::/a\n",
             text("1 1 0:1 / /%0*d - overlay overlay rw\n - cgroup2 \n" UNIFIED, length, 0));
        cr_expect_eq(cgroup_memory_limit("."), 3000000, "after a line of %d", length);
    }
}

Test(memory_limits, the_soft_ulimits_count) {
    const rlim_t vast = (rlim_t)1 << 60;
    if (setrlimit(RLIMIT_AS, &(struct rlimit){vast, RLIM_INFINITY}) != 0 ||
        setrlimit(RLIMIT_DATA, &(struct rlimit){RLIM_INFINITY, RLIM_INFINITY}) != 0)
        cr_skip_test("a hard limit is in force");
    cr_expect_eq(memory_limits_in_force().address_space, vast);
    cr_expect_eq(memory_limits_in_force().data, NO_MEMORY_LIMIT);
    setrlimit(RLIMIT_DATA, &(struct rlimit){vast / 2, RLIM_INFINITY});
    cr_expect_eq(memory_limits_in_force().data, vast / 2);
}

#include <criterion/criterion.h>
#include <memory_limits.h>
#include <sys/resource.h>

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

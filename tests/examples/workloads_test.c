#include "files.h"
#include "process.h"

#include <criterion/criterion.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Each size is enough to make the collectors run. */
static const struct workload {
    const char *name, *arguments[2], *tiny_arguments[2];
    bool on_malloc, on_arena;
} workloads[] = {
    {"binary-trees", {"14"}, {"5"}, true, true},
    {"gcbench", {"12"}, {"5"}, true, true},
    {"two-threads", {"12"}, {"5"}, true, true},
    {"fragmenter", {"2000"}, {"40"}, true, false},
    {"cache", {"10000"}, {"30"}, true, false},
    {"full-pause", {"random", "4"}, {0}, false, false},
    {"full-pause", {"ordered", "4"}, {0}, false, false},
    {"full-pause", {"mirrored", "4"}, {0}, false, false},
    {"empty-pauses", {"200"}, {0}, false, false},
};

static const char *output(const char *const *environment, const char *workload,
                          const char *allocator, const char *const *arguments) {
    const char *program = text(EXAMPLE("%s-%s"), workload, allocator);
    return run_ok(environment, LIST(program, arguments[0], arguments[1])).out;
}

Test(workloads, every_allocator_prints_the_same) {
    for (const struct workload *w = workloads; w < workloads + COUNT(workloads); w++) {
        const char *expected = output(NULL, w->name, "marksweep", w->arguments);
        cr_assert(strstr(expected, "check: "));
        const char *const others[] = {"mcheap", w->on_malloc ? "malloc" : NULL,
                                      w->on_arena ? "arena" : NULL, HAVE_LIBGC ? "libgc" : NULL};
        for (size_t i = 0; i < COUNT(others); i++)
            if (others[i])
                cr_expect_str_eq(output(NULL, w->name, others[i], w->arguments), expected, "%s-%s",
                                 w->name, others[i]);
        cr_expect_str_eq(output(LIST("MCHEAP_MODE=full"), w->name, "mcheap", w->arguments),
                         expected, "%s in full mode", w->name);
    }
}

Test(workloads, no_root_or_barrier_is_missing) {
    for (const struct workload *w = workloads; w < workloads + COUNT(workloads); w++) {
        if (!w->tiny_arguments[0])
            continue;
        cr_expect_str_eq(output(LIST("MCHEAP_STRESS=1"), w->name, "mcheap", w->tiny_arguments),
                         output(NULL, w->name, "malloc", w->tiny_arguments), "%s", w->name);
        cr_expect_str_eq(output(LIST("MCHEAP_VERIFY=1"), w->name, "mcheap", w->arguments),
                         output(NULL, w->name, "malloc", w->arguments), "%s", w->name);
    }
}

Test(workloads, binary_trees_counts_every_node) {
    for (int depth = 3; depth <= 12; depth += 3) {
        const char *expected =
            text("stretch tree of depth %d\t check: %d\n", depth + 1, (4 << depth) - 1);
        for (int d = 4; d <= depth; d += 2) {
            int trees = 1 << (depth - d + 4);
            expected = text("%s%d\t trees of depth %d\t check: %d\n", expected, trees, d,
                            trees * ((2 << d) - 1));
        }
        expected =
            text("%slong lived tree of depth %d\t check: %d\n", expected, depth, (2 << depth) - 1);
        cr_expect_str_eq(run_ok(NULL, LIST(EXAMPLE("binary-trees-mcheap"), text("%d", depth))).out,
                         expected);
    }
}

Test(workloads, bad_arguments_get_the_usage) {
    static const char *const commands[][4] = {
        {EXAMPLE("binary-trees-mcheap"), "deep"}, {EXAMPLE("binary-trees-mcheap"), "-1"},
        {EXAMPLE("binary-trees-mcheap"), "31"},   {EXAMPLE("binary-trees-mcheap"), "4", "4"},
        {EXAMPLE("gcbench-malloc"), ""},          {EXAMPLE("cache-marksweep"), "0"},
        {EXAMPLE("fragmenter-mcheap"), "10k"},    {EXAMPLE("full-pause-mcheap")},
        {EXAMPLE("full-pause-mcheap"), "sorted"}, {EXAMPLE("full-pause-mcheap"), "random", "0"},
    };
    for (size_t i = 0; i < COUNT(commands); i++) {
        struct outcome outcome = run(NULL, commands[i]);
        cr_expect(outcome.status == 2 && strstr(outcome.err, "usage: ") && !*outcome.out,
                  "command %zu ended with %d: %s", i, outcome.status, outcome.err);
    }
}

Test(workloads, exhaustion_is_named) {
    struct outcome outcome = run(LIST("MCHEAP_MAX=4M"), LIST(EXAMPLE("binary-trees-mcheap"), "18"));
    cr_expect_eq(outcome.status, 1);
    cr_expect_str_eq(outcome.err, "binary-trees-mcheap: out of memory\n");
}

/* Sampled allocations: without bias, and without any effect on the heap. */
#include "fixture.h"

#include <errno.h>
#include <fenv.h>
#include <math.h>
#include <pthread.h>

HEAP_SUITE(sample);

enum { SHAPES = 5, THREADS = 4 };

/* From the inline path, a buffer, outside the buffers, and the large-object area. */
static const struct {
    size_t length, repeats;
} shapes[SHAPES] = {{0, 4000}, {1000, 100}, {4000, 25}, {9000, 10}, {70000, 1}};
static const mc_type types[SHAPES] = {
    {"fixed", 16, 0, 0},
    {"short", 0, MC_BYTE_ELEMENTS, 0},
    {"buffered", 0, MC_BYTE_ELEMENTS, 0},
    {"unbuffered", 0, MC_BYTE_ELEMENTS, 0},
    {"large", 0, MC_BYTE_ELEMENTS, 0},
};

struct tool {
    size_t wish, seed;
    size_t samples[SHAPES], total, mean_bytes, fingerprint;
};

static _Thread_local const void *last_sampled;

static void hear(void *context, const mc_event *event) {
    struct tool *tool = context;
    if (event->kind == MC_EVENT_INITIALIZED) {
        event->wishes->sample_mean_bytes = tool->wish;
        event->wishes->sample_seed = tool->seed;
    } else if (event->kind == MC_EVENT_SAMPLE) {
        size_t shape = (size_t)(event->as.sample.type - types);
        tool->samples[shape]++;
        tool->total++;
        tool->mean_bytes = event->as.sample.mean_bytes;
        tool->fingerprint = tool->fingerprint * 31 + shape;
        last_sampled = event->as.sample.object;
        errno = EDOM;
    }
}

static void open_with(struct tool *tool, mc_mode mode) {
    OPEN(.mode = mode);
    cr_assert(mc_listener_add(heap, hear, tool));
    mc_collect(self);
}

static void allocate_rounds(mc_thread *thread, size_t rounds) {
    for (size_t i = 0; i < rounds * SHAPES; i++) {
        size_t shape = i % SHAPES;
        for (size_t repeat = 0; repeat < shapes[shape].repeats; repeat++) {
            last_sampled = NULL;
            errno = 0;
            void *object = shape ? mc_alloc_array(thread, &types[shape], shapes[shape].length)
                                 : mc_alloc(thread, &types[shape]);
            REQUIRE(object && errno == 0 && (!last_sampled || last_sampled == object));
        }
    }
}

/* Each count is binomial, and must lie within four deviations of its mean. */
static void expect_no_bias(const struct tool *tool, size_t rounds) {
    for (size_t shape = 0; shape < SHAPES; shape++) {
        size_t bytes = shape ? MC_ARRAY_BYTES(shapes[shape].length) : MC_OBJECT_BYTES(16);
        double chance = 1 - exp(-(double)bytes / (double)tool->wish);
        double expected = chance * (double)(rounds * shapes[shape].repeats);
        cr_assert_float_eq((double)tool->samples[shape], expected,
                           4 * sqrt(expected * (1 - chance)) + 1, "%s: %zu samples, not %.0f",
                           types[shape].name, tool->samples[shape], expected);
    }
}

Test(sample, every_size_has_its_fair_chance) {
    static const size_t means[] = {100, 3 * KIB, 32 * KIB, 200 * KIB};
    for (size_t i = 0; i < sizeof means / sizeof *means; i++) {
        struct tool tool = {.wish = means[i], .seed = i};
        open_with(&tool, i % 2 ? MC_MODE_FULL : MC_MODE_GENERATIONAL);
        feclearexcept(FE_ALL_EXCEPT);
        allocate_rounds(self, 600);
        cr_assert_eq(fetestexcept(FE_ALL_EXCEPT), 0);
        heap_close();
        expect_no_bias(&tool, 600);
    }
}

/* A short life ends in a half-used buffer, and so with a sample point that is never reached. */
static void *live_many_short_lives(void *unused) {
    for (size_t life = 0; life < 100; life++) {
        mc_thread *thread = mc_thread_attach(heap);
        REQUIRE(thread);
        allocate_rounds(thread, 1);
        mc_thread_detach(thread);
    }
    return unused;
}

Test(sample, threads_are_sampled_from_their_first_allocation) {
    static struct tool tool = {.wish = 16 * KIB};
    pthread_t threads[THREADS];
    open_with(&tool, MC_MODE_GENERATIONAL);
    mc_step_out(self);
    for (size_t i = 0; i < THREADS; i++)
        cr_assert_eq(pthread_create(&threads[i], NULL, live_many_short_lives, NULL), 0);
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    mc_step_in(self);
    /* Which thread gets which seed is up to the scheduler, so there is more leeway. */
    double expected = 100.0 * THREADS * 4000 * (1 - exp(-24.0 / (16 * KIB)));
    cr_assert_float_eq((double)tool.samples[0], expected, 6 * sqrt(expected));
}

Test(sample, the_seed_decides_and_the_heap_behaves_alike) {
    struct tool tools[] = {
        {.wish = 0}, {8 * KIB, .seed = 1}, {8 * KIB, .seed = 1}, {8 * KIB, .seed = 1000}};
    mc_pause_event pauses[4];
    size_t counts[4];
    for (size_t i = 0; i < 4; i++) {
        open_with(&tools[i], MC_MODE_GENERATIONAL);
        allocate_rounds(self, 50);
        pauses[i] = seen.last[MC_EVENT_ALLOCATION_FAILURE_START].as.pause;
        counts[i] = seen.count[MC_EVENT_COLLECTION_END];
        heap_close();
        cr_assert(counts[i] > 2 && counts[i] == counts[0]);
        cr_assert_eq(pauses[i].buffers_taken, pauses[0].buffers_taken);
        cr_assert_eq(pauses[i].buffer_bytes_used, pauses[0].buffer_bytes_used);
    }
    cr_assert_eq(tools[0].total, 0);
    cr_assert_eq(tools[1].fingerprint, tools[2].fingerprint);
    cr_assert_neq(tools[1].fingerprint, tools[3].fingerprint);
}

Test(sample, the_least_wish_holds_while_its_listener_does) {
    static struct tool coarse = {.wish = 64 * KIB}, fine = {.wish = KIB};
    open_with(&coarse, MC_MODE_FULL);
    cr_assert(mc_listener_add(heap, hear, &fine));
    mc_collect(self);
    allocate_rounds(self, 2);
    cr_assert(coarse.mean_bytes == KIB && coarse.total == fine.total);
    cr_assert(mc_listener_remove(heap, hear, &fine));
    mc_collect(self);
    allocate_rounds(self, 2);
    cr_assert(coarse.mean_bytes == 64 * KIB && coarse.total > fine.total);
    size_t total = coarse.total;
    cr_assert(mc_listener_remove(heap, hear, &coarse));
    allocate_rounds(self, 20);
    cr_assert_eq(coarse.total, total);
}

Test(sample, a_request_that_fails_is_no_sample) {
    static struct tool tool = {.wish = KIB};
    OPEN(.max_bytes = 4 * MIB);
    cr_assert(mc_listener_add(heap, hear, &tool));
    mc_collect(self);
    cr_assert(!mc_alloc_array(self, &types[4], 4 * MIB - 16) && errno == ENOMEM);
    cr_assert(!mc_alloc_array(self, &types[4], SIZE_MAX) && errno == ENOMEM);
    cr_assert(tool.total == 0 && seen.count[MC_EVENT_OUT_OF_MEMORY] == 2);
}

/* Uses gctap.h well and badly. */
#include "random.h"
#include "scenario.h"

#include <gctap.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/wait.h>
#include <time.h>

static gctap_reporter *tap;

static void bare_pause(void) {
    gctap_pause_begin(tap, GCTAP_EXPLICIT, 0);
    gctap_pause_end(tap);
}

static void spend(gctap_phase phase, long milliseconds) {
    gctap_phase_begin(tap, phase);
    usleep((useconds_t)milliseconds * 1000);
    gctap_phase_end(tap, phase);
}

static void tell_everything(long milliseconds) {
    gctap_resized(tap, 500, 1000);
    gctap_pause_begin(tap, GCTAP_ALLOCATION_FAILURE, 48);
    gctap_heap_before(tap, 990, 1000);
    spend(GCTAP_MARK, milliseconds);
    spend(GCTAP_COMPACT, 0);
    spend(GCTAP_MARK, milliseconds);
    gctap_moved(tap, 3, 120);
    gctap_resized(tap, 1000, 1500);
    gctap_resized(tap, 1500, 1400);
    gctap_resized(tap, 1400, 3000);
    gctap_out_of_memory(tap, 48);
    gctap_heap_after(tap, 1000, 3000);
    gctap_pause_end(tap);
}

static void tell_little(long count) {
    (void)count;
    bare_pause();
    const size_t readings[][2] = {{0, 0}, {2, 1}, {SIZE_MAX / 4, SIZE_MAX / 2}};
    for (size_t i = 0; i < 3; i++) {
        gctap_pause_begin(tap, GCTAP_ALLOCATION_FAILURE, 0);
        gctap_heap_before(tap, 0, 0);
        gctap_heap_after(tap, readings[i][0], readings[i][1]);
        gctap_pause_end(tap);
    }
}

/* Five broken pauses among three good ones. */
static void misorder(long count) {
    (void)count;
    gctap_pause_end(tap);
    gctap_pause_begin(tap, GCTAP_EXPLICIT, 0);
    bare_pause();
    gctap_pause_begin(tap, GCTAP_EXPLICIT, 0);
    gctap_phase_begin(tap, GCTAP_MARK);
    gctap_pause_end(tap);
    gctap_pause_begin(tap, GCTAP_EXPLICIT, 0);
    gctap_phase_begin(tap, GCTAP_MARK);
    gctap_phase_end(tap, GCTAP_SWEEP);
    gctap_pause_end(tap);
    gctap_phase_end(tap, GCTAP_MARK);
    bare_pause();
    gctap_pause_begin(tap, GCTAP_EXPLICIT, 0);
    gctap_phase_begin(tap, GCTAP_MARK);
    spend(GCTAP_SWEEP, 0);
    gctap_phase_end(tap, GCTAP_MARK);
    gctap_pause_end(tap);
    bare_pause();
    gctap_close(tap);
    gctap_close(tap);
    bare_pause();
}

static void call_at_random(long seed) {
    uint64_t state = (uint64_t)seed;
    for (int i = 0; i < 5000; i++) {
        uint64_t first = random_next(&state) >> (random_below(&state, 2) ? 62 : 14);
        uint64_t second = random_below(&state, 9) ? random_next(&state) >> 14 : UINT64_MAX;
        gctap_send(tap, (gctap_call)(1 + random_below(&state, GCTAP_CALL_CENSUS - 1)), first,
                   second);
    }
    bare_pause();
}

static void repeat_phases(long count) {
    gctap_pause_begin(tap, GCTAP_RUNTIME, 0);
    for (long i = 0; i < count; i++) {
        gctap_phase phase = (gctap_phase)(i % (GCTAP_FINALIZE + 1));
        gctap_phase_begin(tap, phase);
        gctap_phase_end(tap, phase);
        gctap_moved(tap, 1, 16);
        gctap_resized(tap, (size_t)i, (size_t)i + 1);
    }
    gctap_pause_end(tap);
}

static uint64_t now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static void pause_briefly(long ns) {
    for (int i = 0; i < 1000; i++) {
        gctap_pause_begin(tap, GCTAP_FINALIZERS, 0);
        for (uint64_t end = now_ns() + (uint64_t)ns; now_ns() < end;)
            continue;
        gctap_pause_end(tap);
    }
}

static void count_objects_only(long types) {
    gctap_pause_begin(tap, GCTAP_ALLOCATION_FAILURE, 0);
    gctap_allocated(tap, 70, GCTAP_UNKNOWN);
    gctap_live_objects(tap, 30);
    for (long i = 1; i <= types; i++) {
        char name[32];
        snprintf(name, sizeof name, "<type %ld>", i * 7 % types + 1);
        gctap_census(tap, name, (size_t)(i * 7 % types + 1), GCTAP_UNKNOWN);
    }
    gctap_pause_end(tap);
    gctap_pause_begin(tap, GCTAP_ALLOCATION_FAILURE, 0);
    gctap_collection(tap, GCTAP_PARTIAL);
    gctap_census(tap, "not all of these are live", 1, 1);
    gctap_pause_end(tap);
}

static void tell_no_size(long count) {
    for (long i = 1; i <= count; i++) {
        gctap_pause_begin(tap, GCTAP_EXPLICIT, 0);
        gctap_heap_after(tap, (size_t)i * 1000, i % 2 ? GCTAP_UNKNOWN : 1000000);
        gctap_allocated(tap, SIZE_MAX / 4, 5);
        gctap_pause_end(tap);
    }
}

/* Prints how long gctap took within the first pause. The second is out of order. */
static void fail_within_phase(long count) {
    gctap_pause_begin(tap, GCTAP_EXPLICIT, 0);
    gctap_phase_begin(tap, GCTAP_MARK);
    uint64_t began_ns = now_ns();
    gctap_out_of_memory(tap, (size_t)count);
    printf("%lu\n", (unsigned long)(now_ns() - began_ns));
    gctap_phase_end(tap, GCTAP_MARK);
    gctap_pause_end(tap);
    gctap_pause_begin(tap, GCTAP_EXPLICIT, 0);
    gctap_census(tap, "of a pause that is lost", 1, 1);
    gctap_phase_end(tap, GCTAP_MARK);
    gctap_pause_end(tap);
}

static void ignore_call(gctap_reporter *reporter, uint32_t call, uint64_t first, uint64_t second) {
    (void)reporter, (void)call, (void)first, (void)second;
}

/* Counting is slow, and must still take little of the time. Prints how often it was wanted. */
static void count_when_wanted(long pauses) {
    gctap_reporter old_shim = {ignore_call};
    REQUIRE(!gctap_census_wanted(&old_shim) && !gctap_census_wanted(tap));
    gctap_pause_begin(tap, GCTAP_ALLOCATION_FAILURE, 0);
    gctap_collection(tap, GCTAP_PARTIAL);
    REQUIRE(!gctap_census_wanted(tap));
    gctap_pause_end(tap);

    uint64_t began_ns = now_ns(), counting_ns = 0, longest_ns = 0;
    int censuses = 0;
    for (long i = 1; i <= pauses; i++) {
        gctap_pause_begin(tap, i < pauses ? GCTAP_ALLOCATION_FAILURE : GCTAP_EXPLICIT, 0);
        if (gctap_census_wanted(tap)) {
            uint64_t ns = now_ns();
            REQUIRE(gctap_census_wanted(tap));
            usleep(5000);
            gctap_census(tap, "Order", (size_t)i, (size_t)i * 48);
            ns = now_ns() - ns;
            counting_ns += ns;
            longest_ns = ns > longest_ns ? ns : longest_ns;
            censuses++;
        }
        gctap_pause_end(tap);
        usleep(1000);
    }
    /* The last was asked for, and the cost of the one before it was not known in advance. */
    counting_ns -= counting_ns < 2 * longest_ns ? counting_ns : 2 * longest_ns;
    REQUIRE(counting_ns <= (now_ns() - began_ns) / 20);
    printf("%d\n", censuses);
}

static void *mark_beside(void *count) {
    for (long i = 0; i < *(long *)count; i++)
        gctap_concurrent(tap, 1000);
    return NULL;
}

static void work_concurrently(long count) {
    pthread_t marker;
    REQUIRE(pthread_create(&marker, NULL, mark_beside, &count) == 0);
    for (int i = 0; i < 200; i++)
        bare_pause();
    pthread_join(marker, NULL);
    gctap_concurrent(tap, 7);
}

static atomic_bool is_over;

static void *keep_pausing(void *unused) {
    while (!is_over)
        bare_pause();
    return unused;
}

/* The other thread spends nearly all of its time within a call. */
static void fork_during_calls(long count) {
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, keep_pausing, NULL) == 0);
    while (count-- > 0) {
        pid_t child = fork();
        if (child == 0) {
            for (int i = 0; i < 10; i++)
                bare_pause();
            exit(0);
        }
        int status = -1;
        REQUIRE(waitpid(child, &status, 0) == child && status == 0);
    }
    is_over = true;
    pthread_join(thread, NULL);
}

static void alternate_short_and_long(long rounds) {
    while (rounds-- > 0) {
        bare_pause();
        gctap_pause_begin(tap, GCTAP_ALLOCATION_FAILURE, 0);
        spend(GCTAP_MARK, 600);
        gctap_pause_end(tap);
    }
}

static void open_many(long count) {
    while (count-- > 0) {
        gctap_reporter *another = gctap_open(NULL, NULL);
        REQUIRE(another);
        gctap_close(another);
    }
}

static void tell_whether_on(long count) {
    (void)count;
    REQUIRE(!dlerror());
    puts(tap ? "on" : "off");
}

static const struct scenario scenarios[] = {
    {"everything", tell_everything},
    {"little", tell_little},
    {"misorder", misorder},
    {"random", call_at_random},
    {"repeat", repeat_phases},
    {"brief", pause_briefly},
    {"objects", count_objects_only},
    {"wanted", count_when_wanted},
    {"concurrent", work_concurrently},
    {"fork", fork_during_calls},
    {"short-and-long", alternate_short_and_long},
    {"no-size", tell_no_size},
    {"fail", fail_within_phase},
    {"many", open_many},
    {"on", tell_whether_on},
    {NULL, NULL},
};

int main(int argc, char **argv) {
    tap = gctap_open("my <gc>", "1.0 \"beta\"");
    REQUIRE(play(scenarios, argc, argv));
    return 0;
}

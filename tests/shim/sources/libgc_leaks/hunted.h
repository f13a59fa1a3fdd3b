/* What the tests of GCTAP_LEAKS on libgc share. */
#ifndef TESTS_HUNTED_H
#define TESTS_HUNTED_H

#include "command.h"
#include "preload.h"

#define HUNTED_WITH(...) LOGGED_WITH("GCTAP_LEAKS=1", FOREIGN, __VA_ARGS__)
#define HUNTED HUNTED_WITH("GCTAP_LEAKS_SEED=1")
#define LEAKER(name) (BUILD_DIR "/tests/shim/sources/libgc_leaks/" name)
#define PLANTED(...) LIST(LEAKER("planted"), __VA_ARGS__)
#define GUILE(...) LIST("guile", "--no-auto-compile", __VA_ARGS__)
#define LAST(name) "(//table[@name='" name "'])[last()]"

enum { MB = 1000 * 1000, ORDER_BYTES = 256 };

/* libgc's batches, and so the samples, depend on random addresses as well as on the seed. One
 * estimate strays too far for a narrow bound, so tests take the mean of several runs. */
enum { SEEDS = 4 };

/* libgc gives a thread's first few objects of a size a little more room. */
#define EXPECT_ORDERS_HELD(leaks, orders) \
    cr_expect_float_eq(number_at(leaks, "holders.0.live_bytes"), (orders)*ORDER_BYTES, 0.01 * MB)

static inline xmlDoc *log_of(const char *const *environment, const char *const *command) {
    cr_assert_str_empty(run_ok(environment, command).err);
    return log_open("gc.xml");
}

static inline json_t *leaks_in(const char *log) {
    return at(REPORT(log), "heaps.0.leaks");
}

/* Whether one of a row's frames has this in it. */
static inline bool passes_through(json_t *row, const char *function) {
    size_t index;
    json_t *frame;
    json_array_foreach(json_object_get(row, "frames"), index, frame) {
        if (strstr(json_string_value(frame), function))
            return true;
    }
    return false;
}

static inline double bytes_from(json_t *leaks, const char *function) {
    size_t index;
    json_t *site;
    double bytes = 0;
    json_array_foreach(at(leaks, "sites"), index, site) {
        bytes += passes_through(site, function) ? number_at(site, "live_bytes") : 0;
    }
    return bytes;
}

#endif

/* A make-believe generational, incremental collector, for today's gctap.h. Of its 7 pauses one is
 * explicit, and the last takes 5 ms or more. With an argument it counts objects and no bytes. */
#include <gctap.h>
#include <stdbool.h>
#include <unistd.h>

enum { KIB = 1024, HEAP_BYTES = 4096 * KIB };

static gctap_reporter *tap;
static bool knows_bytes;

static size_t bytes_of(size_t objects) {
    return knows_bytes ? objects * KIB : GCTAP_UNKNOWN;
}

static void begin(gctap_cause cause, gctap_kind kind, gctap_phase phase, useconds_t microseconds) {
    gctap_pause_begin(tap, cause, 0);
    gctap_collection(tap, kind);
    gctap_allocated(tap, 100, bytes_of(100));
    gctap_phase_begin(tap, phase);
    usleep(microseconds);
    gctap_phase_end(tap, phase);
}

static void end(size_t objects_before, size_t objects_after) {
    if (knows_bytes) {
        gctap_heap_before(tap, bytes_of(objects_before), HEAP_BYTES);
        gctap_heap_after(tap, bytes_of(objects_after), HEAP_BYTES);
    }
    gctap_live_objects(tap, objects_after);
    gctap_pause_end(tap);
}

int main(int argc, char **argv) {
    (void)argv;
    knows_bytes = argc == 1;
    tap = gctap_open("sliced", "1.0");
    for (size_t old = 1000; old <= 2000; old += 1000) {
        begin(GCTAP_ALLOCATION_FAILURE, GCTAP_PARTIAL, GCTAP_SCAVENGE, 0);
        gctap_promoted(tap, 10, bytes_of(10));
        end(old + 100, old + 10);
    }
    begin(GCTAP_RUNTIME, GCTAP_SLICE, GCTAP_ROOTS, 0);
    end(2110, 2110);
    gctap_concurrent(tap, 250000);
    begin(GCTAP_ALLOCATION_FAILURE, GCTAP_SLICE, GCTAP_MARK, 0);
    end(2210, 2210);
    begin(GCTAP_ALLOCATION_FAILURE, GCTAP_FULL, GCTAP_SWEEP, 0);
    end(2310, 600);
    begin(GCTAP_EXPLICIT, GCTAP_FULL, GCTAP_MARK, 0);
    end(700, 550);
    begin(GCTAP_FINALIZERS, GCTAP_FULL, GCTAP_FINALIZE, 5000);
    gctap_census(tap, "Order", 400, bytes_of(400));
    gctap_census(tap, "Line", 100, bytes_of(100));
    end(650, 500);
    gctap_close(tap);
    return 0;
}

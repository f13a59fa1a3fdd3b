/* Makes every call of release 0.1's gctap.h. Never bring it up to date. */
#include <gctap.h>

enum { KIB = 1024 };

static void spend(gctap_reporter *tap, gctap_phase phase) {
    gctap_phase_begin(tap, phase);
    for (volatile int i = 0; i < 20000; i++)
        continue;
    gctap_phase_end(tap, phase);
}

int main(void) {
    gctap_reporter *tap = gctap_open("oldgc", "1.0");

    gctap_pause_begin(tap, GCTAP_ALLOCATION_FAILURE, 48);
    gctap_heap_before(tap, 1000 * KIB, 1024 * KIB);
    spend(tap, GCTAP_MARK);
    spend(tap, GCTAP_SWEEP);
    gctap_resized(tap, 1024 * KIB, 2048 * KIB);
    gctap_heap_after(tap, 600 * KIB, 2048 * KIB);
    gctap_pause_end(tap);

    gctap_pause_begin(tap, GCTAP_EXPLICIT, 0);
    gctap_heap_before(tap, 700 * KIB, 2048 * KIB);
    spend(tap, GCTAP_MARK);
    spend(tap, GCTAP_COMPACT);
    gctap_moved(tap, 3, 120);
    gctap_heap_after(tap, 500 * KIB, 2048 * KIB);
    gctap_pause_end(tap);

    gctap_out_of_memory(tap, 4096 * KIB);
    gctap_close(tap);
    return 0;
}

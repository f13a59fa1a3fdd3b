/* A make-believe collector that pauses on demand, so that a test knows the true count whenever it
 * looks. It reads numbers from the named pipe in its argument, pauses that often for each, and then
 * prints "done" and the total so far. */
#include <gctap.h>
#include <stdio.h>
#include <stdlib.h>

enum { KIB = 1024 };

static void pause_once(gctap_reporter *tap, long number) {
    gctap_pause_begin(tap, number % 7 ? GCTAP_ALLOCATION_FAILURE : GCTAP_EXPLICIT, 16);
    gctap_heap_before(tap, 5 * KIB, 8 * KIB);
    gctap_phase_begin(tap, GCTAP_MARK);
    for (volatile long spin = number % 10 * 3000; spin > 0; spin--)
        continue;
    gctap_phase_end(tap, GCTAP_MARK);
    gctap_heap_after(tap, KIB, 8 * KIB);
    gctap_pause_end(tap);
}

int main(int argc, char **argv) {
    FILE *orders = argc == 2 ? fopen(argv[1], "re") : NULL;
    if (!orders)
        return 2;
    gctap_reporter *tap = gctap_open("toy", NULL);
    long total = 0;
    for (char line[32]; fgets(line, sizeof line, orders);) {
        for (long count = strtol(line, NULL, 10); count > 0; count--)
            pause_once(tap, ++total);
        printf("done %ld\n", total);
        fflush(stdout);
    }
    fclose(orders);
    return 0;
}

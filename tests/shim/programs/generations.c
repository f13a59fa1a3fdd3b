/* generations generational|incremental ALLOCATIONS: a collector of fixed cells that reports through
 * gctap.h. The program keeps a ring of RING cells, so nothing leaks. Prints its own counts. */
#include "scenario.h"

#include <gctap.h>
#include <stdbool.h>

enum { CELLS = 1 << 16, CELL_BYTES = 64, RING = 4096, NURSERY = 4096, SLICES_PER_CYCLE = 16 };

static gctap_reporter *tap;
static bool in_use[CELLS], marked[CELLS];
static size_t ring[RING], vacant[CELLS], vacant_count, allocated, pauses[GCTAP_SLICE + 1];
static size_t marked_roots; /* of the incremental cycle that is under way */

static size_t used_cells(void) {
    return CELLS - vacant_count;
}

static void begin(gctap_kind kind) {
    pauses[kind]++;
    gctap_pause_begin(tap, GCTAP_ALLOCATION_FAILURE, CELL_BYTES);
    gctap_collection(tap, kind);
    gctap_heap_before(tap, used_cells() * CELL_BYTES, CELLS * CELL_BYTES);
    gctap_allocated(tap, allocated, allocated * CELL_BYTES);
    allocated = 0;
}

static void end(void) {
    gctap_heap_after(tap, used_cells() * CELL_BYTES, CELLS * CELL_BYTES);
    gctap_live_objects(tap, used_cells());
    gctap_pause_end(tap);
}

/* Returns how many cells got their first mark. */
static size_t mark(size_t first, size_t count) {
    size_t fresh = 0;
    gctap_phase_begin(tap, GCTAP_MARK);
    for (size_t i = first; i < first + count; i++) {
        fresh += !marked[ring[i]];
        marked[ring[i]] = true;
    }
    gctap_phase_end(tap, GCTAP_MARK);
    return fresh;
}

static void sweep(void) {
    gctap_phase_begin(tap, GCTAP_SWEEP);
    for (size_t cell = 0; cell < CELLS; cell++) {
        if (in_use[cell] && !marked[cell])
            vacant[vacant_count++] = cell;
        in_use[cell] = marked[cell];
    }
    gctap_phase_end(tap, GCTAP_SWEEP);
}

/* A marked cell is old, and stays so until a full collection clears the marks. */
static void collect_generation(void) {
    bool full = vacant_count < NURSERY;
    begin(full ? GCTAP_FULL : GCTAP_PARTIAL);
    if (full)
        memset(marked, 0, sizeof marked);
    size_t fresh = mark(0, RING);
    if (!full)
        gctap_promoted(tap, fresh, fresh * CELL_BYTES);
    sweep();
    end();
}

static void do_slice(void) {
    bool last = marked_roots + RING / SLICES_PER_CYCLE == RING;
    begin(last ? GCTAP_FULL : GCTAP_SLICE);
    if (marked_roots == 0)
        memset(marked, 0, sizeof marked);
    mark(marked_roots, RING / SLICES_PER_CYCLE);
    marked_roots = last ? 0 : marked_roots + RING / SLICES_PER_CYCLE;
    if (last)
        sweep();
    end();
}

static size_t take_cell(void) {
    size_t cell = vacant[--vacant_count];
    in_use[cell] = true;
    marked[cell] = marked_roots > 0;
    allocated++;
    return cell;
}

static void churn(long count, bool incremental) {
    for (size_t i = 0; i < RING; i++)
        ring[i] = take_cell();
    for (size_t i = RING; i < (size_t)count; i++) {
        if (!incremental && allocated == NURSERY)
            collect_generation();
        if (incremental && i % 200 == 0 && (marked_roots > 0 || vacant_count < CELLS / 2))
            do_slice();
        size_t cell = take_cell();
        if (i % 10 == 0)
            ring[i / 10 % RING] = cell;
    }
}

static void by_generations(long count) {
    churn(count, false);
}

static void by_slices(long count) {
    churn(count, true);
}

static const struct scenario scenarios[] = {
    {"generational", by_generations}, {"incremental", by_slices}, {NULL, NULL}};

int main(int argc, char **argv) {
    tap = gctap_open("cells", "1");
    for (; vacant_count < CELLS; vacant_count++)
        vacant[vacant_count] = vacant_count;
    REQUIRE(play(scenarios, argc, argv));
    printf("%zu full, %zu partial, %zu slices\n", pauses[GCTAP_FULL], pauses[GCTAP_PARTIAL],
           pauses[GCTAP_SLICE]);
    return 0;
}

/* Free memory for small objects: the gaps that pins leave, and everything above `top`.
 *
 * Invariant: objects, fillers and threads' buffers tile [bottom, top). The gaps are listed in
 * address order and used lowest first, so the pages beyond the heap's budget can be given back. */
#include "heap.h"

enum {
    LEAST_GAP = 256,
    GAPS_SEARCHED = 32, /* for one object that is too big for a buffer */
};

static size_t gap_size(const struct gap *gap) {
    return gap->filler - FILLER_TAG;
}

static struct gap *gap_write(uintptr_t start, uintptr_t end, struct gap *next) {
    filler_write(start, end);
    ((struct gap *)start)->next = next;
    return (struct gap *)start;
}

/* Cuts `bytes` from the front of a gap. A rest that is too small to list becomes a filler. */
static uintptr_t gap_cut(mc_heap *heap, struct gap **link, size_t bytes) {
    uintptr_t start = (uintptr_t)*link, end = start + gap_size(*link), rest = start + bytes;
    struct gap *next = (*link)->next;
    if (end - rest >= LEAST_GAP) {
        *link = gap_write(rest, end, next);
        heap->gap_bytes -= bytes;
    } else {
        filler_write(rest, end);
        *link = next;
        heap->gap_bytes -= end - start;
    }
    return start;
}

/* A buffer gives up on the gaps that are too small for it, or they would clog the list. */
static struct gap **gap_find(mc_heap *heap, size_t least, bool for_buffer) {
    struct gap **link = &heap->gaps;
    for (size_t passed = 0; *link && passed < GAPS_SEARCHED;) {
        size_t size = gap_size(*link);
        if (size >= least)
            return link;
        if (for_buffer && heap_room(heap) >= least + size) {
            gap_cut(heap, link, size);
        } else {
            link = &(*link)->next;
            passed++;
        }
    }
    return NULL;
}

bool mc_small_commit(mc_heap *heap, uintptr_t end) {
    if (end > heap->committed) {
        uintptr_t committed = smaller(round_up(end, COMMIT_STEP), heap->end);
        if (end > committed || !mc_memory_commit(heap->committed, committed))
            return false;
        heap->committed = committed;
    }
    heap->touched = larger(heap->touched, end);
    return true;
}

/* Takes from `least` up to `*bytes`, and says how many. Returns 0 when there is no room. */
uintptr_t mc_small_take(mc_heap *heap, size_t least, size_t *bytes) {
    if (heap_room(heap) < least)
        return 0;
    struct gap **gap = gap_find(heap, least, *bytes > least);
    *bytes =
        smaller(smaller(*bytes, heap_room(heap)), gap ? gap_size(*gap) : heap->end - heap->top);
    if (gap)
        return gap_cut(heap, gap, *bytes);
    if (*bytes < least || !mc_small_commit(heap, heap->top + *bytes))
        return 0;
    heap->top += *bytes;
    return heap->top - *bytes;
}

/* A collection drops the gaps in its range, and then adds the new ones in address order. */
void mc_small_drop_gaps(mc_heap *heap, uintptr_t from) {
    struct gap **link = &heap->gaps;
    for (heap->gap_bytes = 0; *link && (uintptr_t)*link < from; link = &(*link)->next)
        heap->gap_bytes += gap_size(*link);
    *link = NULL;
    heap->gaps_tail = link;
}

void mc_small_add_gap(mc_heap *heap, uintptr_t start, uintptr_t end) {
    if (mc_stress_withholds(heap, start, end) || end - start < LEAST_GAP) {
        filler_write(start, end);
        return;
    }
    *heap->gaps_tail = gap_write(start, end, NULL);
    heap->gaps_tail = &(*heap->gaps_tail)->next;
    heap->gap_bytes += end - start;
}

void mc_small_lower_top(mc_heap *heap, uintptr_t top) {
    if (mc_stress_withholds(heap, top, heap->top))
        filler_write(top, heap->top);
    else
        heap->top = top;
}

/* Gives back the pages above `top` that the budget cannot reach, if they exceed `slack`. */
void mc_small_trim_top(mc_heap *heap, size_t slack) {
    uintptr_t reach = heap->top + less_or_zero(heap_room(heap), heap->gap_bytes);
    if (reach + slack < heap->touched) {
        uintptr_t end = smaller(round_up(heap->touched, COMMIT_STEP), heap->committed);
        mc_memory_release_with_tables(heap, reach, end);
        heap->touched = reach;
    }
}

/* Gives back every free page that the budget cannot reach, even below a pinned object. */
void mc_small_trim(mc_heap *heap) {
    size_t room = heap_room(heap);
    for (struct gap *gap = heap->gaps; gap; gap = gap->next) {
        if (room < gap_size(gap))
            mc_memory_release_with_tables(heap, (uintptr_t)(gap + 1) + room,
                                          (uintptr_t)gap + gap_size(gap));
        room = less_or_zero(room, gap_size(gap));
    }
    mc_small_trim_top(heap, 0);
}

/* Invariant: objects, fillers and threads' buffers tile [bottom, top). Gaps are used in the order
 * of their lists, and before the top, so the pages beyond the heap's budget can be given back. */
#include "small.h"

#include "budget.h"
#include "memory.h"
#include "stress.h"

enum {
    LEAST_GAP = 256,
    GAPS_SEARCHED = 32, /* for one object that is too big for a buffer */
    LEAST_SHELVED_GAP = 256 * KIB,
    MOST_SHELVED_HEAPS = 32, /* a full collection reads the bitmap of what is shelved too */
};

/* Free memory below `top`. It starts as a filler does. */
struct gap {
    word filler;
    struct gap *next;
};

void mc_small_open(mc_heap *heap) {
    struct small_space *small = heap->small;
    small->bottom = small->young_start = small->aged_end = small->top = heap->memory->split;
    small->touched = small->committed = small->top;
}

static size_t gap_size(const struct gap *gap) {
    return gap->filler - FILLER_TAG;
}

static struct gap *gap_write(uintptr_t start, uintptr_t end, struct gap *next) {
    filler_write(start, end);
    ((struct gap *)start)->next = next;
    return (struct gap *)start;
}

/* Cuts `bytes` from the front of a gap. A rest that is too small to list becomes a filler. */
static uintptr_t gap_cut(mc_heap *heap, struct gaps *gaps, struct gap **link, size_t bytes) {
    uintptr_t start = (uintptr_t)*link, end = start + gap_size(*link), rest = start + bytes;
    struct gap *next = (*link)->next;
    if (end - rest >= LEAST_GAP) {
        *link = gap_write(rest, end, next);
    } else {
        filler_write(rest, end);
        *link = next;
        bytes = end - start;
    }
    gaps->bytes -= bytes;
    heap->small->gap_bytes -= bytes;
    return start;
}

/* A buffer gives up on the gaps that are too small for it, or they would clog the list. */
static uintptr_t take_from_gaps(mc_heap *heap, struct gaps *gaps, size_t least, size_t *bytes,
                                size_t most_passed) {
    bool for_buffer = *bytes > least;
    struct gap **link = &gaps->first;
    for (size_t passed = 0; *link && passed < most_passed;) {
        size_t size = gap_size(*link);
        if (size >= least) {
            *bytes = smaller(smaller(*bytes, heap_room(heap)), size);
            return gap_cut(heap, gaps, link, *bytes);
        }
        if (for_buffer && heap_room(heap) >= least + size) {
            gap_cut(heap, gaps, link, size);
        } else {
            link = &(*link)->next;
            passed++;
        }
    }
    return 0;
}

static uintptr_t take_from_any_gap(mc_heap *heap, size_t least, size_t *bytes, size_t most_passed) {
    uintptr_t start = take_from_gaps(heap, &heap->small->old_gaps, least, bytes, most_passed);
    return start ? start
                 : take_from_gaps(heap, &heap->small->young_gaps, least, bytes, most_passed);
}

bool mc_small_commit(mc_heap *heap, uintptr_t end) {
    struct small_space *small = heap->small;
    if (end > small->committed) {
        uintptr_t committed = smaller(round_up(end, COMMIT_STEP), heap->memory->end);
        if (end > committed || !mc_memory_commit(small->committed, committed))
            return false;
        small->committed = committed;
    }
    small->touched = larger(small->touched, end);
    return true;
}

static uintptr_t take_from_top(mc_heap *heap, size_t least, size_t *bytes) {
    uintptr_t start = heap->small->top;
    size_t taken = smaller(smaller(*bytes, heap_room(heap)), heap->memory->end - start);
    if (taken < least || !mc_small_commit(heap, start + taken))
        return 0;
    heap->small->top += taken;
    *bytes = taken;
    return start;
}

uintptr_t mc_small_take(mc_heap *heap, size_t least, size_t *bytes) {
    if (heap_room(heap) < least)
        return 0;
    uintptr_t start =
        heap->small->gap_bytes ? take_from_any_gap(heap, least, bytes, GAPS_SEARCHED) : 0;
    if (!start)
        start = take_from_top(heap, least, bytes);
    if (!start)
        start = take_from_gaps(heap, &heap->small->shelved_gaps, least, bytes, SIZE_MAX);
    return start ? start : take_from_any_gap(heap, least, bytes, SIZE_MAX);
}

void mc_small_drop_gaps(mc_heap *heap, bool nursery) {
    struct small_space *small = heap->small;
    if (!nursery)
        small->old_gaps = small->shelved_gaps = (struct gaps){0};
    small->young_gaps = (struct gaps){0};
    small->young_gaps_tail = &small->young_gaps.first;
    small->gap_bytes = small->old_gaps.bytes + small->shelved_gaps.bytes;
}

void mc_small_add_gap(mc_heap *heap, uintptr_t start, uintptr_t end) {
    struct small_space *small = heap->small;
    if (mc_stress_withholds(heap, start, end) || end - start < LEAST_GAP) {
        filler_write(start, end);
        return;
    }
    *small->young_gaps_tail = gap_write(start, end, NULL);
    small->young_gaps_tail = &(*small->young_gaps_tail)->next;
    small->young_gaps.bytes += end - start;
    small->gap_bytes += end - start;
}

void mc_small_lower_top(mc_heap *heap, uintptr_t top) {
    if (mc_stress_withholds(heap, top, heap->small->top))
        filler_write(top, heap->small->top);
    else
        heap->small->top = top;
}

/* Moves the first young gap to `link` in another list, and returns the link after it. */
static struct gap **move_gap(struct small_space *small, struct gaps *gaps, struct gap **link) {
    struct gap *gap = small->young_gaps.first;
    small->young_gaps.first = gap->next;
    small->young_gaps.bytes -= gap_size(gap);
    gap->next = *link;
    *link = gap;
    gaps->bytes += gap_size(gap);
    return &gap->next;
}

void mc_small_promote(mc_heap *heap, uintptr_t young_start, bool may_shelve) {
    struct small_space *small = heap->small;
    struct gap **old = &small->old_gaps.first, **shelved = &small->shelved_gaps.first;
    small->young_start = young_start;
    for (struct gap *gap; (gap = small->young_gaps.first) && (uintptr_t)gap < young_start;) {
        if (may_shelve && gap_size(gap) >= LEAST_SHELVED_GAP &&
            small->shelved_gaps.bytes < MOST_SHELVED_HEAPS * heap->budget->size) {
            shelved = move_gap(small, &small->shelved_gaps, shelved);
            mc_memory_release_with_tables(heap, (uintptr_t)(gap + 1),
                                          (uintptr_t)gap + gap_size(gap));
        } else {
            old = move_gap(small, &small->old_gaps, old);
        }
    }
}

static void trim_top(mc_heap *heap) {
    struct small_space *small = heap->small;
    uintptr_t reach =
        small->top + less_or_zero(heap_room(heap), small->gap_bytes - small->shelved_gaps.bytes);
    if (reach < small->touched) {
        uintptr_t end = smaller(round_up(small->touched, COMMIT_STEP), small->committed);
        mc_memory_release_with_tables(heap, reach, end);
        small->touched = reach;
    }
}

/* Allocation reaches these gaps after `before` bytes of others, and the next ones after the bytes
 * returned. The walk stops at `limit` bytes. */
static size_t trim_gaps(const mc_heap *heap, const struct gaps *gaps, size_t before, size_t limit) {
    for (struct gap *gap = gaps->first; gap && before < limit; gap = gap->next) {
        size_t room = less_or_zero(heap_room(heap), before);
        if (room < gap_size(gap))
            mc_memory_release_with_tables(heap, (uintptr_t)(gap + 1) + room,
                                          (uintptr_t)gap + gap_size(gap));
        before += gap_size(gap);
    }
    return before;
}

static void trim(mc_heap *heap, size_t limit) {
    size_t before = trim_gaps(heap, &heap->small->old_gaps, 0, limit);
    trim_gaps(heap, &heap->small->young_gaps, before, limit);
    trim_top(heap);
}

void mc_small_trim(mc_heap *heap) {
    trim(heap, SIZE_MAX);
}

void mc_small_trim_nearby(mc_heap *heap) {
    trim(heap, heap->budget->size);
}

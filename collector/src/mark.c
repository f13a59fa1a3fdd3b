/* Invariant: whatever a marked object refers to is marked, or is waiting: on the stack, in the
 * prefetch queue, among the unscanned large blocks, or deferred. An object that meets a full stack
 * is deferred by a bit in `offsets`, which is idle until compaction, so memory use is fixed.
 *
 * The nearest child goes first, which follows allocation order whichever way a structure was built.
 * A distant object waits in a short queue while its memory is fetched. */
#include "mark.h"

#include "ephemerons.h"
#include "events.h"
#include "finalizers.h"
#include "large.h"
#include "memory.h"
#include "pins.h"
#include "remember.h"
#include "roots.h"
#include "small.h"
#include "tags.h"
#include "traced.h"
#include "weak.h"

enum {
    SLICE_SLOTS = 64, /* of an array, scanned in one step */
    SLICE_TAG = 1,    /* a stack entry is a header, or a tagged slot above its array's end */
    STACK_LIMIT = MARK_STACK_ENTRIES - 256, /* leaves room for one object and one slice */
    QUEUE = 16,
    NEAR = 256,
};

/* The hot loop's copy of what it needs. */
struct marker {
    struct collection *collection;
    struct range small, large;
    struct bitmap marks;
    uintptr_t *top;
    const struct tags *tags;
};

HOT struct marker marker_for(struct collection *collection, const struct tags *tags) {
    return (struct marker){collection,
                           collection->small,
                           collection->large,
                           collection->memory->marks,
                           collection->stack_top,
                           tags};
}

static __attribute__((noinline)) void mark_large(struct collection *collection, uintptr_t header) {
    struct large *block = large_of(collection->heap, header);
    if (!block->marked) {
        block->marked = true;
        block->next_unscanned = collection->unscanned;
        collection->unscanned = block;
    }
}

static __attribute__((noinline)) void defer(struct collection *collection, uintptr_t header) {
    collection->event.mark_stack_overflows +=
        collection->deferred_start >= collection->deferred_end;
    bitmap_set(collection->memory->offsets, header);
    collection->deferred_start = smaller(collection->deferred_start, header);
    collection->deferred_end = larger(collection->deferred_end, header + WORD);
}

/* Whether `header` is that of a small object to visit. A large one is dealt with here. */
HOT bool admit(struct marker *marker, uintptr_t header) {
    if (range_holds(marker->small, header))
        return true;
    if (UNLIKELY(range_holds(marker->large, header)))
        mark_large(marker->collection, header);
    return false;
}

HOT void push_slot(void *context, word *slot) {
    struct marker *marker = context;
    uintptr_t header = header_in(marker->tags, *slot);
    if (admit(marker, header))
        *marker->top++ = header;
}

HOT void push_slice(struct marker *marker, const word *first, uintptr_t end) {
    if ((uintptr_t)first < end) {
        *marker->top++ = end;
        *marker->top++ = (uintptr_t)first | SLICE_TAG;
    }
}

HOT void scan_slice(struct marker *marker, uintptr_t entry) {
    word *first = (word *)(entry - SLICE_TAG);
    uintptr_t end = *--marker->top;
    word *slot = (word *)smaller(end, (uintptr_t)first + SLICE_SLOTS * WORD);
    push_slice(marker, slot, end);
    while (slot > first)
        push_slot(marker, --slot);
}

HOT void push_contents(struct marker *marker, uintptr_t header) {
    const mc_type *type = header_type(header);
    if (type->flags & MC_REF_ELEMENTS)
        push_slice(marker, object_elements(header), object_end(header));
    for (uint64_t refs = type->refs; refs; refs &= refs - 1)
        push_slot(marker, object_slot(header, refs));
}

/* Lets compaction skip the objects that neither move nor refer to one that does. */
HOT void note_reach(const struct memory *memory, uintptr_t start, uintptr_t reach) {
    struct chunk *chunk = chunk_at(memory, start);
    chunk->reach = larger(chunk->reach, reach);
    chunk->lead = larger(chunk->lead, CHUNK - start % CHUNK);
}

/* A small traced object may have more slots than the stack has room for. */
static void push_traced_slot(void *context, void *slot) {
    struct collection *collection = context;
    struct marker marker = marker_for(collection, collection->heap->tags);
    push_slot(&marker, slot);
    if (marker.top <= collection->heap->mark_stack->entries + STACK_LIMIT)
        collection->stack_top = marker.top;
    else if (marker.top > collection->stack_top)
        defer(collection, marker.top[-1]);
}

/* A weak reference, an ephemeron, a key that ephemerons wait on, or an object with a trace
 * function.
 */
static __attribute__((noinline)) void visit_rare(struct collection *collection, uintptr_t header) {
    struct marker marker = marker_for(collection, collection->heap->tags);
    mc_ephemerons_wake(collection, header);
    uint32_t flags = header_type(header)->flags;
    bitmap_set_range(marker.marks, object_start(header), object_end(header));
    note_reach(collection->memory, object_start(header), UINTPTR_MAX);
    if (flags & WEAK_FLAG)
        mc_weak_found(collection, header);
    else if (flags & EPHEMERON_FLAG)
        mc_ephemeron_found(collection, header);
    else
        push_contents(&marker, header);
    collection->stack_top = marker.top;
    if (flags & MC_TRACED) {
        mc_traced_note(collection->heap, header, object_end(header));
        object_trace(header, push_traced_slot, collection);
    }
}

/* An object whose type has flags. Its slots are read later, so it could reach anywhere. */
HOT void visit_unusual(struct marker *marker, uintptr_t header) {
    const mc_type *type = header_type(header);
    struct collection *collection = marker->collection;
    if (UNLIKELY(type->flags > ARRAY_FLAGS)) {
        collection->stack_top = marker->top;
        visit_rare(collection, header);
        marker->top = collection->stack_top;
        return;
    }
    bitmap_set_range(marker->marks, header - WORD, object_end(header));
    if (type->refs || type->flags & MC_REF_ELEMENTS) {
        note_reach(collection->memory, header - WORD, UINTPTR_MAX);
        push_contents(marker, header);
    }
}

HOT size_t distance(uintptr_t a, uintptr_t b) {
    return a > b ? a - b : b - a;
}

HOT bool is_near(uintptr_t a, uintptr_t b) {
    return a - b + NEAR <= 2 * NEAR;
}

/* Marks an object, returns its nearest child or 0, and pushes the other children. */
HOT uintptr_t visit(struct marker *marker, uintptr_t header) {
    const mc_type *type = header_type(header);
    if (UNLIKELY(type->flags)) {
        visit_unusual(marker, header);
        return 0;
    }
    bitmap_set_range(marker->marks, header, header + MC_OBJECT_BYTES(type->size));
    uintptr_t nearest = 0, highest = 0;
    for (uint64_t refs = type->refs; refs; refs &= refs - 1) {
        uintptr_t child = header_in(marker->tags, *object_slot(header, refs));
        if (!admit(marker, child))
            continue;
        highest = larger(highest, child);
        if (nearest) {
            bool nearer = distance(child, header) < distance(nearest, header);
            *marker->top++ = nearer ? nearest : child;
            nearest = nearer ? child : nearest;
        } else {
            nearest = child;
        }
    }
    if (highest > header)
        note_reach(marker->collection->memory, header, highest);
    return nearest;
}

HOT void drain_stack_with(struct collection *collection, const struct tags *tags) {
    struct marker marker = marker_for(collection, tags);
    const uintptr_t *bottom = collection->heap->mark_stack->entries;
    uintptr_t queue[QUEUE], next = 0, last = 0;
    size_t added = 0, taken = 0, objects = 0;
    for (;;) {
        if (!next && marker.top > bottom && UNLIKELY((next = *--marker.top) & SLICE_TAG)) {
            scan_slice(&marker, next);
            next = 0;
            continue;
        }
        uintptr_t header = next;
        next = 0;
        if (!is_near(header, last) || !header) {
            if (header) {
                __builtin_prefetch((void *)header);
                __builtin_prefetch((void *)(header + 3 * WORD));
                __builtin_prefetch(bitmap_block(marker.marks, header));
                __builtin_prefetch(chunk_at(collection->memory, header));
                queue[added++ % QUEUE] = header;
                if (added - taken < QUEUE)
                    continue;
            } else if (added == taken) {
                break;
            }
            header = queue[taken++ % QUEUE];
        }
        if (bitmap_test(marker.marks, header))
            continue;
        if (UNLIKELY(marker.top > bottom + STACK_LIMIT)) {
            defer(collection, header);
            continue;
        }
        objects++;
        last = header;
        next = visit(&marker, header);
    }
    collection->stack_top = marker.top;
    collection->live.objects += objects;
}

static __attribute__((noinline)) void drain_plain_stack(struct collection *collection) {
    drain_stack_with(collection, NULL);
}

static void drain_stack(struct collection *collection) {
    if (collection->heap->tags)
        drain_stack_with(collection, collection->heap->tags);
    else
        drain_plain_stack(collection);
}

/* Roots gather on the stack, so that the prefetch queue has several to work on. */
HOT void mark_root(struct collection *collection, const struct tags *tags, word *slot) {
    struct marker marker = marker_for(collection, tags);
    push_slot(&marker, slot);
    collection->stack_top = marker.top;
    if (marker.top - collection->heap->mark_stack->entries >= 256)
        drain_stack(collection);
}

void mc_mark_slot(void *context, word *slot) {
    struct collection *collection = context;
    mark_root(collection, collection->heap->tags, slot);
}

void mc_mark_object(void *context, word *object) {
    mark_root(context, NULL, object);
}

static void mark_traced_slot(void *collection, void *slot) {
    mc_mark_slot(collection, slot);
}

/* This runs outside drain_stack, so a trace function's slots can be drained as they come. */
static void scan_large(struct collection *collection, uintptr_t header) {
    struct marker marker = marker_for(collection, collection->heap->tags);
    mc_ephemerons_wake(collection, header);
    push_contents(&marker, header);
    collection->stack_top = marker.top;
    if (header_type(header)->flags & MC_TRACED)
        object_trace(header, mark_traced_slot, collection);
}

/* Finds more work for an empty stack. */
static bool refill_stack(struct collection *collection) {
    struct bitmap deferred = collection->memory->offsets;
    struct large *block = collection->unscanned;
    if (block) {
        collection->unscanned = block->next_unscanned;
        scan_large(collection, large_header(block));
        return true;
    }
    uintptr_t end = collection->deferred_end;
    uintptr_t header = bitmap_find(deferred, collection->deferred_start, end, true);
    if (header == end)
        return false;
    *bitmap_block(deferred, header) &= ~bit_of(header);
    *collection->stack_top++ = header;
    collection->deferred_start = header + WORD;
    if (collection->deferred_start == end) {
        collection->deferred_start = UINTPTR_MAX;
        collection->deferred_end = 0;
    }
    return true;
}

static void drain(struct collection *collection) {
    do
        drain_stack(collection);
    while (refill_stack(collection) || mc_ephemerons_advance(collection));
}

static bool mark_remembered(void *collection, word *slot) {
    mc_mark_slot(collection, slot);
    return true;
}

static bool mark_plain_remembered(void *collection, word *slot) {
    mark_root(collection, NULL, slot);
    return true;
}

bool mc_is_unmarked(const struct collection *collection, uintptr_t header) {
    if (range_holds(collection->large, header))
        return !large_of(collection->heap, header)->marked;
    return range_holds(collection->small, header) &&
           !bitmap_test(collection->memory->marks, header);
}

static const void *follow_death(void *collection, const void *object) {
    return mc_is_unmarked(collection, (uintptr_t)object - WORD) ? NULL : object;
}

static void begin_marking(struct collection *collection) {
    const mc_heap *heap = collection->heap;
    uintptr_t split = heap->memory->split;
    collection->small = range_between(collection->from, heap->small->top);
    collection->large =
        range_between(collection->event.nursery ? split : heap->large->floor, split);
    collection->memory = heap->memory;
    collection->stack_top = heap->mark_stack->entries;
    collection->deferred_start = UINTPTR_MAX;
}

static void mark_from_roots(struct collection *collection) {
    mc_heap *heap = collection->heap;
    bool nursery = collection->event.nursery;
    mc_roots_visit(heap, heap->tags ? mc_mark_slot : mc_mark_object, collection);
    mc_pins_visit(heap->pins, nursery, mc_mark_object, collection);
    mc_ledger_visit(&heap->finalizers->queued, nursery, mc_mark_object, collection);
    drain(collection);
}

void mc_mark(struct collection *collection) {
    mc_heap *heap = collection->heap;
    begin_marking(collection);
    mc_traced_forget(heap, collection->from, heap->small->top);
    if (collection->event.nursery) {
        mc_traced_review_remembered(heap);
        mc_remembered_filter(heap, heap->tags ? mark_remembered : mark_plain_remembered,
                             collection);
    } else {
        mc_remembered_filter(heap, NULL, NULL);
    }
    mark_from_roots(collection);
    mc_weaks_clear(collection);

    mc_finalizers_queue(collection);
    drain(collection);
    mc_weaks_clear(collection);
    mc_ephemerons_finish(collection, true);
    mc_raise_follow(heap, follow_death, collection);
}

void mc_mark_only(struct collection *collection) {
    begin_marking(collection);
    mark_from_roots(collection);
    mc_ledger_visit(&collection->heap->finalizers->registered, false, mc_mark_object, collection);
    drain(collection);
    mc_ephemerons_finish(collection, false);
}

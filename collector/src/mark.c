/* Marking: sets the bit of every word of every reachable object in the collected range.
 *
 * Invariant: whatever a marked object refers to is marked, or is waiting: on the stack, in the
 * prefetch queue, among the unscanned large blocks, or deferred. An object that meets a full stack
 * is deferred by a bit in `offsets`, which is idle until compaction, so memory use is fixed.
 *
 * The nearest child goes first, which follows allocation order whichever way a structure was built.
 * A distant object waits in a short queue while its memory is fetched. */
#include "follow.h"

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
};

HOT struct marker marker_for(struct collection *collection) {
    const mc_heap *heap = collection->heap;
    uintptr_t large_start = collection->event.nursery ? heap->split : heap->large_floor;
    return (struct marker){collection, range_between(collection->from, heap->top),
                           range_between(large_start, heap->split), heap->marks,
                           collection->stack_top};
}

static __attribute__((noinline)) void mark_large(struct collection *collection, uintptr_t header) {
    struct large *block = large_of(collection->heap, header);
    if (!block->marked) {
        block->marked = true;
        block->link = collection->unscanned;
        collection->unscanned = block;
    }
}

static __attribute__((noinline)) void defer(struct collection *collection, uintptr_t header) {
    collection->event.mark_stack_overflows +=
        collection->deferred_start >= collection->deferred_end;
    bitmap_set(collection->heap->offsets, header);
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
    if (admit(marker, *slot - WORD))
        *marker->top++ = *slot - WORD;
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
HOT void note_reach(const mc_heap *heap, uintptr_t start, uintptr_t reach) {
    struct chunk *chunk = &heap->chunks[chunk_index(heap, start)];
    chunk->reach = larger(chunk->reach, reach);
    chunk->lead = larger(chunk->lead, CHUNK - start % CHUNK);
}

/* An array or a weak reference. Its slots are read later, so it could reach anywhere. */
HOT void visit_unusual(struct marker *marker, uintptr_t header) {
    const mc_type *type = header_type(header);
    struct collection *collection = marker->collection;
    bitmap_set_range(marker->marks, object_start(header), object_end(header));
    if (!type->refs && !(type->flags & MC_REF_ELEMENTS))
        return;
    note_reach(collection->heap, object_start(header), UINTPTR_MAX);
    if (type->flags & WEAK_FLAG) {
        mc_weak *weak = (mc_weak *)(header + WORD);
        weak->next_found = collection->weaks;
        collection->weaks = weak;
    } else {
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
        uintptr_t child = *object_slot(header, refs) - WORD;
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
        note_reach(marker->collection->heap, header, highest);
    return nearest;
}

static void drain_stack(struct collection *collection) {
    struct marker marker = marker_for(collection);
    const mc_heap *heap = collection->heap;
    const uintptr_t *bottom = heap->mark_stack;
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
                __builtin_prefetch(&heap->chunks[chunk_index(heap, header)]);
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

/* Finds more work for an empty stack. */
static bool refill_stack(struct collection *collection) {
    struct bitmap deferred = collection->heap->offsets;
    struct large *block = collection->unscanned;
    if (block) {
        struct marker marker = marker_for(collection);
        collection->unscanned = block->link;
        push_contents(&marker, large_header(block));
        collection->stack_top = marker.top;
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
    while (refill_stack(collection));
}

/* Roots gather on the stack, so that the prefetch queue has several to work on. */
void mc_mark_slot(void *context, word *slot) {
    struct collection *collection = context;
    struct marker marker = marker_for(collection);
    push_slot(&marker, slot);
    collection->stack_top = marker.top;
    if (marker.top - collection->heap->mark_stack >= 256)
        drain_stack(collection);
}

static bool mark_remembered(void *collection, word *slot) {
    mc_mark_slot(collection, slot);
    return true;
}

/* What lies outside the collected range counts as marked. */
bool mc_is_unmarked(const struct collection *collection, word reference) {
    struct marker marker = marker_for((struct collection *)collection);
    uintptr_t header = reference - WORD;
    if (range_holds(marker.large, header))
        return !large_of(collection->heap, header)->marked;
    return range_holds(marker.small, header) && !bitmap_test(marker.marks, header);
}

static const void *follow_death(void *collection, const void *object) {
    return mc_is_unmarked(collection, (uintptr_t)object) ? NULL : object;
}

static void begin_marking(struct collection *collection) {
    collection->stack_top = collection->heap->mark_stack;
    collection->deferred_start = UINTPTR_MAX;
}

void mc_mark(struct collection *collection) {
    mc_heap *heap = collection->heap;
    begin_marking(collection);
    mc_remembered_filter(heap, collection->event.nursery ? mark_remembered : NULL, collection);
    mc_roots_visit(heap, mc_mark_slot, collection);
    drain(collection);
    mc_weaks_clear(collection);

    mc_finalizers_queue(collection);
    drain(collection);
    mc_weaks_clear(collection);
    mc_follow(heap, follow_death, collection);
}

/* Marks what mc_mark would in a full collection, but forgets no remembered slot, clears no weak
 * reference and queues no finalizer. */
void mc_mark_only(struct collection *collection) {
    mc_heap *heap = collection->heap;
    begin_marking(collection);
    mc_roots_visit(heap, mc_mark_slot, collection);
    for (size_t i = heap->finalizers_queued; i < heap->finalizer_count; i++)
        mc_mark_slot(collection, &heap->finalizers[i].object);
    drain(collection);
}

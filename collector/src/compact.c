/* Compaction: slides the marked objects down, in order and in one pass, around the pinned ones.
 *
 * Invariant: once planned, an object's new address is its block's entry in `offsets` plus the
 * marked words before it in that block. That needs nothing from the object, so a reference can be
 * updated before or after its target moves. Afterwards the side tables are all zero again. */
#include "follow.h"

enum {
    BATCH = 64,
    HAS_PIN = 1,     /* in an entry of `offsets` */
    YOUNG_PRICE = 4, /* free bytes that are worth one live byte in every nursery collection */
};

/* Tags a root that has been updated, because one variable may be rooted twice. */
static const uintptr_t UPDATED = (uintptr_t)1 << 63;

struct plan {
    mc_heap *heap;
    struct bitmap marks, offsets;
    const uintptr_t *pins, *pins_end; /* their starts, in order, and then UINTPTR_MAX */
    struct range moving;              /* the headers that may change */
    struct range young;               /* the young objects, afterwards */
    uintptr_t top;                    /* afterwards */
    uintptr_t settled;                /* what ends up below this deserves to be old */
};

/* Fills in `offsets`. Gaps serve best in the nursery, but keep all that lies behind them young, so
 * `settled` goes where that trade is best: without pins, at the top. */
static size_t plan_addresses(struct plan *plan, uintptr_t from, uintptr_t to) {
    const uintptr_t *pin = plan->pins, end = plan->heap->top;
    size_t live = 0;
    intptr_t best = INTPTR_MAX;
    for (uintptr_t block = from; (block = bitmap_find(plan->marks, block, end, true)) < end;
         block += BLOCK) {
        block = round_down(block, BLOCK);
        uint64_t marks = *bitmap_block(plan->marks, block);
        *bitmap_block(plan->offsets, block) = to | (*pin < block + BLOCK ? HAS_PIN : 0);
        for (; *pin < block + BLOCK; to = *pin++) {
            size_t before = bits_bytes(marks & (bit_of(*pin) - 1));
            marks &= -bit_of(*pin);
            live += before;
            intptr_t loss = (intptr_t)(to + before - (YOUNG_PRICE + 1) * live);
            if (loss < best) {
                best = loss;
                plan->settled = to + before;
            }
        }
        size_t bytes = bits_bytes(marks);
        to += bytes;
        live += bytes;
    }
    plan->pins_end = pin;
    plan->top = to;
    if ((intptr_t)(to - (YOUNG_PRICE + 1) * live) <= best || !heap_is_generational(plan->heap))
        plan->settled = to;
    return live;
}

/* Counts from the last pin at or before `address`, if that is in the same block. */
static __attribute__((noinline)) uintptr_t forward_near_pin(const uintptr_t *low,
                                                            const uintptr_t *high,
                                                            uintptr_t address, uintptr_t offset,
                                                            uint64_t before) {
    while (high - low > 1) {
        const uintptr_t *middle = low + (high - low) / 2;
        *(*middle <= address ? &low : &high) = middle;
    }
    if (*low <= address && *low >= round_down(address, BLOCK))
        return *low + bits_bytes(before & -bit_of(*low));
    return offset - HAS_PIN + bits_bytes(before);
}

/* The new address of a marked word. */
HOT uintptr_t forward(const struct plan *plan, uintptr_t address) {
    uintptr_t offset = *bitmap_block(plan->offsets, address);
    uint64_t before = *bitmap_block(plan->marks, address) & (bit_of(address) - 1);
    if (UNLIKELY(offset & HAS_PIN))
        return forward_near_pin(plan->pins, plan->pins_end, address, offset, before);
    return offset + bits_bytes(before);
}

HOT void update_slot(const struct plan *plan, word *slot) {
    if (range_holds(plan->moving, *slot - WORD))
        *slot = forward(plan, *slot - WORD) + WORD;
}

HOT void remember_if_needed(const struct plan *plan, word *slot) {
    if ((uintptr_t)slot < plan->young.start && UNLIKELY(range_holds(plan->young, *slot - WORD)))
        mc_remembered_add(plan->heap, (uintptr_t)slot);
}

HOT void update_and_remember(void *plan, word *slot) {
    update_slot(plan, slot);
    remember_if_needed(plan, slot);
}

static bool update_remembered(void *context, word *slot) {
    const struct plan *plan = context;
    update_slot(plan, slot);
    return range_holds(plan->young, *slot - WORD);
}

static void update_root(void *context, word *slot) {
    const struct plan *plan = context;
    if (range_holds(plan->moving, *slot - WORD))
        *slot = (forward(plan, *slot - WORD) + WORD) | UPDATED;
}

static void untag_root(void *context, word *slot) {
    const mc_heap *heap = context;
    if (range_holds(range_between(heap->base, heap->end), (*slot ^ UPDATED) - WORD))
        *slot ^= UPDATED;
}

static const void *follow_move(void *plan, const void *object) {
    word reference = (uintptr_t)object;
    update_slot(plan, &reference);
    return (const void *)reference;
}

static void update_from_outside(struct plan *plan, bool nursery) {
    mc_heap *heap = plan->heap;
    mc_follow(heap, follow_move, plan);
    mc_roots_visit(heap, update_root, plan);
    mc_roots_visit(heap, untag_root, heap);
    for (size_t i = heap->finalizers_queued; i < heap->finalizer_count; i++)
        update_slot(plan, &heap->finalizers[i].object);
    if (nursery)
        mc_remembered_filter(heap, update_remembered, plan);
    else
        for (struct large *block = NULL; (block = mc_large_next(heap, block));)
            object_visit(large_header(block), update_and_remember, plan);
}

/* The objects in [from, end) have no garbage before them, so they stay, and become old. Only the
 * chunks that refer beyond `end` are read. */
static void update_dense_prefix(struct plan plan, uintptr_t from, uintptr_t end) {
    for (uintptr_t at = round_down(from, CHUNK); at < end; at += CHUNK) {
        struct chunk chunk = plan.heap->chunks[chunk_index(plan.heap, at)];
        if (chunk.reach < end)
            continue;
        for (uintptr_t start = at + CHUNK - chunk.lead; start < smaller(at + CHUNK, end);) {
            uintptr_t header = header_at(start);
            start = object_end(header);
            object_visit(header, update_and_remember, &plan);
        }
    }
}

/* A run is live objects with no garbage between them, which all move by the same distance. Slots
 * that refer beyond their run wait in a batch while their table entries are fetched. */
struct slider {
    struct plan *plan;
    struct range run;
    uintptr_t distance;
    word **batch;
    size_t waiting;
};

static __attribute__((noinline)) void update_batch(struct plan plan, word **batch, size_t count) {
    for (size_t i = 0; i < count; i++)
        update_and_remember(&plan, batch[i]);
}

HOT void update_moved_slot(void *context, word *slot) {
    struct slider *slider = context;
    const struct plan *plan = slider->plan;
    uintptr_t header = *slot - WORD;
    if (!range_holds(plan->moving, header))
        return;
    if (range_holds(slider->run, header)) {
        *slot -= slider->distance;
        remember_if_needed(plan, slot);
        return;
    }
    __builtin_prefetch(bitmap_block(plan->marks, header));
    __builtin_prefetch(bitmap_block(plan->offsets, header));
    slider->batch[slider->waiting++] = slot;
    if (UNLIKELY(slider->waiting == BATCH)) {
        update_batch(*plan, slider->batch, BATCH);
        slider->waiting = 0;
    }
}

/* Many runs are a few words, for which a call costs more than the copy. */
HOT void move_run(uintptr_t to, uintptr_t from, size_t bytes) {
    if (bytes > 8 * WORD) {
        memmove((void *)to, (void *)from, bytes);
        return;
    }
    for (size_t i = 0; i < bytes; i += WORD)
        *(volatile word *)(to + i) = *(word *)(from + i);
}

static void slide(struct collection *collection, struct plan plan, uintptr_t to) {
    const uintptr_t *pin = plan.pins, top = plan.heap->top;
    word *batch[BATCH];
    struct slider slider = {.plan = &plan, .batch = batch};
    uintptr_t start = plan.moving.start;
    while (*pin < start)
        pin++;
    for (uintptr_t end; (start = bitmap_find(plan.marks, start, top, true)) < top; start = end) {
        if (UNLIKELY(start == *pin)) {
            mc_small_add_gap(plan.heap, to, start);
            to = *pin++;
        }
        end = bitmap_find(plan.marks, start, smaller(top, *pin), false);
        slider.run = range_between(start, end);
        slider.distance = start - to;
        if (slider.distance)
            move_run(to, start, end - start);
        while (to < end - slider.distance) {
            uintptr_t header = header_at(to), next = object_end(header);
            object_visit(header, update_moved_slot, &slider);
            if (slider.distance)
                count_add(&collection->moved, next - to);
            if (to >= plan.young.start)
                count_add(&collection->event.kept_young, next - to);
            to = next;
        }
    }
    update_batch(plan, batch, slider.waiting);
}

/* Writes only where something was marked, so that the tables of a wide gap stay untouched. */
void mc_clear_tables(mc_heap *heap, uintptr_t from) {
    for (uintptr_t at = round_down(from, CHUNK); at < heap->top; at += CHUNK) {
        if (bitmap_any(heap->marks, at)) {
            memset(bitmap_block(heap->marks, at), 0, CHUNK / BLOCK * sizeof(uint64_t));
            memset(bitmap_block(heap->offsets, at), 0, CHUNK / BLOCK * sizeof(uint64_t));
            heap->chunks[chunk_index(heap, at)] = (struct chunk){0};
        }
    }
}

/* A nursery collection promotes only what has survived one before. */
static uintptr_t promotion_end(const struct plan *plan) {
    const mc_heap *heap = plan->heap;
    uintptr_t first_new = bitmap_find(plan->marks, heap->aged_end, heap->top, true);
    return first_new < heap->top ? smaller(forward(plan, first_new), plan->settled) : plan->settled;
}

void mc_compact(struct collection *collection) {
    mc_heap *heap = collection->heap;
    bool nursery = collection->event.nursery;
    uintptr_t from = collection->from, to = from;
    struct plan plan = {heap, heap->marks, heap->offsets, .pins = mc_pins_sort(heap, from)};
    if (heap->config.stress_interval && !nursery && *plan.pins == UINTPTR_MAX)
        to = mc_stress_destination(heap, heap->old_used + heap->young_used);
    collection->live.bytes = plan_addresses(&plan, from, to);

    uintptr_t young_start = nursery ? promotion_end(&plan) : plan.settled;
    uintptr_t dense_end = to == from ? bitmap_find(heap->marks, from, young_start, false) : from;
    plan.young = range_between(young_start, plan.top);
    plan.moving = range_between(dense_end, heap->top);

    mc_small_drop_gaps(heap, from);
    update_from_outside(&plan, nursery);
    update_dense_prefix(plan, from, dense_end);
    slide(collection, plan, to + (dense_end - from));
    mc_clear_tables(heap, from);
    if (to == from)
        mc_small_lower_top(heap, plan.top);
    else
        mc_stress_abandon(heap, to, plan.top);
    heap->young_start = young_start;
    heap->aged_end = plan.settled;
}

/* Takes compaction's place in a critical region: each run of garbage becomes a gap, and every
 * survivor old. */
void mc_sweep_in_place(struct collection *collection) {
    mc_heap *heap = collection->heap;
    uintptr_t start, end = collection->from;
    mc_small_drop_gaps(heap, end);
    while ((start = bitmap_find(heap->marks, end, heap->top, true)) < heap->top) {
        mc_small_add_gap(heap, end, start);
        end = bitmap_find(heap->marks, start, heap->top, false);
        collection->live.bytes += end - start;
    }
    mc_clear_tables(heap, collection->from);
    mc_small_lower_top(heap, end);
    heap->young_start = heap->aged_end = end;
}

/* Invariant: once planned, an object's new address is its block's entry in `offsets` plus the
 * marked words before it in that block. That needs nothing from the object, so a reference can be
 * updated before or after its target moves. Afterwards the side tables are all zero again. */
#include "compact.h"

#include "events.h"
#include "finalizers.h"
#include "hashes.h"
#include "large.h"
#include "memory.h"
#include "pins.h"
#include "policy.h"
#include "remember.h"
#include "roots.h"
#include "small.h"
#include "stress.h"
#include "tags.h"
#include "traced.h"

enum {
    BATCH = 64,
    FETCH_AHEAD = 2 * KIB,
    HAS_PIN = 1, /* in an entry of `offsets` */
    /* The free bytes that are worth keeping one live byte young, and one pin. */
    YOUNG_PRICE = 4,
    PIN_PRICE = KIB,
};

struct plan {
    mc_heap *heap;
    const struct tags *tags;
    struct bitmap marks, offsets;
    const uintptr_t *pins, *pins_end; /* their starts, in order, and then UINTPTR_MAX */
    struct range moving;              /* the headers that may change */
    struct range young;               /* the young objects, afterwards */
    uintptr_t top;                    /* afterwards */
    uintptr_t settled;                /* what ends up below this deserves to be old */
};

/* Where the old objects may end is `settled`. Without pins that is the top. A pin leaves a gap
 * before it, which serves best in the nursery, but there it keeps all that lies above it young. So
 * `settled` goes to the start of the gap where the free bytes above it most outweigh the price of
 * the objects above it. It always goes past `last_lasting`, so that no pin stays young for long. */
struct pin_pass {
    const uintptr_t *next;
    uintptr_t last_lasting;
    size_t skipped; /* an address less this is the live bytes that go below it */
    intptr_t least_loss;
};

/* The loss is the free bytes below `address`, less the price of the objects below it. */
static void consider_settling(struct plan *plan, struct pin_pass *pass, uintptr_t address) {
    size_t live = address - pass->skipped, pins = (size_t)(pass->next - plan->pins);
    intptr_t loss = (intptr_t)(address - (YOUNG_PRICE + 1) * live - PIN_PRICE * pins);
    if (loss <= pass->least_loss && *pass->next > pass->last_lasting) {
        pass->least_loss = loss;
        plan->settled = address;
    }
}

/* The block's objects go to `to`, or stay behind a pin. Returns where they end. */
static __attribute__((noinline)) uintptr_t
plan_around_pins(struct plan *plan, struct pin_pass *pass, uintptr_t block, uintptr_t to) {
    uint64_t marks = *bitmap_block(plan->marks, block);
    *bitmap_block(plan->offsets, block) = to | HAS_PIN;
    for (uintptr_t pin; (pin = *pass->next) < block + BLOCK; to = pin, pass->next++) {
        uintptr_t gap = to + bits_bytes(marks & (bit_of(pin) - 1));
        marks &= -bit_of(pin);
        consider_settling(plan, pass, gap);
        pass->skipped += pin - gap;
    }
    return to + bits_bytes(marks);
}

/* Fills in `offsets`, and returns the live bytes. */
static size_t plan_addresses(struct plan *plan, uintptr_t from, uintptr_t to,
                             uintptr_t last_lasting) {
    const struct bitmap marks = plan->marks, offsets = plan->offsets;
    const uintptr_t end = plan->heap->small->top;
    struct pin_pass pass = {plan->pins, last_lasting, to, INTPTR_MAX};
    for (uintptr_t block = from; (block = bitmap_find(marks, block, end, true)) < end;
         block += BLOCK) {
        block = round_down(block, BLOCK);
        if (UNLIKELY(*pass.next < block + BLOCK)) {
            to = plan_around_pins(plan, &pass, block, to);
        } else {
            *bitmap_block(offsets, block) = to;
            to += bits_bytes(*bitmap_block(marks, block));
        }
    }
    plan->pins_end = pass.next;
    plan->top = to;
    consider_settling(plan, &pass, to);
    if (!heap_is_generational(plan->heap))
        plan->settled = to;
    return to - pass.skipped;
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

/* Returns the header that the slot then refers to. */
HOT uintptr_t update_slot(const struct plan *plan, const struct tags *tags, word *slot) {
    uintptr_t header = header_in(tags, *slot);
    if (!range_holds(plan->moving, header))
        return header;
    uintptr_t moved = forward(plan, header);
    *slot = tags ? *slot + (moved - header) : moved + WORD;
    return moved;
}

HOT void remember_if_needed(const struct plan *plan, word *slot, uintptr_t header) {
    if ((uintptr_t)slot < plan->young.start && UNLIKELY(range_holds(plan->young, header)))
        mc_remembered_add(plan->heap, (uintptr_t)slot);
}

HOT void update_and_remember(void *context, word *slot) {
    const struct plan *plan = context;
    remember_if_needed(plan, slot, update_slot(plan, plan->tags, slot));
}

static void update_traced_slot(void *plan, void *slot) {
    update_and_remember(plan, slot);
}

/* The object is at its new address. */
static __attribute__((noinline)) void update_traced(struct plan plan, uintptr_t header) {
    mc_traced_note(plan.heap, header, object_end(header));
    object_trace(header, update_traced_slot, &plan);
}

HOT void update_object(struct plan *plan, uintptr_t header) {
    if (UNLIKELY(object_visit(header, update_and_remember, plan)))
        update_traced(*plan, header);
}

static bool update_remembered(void *context, word *slot) {
    const struct plan *plan = context;
    return range_holds(plan->young, update_slot(plan, plan->tags, slot));
}

static bool update_plain_remembered(void *context, word *slot) {
    const struct plan *plan = context;
    return range_holds(plan->young, update_slot(plan, NULL, slot));
}

/* One variable may be rooted twice. So a root that has been updated gets a spare bit, with which it
 * refers to nothing, until all have been. */
struct root_update {
    const struct plan *plan;
    uintptr_t spare_bit;
    struct range small;
};

static void update_root(void *context, word *slot) {
    const struct root_update *update = context;
    word before = *slot;
    update_slot(update->plan, update->plan->tags, slot);
    if (*slot != before)
        *slot |= update->spare_bit;
}

static void finish_root(void *context, word *slot) {
    const struct root_update *update = context;
    if (*slot & update->spare_bit &&
        range_holds(update->small, header_in(update->plan->tags, *slot ^ update->spare_bit)))
        *slot ^= update->spare_bit;
}

static void update_address(void *plan, word *object) {
    update_slot(plan, NULL, object);
}

static const void *follow_move(void *plan, const void *object) {
    word address = (uintptr_t)object;
    update_address(plan, &address);
    return (const void *)address;
}

static void update_from_outside(struct plan *plan, bool nursery) {
    mc_heap *heap = plan->heap;
    struct root_update roots = {plan, spare_bit(heap->tags),
                                range_between(heap->memory->split, heap->memory->end)};
    mc_raise_follow(heap, follow_move, plan);
    mc_roots_visit(heap, update_root, &roots);
    mc_roots_visit(heap, finish_root, &roots);
    mc_finalizers_visit(heap->finalizers, nursery, update_address, plan);
    mc_ledger_visit(&heap->hashes->ledger, nursery, update_address, plan);
    if (nursery)
        mc_remembered_filter(heap, heap->tags ? update_remembered : update_plain_remembered, plan);
}

HOT void update_large_objects(struct plan plan) {
    for (struct large *block = NULL; (block = mc_large_next(plan.heap, block));)
        update_object(&plan, large_header(block));
}

/* The objects in [from, end) have no garbage before them, so they stay, and become old. Only the
 * chunks that refer beyond `end` are read. */
HOT void update_dense_prefix(struct plan plan, uintptr_t from, uintptr_t end) {
    const struct memory *memory = plan.heap->memory;
    for (uintptr_t at = round_down(from, CHUNK); at < end; at += CHUNK) {
        struct chunk chunk = *chunk_at(memory, at);
        if (chunk.reach < end)
            continue;
        for (uintptr_t start = at + CHUNK - chunk.lead; start < smaller(at + CHUNK, end);) {
            uintptr_t header = header_at(start);
            start = object_end(header);
            update_object(&plan, header);
        }
    }
}

/* A run is live objects with no garbage between them, which all move by the same distance, and end
 * up all old or all young. Slots that refer beyond their run wait in a batch while their table
 * entries are fetched. */
struct slider {
    struct plan *plan;
    struct range run;
    uintptr_t distance;
    word **batch;
    size_t waiting;
};

static __attribute__((noinline)) void update_batch(struct plan plan, word **batch, size_t count) {
    for (size_t i = 0; !plan.tags && i < count; i++)
        remember_if_needed(&plan, batch[i], update_slot(&plan, NULL, batch[i]));
    for (size_t i = 0; plan.tags && i < count; i++)
        update_and_remember(&plan, batch[i]);
}

HOT void update_moved_slot(void *context, word *slot) {
    struct slider *slider = context;
    const struct plan *plan = slider->plan;
    uintptr_t header = header_in(plan->tags, *slot);
    if (range_holds(slider->run, header)) {
        *slot -= slider->distance;
        return;
    }
    if (!range_holds(plan->moving, header))
        return;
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

/* Updates the objects that now lie in [start, end), and counts them. Neighbours often have one
 * type, and by testing for that the processor can go on to the next without waiting for its size.
 */
HOT size_t update_run(struct slider *slider, uintptr_t start, uintptr_t end) {
    size_t objects = 0;
    while (start < end) {
        uintptr_t header = header_at(start);
        const mc_type *type = header_type(header);
        if (UNLIKELY(type->flags)) {
            objects++;
            start = object_end(header);
            if (UNLIKELY(object_visit(header, update_moved_slot, slider)))
                update_traced(*slider->plan, header);
            continue;
        }
        const mc_type kept = *type;
        do {
            objects++;
            for (uint64_t refs = kept.refs; refs; refs &= refs - 1)
                update_moved_slot(slider, object_slot(start, refs));
            start += MC_OBJECT_BYTES(kept.size);
        } while (start < end && header_type(start) == type);
    }
    return objects;
}

HOT void slide(struct collection *collection, struct plan plan, uintptr_t to) {
    const uintptr_t *pin = plan.pins, top = plan.heap->small->top;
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
        if (to < plan.young.start)
            end = smaller(end, start + (plan.young.start - to));
        /* Scattered runs are no pattern that the processor would fetch ahead by itself. */
        __builtin_prefetch((void *)(start + FETCH_AHEAD));
        __builtin_prefetch((void *)(start + FETCH_AHEAD + CACHE_LINE));
        slider.run = range_between(start, end);
        slider.distance = start - to;
        if (slider.distance)
            move_run(to, start, end - start);
        mc_count run = {update_run(&slider, to, to + (end - start)), end - start};
        if (slider.distance)
            count_merge(&collection->moved, run);
        if (to >= plan.young.start)
            count_merge(&collection->event.kept_young, run);
        to += run.bytes;
    }
    update_batch(plan, batch, slider.waiting);
}

HOT void update_and_slide(struct collection *collection, struct plan plan, uintptr_t to) {
    uintptr_t from = collection->from, dense_end = plan.moving.start;
    if (!collection->event.nursery)
        update_large_objects(plan);
    update_dense_prefix(plan, from, dense_end);
    slide(collection, plan, to + (dense_end - from));
}

static __attribute__((noinline)) void update_and_slide_plain(struct collection *collection,
                                                             struct plan plan, uintptr_t to) {
    plan.tags = NULL; /* as it was, but now the compiler knows */
    update_and_slide(collection, plan, to);
}

/* Writes only where something was marked, so that the tables of a wide gap stay untouched. */
void mc_clear_tables(mc_heap *heap, uintptr_t from) {
    const struct memory memory = *heap->memory;
    for (uintptr_t at = round_down(from, CHUNK), top = heap->small->top; at < top; at += CHUNK) {
        if (bitmap_any(memory.marks, at)) {
            memset(bitmap_block(memory.marks, at), 0, CHUNK / BLOCK * sizeof(uint64_t));
            memset(bitmap_block(memory.offsets, at), 0, CHUNK / BLOCK * sizeof(uint64_t));
            *chunk_at(&memory, at) = (struct chunk){0};
        }
    }
}

/* A nursery collection promotes only what has survived one before. */
static uintptr_t promotion_end(const struct plan *plan) {
    const mc_heap *heap = plan->heap;
    uintptr_t first_new = bitmap_find(plan->marks, heap->small->aged_end, heap->small->top, true);
    return first_new < heap->small->top ? smaller(forward(plan, first_new), plan->settled)
                                        : plan->settled;
}

void mc_compact(struct collection *collection) {
    mc_heap *heap = collection->heap;
    struct small_space *small = heap->small;
    bool nursery = collection->event.nursery, stress = heap->config.stress_interval;
    uintptr_t from = collection->from, to = from;
    struct sorted_pins pins = mc_pins_sort(heap, nursery);
    struct plan plan = {heap, heap->tags, heap->memory->marks, heap->memory->offsets,
                        .pins = pins.starts};
    if (stress && !nursery && *plan.pins == UINTPTR_MAX)
        to = mc_stress_destination(heap, small->old_used + small->young_used);
    /* Pins grow old, and wide gaps are shelved, only for the sake of nursery collections. */
    bool uses_nursery = nursery || mc_policy_uses_nursery(heap);
    collection->live.bytes = plan_addresses(&plan, from, to, uses_nursery ? pins.last_lasting : 0);
    if (!nursery && heap_is_generational(heap))
        collection->young_live = bitmap_bytes(plan.marks, small->young_start, small->top);

    uintptr_t young_start = nursery ? promotion_end(&plan) : plan.settled;
    uintptr_t dense_end = to == from ? bitmap_find(plan.marks, from, young_start, false) : from;
    plan.young = range_between(young_start, plan.top);
    plan.moving = range_between(dense_end, small->top);

    mc_small_drop_gaps(heap, nursery);
    mc_traced_forget(heap, dense_end, small->top);
    update_from_outside(&plan, nursery);
    if (plan.tags)
        update_and_slide(collection, plan, to);
    else
        update_and_slide_plain(collection, plan, to);
    mc_clear_tables(heap, from);
    if (to == from)
        mc_small_lower_top(heap, plan.top);
    else
        mc_stress_abandon(heap, to, plan.top);
    mc_small_promote(heap, young_start, uses_nursery && !stress);
    small->aged_end = plan.settled;
}

void mc_sweep_in_place(struct collection *collection) {
    mc_heap *heap = collection->heap;
    struct bitmap marks = heap->memory->marks;
    uintptr_t start, end = collection->from, top = heap->small->top;
    mc_small_drop_gaps(heap, false);
    while ((start = bitmap_find(marks, end, top, true)) < top) {
        mc_small_add_gap(heap, end, start);
        end = bitmap_find(marks, start, top, false);
        collection->live.bytes += end - start;
    }
    mc_clear_tables(heap, collection->from);
    mc_small_lower_top(heap, end);
    mc_small_promote(heap, end, false);
    heap->small->aged_end = end;
}

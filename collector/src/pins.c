/* Invariant: between collections, `young` lists exactly the pins of young objects, and their
 * entries in the table say where. Both arrays have room for every pin, so a collection needs no
 * memory. */
#include "pins.h"

#include "small.h"
#include "threads.h"

#include <stdlib.h>

enum { LASTING_COLLECTIONS = 2 };

static bool is_young(const mc_heap *heap, word object) {
    return range_holds(range_between(heap->small->young_start, heap->small->top), object - WORD);
}

static void list_as_young(struct pins *pins, struct entry *entry) {
    entry->pin.position = (uint32_t)pins->young_count;
    pins->young[pins->young_count++] = entry->address;
}

static bool reserve_one_more(struct pins *pins) {
    size_t count = pins->all.count + 1;
    return count < UINT32_MAX &&
           mc_array_reserve(&pins->young, &pins->young_capacity, count, sizeof *pins->young) &&
           mc_array_reserve(&pins->starts, &pins->starts_capacity, count + 1, sizeof *pins->starts);
}

bool mc_pin(mc_thread *thread, void *object) {
    mc_heap *heap = lock_heap_of(thread);
    struct pins *pins = heap->pins;
    struct entry *entry =
        reserve_one_more(pins) ? mc_table_add(&pins->all, (uintptr_t)object) : NULL;
    if (entry && entry->additions == 1) {
        entry->pin.since = pins->collections;
        if (is_young(heap, entry->address))
            list_as_young(pins, entry);
    }
    pthread_mutex_unlock(&heap->lock);
    return entry;
}

static void strike_from_young(struct pins *pins, const struct entry *entry) {
    uint32_t position = entry->pin.position;
    if (position >= pins->young_count || pins->young[position] != entry->address)
        return;
    pins->young[position] = pins->young[--pins->young_count];
    mc_table_find(&pins->all, pins->young[position])->pin.position = position;
}

bool mc_unpin(mc_thread *thread, void *object) {
    mc_heap *heap = lock_heap_of(thread);
    const struct entry *entry = mc_table_find(&heap->pins->all, (uintptr_t)object);
    if (entry && entry->additions == 1)
        strike_from_young(heap->pins, entry);
    bool found = mc_table_remove(&heap->pins->all, (uintptr_t)object);
    pthread_mutex_unlock(&heap->lock);
    return found;
}

void mc_pins_visit(const struct pins *pins, bool nursery, slot_fn *visit, void *context) {
    for (size_t i = 0; nursery && i < pins->young_count; i++)
        visit(context, &pins->young[i]);
    for (size_t i = 0; !nursery && i < pins->all.capacity; i++)
        if (pins->all.entries[i].additions)
            visit(context, &pins->all.entries[i].address);
}

/* A full collection may leave any small object young. */
static void list_if_small(void *context, word *object) {
    const mc_heap *heap = context;
    if (range_holds(range_between(heap->small->bottom, heap->small->top), *object - WORD))
        heap->pins->young[heap->pins->young_count++] = *object;
}

static int compare_addresses(const void *left, const void *right) {
    uintptr_t a = *(const uintptr_t *)left, b = *(const uintptr_t *)right;
    return (a > b) - (a < b);
}

static bool is_lasting(const struct pins *pins, word object) {
    return pins->collections - mc_table_find(&pins->all, object)->pin.since >= LASTING_COLLECTIONS;
}

struct sorted_pins mc_pins_sort(mc_heap *heap, bool nursery) {
    static const uintptr_t none = UINTPTR_MAX;
    struct pins *pins = heap->pins;
    if (!nursery) {
        pins->young_count = 0;
        mc_pins_visit(pins, false, list_if_small, heap);
    }
    if (!pins->young_count)
        return (struct sorted_pins){&none, 0};
    struct sorted_pins sorted = {pins->starts, 0};
    qsort(pins->young, pins->young_count, sizeof *pins->young, compare_addresses);
    pins->starts[pins->young_count] = none;
    for (size_t i = pins->young_count; i--;) {
        pins->starts[i] = object_start(pins->young[i] - WORD);
        if (!sorted.last_lasting && is_lasting(pins, pins->young[i]))
            sorted.last_lasting = pins->starts[i];
    }
    return sorted;
}

void mc_pins_settle(struct pins *pins, struct range young) {
    size_t count = pins->young_count;
    pins->young_count = 0;
    for (size_t i = 0; i < count; i++)
        if (range_holds(young, pins->young[i] - WORD))
            list_as_young(pins, mc_table_find(&pins->all, pins->young[i]));
    pins->collections++;
}

void mc_pins_close(struct pins *pins) {
    free(pins->all.entries);
    free(pins->young);
    free(pins->starts);
}

/* Where marking starts: scoped and global roots, pins, and queued finalizers.
 *
 * Invariant: `sorted_pins` has room for every pin and a sentinel, so a collection needs no memory.
 */
#include "heap.h"

#include <stdlib.h>

void mc_roots_visit(mc_heap *heap, slot_fn *visit, void *context) {
    for (struct thread *thread = heap->threads; thread; thread = thread->next)
        for (mc_root *root = thread->inlined.roots; root; root = root->outer)
            visit(context, root->variable);
    for (size_t i = 0; i < heap->globals.capacity; i++)
        for (size_t slot = 0; slot < heap->globals.entries[i].slots; slot++)
            visit(context, (word *)heap->globals.entries[i].address + slot);
    for (size_t i = 0; i < heap->pins.capacity; i++)
        if (heap->pins.entries[i].additions)
            visit(context, &heap->pins.entries[i].address);
    for (size_t i = 0; i < heap->finalizers_queued; i++)
        visit(context, &heap->finalizers[i].object);
}

static bool remove_locked(mc_thread *thread, struct table *table, void *address) {
    mc_heap *heap = lock_heap_of(thread);
    bool found = mc_table_remove(table, (uintptr_t)address);
    pthread_mutex_unlock(&heap->lock);
    return found;
}

bool mc_global_add(mc_thread *thread, void *slots, size_t count) {
    mc_heap *heap = lock_heap_of(thread);
    struct entry *entry = mc_table_add(&heap->globals, (uintptr_t)slots);
    if (entry)
        entry->slots = larger(entry->slots, count);
    pthread_mutex_unlock(&heap->lock);
    return entry;
}

bool mc_global_remove(mc_thread *thread, void *slots) {
    return remove_locked(thread, &thread_of(thread)->heap->globals, slots);
}

bool mc_pin(mc_thread *thread, void *object) {
    mc_heap *heap = lock_heap_of(thread);
    bool pinned = mc_array_reserve(&heap->sorted_pins, &heap->sorted_pins_capacity,
                                   heap->pins.count + 2, sizeof *heap->sorted_pins) &&
                  mc_table_add(&heap->pins, (uintptr_t)object);
    pthread_mutex_unlock(&heap->lock);
    return pinned;
}

bool mc_unpin(mc_thread *thread, void *object) {
    return remove_locked(thread, &thread_of(thread)->heap->pins, object);
}

static int compare_addresses(const void *left, const void *right) {
    uintptr_t a = *(const uintptr_t *)left, b = *(const uintptr_t *)right;
    return (a > b) - (a < b);
}

/* The starts of the pinned objects in [from, top), in order, and then UINTPTR_MAX. */
const uintptr_t *mc_pins_sort(mc_heap *heap, uintptr_t from) {
    static const uintptr_t none = UINTPTR_MAX;
    size_t count = 0;
    for (size_t i = 0; i < heap->pins.capacity; i++) {
        uintptr_t header = heap->pins.entries[i].address - WORD;
        if (range_holds(range_between(from, heap->top), header))
            heap->sorted_pins[count++] = object_start(header);
    }
    if (!count)
        return &none;
    qsort(heap->sorted_pins, count, sizeof *heap->sorted_pins, compare_addresses);
    heap->sorted_pins[count] = none;
    return heap->sorted_pins;
}

/* No lock: a collection reads the depth only while its thread is stopped. */
void mc_critical_enter(mc_thread *thread) {
    thread_of(thread)->critical_depth++;
}

void mc_critical_leave(mc_thread *thread) {
    thread_of(thread)->critical_depth = less_or_zero(thread_of(thread)->critical_depth, 1);
}

bool mc_in_critical_region(const mc_heap *heap) {
    for (const struct thread *thread = heap->threads; thread; thread = thread->next)
        if (thread->critical_depth)
            return true;
    return false;
}

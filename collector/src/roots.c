#include "roots.h"

#include "threads.h"

void mc_roots_visit(mc_heap *heap, slot_fn *visit, void *context) {
    const struct table *globals = &heap->roots->globals;
    for (struct thread *thread = heap->world->threads; thread; thread = thread->next)
        for (mc_root *root = thread->inlined.roots; root; root = root->outer)
            visit(context, root->variable);
    for (size_t i = 0; i < globals->capacity; i++)
        for (size_t slot = 0; slot < globals->entries[i].slots; slot++)
            visit(context, (word *)globals->entries[i].address + slot);
}

bool mc_global_add(mc_thread *thread, void *slots, size_t count) {
    mc_heap *heap = lock_heap_of(thread);
    struct entry *entry = mc_table_add(&heap->roots->globals, (uintptr_t)slots);
    if (entry)
        entry->slots = larger(entry->slots, count);
    pthread_mutex_unlock(&heap->lock);
    return entry;
}

bool mc_global_remove(mc_thread *thread, void *slots) {
    mc_heap *heap = lock_heap_of(thread);
    bool found = mc_table_remove(&heap->roots->globals, (uintptr_t)slots);
    pthread_mutex_unlock(&heap->lock);
    return found;
}

void mc_variables_set(mc_thread *thread, mc_variables_fn *list, void *context) {
    mc_heap *heap = lock_heap_of(thread);
    heap->roots->list_variables = list;
    heap->roots->variables_context = context;
    pthread_mutex_unlock(&heap->lock);
}

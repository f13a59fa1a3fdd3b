#include "fixture.h"

#include "files.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

const mc_type cell_type = {"cell", sizeof(struct cell), 0, MC_REF(struct cell, next)};

mc_heap *heap;
mc_thread *self;
struct record seen;

/* Each event's letter, and the letters that it may follow. Capitals open and small letters close.
 */
static const struct {
    char letter;
    const char *after;
} grammar[EVENT_KINDS] = {
    [MC_EVENT_INITIALIZED] = {'I', ""},
    [MC_EVENT_DESTROYED] = {'i', "Iaeo"},
    [MC_EVENT_ALLOCATION_FAILURE_START] = {'A', "Iaeo"},
    [MC_EVENT_ALLOCATION_FAILURE_END] = {'a', "gx"},
    [MC_EVENT_EXPLICIT_START] = {'E', "Iaeo"},
    [MC_EVENT_EXPLICIT_END] = {'e', "g"},
    [MC_EVENT_COLLECTION_START] = {'G', "AEp"},
    [MC_EVENT_COLLECTION_END] = {'g', "cr"},
    [MC_EVENT_MARK_START] = {'M', "G"},
    [MC_EVENT_MARK_END] = {'m', "M"},
    [MC_EVENT_SWEEP_START] = {'S', "m"},
    [MC_EVENT_SWEEP_END] = {'s', "S"},
    [MC_EVENT_COMPACT_START] = {'C', "ms"},
    [MC_EVENT_COMPACT_END] = {'c', "C"},
    [MC_EVENT_RESIZE] = {'r', "c"},
    [MC_EVENT_PERCOLATE] = {'p', "AEg"},
    [MC_EVENT_EXCESSIVE_GC] = {'x', "g"},
    [MC_EVENT_OUT_OF_MEMORY] = {'o', "Iaeo"},
};

static void check_order(struct record *record, mc_event_kind kind) {
    size_t length = strlen(record->trace);
    if (length ? !strchr(grammar[kind].after, record->trace[length - 1])
               : kind != MC_EVENT_INITIALIZED)
        cr_assert_fail("'%c' came after '%s'", grammar[kind].letter, record->trace);
    if (strchr("AE", grammar[kind].letter) || length + 1 == sizeof record->trace)
        length = 0;
    record->trace[length] = grammar[kind].letter;
    record->trace[length + 1] = '\0';
}

static void check_usage(const struct record *record, const mc_event *event) {
    const mc_usage *usage = event->usage;
    REQUIRE(!usage == !strchr("AaEeg", grammar[event->kind].letter));
    if (!usage)
        return;
    REQUIRE(total_bytes(*usage) == record->heap_bytes);
    const mc_area areas[] = {usage->nursery, usage->small, usage->large};
    for (size_t i = 0; i < 3; i++)
        REQUIRE(areas[i].free <= areas[i].total && areas[i].total <= record->heap_bytes);
}

/* What is in use at the start of a pause is what the last one left, plus what was allocated. */
static void check_allocation(struct record *record, const mc_event *event) {
    const mc_pause_event *pause = &event->as.pause;
    REQUIRE(used_bytes(*event->usage) == used_bytes(record->usage[MC_EVENT_COLLECTION_END]) +
                                             pause->buffer_bytes_used +
                                             pause->outside_buffers.bytes);
    REQUIRE(pause->buffer_bytes_used <= pause->buffer_bytes);
    REQUIRE(pause->mean_idle_ns <= pause->stop_ns);
    snprintf(record->last_thread_name, sizeof record->last_thread_name, "%s",
             pause->last_thread_name);
}

void record_event(void *context, const mc_event *event) {
    struct record *record = context;
    REQUIRE(event->size == sizeof *event && (int)event->kind < EVENT_KINDS);
    check_order(record, event->kind);
    check_usage(record, event);
    switch (event->kind) {
    case MC_EVENT_INITIALIZED:
        record->heap_bytes = event->as.initialized.initial_bytes;
        break;
    case MC_EVENT_RESIZE:
        REQUIRE(event->as.resize.old_bytes == record->heap_bytes);
        record->heap_bytes = event->as.resize.new_bytes;
        break;
    case MC_EVENT_ALLOCATION_FAILURE_START:
    case MC_EVENT_EXPLICIT_START:
        check_allocation(record, event);
        break;
    case MC_EVENT_COLLECTION_END:
        record->nursery_collections += event->as.collection.nursery;
        record->overflows += event->as.collection.mark_stack_overflows;
        break;
    default:
        break;
    }
    record->count[event->kind]++;
    record->last[event->kind] = *event;
    if (event->usage)
        record->usage[event->kind] = *event->usage;
}

void clear_settings(void) {
    static const char *const names[] = {"MIN", "MAX", "MODE", "STRESS", "VERIFY"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        unsetenv(text("MCHEAP_%s", names[i]));
}

void heap_open(mc_config config) {
    heap_close();
    seen = (struct record){0};
    heap = mc_heap_create(&config);
    cr_assert(heap && mc_listener_add(heap, record_event, &seen));
    self = mc_thread_attach(heap);
    cr_assert(self);
}

void heap_close(void) {
    mc_heap_destroy(heap);
    heap = NULL;
}

size_t total_bytes(mc_usage usage) {
    return usage.nursery.total + usage.small.total + usage.large.total;
}

size_t used_bytes(mc_usage usage) {
    return total_bytes(usage) - usage.nursery.free - usage.small.free - usage.large.free;
}

size_t resident_bytes(void) {
    const char *pages = strchr(read_file("/proc/self/statm"), ' ');
    return strtoul(pages, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
}

struct cell *cell_new(size_t value) {
    struct cell *cell = mc_alloc(self, &cell_type);
    REQUIRE(cell && !cell->next && !cell->value);
    cell->value = value;
    return cell;
}

bool list_push(struct cell **list, size_t value) {
    struct cell *cell = mc_alloc(self, &cell_type);
    if (!cell)
        return false;
    cell->value = value;
    mc_store(self, &cell->next, *list);
    *list = cell;
    return true;
}

void list_grow(struct cell **list, size_t length) {
    for (size_t value = *list ? (*list)->value + 1 : 1; value <= length; value++)
        REQUIRE(list_push(list, value));
}

void list_check(const struct cell *list, size_t length) {
    for (; length; list = list->next)
        REQUIRE(list && list->value == length--);
    cr_assert_null(list);
}

void make_garbage(size_t bytes) {
    for (size_t i = 0; i < bytes / CELL_BYTES; i++)
        cell_new(SIZE_MAX);
}

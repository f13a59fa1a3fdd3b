/* A heap with one attached thread and a listener that records and checks every event. */
#ifndef TESTS_COLLECTOR_FIXTURE_H
#define TESTS_COLLECTOR_FIXTURE_H

#include <criterion/criterion.h>
#include <mcheap.h>
#include <stdlib.h>

#define KIB ((size_t)1 << 10)
#define MIB ((size_t)1 << 20)

/* For loops: a passing cr_assert costs a message to the runner. */
#define REQUIRE(condition)                    \
    do {                                      \
        if (!(condition)) {                   \
            cr_assert_fail("%s", #condition); \
            abort();                          \
        }                                     \
    } while (0)

struct cell {
    struct cell *next;
    size_t value;
};
#define CELL_BYTES MC_OBJECT_BYTES(sizeof(struct cell))
extern const mc_type cell_type;

/* Those that come unasked. */
enum { EVENT_KINDS = MC_EVENT_OUT_OF_MEMORY + 1 };

struct record {
    size_t count[EVENT_KINDS];
    mc_event last[EVENT_KINDS]; /* its pointers are stale */
    mc_usage usage[EVENT_KINDS];
    size_t nursery_collections, overflows, heap_bytes;
    char last_thread_name[16];
    char trace[256]; /* the latest pause, a letter an event */
};

/* A listener for a record. The events must follow the grammar of mcheap_hooks.h, and their figures
 * must agree. */
void record_event(void *context, const mc_event *event);

extern mc_heap *heap;
extern mc_thread *self;
extern struct record seen;

/* As a suite's .init: the caller's MCHEAP_ variables must not reach the tests. */
void clear_settings(void);
void heap_open(mc_config config);
void heap_close(void);
#define OPEN(...) heap_open((mc_config){.size = sizeof(mc_config), __VA_ARGS__})
#define HEAP_SUITE(name) TestSuite(name, .init = clear_settings, .fini = heap_close)

size_t used_bytes(mc_usage usage);
size_t total_bytes(mc_usage usage);
size_t resident_bytes(void);

struct cell *cell_new(size_t value);
/* `*list` must be a root. Returns false when the heap is full. */
bool list_push(struct cell **list, size_t value);
void list_grow(struct cell **list, size_t length);
/* The list must count down from `length` to 1. */
void list_check(const struct cell *list, size_t length);
void make_garbage(size_t bytes);

#endif

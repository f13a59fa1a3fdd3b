/* Threads that do everything to one heap at once, and pass objects to each other. A plain program,
 * so that it runs under ThreadSanitizer. */
#include "random.h"

#include <mcheap.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum { THREADS = 4, VISITS = 4, STEPS = 1500, MAILBOXES = 16 };

#define REQUIRE(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), abort()))

struct cell {
    struct cell *next;
    size_t length;
};
static const mc_type cell_type = {"cell", sizeof(struct cell), 0, MC_REF(struct cell, next)};

static mc_heap *heap;
static void **mailboxes;
static pthread_mutex_t mail_lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_size_t finalizers_added, finalizers_run;

/* Unguarded, because the events of one heap never overlap. */
struct tally {
    size_t open_pauses, pauses;
};

static void count_pauses(void *context, const mc_event *event) {
    struct tally *tally = context;
    if (event->kind == MC_EVENT_ALLOCATION_FAILURE_START || event->kind == MC_EVENT_EXPLICIT_START)
        REQUIRE(tally->open_pauses++ == 0 && event->as.pause.stopped_threads <= THREADS);
    if (event->kind == MC_EVENT_ALLOCATION_FAILURE_END || event->kind == MC_EVENT_EXPLICIT_END)
        REQUIRE(tally->open_pauses-- == 1 && ++tally->pauses);
}

/* Follows its latest sample, and reads it at each inspection. */
struct tool {
    const void *object;
    const mc_type *type;
    size_t counted_bytes;
};

static void count_bytes(void *tool, const mc_type *type, mc_count count) {
    (void)type;
    ((struct tool *)tool)->counted_bytes += count.bytes;
}

static void check_root(void *inspector, const mc_root_info *root) {
    REQUIRE(((mc_inspector *)inspector)->is_live(inspector, root->object));
}

static void use_tool(void *context, const mc_event *event) {
    struct tool *tool = context;
    if (event->kind == MC_EVENT_INITIALIZED) {
        event->wishes->sample_mean_bytes = 2000;
        event->wishes->follow = event->wishes->inspect = true;
    } else if (event->kind == MC_EVENT_SAMPLE) {
        tool->object = event->as.sample.object;
        tool->type = event->as.sample.type;
    } else if (event->kind == MC_EVENT_FOLLOW) {
        tool->object = event->as.follow.follow(event->as.follow.state, tool->object);
    } else if (event->kind == MC_EVENT_INSPECT) {
        REQUIRE(!tool->object || mc_type_of(tool->object) == tool->type);
        event->as.inspector->census(event->as.inspector, count_bytes, tool);
        event->as.inspector->roots(event->as.inspector, check_root, event->as.inspector);
    }
}

static void check_list(const struct cell *list) {
    for (; list; list = list->next)
        REQUIRE(list->length == (list->next ? list->next->length : 0) + 1);
}

static void finalize(mc_thread *thread, void *object, void *context) {
    (void)thread, (void)context;
    check_list(object);
    finalizers_run++;
}

static void extend(mc_thread *thread, struct cell **list, size_t cells) {
    if (*list && (*list)->length > 500)
        *list = NULL;
    while (cells--) {
        struct cell *cell = mc_alloc(thread, &cell_type);
        REQUIRE(cell && !cell->length);
        cell->length = *list ? (*list)->length + 1 : 1;
        mc_store(thread, &cell->next, *list);
        *list = cell;
    }
}

static void exchange(mc_thread *thread, struct cell **list, size_t mailbox) {
    mc_step_out(thread);
    pthread_mutex_lock(&mail_lock);
    mc_step_in(thread);
    struct cell *received = mailboxes[mailbox];
    mc_store(thread, &mailboxes[mailbox], *list);
    *list = received;
    pthread_mutex_unlock(&mail_lock);
}

static void read_while_stepped_out(mc_thread *thread, struct cell *cell) {
    size_t length = cell->length;
    REQUIRE(mc_pin(thread, cell));
    mc_step_out(thread);
    sched_yield();
    REQUIRE(cell->length == length);
    mc_step_in(thread);
    REQUIRE(mc_unpin(thread, cell));
}

static void allocate_in_critical_region(mc_thread *thread, struct cell *const *list) {
    const struct cell *before = *list;
    mc_critical_enter(thread);
    REQUIRE(mc_alloc_bytes(thread, 5000) && *list == before);
    mc_critical_leave(thread);
}

/* The value is reachable only through the ephemeron. */
static void hash_and_hold_weakly(mc_thread *thread, struct cell *const *list) {
    uint64_t hash = mc_identity_hash(thread, *list);
    struct cell *value = NULL;
    mc_ephemeron *entry = NULL;
    mc_scope scope = mc_scope_open(thread);
    MC_ROOT(thread, value);
    MC_ROOT(thread, entry);
    extend(thread, &value, 3);
    REQUIRE((entry = mc_ephemeron_create(thread, *list, value)));
    value = NULL;
    mc_external_add(thread, 1 << 16);
    extend(thread, &value, 100);
    mc_external_remove(thread, 1 << 16);
    REQUIRE(mc_ephemeron_key(entry) == *list && mc_identity_hash(thread, *list) == hash);
    REQUIRE(((struct cell *)mc_ephemeron_value(entry))->length == 3);
    mc_scope_close(thread, scope);
}

static void listen_briefly(mc_thread *thread, struct cell **list) {
    struct tally tally = {0};
    struct tool tool = {0};
    REQUIRE(mc_listener_add(heap, use_tool, &tool));
    REQUIRE(mc_listener_add(heap, count_pauses, &tally));
    REQUIRE(!mc_alloc_refs(thread, SIZE_MAX));
    mc_collect_nursery(thread);
    REQUIRE(mc_listener_remove(heap, count_pauses, &tally) && tally.pauses > 0);
    extend(thread, list, 200);
    mc_collect_nursery(thread);
    REQUIRE(mc_listener_remove(heap, use_tool, &tool) && tool.counted_bytes > 0);
}

static void take_step(mc_thread *thread, struct cell **list, uint64_t *random) {
    extend(thread, list, 1 + random_below(random, 40));
    size_t roll = random_below(random, 200);
    if (roll < 60) {
        exchange(thread, list, random_below(random, MAILBOXES));
    } else if (roll < 70) {
        read_while_stepped_out(thread, *list);
    } else if (roll < 80) {
        mc_weak *weak = mc_weak_create(thread, *list);
        REQUIRE(weak && mc_weak_get(weak) == *list);
    } else if (roll < 90) {
        REQUIRE(mc_finalizer_add(thread, *list, finalize, NULL));
        finalizers_added++;
        mc_finalizers_run(thread);
    } else if (roll < 94) {
        allocate_in_critical_region(thread, list);
    } else if (roll == 94) {
        REQUIRE(mc_alloc_refs(thread, MC_LARGE_BYTES / 8) && mc_heap_usage(thread).large.total);
    } else if (roll == 95) {
        listen_briefly(thread, list);
    } else if (roll < 100) {
        hash_and_hold_weakly(thread, list);
    } else {
        mc_safepoint(thread);
    }
    check_list(*list);
}

static void *work(void *seed) {
    uint64_t random = (uintptr_t)seed;
    for (int visit = 0; visit < VISITS; visit++) {
        mc_thread *thread = mc_thread_attach(heap);
        REQUIRE(thread);
        struct cell *list = NULL;
        mc_scope scope = mc_scope_open(thread);
        MC_ROOT(thread, list);
        for (int step = 0; step < STEPS; step++)
            take_step(thread, &list, &random);
        mc_scope_close(thread, scope);
        mc_thread_detach(thread);
    }
    return NULL;
}

static void run(mc_mode mode, size_t stress_interval) {
    struct tally tally = {0};
    heap = mc_heap_create(&(mc_config){sizeof(mc_config), 256 << 10, 0, stress_interval, mode,
                                       .verify = mode == MC_MODE_GENERATIONAL});
    REQUIRE(heap && mc_listener_add(heap, count_pauses, &tally));
    mc_thread *thread = mc_thread_attach(heap);
    REQUIRE(thread && (mailboxes = mc_alloc_refs(thread, MAILBOXES)));
    REQUIRE(mc_global_add(thread, &mailboxes, 1));

    pthread_t workers[THREADS];
    mc_step_out(thread);
    for (uintptr_t i = 0; i < THREADS; i++)
        REQUIRE(pthread_create(&workers[i], NULL, work, (void *)i) == 0);
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(workers[i], NULL);
    mc_step_in(thread);

    mailboxes = NULL;
    mc_collect(thread);
    mc_finalizers_run(thread);
    REQUIRE(finalizers_run == finalizers_added && tally.pauses > 50);
    mc_heap_destroy(heap);
}

int main(void) {
    run(MC_MODE_GENERATIONAL, 0);
    run(MC_MODE_FULL, 0);
    run(MC_MODE_GENERATIONAL, 2000);
    return EXIT_SUCCESS;
}

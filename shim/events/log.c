#include "events/log.h"

#include "events/delivery.h"
#include "host/guard.h"
#include "host/memory.h"
#include "host/message.h"
#include "host/process.h"
#include "settings.h"

#include <inttypes.h>

/* Sampling costs several system calls, which pauses that come fast should not each pay. */
enum { SAMPLE_INTERVAL_NS = 1000 * 1000 };

struct state {
    struct heap *heaps; /* changed by single stores, so that it is whole in a forked child */
    uint64_t heap_count;
    uint64_t unreported_losses;
    bool finished;
    struct stack stack;
};

static struct state *state;

THREAD_LOCAL uint64_t log_thread_own_ns;

bool log_start(void) {
    state = memory_take(sizeof *state);
    return state && delivery_start();
}

bool log_enter(struct guard *guard) {
    if (!guard_enter(guard))
        return false;
    if (guard_take_fork()) {
        process_forked();
        usage_forked();
        delivery_forked();
        state->unreported_losses = 0;
    }
    return true;
}

/* A heap starts afresh in each process that logs it. */
static void adopt(struct heap *heap, const struct chain *chain) {
    if (heap->incarnation == process->incarnation)
        return;
    if (heap->incarnation == 0) {
        heap->number = ++state->heap_count;
        heap->next = state->heaps;
        atomic_thread_fence(memory_order_release);
        state->heaps = heap;
    } else {
        heap->lost_stanzas = 0;
    }
    heap->incarnation = process->incarnation;
    if (heap->start_ns < process->start_ns)
        heap->start_ns = process->start_ns;
    /* A fork that ran no handlers is noticed only after the child's first pause. */
    if (chain->count > 0 && chain->records[0].ns < heap->start_ns)
        heap->start_ns = chain->records[0].ns;
    heap->start_epoch_us = clock_epoch_ns(heap->start_ns) / 1000;
    heap->own_ns = heap->last_sample_ns = 0;
    counters_start(&heap->counters, heap->start_ns);
}

static void observe(struct entry *entry, struct heap *heap, uint64_t now_ns) {
    bool pause = chain_in_pause(entry->chain);
    if (format_wants_usage(entry->chain) ||
        (pause && now_ns - heap->last_sample_ns >= SAMPLE_INTERVAL_NS)) {
        entry->usage = usage_sample();
        entry->sampled = true;
        heap->last_sample_ns = now_ns;
    }
    entry->stack_in_pause = pause && settings->stacks;
    if (entry->stack_in_pause || format_wants_stack(entry->chain)) {
        stack_capture(&state->stack);
        entry->stack = &state->stack;
    }
}

static void write_chain(struct guard *guard, struct heap *heap, struct chain *chain) {
    bool can_send = delivery_drain(guard);
    if (state->finished)
        return;
    adopt(heap, chain);
    if (!chain_resolve(chain, &heap->counters)) {
        size_t stanzas = chain_stanza_count(chain);
        heap->lost_stanzas += stanzas > 0 ? stanzas : 1;
        chain_clear(chain);
    }
    uint64_t closed_ns = chain->count > 0 ? chain->records[chain->count - 1].ns : clock_ns();
    struct entry entry = {.heap = heap, .chain = chain};
    observe(&entry, heap, closed_ns);
    if (!can_send || !delivery_send(heap, &entry))
        heap->lost_stanzas += chain_stanza_count(chain);
    uint64_t done_ns = clock_ns();
    uint64_t own_ns = done_ns > closed_ns ? done_ns - closed_ns : 0;
    heap->own_ns += own_ns;
    log_thread_own_ns += own_ns;
}

void log_write(struct heap *heap, struct chain *chain) {
    struct guard guard;
    if (!log_enter(&guard)) {
        heap->lost_stanzas += chain_stanza_count(chain);
        chain_clear(chain);
        return;
    }
    write_chain(&guard, heap, chain);
    chain_clear(chain); /* now: a signal handler that has been held back may never return */
    delivery_drain(&guard);
    guard_leave(&guard);
}

/* The caller has drained the output, and so the lock is held throughout. */
static void retire(struct guard *guard, struct heap *heap) {
    struct heap **link = &state->heaps;
    while (*link && *link != heap)
        link = &(*link)->next;
    if (!*link)
        return;
    *link = heap->next;
    if (heap->incarnation != process->incarnation)
        return;
    struct record record[1];
    struct chain chain = CHAIN_OVER(record);
    chain_add_notice(&chain, NOTICE_FINISHED, NULL);
    write_chain(guard, heap, &chain);
    state->unreported_losses += heap->lost_stanzas;
}

bool log_retire(struct heap *heap) {
    struct guard guard;
    if (!log_enter(&guard))
        return false;
    delivery_drain(&guard);
    retire(&guard, heap);
    delivery_drain(&guard);
    guard_leave(&guard);
    return true;
}

void log_finish(void) {
    struct guard guard;
    if (!log_enter(&guard))
        return;
    delivery_prepare_to_finish();
    for (delivery_drain(&guard); state->heaps; delivery_drain(&guard))
        retire(&guard, state->heaps);
    if (!state->finished) {
        state->finished = true;
        delivery_finish(&guard);
        if (state->unreported_losses > 0 && !delivery_has_complained())
            message("%" PRIu64 " stanzas could not be written", state->unreported_losses);
    }
    guard_leave(&guard);
}

void log_forked(void) {
    struct guard guard;
    if (log_enter(&guard))
        guard_leave(&guard);
}

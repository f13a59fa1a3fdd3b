#include "log/log.h"

#include "base/memory.h"
#include "host/descriptor.h"
#include "host/guard.h"
#include "host/message.h"
#include "host/process.h"
#include "log/delivery.h"
#include "log/heap_state.h"
#include "settings/settings.h"

#include <inttypes.h>
#include <sched.h>

struct state {
    struct heap *heaps; /* changed by single stores, so that it is whole in a forked child */
    uint64_t heap_count;
    uint64_t unreported_losses;
    bool finished;

    /* For the entry that is being written. The host's stacks may be small. */
    struct numbering numbering;
    struct usage usage;
    struct stack stack;
};

static struct state *state;

THREAD_LOCAL uint64_t log_thread_own_ns;

bool log_start(void) {
    descriptor_grow_table();
    state = memory_take(sizeof *state);
    return state && delivery_start();
}

bool log_enter(struct guard *guard) {
    if (!guard_enter(guard))
        return false;
    if (process->incarnation != guard_incarnation()) {
        process_forked();
        usage_forked();
        delivery_forked();
        state->unreported_losses = 0;
    }
    return true;
}

/* A heap starts afresh in each process that logs it. */
static void adopt(struct heap *heap, const struct records *records) {
    if (heap->incarnation == process->incarnation)
        return;
    struct origin *origin = &heap->origin;
    process->wants_log_name |= !heap->description.yields_log_name;
    if (heap->incarnation == 0) {
        origin->number = ++state->heap_count;
        heap->next = state->heaps;
        atomic_thread_fence(memory_order_release);
        state->heaps = heap;
    } else {
        heap->lost_stanzas = 0;
        origin->earlier_full = origin->earlier_partial = 0;
    }
    if (origin->start_ns < process->start_ns)
        origin->start_ns = process->start_ns;
    /* A fork that ran no handlers is noticed only after the child's first pause. */
    uint64_t first_ns = records_start_ns(records, origin->start_ns);
    if (first_ns < origin->start_ns)
        origin->start_ns = first_ns;
    origin->start_epoch_us = clock_epoch_ns(origin->start_ns) / 1000;
    origin->own_ns = heap->last_sample_ns = heap->sums_written = 0;
    counters_start(&heap->counters, origin->start_ns);
    lifetime_start(&origin->lifetime);
    if (heap->summing)
        summing_forked(heap->summing);
    heap->incarnation = process->incarnation; /* last: short pauses are added up from now on */
}

bool log_adopt(struct heap *heap, const struct records *records) {
    struct guard guard;
    if (!log_enter(&guard))
        return false;
    if (!state->finished)
        adopt(heap, records);
    guard_leave(&guard);
    return true;
}

/* Reading the process's figures costs half as much as all the rest of a stanza, so routine pauses
 * in a heap of steady size take turns. */
static bool is_sample_due(const struct heap *heap, const struct pause *pause, uint64_t now_ns) {
    enum { SHORTEST_GAP_NS = 1000 * 1000, LONGEST_GAP_NS = 50 * SHORTEST_GAP_NS, AGE_PER_GAP = 8 };
    uint64_t gap_ns = now_ns - heap->last_sample_ns;
    if (gap_ns < SHORTEST_GAP_NS)
        return false;
    bool is_routine = pause && pause->trigger.cause != CAUSE_EXPLICIT && !pause->call &&
                      occupancy_heap_bytes(&pause->after) == heap->last_sample_heap_bytes;
    return !is_routine || gap_ns >= LONGEST_GAP_NS ||
           gap_ns >= (now_ns - heap->origin.start_ns) / AGE_PER_GAP;
}

/* Takes the process's figures and the stack, if the entry's stanzas show them. */
static void observe(struct entry *entry, struct heap *heap, uint64_t now_ns, bool is_final) {
    const struct records *records = &entry->records;
    if (is_final ||
        ((records->pause || records->sums) && is_sample_due(heap, records->pause, now_ns))) {
        state->usage = usage_sample();
        entry->usage = &state->usage;
        heap->last_sample_ns = now_ns;
        if (records->pause)
            heap->last_sample_heap_bytes = occupancy_heap_bytes(&records->pause->after);
    }
    entry->stack_in_pause = records->pause && settings->stacks;
    if (records->pause && records->pause->stack) {
        entry->stack = records->pause->stack;
    } else if (entry->stack_in_pause || format_wants_stack(records)) {
        stack_capture(&state->stack);
        entry->stack = &state->stack;
    }
}

/* A final write comes as the heap ends or before an exec. It may get no second chance, so it takes
 * the sums whether or not they are due, and lets a thread that is adding a pause finish. */
static const struct sums *hold_sums(struct heap *heap, uint64_t now_ns, bool is_final) {
    enum { LAST_TRIES = 100 };
    if (!heap->summing || !(is_final || summing_is_due(heap->summing, now_ns)))
        return NULL;
    const struct sums *sums = summing_hold(heap->summing, &heap->origin.own_ns);
    for (int tries = 0; !sums && is_final && tries < LAST_TRIES; tries++) {
        sched_yield();
        sums = summing_hold(heap->summing, &heap->origin.own_ns);
    }
    heap->lost_stanzas += !sums && is_final;
    if (!sums || sums->count > 0)
        return sums;
    summing_release(heap->summing, false, now_ns);
    return NULL;
}

static void write_records(struct guard *guard, struct heap *heap, const struct records *records,
                          bool is_final) {
    uint64_t began_ns = records->pause ? records->pause->end_ns : clock_ns();
    bool can_send = delivery_drain(guard);
    if (state->finished)
        return;
    adopt(heap, records);
    struct entry entry = {&heap->origin, *records, &state->numbering,
                          .sums_id = heap->sums_written + 1};
    entry.records.sums = hold_sums(heap, began_ns, is_final);
    if (records->pause)
        counters_number(&heap->counters, records->pause, &state->numbering);
    observe(&entry, heap, began_ns, is_final);
    bool sent = can_send && delivery_send(heap, &entry);
    if (!sent)
        heap->lost_stanzas += records_stanza_count(is_final ? &entry.records : records);
    lifetime_add(&heap->origin.lifetime, records);
    if (sent && entry.records.sums)
        lifetime_add_sums(&heap->origin.lifetime, entry.records.sums);
    uint64_t done_ns = clock_ns();
    if (entry.records.sums) {
        heap->sums_written += sent;
        summing_release(heap->summing, sent, done_ns);
    }
    uint64_t own_ns = done_ns > began_ns ? done_ns - began_ns : 0;
    heap->origin.own_ns += own_ns + (records->pause ? pause_own_share_ns(records->pause) : 0);
    log_thread_own_ns += own_ns;
}

void log_write(struct heap *heap, const struct records *records) {
    struct guard guard;
    if (!log_enter(&guard)) {
        heap->lost_stanzas += records_stanza_count(records);
        return;
    }
    write_records(&guard, heap, records, false);
    delivery_drain(&guard);
    guard_leave(&guard);
}

void log_write_sums(void) {
    struct guard guard;
    if (!log_enter(&guard))
        return;
    /* Draining may lift the guard, and the list may change meanwhile, so each search starts anew.
     */
    for (uint64_t number = 1; number <= state->heap_count && delivery_drain(&guard); number++) {
        struct heap *heap = state->heaps;
        while (heap && heap->origin.number != number)
            heap = heap->next;
        if (heap && heap->summing && heap->incarnation == process->incarnation)
            write_records(&guard, heap, &(struct records){0}, true);
    }
    delivery_drain(&guard);
    guard_leave(&guard);
}

/* A peak that has not risen since the heap began lies outside its life. */
static figure resident_peak_of(const struct heap *heap) {
    if (heap->earlier_resident_peak == UNKNOWN)
        return UNKNOWN;
    figure peak = usage_peak_resident_bytes();
    return peak > heap->earlier_resident_peak ? peak : UNKNOWN;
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
    struct incident finished = incident_of(INCIDENT_FINISHED, CODE_NONE, NULL);
    uint64_t concurrent_ns = heap->concurrent_ns ? atomic_exchange(heap->concurrent_ns, 0) : 0;
    finished.concurrent_ns = concurrent_ns > 0 ? concurrent_ns : UNKNOWN;
    finished.peak_resident_bytes = resident_peak_of(heap);
    struct unlogged unlogged = heap->ask_at_end ? heap->ask_at_end() : (struct unlogged){0};
    heap->lost_stanzas += unlogged.lost;
    finished.was_collecting = unlogged.unfinished;
    write_records(guard, heap, &(struct records){.incidents = &finished, .incident_count = 1},
                  true);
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

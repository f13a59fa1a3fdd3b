#include "analyse/measure.h"

#include "common/memory.h"
#include "common/order.h"

#include <stdlib.h>
#include <string.h>

/* The totals are kept as the phases of one pause, which also bounds how many names there are. */
static void tally_phases(struct summary *summary) {
    const struct heap *heap = summary->heap;
    struct pause totals = {.phases = zeroed(MOST_PHASES, sizeof(struct phase))};
    for (enum figure each = FIGURE_MARK; each <= FIGURE_SCAVENGE; each++)
        totals.phases[totals.phase_count++] = (struct phase){figures[each].key, UNKNOWN};
    for (size_t i = 0; i < heap->pause_count; i++) {
        for (size_t j = 0; j < heap->pauses[i].phase_count; j++) {
            const struct phase *phase = &heap->pauses[i].phases[j];
            pause_add_phase(&totals, phase->name, phase->ns);
            if (phase->ns % NS_PER_US != 0)
                summary->resolution_ns = 1;
        }
    }
    summary->phases = totals.phases;
    for (size_t i = 0; i < totals.phase_count; i++)
        if (totals.phases[i].ns != UNKNOWN)
            summary->phases[summary->phase_count++] = totals.phases[i];
    for (enum figure each = FIGURE_MARK; each <= FIGURE_SCAVENGE; each++)
        summary->figure[each] = summary_phase_ns(summary, figures[each].key);
}

/* The phases of a sum are no better known than its total. */
static enum accuracy accuracy_of_phase(const struct summary *summary, const char *name) {
    const struct heap *heap = summary->heap;
    enum accuracy accuracy = ACCURACY_EXACT;
    for (size_t i = 0; i < heap->pause_count; i++)
        if (heap->pauses[i].sum && pause_phase_ns(&heap->pauses[i], name) != UNKNOWN)
            keep_worse(&accuracy, heap->pauses[i].sum->total_accuracy);
    return accuracy;
}

static void mark_phases(struct summary *summary) {
    for (size_t i = 0; i < summary->phase_count; i++)
        summary->phase_accuracy[i] = accuracy_of_phase(summary, summary->phases[i].name);
    for (enum figure each = FIGURE_MARK; each <= FIGURE_SCAVENGE; each++)
        worsen(summary, each, accuracy_of_phase(summary, figures[each].key));
}

/* Equal stacks are one pointer, so this brings their pauses together. */
static int compare_stack_addresses(const void *left, const void *right) {
    const struct pause *a = *(const struct pause *const *)left,
                       *b = *(const struct pause *const *)right;
    ORDER_BY((uintptr_t)a->stack, (uintptr_t)b->stack);
    return 0;
}

static int compare_tallies(const void *left, const void *right) {
    const struct stack_tally *a = left, *b = right;
    ORDER_BY(b->pauses.count, a->pauses.count);
    ORDER_BY(b->pauses.total_ns, a->pauses.total_ns);
    return strcmp(a->stack, b->stack);
}

static void rank_stacks(struct summary *summary) {
    const struct heap *heap = summary->heap;
    const struct pause **pauses = NULL;
    size_t count = 0;
    for (size_t i = 0; i < heap->pause_count; i++)
        if (heap->pauses[i].stack)
            APPEND(pauses, count, &heap->pauses[i]);
    if (!pauses)
        return;
    qsort(pauses, count, sizeof(const struct pause *), compare_stack_addresses);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || pauses[i]->stack != pauses[i - 1]->stack)
            APPEND(summary->stacks, summary->stack_count,
                   (struct stack_tally){.stack = pauses[i]->stack});
        tally_add(&summary->stacks[summary->stack_count - 1].pauses, pauses[i]);
    }
    qsort(summary->stacks, summary->stack_count, sizeof *summary->stacks, compare_tallies);
    free(pauses);
}

static struct call_tally *tally_for(struct summary *summary, const char *function) {
    for (size_t i = 0; i < summary->call_count; i++)
        if (summary->calls[i].function == function)
            return &summary->calls[i];
    APPEND(summary->calls, summary->call_count,
           ((struct call_tally){function, {0}, UNKNOWN, false}));
    return &summary->calls[summary->call_count - 1];
}

static void tally_calls(struct summary *summary) {
    const struct heap *heap = summary->heap;
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *call = &heap->pauses[i];
        if (call->cause != CAUSE_CALL || !call->reason)
            continue;
        struct call_tally *tally = tally_for(summary, call->reason);
        tally_add(&tally->calls, call);
        int64_t fall = call->resident_before - call->resident_bytes;
        tally->summed |= call->sum != NULL;
        if (tally->summed)
            tally->released_bytes = UNKNOWN;
        else if (call->resident_before != UNKNOWN && call->resident_bytes != UNKNOWN)
            add_known(&tally->released_bytes, fall > 0 ? fall : 0);
    }
}

void measure_breakdown(struct summary *summary) {
    tally_phases(summary);
    mark_phases(summary);
    rank_stacks(summary);
    tally_calls(summary);
}

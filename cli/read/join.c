#include "read/join.h"

#include "common/memory.h"
#include "common/order.h"
#include "common/units.h"
#include "read/settle.h"

#include <stdlib.h>
#include <string.h>

/* Wrapped calls overlap, and are written as they end, so it is ends that put files in order. */
static int64_t time_written(const struct fragment *fragment) {
    return fragment->first_end_ns != UNKNOWN ? fragment->first_end_ns : fragment->heap->until_ns;
}

/* By heap, where the log names one, and then by time. Those with no times come last, as read. */
static int compare_fragments(const void *left, const void *right) {
    const struct fragment *a = *(struct fragment *const *)left;
    const struct fragment *b = *(struct fragment *const *)right;
    ORDER_BY(heap_is_timed(b->heap), heap_is_timed(a->heap));
    if (!heap_is_timed(a->heap))
        ORDER_BY(a->arrival, b->arrival);
    ORDER_BY(a->heap->pid, b->heap->pid);
    ORDER_BY(a->heap->number, b->heap->number);
    ORDER_BY(a->heap->epoch_us, b->heap->epoch_us);
    ORDER_BY(a->heap->from_ns, b->heap->from_ns);
    ORDER_BY(time_written(a), time_written(b));
    ORDER_BY(a->ids[a->series].first, b->ids[b->series].first);
    ORDER_BY(a->arrival, b->arrival);
    return 0;
}

static void sort_fragments(struct fragments *fragments) {
    qsort(fragments->all, fragments->count, sizeof(struct fragment *), compare_fragments);
}

static bool same_process_and_heap(const struct heap *a, const struct heap *b) {
    return a->pid != UNKNOWN && a->pid == b->pid && a->number == b->number;
}

/* A fragment that has lost its description goes with another of that pid and heap. */
static void adopt_orphans(struct fragments *fragments) {
    for (size_t i = fragments->count - 1; i > 0; i--) {
        struct heap *heap = fragments->all[i - 1]->heap, *next = fragments->all[i]->heap;
        if (heap->epoch_us == UNKNOWN && same_process_and_heap(heap, next))
            heap->epoch_us = next->epoch_us;
    }
}

static bool same_pause(const struct pause *a, const struct pause *b) {
    return a->serial == b->serial && a->duration_ns == b->duration_ns &&
           a->used_before == b->used_before && llabs(a->start_ns - b->start_ns) < 2 * NS_PER_SECOND;
}

static bool heap_has_pause(const struct heap *heap, const struct pause *pause) {
    for (size_t i = heap->pause_count; i > 0; i--)
        if (same_pause(&heap->pauses[i - 1], pause))
            return true;
    return false;
}

/* For logs that have dates but name no process: within one run, ids carry on from file to file. */
static bool continues_run(const struct fragment *run, const struct fragment *next) {
    const struct heap *a = run->heap, *b = next->heap;
    if (a->version != b->version ||
        (a->max_bytes != b->max_bytes && a->max_bytes != UNKNOWN && b->max_bytes != UNKNOWN))
        return false;
    struct ids known = run->ids[SERIES_PAUSES], more = next->ids[SERIES_PAUSES];
    if (a->pause_count > 0 && more.first > known.last && !ids_skip(known, more))
        return true;
    int64_t first_id = next->opening_id != UNKNOWN ? next->opening_id : more.first;
    if (known.last != UNKNOWN && first_id > known.last)
        return b->from_ns >= a->until_ns;
    if (b->from_ns - NS_PER_SECOND > a->until_ns)
        return false;
    return b->pause_count > 0 ? heap_has_pause(a, &b->pauses[0]) : b->from_ns == a->from_ns;
}

static bool continues(const struct fragment *earlier, const struct fragment *next) {
    const struct heap *a = earlier->heap, *b = next->heap;
    if (a->clock == HEAP_CLOCK_WALL && b->clock == HEAP_CLOCK_WALL)
        return continues_run(earlier, next);
    return same_process_and_heap(a, b) && a->epoch_us == b->epoch_us;
}

/* How many of the first pauses in `next` are in `whole` already. */
static size_t count_repeated(const struct fragment *whole, const struct fragment *next) {
    const struct heap *heap = whole->heap;
    size_t repeated = 0;
    for (size_t i = 0; i < next->heap->pause_count; i++) {
        const struct pause *pause = &next->heap->pauses[i];
        if (pause->serial != UNKNOWN
                ? pause->serial <= whole->ids[next->series].last
                : heap->pause_count > 0 && pause_end_ns(pause) <= heap->until_ns)
            repeated = i + 1;
    }
    return repeated;
}

/* An uptime starts with the heap, so pauses are missing if the first id is above 1. A wall clock
 * starts with whatever was logged first. */
static void mark_gap_before(const struct fragment *whole, struct fragment *next) {
    struct ids known = whole ? whole->ids[next->series] : NO_IDS;
    if (known.last == UNKNOWN && next->heap->clock == HEAP_CLOCK_UPTIME)
        known.last = 0;
    if (next->heap->pause_count > 0 && (whole || known.last != UNKNOWN))
        next->heap->pauses[0].follows_gap = ids_skip(known, next->ids[next->series]);
}

static void join_pauses(struct fragment *whole, struct fragment *next, size_t repeated) {
    mark_gap_before(whole, next);
    for (size_t i = repeated; i < next->heap->pause_count; i++)
        APPEND(whole->heap->pauses, whole->heap->pause_count, next->heap->pauses[i]);
    struct ids *ids = &whole->ids[next->series];
    int64_t last = ids->last;
    ids_extend(ids, next->ids[next->series]);
    keep_highest(&ids->last, last);
}

/* Leaves out those until `repeated_until_ns`, and those that the heap has. */
static void join_incidents(struct heap *heap, const struct heap *more, int64_t repeated_until_ns) {
    size_t known = heap->incident_count;
    bool sorted = false;
    for (size_t i = 0; i < more->incident_count; i++) {
        const struct incident *incident = &more->incidents[i];
        bool may_be_known = known > 0 && incident->time_ns <= heap->until_ns;
        if (may_be_known && !sorted) {
            qsort(heap->incidents, known, sizeof *incident, compare_incidents);
            sorted = true;
        }
        if (incident->time_ns > repeated_until_ns &&
            !(may_be_known &&
              bsearch(incident, heap->incidents, known, sizeof *incident, compare_incidents)))
            APPEND(heap->incidents, heap->incident_count, *incident);
    }
}

static void join_description(struct heap *heap, struct heap *more) {
    if (more->program) {
        heap->collector = more->collector;
        heap->version = more->version;
        heap->program = more->program;
        heap->run = more->run;
        heap->parent_pid = more->parent_pid;
        heap->scope = more->scope;
        free(heap->settings);
        heap->settings = more->settings;
        heap->setting_count = more->setting_count;
        more->settings = NULL;
    }
    if (more->policy)
        heap->policy = more->policy;
    keep_highest(&heap->earlier_full, more->earlier_full);
    keep_highest(&heap->earlier_partial, more->earlier_partial);
    keep_latest(&heap->initial_bytes, more->initial_bytes);
    keep_latest(&heap->max_bytes, more->max_bytes);
    for (size_t i = 0; i < LIMIT_COUNT; i++)
        keep_latest(&heap->limit_bytes[i], more->limit_bytes[i]);
}

static void join_totals(struct heap *heap, struct heap *more) {
    if (!heap->carried) {
        heap->carried = more->carried;
        more->carried = NULL;
    } else if (more->carried) {
        totals_merge(heap->carried, more->carried);
    }
}

static void join_last_readings(struct heap *heap, const struct heap *more) {
    heap->finished |= more->finished;
    heap->coarse_starts |= more->coarse_starts;
    if (more->until_ns < heap->until_ns)
        return;
    heap->until_ns = more->until_ns;
    heap->ends_in_damage = more->ends_in_damage;
    keep_latest(&heap->cpu_ns, more->cpu_ns);
    keep_latest(&heap->gctap_ns, more->gctap_ns);
    keep_latest(&heap->unmapped_bytes, more->unmapped_bytes);
    keep_latest(&heap->final_resident_bytes, more->final_resident_bytes);
    keep_highest(&heap->peak_resident_bytes, more->peak_resident_bytes);
    heap->final_concurrent_ns = more->final_concurrent_ns;
    heap->unfinished_full = more->unfinished_full;
}

static void join(struct fragment *whole, struct fragment *next, int64_t *repeated_pauses) {
    struct heap *heap = whole->heap, *more = next->heap;
    size_t repeated = count_repeated(whole, next);
    for (size_t i = 0; i < repeated; i++)
        add_known(repeated_pauses, pauses_in(&more->pauses[i]));
    join_pauses(whole, next, repeated);
    /* Times that were pieced together from dates differ a little between two copies. */
    bool times_differ = heap->clock == HEAP_CLOCK_WALL && repeated > 0;
    join_incidents(heap, more, times_differ ? pause_end_ns(&more->pauses[repeated - 1]) : UNKNOWN);
    for (size_t i = 0; i < more->table_count; i++)
        tables_take(&heap->tables, &heap->table_count, &more->tables[i]);
    join_description(heap, more);
    join_totals(heap, more);
    join_last_readings(heap, more);
    heap_free(more);
    free(next);
}

/* The latest heap so far that the fragment continues. Runs that name no process may overlap. */
static struct fragment *whole_for(struct fragment **wholes, size_t count,
                                  const struct fragment *fragment) {
    enum { OVERLAPPING_RUNS = 64 };
    size_t candidates = fragment->heap->pid == UNKNOWN ? OVERLAPPING_RUNS : 1;
    for (; count > 0 && candidates > 0; count--, candidates--)
        if (continues(wholes[count - 1], fragment))
            return wholes[count - 1];
    return NULL;
}

int64_t join_fragments(struct fragments *fragments) {
    if (fragments->count == 0)
        return 0;
    sort_fragments(fragments);
    adopt_orphans(fragments);
    sort_fragments(fragments);
    size_t wholes = 0;
    int64_t repeated = 0;
    for (size_t i = 0; i < fragments->count; i++) {
        struct fragment *next = fragments->all[i];
        struct fragment *whole = whole_for(fragments->all, wholes, next);
        if (whole) {
            join(whole, next, &repeated);
        } else {
            mark_gap_before(NULL, next);
            fragments->all[wholes++] = next;
        }
    }
    for (size_t i = 0; i < wholes; i++) {
        APPEND(fragments->log->heaps, fragments->log->heap_count, fragments->all[i]->heap);
        free(fragments->all[i]);
    }
    free(fragments->all);
    return repeated;
}

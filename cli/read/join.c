/* Joins parts into heaps: a rotated set in any order, with files missing or given twice. */
#include "read/parts.h"

#include "common/memory.h"
#include "common/order.h"
#include "common/units.h"

#include <stdlib.h>
#include <string.h>

static bool is_j9(const struct part *part) {
    return part->heap->clock == HEAP_CLOCK_WALL;
}

/* gctap's parts by heap and then by time, and J9's by time. */
static int compare_parts(const void *left, const void *right) {
    const struct part *a = *(struct part *const *)left, *b = *(struct part *const *)right;
    ORDER_BY(a->heap->pid, b->heap->pid);
    ORDER_BY(a->heap->number, b->heap->number);
    ORDER_BY(a->heap->epoch_us, b->heap->epoch_us);
    ORDER_BY(a->heap->from_ns, b->heap->from_ns);
    /* Wrapped calls overlap, and are written as they end. */
    ORDER_BY(a->first_end_ns, b->first_end_ns);
    ORDER_BY(a->first_serial, b->first_serial);
    ORDER_BY(a->arrival, b->arrival);
    return 0;
}

static void sort_parts(struct parts *parts) {
    qsort(parts->all, parts->count, sizeof(struct part *), compare_parts);
}

static bool same_origin(const struct part *a, const struct part *b) {
    return a->heap->pid == b->heap->pid && a->heap->number == b->heap->number;
}

/* A part that has lost its `initialized` goes with another of that pid and heap. */
static void adopt_orphans(struct parts *parts) {
    for (size_t i = parts->count - 1; i > 0; i--) {
        struct part *part = parts->all[i - 1];
        if (part->heap->epoch_us == UNKNOWN && same_origin(part, parts->all[i]))
            part->heap->epoch_us = parts->all[i]->heap->epoch_us;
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

/* J9 does not name its process, but within one run the ids carry on from file to file. */
static bool continues_j9_run(const struct part *run, const struct part *next) {
    const struct heap *a = run->heap, *b = next->heap;
    if (a->version != b->version ||
        (a->max_bytes != b->max_bytes && a->max_bytes != UNKNOWN && b->max_bytes != UNKNOWN))
        return false;
    if (a->pause_count > 0 && next->first_serial > run->last_serial &&
        !part_would_skip(run, next->first_serial))
        return true;
    int64_t serial = next->opening_serial != UNKNOWN ? next->opening_serial : next->first_serial;
    if (run->last_serial != UNKNOWN && serial > run->last_serial)
        return b->from_ns >= a->until_ns;
    if (b->from_ns > a->until_ns + NS_PER_SECOND)
        return false;
    return b->pause_count > 0 ? heap_has_pause(a, &b->pauses[0]) : b->from_ns == a->from_ns;
}

static bool continues(const struct part *earlier, const struct part *next) {
    if (is_j9(earlier) && is_j9(next))
        return continues_j9_run(earlier, next);
    return same_origin(earlier, next) && earlier->heap->epoch_us == next->heap->epoch_us;
}

static size_t join_pauses(struct part *whole, const struct part *next) {
    struct heap *heap = whole->heap;
    const struct heap *more = next->heap;
    size_t repeated = 0;
    for (size_t i = 0; i < more->pause_count; i++) {
        const struct pause *pause = &more->pauses[i];
        if (pause->serial != UNKNOWN
                ? pause->serial <= whole->last_serial
                : heap->pause_count > 0 && pause_end_ns(pause) <= heap->until_ns)
            repeated = i + 1;
    }
    for (size_t i = repeated; i < more->pause_count; i++) {
        struct pause pause = more->pauses[i];
        if (i == 0)
            pause.follows_gap = part_would_skip(whole, next->first_serial);
        APPEND(heap->pauses, heap->pause_count, pause);
    }
    if (whole->first_serial == UNKNOWN) {
        whole->first_serial = next->first_serial;
        whole->serial_slack = next->serial_slack;
    }
    keep_highest(&whole->last_serial, next->last_serial);
    return repeated;
}

static bool is_repeated(const struct heap *heap, size_t count, const struct incident *incident) {
    for (; count > 0 && heap->incidents[count - 1].time_ns >= incident->time_ns; count--) {
        const struct incident *known = &heap->incidents[count - 1];
        if (known->time_ns > incident->time_ns || known->kind == incident->kind)
            return true;
    }
    return false;
}

static void join_description(struct heap *heap, struct heap *more) {
    if (more->program) {
        heap->collector = more->collector;
        heap->version = more->version;
        heap->program = more->program;
        heap->parent_pid = more->parent_pid;
        free(heap->settings);
        heap->settings = more->settings;
        heap->setting_count = more->setting_count;
        more->settings = NULL;
    }
    if (more->policy)
        heap->policy = more->policy;
    keep_latest(&heap->initial_bytes, more->initial_bytes);
    keep_latest(&heap->max_bytes, more->max_bytes);
}

static size_t join(struct part *whole, struct part *next) {
    struct heap *heap = whole->heap, *more = next->heap;
    size_t repeated = join_pauses(whole, next), known = heap->incident_count;
    for (size_t i = 0; i < more->incident_count; i++)
        if (!is_repeated(heap, known, &more->incidents[i]))
            APPEND(heap->incidents, heap->incident_count, more->incidents[i]);
    join_description(heap, more);
    if (more->until_ns >= heap->until_ns) {
        heap->until_ns = more->until_ns;
        keep_latest(&heap->cpu_ns, more->cpu_ns);
        keep_latest(&heap->gctap_ns, more->gctap_ns);
        keep_latest(&heap->unmapped_bytes, more->unmapped_bytes);
        keep_latest(&heap->final_resident_bytes, more->final_resident_bytes);
    }
    heap->finished |= more->finished;
    heap->coarse_starts |= more->coarse_starts;
    heap_free(more);
    free(next);
    return repeated;
}

/* The latest heap so far that the part continues. Several of J9's runs may overlap in time. */
static struct part *whole_for(struct part **wholes, size_t count, const struct part *part) {
    enum { OVERLAPPING_RUNS = 64 };
    size_t candidates = is_j9(part) ? OVERLAPPING_RUNS : 1;
    for (; count > 0 && candidates > 0; count--, candidates--)
        if (continues(wholes[count - 1], part))
            return wholes[count - 1];
    return NULL;
}

size_t parts_join(struct parts *parts) {
    if (parts->count == 0)
        return 0;
    sort_parts(parts);
    adopt_orphans(parts);
    sort_parts(parts);
    size_t wholes = 0, repeated = 0;
    for (size_t i = 0; i < parts->count; i++) {
        struct part *whole = whole_for(parts->all, wholes, parts->all[i]);
        if (whole)
            repeated += join(whole, parts->all[i]);
        else
            parts->all[wholes++] = parts->all[i];
    }
    for (size_t i = 0; i < wholes; i++) {
        struct part *part = parts->all[i];
        /* J9's first timestamp is the start of what was logged. gctap's clock starts with the heap.
         */
        if (!is_j9(part) && part->first_serial > 1)
            part->heap->pauses[0].follows_gap = true;
        APPEND(parts->log->heaps, parts->log->heap_count, part->heap);
        free(part);
    }
    free(parts->all);
    log_settle(parts->log);
    return repeated;
}

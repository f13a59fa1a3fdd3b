#include "analyse/samples.h"

#include "common/memory.h"

#include <stdlib.h>

/* Whether the program asked for nearly all of the full collections, and not just in one burst. It
 * then does so after a number of requests, or by a timer, and either is an even pace. */
static bool sets_its_own_pace(const struct heap *heap) {
    size_t asked = 0, forced = 0;
    int64_t first_ns = 0, last_ns = 0;
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        if (pause_collection(pause) != COLLECTION_FULL || pause->cause == CAUSE_RUNTIME)
            continue;
        if (pause->cause != CAUSE_EXPLICIT) {
            forced++;
            continue;
        }
        last_ns = pause->start_ns;
        if (asked++ == 0)
            first_ns = last_ns;
    }
    return asked > 3 * forced && last_ns - first_ns >= (heap->until_ns - heap->from_ns) / 8;
}

/* What was allocated during a gap in the log is unknown, so only time runs evenly across one. */
static enum progress_clock clock_of(const struct heap *heap) {
    bool bytes = false, objects = false;
    for (size_t i = 0; i < heap->pause_count; i++) {
        if (i > 0 && heap->pauses[i].follows_gap)
            return PROGRESS_IN_NS;
        bytes |= heap->pauses[i].allocated_bytes > 0;
        objects |= heap->pauses[i].allocated_objects > 0;
    }
    if (bytes || objects)
        return bytes ? PROGRESS_IN_BYTES : PROGRESS_IN_OBJECTS;
    return sets_its_own_pace(heap) ? PROGRESS_IN_COLLECTIONS : PROGRESS_IN_NS;
}

size_t first_pause_after(const struct heap *heap, size_t last, int64_t ns) {
    size_t first = 0;
    while (first < last) {
        size_t middle = (first + last) / 2;
        if (heap->pauses[middle].start_ns > ns)
            last = middle;
        else
            first = middle + 1;
    }
    return first;
}

static double ns_since_previous(const struct heap *heap, size_t index) {
    const struct pause *pause = &heap->pauses[index];
    return (double)(pause->start_ns - (index > 0 ? pause[-1].start_ns : heap->from_ns));
}

/* How progress changes at one pause: by a step, and in its rate until the next. */
struct change {
    double step, per_ns;
};

/* A sum stands in the list where its last pause was, but its allocation went on around the pauses
 * before that, and is spread evenly over its time. */
static struct change *allocation_changes(const struct heap *heap, enum progress_clock clock) {
    struct change *changes = zeroed(heap->pause_count, sizeof *changes);
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        double amount = fmax(0, or_nan(clock == PROGRESS_IN_BYTES ? pause->allocated_bytes
                                                                  : pause->allocated_objects));
        int64_t since_ns = pause_first_start_ns(pause);
        if (since_ns >= pause->start_ns) {
            changes[i].step += amount;
            continue;
        }
        size_t first = first_pause_after(heap, i, since_ns);
        double rate = amount / (double)(pause->start_ns - since_ns);
        changes[first].step += rate * (double)(heap->pauses[first].start_ns - since_ns);
        changes[first].per_ns += rate;
        changes[i].per_ns -= rate;
    }
    return changes;
}

double *allocation_by_pause(const struct heap *heap) {
    enum progress_clock clock = clock_of(heap);
    if (clock != PROGRESS_IN_BYTES && clock != PROGRESS_IN_OBJECTS)
        return NULL;
    struct change *changes = allocation_changes(heap, clock);
    double *allocated = zeroed(heap->pause_count, sizeof *allocated), total = 0, rate = 0;
    for (size_t i = 0; i < heap->pause_count; i++) {
        total += fmax(0, changes[i].step + rate * ns_since_previous(heap, i));
        allocated[i] = total;
        rate += changes[i].per_ns;
    }
    free(changes);
    return allocated;
}

/* Collections with next to no work between them are one count of live data, that of the last. */
static void merge_repeats(struct samples *samples) {
    double least = samples->end / fmax(1, (double)samples->count) / 100;
    size_t kept = 0;
    for (size_t i = 0; i < samples->count; i++) {
        const struct sample_point *each = &samples->points[i];
        if (i + 1 == samples->count || each[1].progress - each->progress >= least)
            samples->points[kept++] = *each;
    }
    samples->count = kept;
}

struct samples samples_of(const struct heap *heap, size_fn *size_at) {
    struct samples samples = {.clock = clock_of(heap)};
    double *allocated = allocation_by_pause(heap);
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        if (samples.clock == PROGRESS_IN_COLLECTIONS && pause->cause == CAUSE_RUNTIME)
            continue; /* such as the one at shutdown, which is out of step */
        if (allocated)
            samples.end = allocated[i];
        else if (samples.clock == PROGRESS_IN_NS)
            samples.end += fmax(0, ns_since_previous(heap, i));
        else if (pause_collection(pause) == COLLECTION_FULL)
            samples.end += (double)pauses_in(pause);
        if (size_at(pause) != UNKNOWN)
            APPEND(samples.points, samples.count,
                   ((struct sample_point){pause, (double)size_at(pause), samples.end}));
    }
    free(allocated);
    if (samples.clock != PROGRESS_IN_NS)
        merge_repeats(&samples);
    return samples;
}

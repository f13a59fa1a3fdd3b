/* The first half of a run is warm-up, and the rest is cut into stretches. A leak lifts the lowest
 * point of each stretch above that of the one before, by more than the size ever falls. */
#include "analyse/trend.h"

#include "common/memory.h"

#include <stdlib.h>

enum { STRETCHES = 4, LEAST_SAMPLES = 5, ENOUGH_SAMPLES = 8 };

struct sample {
    const struct pause *pause;
    double bytes;
    double progress; /* how far through its work the program was */
};

/* Allocation is a better clock than time: it does not run while the program waits. */
static double advance(const struct heap *heap, double progress, const struct pause *pause) {
    bool by_allocation = heap->pauses[heap->pause_count - 1].allocated_bytes != UNKNOWN;
    return by_allocation ? progress + fmax(0, or_nan(pause->allocated_bytes))
                         : (double)(pause->start_ns - heap->from_ns);
}

double share_done_by(const struct heap *heap, const struct pause *pause) {
    double progress = 0, then = 0;
    for (size_t i = 0; i < heap->pause_count; i++) {
        progress = advance(heap, progress, &heap->pauses[i]);
        if (&heap->pauses[i] == pause)
            then = progress;
    }
    return then / progress;
}

/* `end` receives the progress at the last pause, with or without a sample. */
static struct sample *take_samples(const struct heap *heap, size_fn *size_at, size_t *count,
                                   double *end) {
    struct sample *samples = NULL;
    double progress = 0;
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        progress = advance(heap, progress, pause);
        if (size_at(pause) != UNKNOWN)
            APPEND(samples, *count, ((struct sample){pause, (double)size_at(pause), progress}));
    }
    *end = progress;
    return samples;
}

const struct pause *sample_nearest(const struct heap *heap, size_fn *size_at, double share) {
    size_t count = 0, nearest = 0;
    double end;
    struct sample *samples = take_samples(heap, size_at, &count, &end);
    for (size_t i = 1; i < count; i++)
        if (fabs(samples[i].progress - share * end) < fabs(samples[nearest].progress - share * end))
            nearest = i;
    const struct pause *pause = samples ? samples[nearest].pause : NULL;
    free(samples);
    return pause;
}

static const struct sample *lowest(const struct sample *first, const struct sample *end) {
    const struct sample *found = first;
    for (; first < end; first++)
        if (first->bytes < found->bytes)
            found = first;
    return found;
}

static double largest_fall(const struct sample *samples, size_t count) {
    double highest = 0, fall = 0;
    for (size_t i = 0; i < count; i++) {
        highest = fmax(highest, samples[i].bytes);
        fall = fmax(fall, highest - samples[i].bytes);
    }
    return fall;
}

/* Collections grow rarer as a heap grows, so a long plateau may hold very few samples. */
static bool has_levelled_off(const struct sample *samples, size_t count, double end) {
    const struct sample *last = &samples[count - 1], *reached = samples;
    double nearly_all = last->bytes - (last->bytes - samples->bytes) / 10;
    while (reached < last && reached->bytes < nearly_all)
        reached++;
    return reached->progress < 0.7 * last->progress || last->progress < end / 3;
}

/* Bytes for each unit of progress, with `allowance` added to the rise to allow for noise. */
static double slope(const struct sample *from, const struct sample *to, double allowance) {
    return (to->bytes - from->bytes + allowance) / fmax(1, to->progress - from->progress);
}

/* Finds the lowest sample, or floor, of each stretch. Stretches are equal in progress, since
 * collections crowd together as a heap nears its limit. Each gets at least one sample. */
static void find_floors(const struct sample *samples, size_t count, const struct sample **floors) {
    double length = (samples[count - 1].progress - samples->progress) / STRETCHES;
    size_t first = 0;
    for (size_t i = 1; i < STRETCHES; i++) {
        size_t end = first + 1;
        while (end < count - (STRETCHES - i) &&
               samples[end].progress < samples->progress + length * (double)i)
            end++;
        floors[i - 1] = lowest(samples + first, samples + end);
        first = end;
    }
    floors[STRETCHES - 1] = lowest(samples + first, samples + count);
}

static bool rises_throughout(const struct sample *const *floors, const struct sample *last,
                             double noise) {
    const struct sample *late = floors[STRETCHES - 2];
    double least = 0.15 * slope(floors[0], floors[STRETCHES - 1], 0);
    for (size_t i = 1; i < STRETCHES - 1; i++)
        if (slope(floors[i - 1], floors[i], 0) < least)
            return false;
    /* A cache that fills rises ever more slowly, and never quite stops. */
    if (slope(late, last, noise) < 0.4 * slope(floors[0], floors[1], -noise))
        return false;
    /* The last two floors may be too close together to differ. */
    return slope(late, floors[STRETCHES - 1], 0) >= least || slope(late, last, -noise) >= least;
}

static struct trend weigh(const struct sample *samples, size_t count, double end) {
    const struct sample *floors[STRETCHES], *last = &samples[count - 1];
    find_floors(samples, count, floors);
    const struct sample *from = floors[0];
    double growth = floors[STRETCHES - 1]->bytes - from->bytes;
    double noise = largest_fall(samples, count);
    bool rising = growth > 2 * noise && rises_throughout(floors, last, noise) &&
                  !has_levelled_off(samples, count, end);
    double further = slope(from, last, 0) * (end - last->progress);
    return (struct trend){rising, growth, further, from->pause, last->pause};
}

struct trend trend_of(const struct heap *heap, size_fn *size_at) {
    size_t count = 0;
    double end;
    struct sample *samples = take_samples(heap, size_at, &count, &end);
    struct trend trend = {0};
    if (count >= LEAST_SAMPLES) {
        size_t kept = count < ENOUGH_SAMPLES ? count : ENOUGH_SAMPLES;
        while (kept < count && samples[count - kept - 1].progress >= end / 2)
            kept++;
        trend = weigh(samples + count - kept, kept, end);
        /* A program that went on for long without another pause had stopped growing. */
        trend.rising &=
            pause_end_ns(trend.to) - heap->from_ns >= (heap->until_ns - heap->from_ns) / 3;
    }
    free(samples);
    return trend;
}

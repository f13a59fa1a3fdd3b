/* Chooses the part of a run that tells where a size is heading. The first half is start-up, and
 * what began later is looked for in ever shorter parts. docs/findings.md states the same
 * thresholds. */
#include "analyse/trend.h"

#include "analyse/steadiness.h"
#include "common/memory.h"
#include "common/units.h"

#include <stdlib.h>

enum { ENOUGH_SAMPLES = 8 };

/* The samples of the last `share` of the run, or the last `least` if that is more. */
static struct window last_part(const struct samples *samples, double share, size_t least) {
    const struct sample_point *last = &samples->points[samples->count - 1];
    struct window window = {last, last};
    while (
        window.first > samples->points &&
        (window_count(window) < least || window.first[-1].progress >= samples->end * (1 - share)))
        window.first--;
    return window;
}

static double seconds_into(struct window window, const struct sample_point *sample) {
    return (double)(sample->pause->start_ns - window.first->pause->start_ns) / NS_PER_SECOND;
}

static double progress_into(struct window window, const struct sample_point *sample) {
    return sample->progress - window.first->progress;
}

/* By least squares. */
static double fitted_slope(struct window window,
                           double (*place)(struct window, const struct sample_point *)) {
    double mean = 0, covariance = 0, variance = 0;
    for (const struct sample_point *each = window.first; each <= window.last; each++)
        mean += place(window, each) / (double)window_count(window);
    for (const struct sample_point *each = window.first; each <= window.last; each++) {
        double offset = place(window, each) - mean;
        covariance += offset * (each->size - window.first->size);
        variance += offset * offset;
    }
    return variance > 0 ? covariance / variance : NAN;
}

static struct trend described(const struct samples *samples, struct window window,
                              enum course course) {
    struct trend trend = {course,
                          window_count(window),
                          *window.first,
                          *window.last,
                          lowest_in(window)->size,
                          highest_in(window)->size,
                          fitted_slope(window, seconds_into),
                          .clock = samples->clock};
    trend.further = trend_growth(&trend) / fmax(1, progress_into(window, window.last)) *
                    (samples->end - window.last->progress);
    return trend;
}

/* Collections grow rarer as a heap grows, so a long plateau may hold very few samples. */
static bool has_levelled_off(struct window window) {
    const struct sample_point *reached = window.first;
    double nearly_all = window.last->size - (window.last->size - window.first->size) / 10;
    while (reached < window.last && reached->size < nearly_all)
        reached++;
    return reached->progress < 0.7 * window.last->progress;
}

/* The more samples agree, the smaller a rise they can tell from drift. */
static bool is_telling(struct window window) {
    double fewness = ENOUGH_SAMPLES / fmax(ENOUGH_SAMPLES, (double)window_count(window));
    return window.last->size - window.first->size >=
           window.first->size * fmax(0.001, 0.05 * fewness * fewness);
}

/* The window from where its steady rise begins; `first` is NULL if it has none. Falls before the
 * window count as noise too, or the last of several saw teeth would be growth. Those of the first
 * third do not: start-up may well drop what it has loaded. */
static struct window growth_in(const struct samples *samples, struct window window) {
    double noise = largest_fall(last_part(samples, 2.0 / 3, window_count(window)));
    window.first = steady_rise(window, noise);
    if (window.first && !is_telling(window))
        window.first = NULL;
    return window;
}

/* Whether the rise is large enough beside the noise for its shape to show. */
static bool is_clear(struct window window) {
    return window.last->size - window.first->size > 4 * largest_fall(window);
}

/* Where noise hides the shape of the second half, a steeper quarter before it betrays a curve. */
static bool may_be_a_curve(const struct samples *samples, struct window half) {
    struct window before = {last_part(samples, 0.75, 1).first, half.first};
    return !is_clear(half) && before.first < before.last &&
           fitted_slope(before, progress_into) > 2 * fitted_slope(half, progress_into);
}

/* Any short piece of a curve looks straight, so a late part counts only if something changed before
 * it: the rise began, or a much faster one, which was start-up, ended. */
static bool follows_a_bend(const struct samples *samples, struct window window, double share) {
    struct window before = {last_part(samples, 2 * share, 1).first, window.first};
    if (before.first >= before.last)
        return false;
    double earlier = fitted_slope(before, progress_into), now = fitted_slope(window, progress_into);
    return earlier < now / 2 || (earlier > now * 3 && is_clear(window));
}

/* A last phase that works on ever larger data rises too, but not along a straight line. */
static bool is_straight(const struct samples *samples, struct window window) {
    struct window before = {last_part(samples, 2.0 / 3, window_count(window)).first, window.first};
    double rise = window.last->size - window.first->size;
    double allowed = rise / 8 + largest_fall(before);
    for (const struct sample_point *each = window.first; each <= window.last; each++) {
        double done = progress_into(window, each) / fmax(1, progress_into(window, window.last));
        if (fabs(each->size - window.first->size - rise * done) > allowed)
            return false;
    }
    return true;
}

/* With few samples the usual window reaches back into start-up. The second half alone will do if
 * the size never fell, and went on along a straight line. */
static struct window sparse_growth(const struct samples *samples) {
    struct window half = last_part(samples, 0.5, 1);
    if (window_count(half) < TREND_LEAST_SAMPLES || window_count(half) >= ENOUGH_SAMPLES ||
        largest_fall(last_part(samples, 0.5, ENOUGH_SAMPLES)) > 0 || !is_straight(samples, half))
        return (struct window){0};
    return growth_in(samples, half);
}

/* Noise can make a straight rise seem to slow within the second half. A cache that fills slows all
 * along, so more of the run tells them apart. */
static struct window long_growth(const struct samples *samples) {
    struct window window = last_part(samples, 0.75, ENOUGH_SAMPLES),
                  half = last_part(samples, 0.5, 1);
    if (window_count(half) < ENOUGH_SAMPLES || has_levelled_off(window) || !floors_climb(half, 0))
        return (struct window){0};
    return growth_in(samples, window);
}

/* The last of some long saw teeth is a steady rise too, but only to where the others reached. */
static bool passes_earlier_peaks(const struct samples *samples, struct window window) {
    struct window before = {last_part(samples, 2.0 / 3, window_count(window)).first, window.first};
    double rise = window.last->size - window.first->size;
    return highest_in(window)->size > highest_in(before)->size + rise / 4;
}

/* A brief rise at the very end is more often a program that gathers its results. */
static struct window late_growth(const struct samples *samples) {
    enum { LEAST_PARTS_OF_A_SHORT_RUN = 8, LONG_SECONDS = 60 };
    static const double parts[] = {3, 4, 6, 8, 12, 16, 24, 32};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        struct window window = last_part(samples, 1 / parts[i], 1);
        if (window_count(window) < ENOUGH_SAMPLES ||
            (parts[i] > LEAST_PARTS_OF_A_SHORT_RUN &&
             seconds_into(window, window.last) < LONG_SECONDS))
            break;
        struct window growth = growth_in(samples, window);
        if (growth.first && is_straight(samples, growth) && passes_earlier_peaks(samples, growth) &&
            follows_a_bend(samples, window, 1 / parts[i]))
            return growth;
    }
    return (struct window){0};
}

/* Without steady growth: the longest part in which the size stayed within its own noise, or fell.
 */
static struct trend settled(const struct samples *samples) {
    for (int parts = 2; parts <= 8; parts *= 2) {
        struct window window = last_part(samples, 1.0 / parts, 3);
        double drift = fitted_slope(window, progress_into) * progress_into(window, window.last);
        double slight = 0.02 / parts * window.last->size, fall = largest_fall(window);
        if (isnan(drift))
            drift = window.last->size - window.first->size;
        bool ends_higher =
            window.last->size >
            highest_in((struct window){window.first, window.first + window_count(window) / 2})
                    ->size +
                fall + slight;
        /* A shorter part would only hide a rise beneath the noise. */
        if (floors_climb(window, slight))
            break;
        double lost = window.first->size - window.last->size;
        bool has_halved = lost > window.last->size && lowest_in(window) == window.last;
        if (has_halved || (drift < -slight && lost > fmax(slight, 0.8 * fall)))
            return described(samples, window, COURSE_FALLING);
        if (drift <= fmax(slight, fall) && !ends_higher)
            return described(samples, window, COURSE_LEVEL);
    }
    return described(samples, last_part(samples, 0.5, 3), COURSE_UNSETTLED);
}

/* A program that went on for long without another sample had stopped growing. Less than a second
 * tells nothing, since a busy machine can hold a process up for that long. */
static bool has_gone_quiet(const struct heap *heap, const struct sample_point *last) {
    double sampled = (double)(pause_end_ns(last->pause) - heap->from_ns);
    double after = (double)(heap->until_ns - heap->from_ns) - sampled;
    return after > fmax(2 * sampled, NS_PER_SECOND);
}

static struct trend judged(const struct heap *heap, const struct samples *samples) {
    struct window half = last_part(samples, 0.5, ENOUGH_SAMPLES);
    if (samples->count < TREND_LEAST_SAMPLES || half.last->progress < samples->end / 3)
        return described(samples, last_part(samples, 1, samples->count), COURSE_TOO_SHORT);
    if (has_gone_quiet(heap, half.last))
        return settled(samples);
    struct window growth = growth_in(samples, half);
    if (growth.first && !has_levelled_off(half) && !may_be_a_curve(samples, half))
        return described(samples, growth, COURSE_GROWING);
    growth = sparse_growth(samples);
    if (!growth.first)
        growth = long_growth(samples);
    if (growth.first)
        return described(samples, growth, COURSE_GROWING);
    growth = late_growth(samples);
    if (!growth.first)
        return settled(samples);
    struct trend trend = described(samples, growth, COURSE_GROWING);
    trend.began_late = true;
    return trend;
}

/* A runtime that shuts down drops the program's data, leaked or not, and collects once more. */
static void drop_shutdown(struct samples *samples) {
    const struct sample_point *points = samples->points;
    size_t kept = samples->count;
    while (kept > 1 && points[kept - 1].pause->cause == CAUSE_RUNTIME)
        kept--;
    if (kept >= TREND_LEAST_SAMPLES && samples->count - kept <= 4 &&
        points[samples->count - 1].size < points[kept - 1].size)
        samples->count = kept;
}

struct trend trend_of(const struct heap *heap, size_fn *size_at) {
    struct samples samples = samples_of(heap, size_at);
    struct trend trend = {.course = COURSE_UNKNOWN, .per_second = NAN};
    if (samples.count > 0) {
        drop_shutdown(&samples);
        trend = judged(heap, &samples);
    }
    free(samples.points);
    return trend;
}

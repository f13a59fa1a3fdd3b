/* A window is cut into stretches. Steady growth lifts the lowest point of each, its floor, above
 * that of the one before, by more than chance can, and no more slowly at the end than at first. */
#include "analyse/steadiness.h"

#include "common/memory.h"
#include "common/order.h"

#include <stdlib.h>

enum { FEW_STRETCHES = 4, MANY_STRETCHES = 8, SAMPLES_TO_FIND_A_FLOOR = 6 };

const struct sample_point *lowest_in(struct window window) {
    const struct sample_point *found = window.first;
    for (const struct sample_point *each = found; each <= window.last; each++)
        if (each->size < found->size)
            found = each;
    return found;
}

const struct sample_point *highest_in(struct window window) {
    const struct sample_point *found = window.first;
    for (const struct sample_point *each = found; each <= window.last; each++)
        if (each->size > found->size)
            found = each;
    return found;
}

double largest_fall(struct window window) {
    double highest = 0, fall = 0;
    for (const struct sample_point *each = window.first; each <= window.last; each++) {
        highest = fmax(highest, each->size);
        fall = fmax(fall, highest - each->size);
    }
    return fall;
}

/* With `allowance` added to the rise, to allow for noise. */
static double slope(const struct sample_point *from, const struct sample_point *to,
                    double allowance) {
    return (to->size - from->size + allowance) / fmax(1, to->progress - from->progress);
}

static int compare_doubles(const void *left, const void *right) {
    ORDER_BY(*(const double *)left, *(const double *)right);
    return 0;
}

/* Of the slopes between samples that lie `lag` apart. A long window gives a selection of them. */
static double median_slope(struct window window, size_t lag) {
    enum { MOST_PAIRS = 1021 };
    double slopes[MOST_PAIRS] = {0};
    size_t pairs = window_count(window) - lag, count = pairs < MOST_PAIRS ? pairs : MOST_PAIRS;
    for (size_t i = 0; i < count; i++) {
        const struct sample_point *from = window.first + i * pairs / count;
        slopes[i] = slope(from, from + lag, 0);
    }
    qsort(slopes, count, sizeof *slopes, compare_doubles);
    return count > 0 ? (slopes[(count - 1) / 2] + slopes[count / 2]) / 2 : 0;
}

double usual_slope(struct window window) {
    return median_slope(window, (window_count(window) + 3) / 4);
}

/* Stretches are equal in progress, since collections crowd together as a heap nears its limit. Each
 * gets at least one sample. */
static void cut(struct window window, struct window *stretches, size_t count) {
    double length = (window.last->progress - window.first->progress) / (double)count;
    const struct sample_point *next = window.first;
    for (size_t i = 1; i < count; i++) {
        struct window stretch = {next, next};
        while (stretch.last < window.last - (count - i) &&
               stretch.last[1].progress < window.first->progress + length * (double)i)
            stretch.last++;
        stretches[i - 1] = stretch;
        next = stretch.last + 1;
    }
    stretches[count - 1] = (struct window){next, window.last};
}

/* Whether each of the points lies above the one before, by a fair part of their whole rise. */
static bool climb(const struct sample_point *const *points, size_t count, double whole_slope) {
    for (size_t i = 1; i < count; i++)
        if (!(whole_slope > 0 && slope(points[i - 1], points[i], 0) >= 0.15 * whole_slope))
            return false;
    return true;
}

/* A cache that fills rises ever more slowly, and never quite stops. */
static bool is_slowing(struct window window, double noise) {
    struct window halves[2];
    cut(window, halves, 2);
    halves[1].first = halves[0].last;
    if (window_count(halves[0]) < 3)
        return false;
    double span = fmax(1, window.last->progress - window.first->progress);
    double doubt = 4 * noise / span / sqrt((double)window_count(window));
    return usual_slope(halves[1]) + doubt < 0.8 * usual_slope(halves[0]);
}

static void find_floors(struct window window, const struct sample_point *floors[FEW_STRETCHES]) {
    struct window stretches[FEW_STRETCHES];
    cut(window, stretches, FEW_STRETCHES);
    for (size_t i = 0; i < FEW_STRETCHES; i++)
        floors[i] = lowest_in(stretches[i]);
}

bool floors_climb(struct window window, double margin) {
    if (window_count(window) < FEW_STRETCHES)
        return false;
    const struct sample_point *floors[FEW_STRETCHES];
    find_floors(window, floors);
    const struct sample_point *last = floors[FEW_STRETCHES - 1];
    return last->size - floors[0]->size > margin &&
           climb(floors, FEW_STRETCHES, slope(floors[0], last, 0));
}

/* For growth that is large beside the noise. */
static const struct sample_point *rise_above_noise(struct window window, double noise) {
    const struct sample_point *floors[FEW_STRETCHES], *last = window.last;
    find_floors(window, floors);
    const struct sample_point *late = floors[FEW_STRETCHES - 2],
                              *latest = floors[FEW_STRETCHES - 1];
    double whole = slope(floors[0], latest, 0);
    if (latest->size - floors[0]->size <= 2 * noise || !climb(floors, FEW_STRETCHES - 1, whole))
        return NULL;
    /* The last two floors may be too close together to differ. */
    if (slope(late, latest, 0) < 0.15 * whole && slope(late, last, -noise) < 0.15 * whole)
        return NULL;
    bool has_stopped = slope(late, last, noise) < 0.4 * slope(floors[0], floors[1], -noise) ||
                       (latest < last && slope(latest, last, noise) < 0.3 * whole);
    return has_stopped || is_slowing(window, noise) ? NULL : floors[0];
}

/* For growth under saw teeth or noise that are about as large as itself, or larger. Chance hardly
 * ever puts many floors in order, and as many peaks. Teeth that are sampled out of step do, but
 * then the floors gain no more than a tooth does between two samples. */
static const struct sample_point *rise_beneath_noise(struct window window, size_t count,
                                                     double least_rise) {
    if (window_count(window) < count * SAMPLES_TO_FIND_A_FLOOR)
        return NULL;
    struct window stretches[MANY_STRETCHES];
    const struct sample_point *floors[MANY_STRETCHES], *peaks[MANY_STRETCHES];
    cut(window, stretches, count);
    for (size_t i = 0; i < count; i++) {
        if (largest_fall(stretches[i]) == 0)
            return NULL;
        floors[i] = lowest_in(stretches[i]);
        peaks[i] = highest_in(stretches[i]);
    }
    const struct sample_point *middle = floors[count / 2], *last = floors[count - 1];
    double whole = slope(floors[0], last, 0);
    double spacing =
        (window.last->progress - window.first->progress) / (double)window_count(window);
    least_rise = fmax(least_rise, 2 * fabs(median_slope(window, 1)) * spacing);
    bool steady = climb(floors, count, whole) && climb(peaks, count, whole) &&
                  last->size - floors[0]->size > least_rise &&
                  slope(middle, last, 0) >= 0.8 * slope(floors[0], middle, 0);
    return steady ? floors[0] : NULL;
}

const struct sample_point *steady_rise(struct window window, double noise) {
    /* Each stretch must hold a whole tooth. The fewer there are, the more must they rise. */
    static const struct {
        size_t stretches;
        double times_noise;
    } tries[] = {{MANY_STRETCHES, 0}, {6, 0.5}, {5, 1}};
    const struct sample_point *from = rise_above_noise(window, noise);
    for (size_t i = 0; !from && i < COUNT_OF(tries); i++)
        from = rise_beneath_noise(window, tries[i].stretches, tries[i].times_noise * noise);
    return from;
}

#include "analyse/census.h"

#include "common/memory.h"
#include "common/order.h"
#include "common/units.h"

#include <stdlib.h>
#include <string.h>

#define LEAST_GROWTH_BYTES (256 * KIB)
#define LEAST_GROWTH_OBJECTS 1000.0
#define LEAST_GROWTH_SHARE 0.05 /* of what the row was */
#define DEVIATIONS 2.0
#define SAMPLED_WEIGHT 1.5
#define COUNTED_WEIGHT 10.0
#define LEAST_PACE 0.25              /* of a row's average, for it to be still growing */
#define LATEST_BASELINE 0.55         /* of the way to the latest table */
#define LEAST_LAST_STRETCH 0.1       /* of the way from the baseline, to show a pace */
#define LEAST_SHARE_SEEN (1.0 / 3)   /* of the run, by the latest table */
enum { LEAST_FULL_COLLECTIONS = 3 }; /* between two tables that are close in time */

/* What is followed from table to table: one row, or all the sites whose stacks begin alike. */
struct subject {
    const struct table_row *row;
    const char *frames;
    size_t length;
};

/* What one table says of a subject. */
struct reading {
    struct table_row sum;
    bool maybe_omitted;
    double least, most, error; /* in the unit of the census */
};

static double amount_of(const struct census *census, const struct table_row *row) {
    return or_nan(census->in_bytes ? row->bytes : row->objects);
}

static const struct table_row *counterpart(const struct table *table, const struct table_row *row) {
    return row && table->row_count > 0
               ? bsearch(row, table->rows, table->row_count, sizeof *row, compare_row_identities)
               : NULL;
}

static bool begins_with_frames(const char *stack, struct subject subject) {
    return stack && strncmp(stack, subject.frames, subject.length) == 0 &&
           (stack[subject.length] == FRAME_SEPARATOR || !stack[subject.length]);
}

static struct reading read_table(const struct census *census, const struct table *table,
                                 struct subject subject) {
    const struct table_row *only = counterpart(table, subject.row);
    struct reading reading = {
        .sum = {.objects = UNKNOWN, .bytes = UNKNOWN, .error_bytes = UNKNOWN}};
    bool found = only != NULL;
    double smallest = INFINITY;
    if (only)
        reading.sum = *only;
    for (size_t i = 0; !only && i < table->row_count; i++) {
        const struct table_row *row = &table->rows[i];
        smallest = fmin(smallest, amount_of(census, row));
        if (!subject.row && begins_with_frames(row->stack, subject)) {
            row_add_figures(&reading.sum, row);
            found = true;
        }
    }
    if (!found)
        reading.sum.objects = reading.sum.bytes = 0;
    reading.maybe_omitted = !found && table->omitted > 0;
    reading.least = amount_of(census, &reading.sum);
    reading.most = reading.maybe_omitted ? smallest : reading.least;
    reading.error = census->in_bytes ? fmax(0, (double)reading.sum.error_bytes) : 0;
    return reading;
}

static double progress_to(const struct census *census, const struct table *table) {
    return progress_at(&census->progress, table->time_ns);
}

/* How far the table is on the way from the baseline to the latest, from 0 to 1. */
static double share_of_span(const struct census *census, const struct table *table) {
    double from = progress_to(census, census->baseline);
    return (progress_to(census, table) - from) / (progress_to(census, census->latest) - from);
}

static bool is_past_start_up(const struct census *census, const struct table *table) {
    return !is_start_up(&census->progress, table->time_ns, census->latest->time_ns);
}

/* Of the tables before the latest whose progress is within the bounds, the nearest to the goal; or
 * NULL. */
static const struct table *table_nearest(const struct census *census, double goal, double above,
                                         double at_most) {
    const struct table *nearest = NULL;
    for (const struct table *each = census->progress.heap->tables; each < census->latest; each++) {
        double reached = progress_to(census, each);
        if (each->kind == census->latest->kind && reached > above && reached <= at_most &&
            (!nearest || fabs(reached - goal) < fabs(progress_to(census, nearest) - goal)))
            nearest = each;
    }
    return nearest;
}

/* Tables can lie far apart, and the nearest to halfway then holds most of a leak already. What is
 * left is too little to show in samples, so an earlier one serves unless it is from start-up. */
static const struct table *choose_baseline(const struct census *census) {
    double end = progress_to(census, census->latest);
    const struct table *early = table_nearest(census, end / 2, -INFINITY, LATEST_BASELINE * end);
    return early && is_past_start_up(census, early)
               ? early
               : table_nearest(census, end / 2, -INFINITY, INFINITY);
}

bool census_can_tell(const struct census *census) {
    return census->baseline && is_past_start_up(census, census->baseline);
}

/* Two tables of a program that does nothing but start show no growth either. So between them it
 * must have spent a second, or collected several times, or allocated twice the size of its heap. */
static bool spans_some_work(const struct census *census) {
    const struct heap *heap = census->progress.heap;
    int64_t from_ns = census->baseline->time_ns, until_ns = census->latest->time_ns;
    int64_t allocated = UNKNOWN;
    for (size_t i = 0; i < heap->pause_count; i++)
        if (heap->pauses[i].start_ns > from_ns && heap->pauses[i].start_ns <= until_ns)
            add_known(&allocated, heap->pauses[i].allocated_bytes);
    return until_ns - from_ns >= NS_PER_SECOND ||
           census->rise.full_collections >= LEAST_FULL_COLLECTIONS ||
           or_nan(allocated) >= 2 * or_nan(heap_peak_bytes(heap));
}

/* Tables stop when full collections do, which may be long before the run ends. */
bool census_can_clear(const struct census *census) {
    return census_can_tell(census) && spans_some_work(census) &&
           progress_to(census, census->latest) >=
               LEAST_SHARE_SEEN * progress_at(&census->progress, census->progress.heap->until_ns);
}

/* Data that comes and goes can be high in the last table by chance. It has then been about as high
 * before the baseline, or has fallen back since. */
static bool comes_and_goes(const struct heap *heap, const struct census *census,
                           struct subject subject, double growth) {
    double now = read_table(census, census->latest, subject).least, peak = 0;
    for (const struct table *table = heap->tables; table <= census->latest; table++) {
        if (table->kind != census->latest->kind || !is_past_start_up(census, table))
            continue;
        struct reading reading = read_table(census, table, subject);
        peak = fmax(peak, reading.least - DEVIATIONS * reading.error);
        if (table <= census->baseline
                ? peak > now - growth / 2
                : peak > reading.most + DEVIATIONS * reading.error + growth / 2)
            return true;
    }
    return false;
}

/* The heap's late rise belongs to the rows that still grow. One that has grown faster than that
 * has stopped, if another row accounts for the rise better. */
static bool heap_shows_levelling_off(const struct census *census, double growth, double error) {
    double late = census->rise.at_late_pace, other = census->best_fit;
    return late < LEAST_PACE * growth ||
           (other >= late / 2 && growth - error - late > fabs(other - late));
}

/* A cache that filled late has grown since the baseline too, but has slowed since. A table in
 * between shows that, unless a leak could get so few samples after it by chance. */
static bool has_levelled_off(const struct census *census, struct subject subject, double growth,
                             double error) {
    double from = progress_to(census, census->baseline), to = progress_to(census, census->latest);
    const struct table *middle =
        table_nearest(census, (from + to) / 2, from, to - LEAST_LAST_STRETCH * (to - from));
    double share = middle ? 1 - share_of_span(census, middle) : 0;
    if (!middle || (1 - LEAST_PACE) * growth * share < DEVIATIONS * error * sqrt(share))
        return heap_shows_levelling_off(census, growth, error);
    return read_table(census, census->latest, subject).least -
               read_table(census, middle, subject).least <
           LEAST_PACE * growth * share;
}

/* Whether two or more tables since the baseline, and all of them, show half of its pace. */
static bool rose_in_every_table(const struct census *census, struct subject subject,
                                double growth) {
    double then = read_table(census, census->baseline, subject).least;
    size_t count = 0;
    for (const struct table *table = census->baseline + 1; table < census->latest; table++) {
        if (table->kind != census->latest->kind)
            continue;
        if (read_table(census, table, subject).least - then <
            growth * share_of_span(census, table) / 2)
            return false;
        count++;
    }
    return count >= 2;
}

/* A last phase that needs more data than the others ends high too. But well after the baseline,
 * the heap was still as small as at it. A heap that never rose does not tell when the row did. */
static bool rose_only_late(const struct census *census, struct subject subject, double growth) {
    return census->rise.most_gained >= LEAST_PACE * growth &&
           census->rise.at_least_pace < LEAST_PACE * growth &&
           !rose_in_every_table(census, subject, growth);
}

/* What is larger than the whole heap was after start-up has grown since then, whenever the
 * baseline was taken. */
static bool has_outgrown_heap(const struct census *census, struct reading now) {
    return now.least - DEVIATIONS * now.error > (1 + LEAST_GROWTH_SHARE) * census->rise.midway;
}

/* A sample that lives in both tables cancels out, but the log does not say which did. So the error
 * of the growth is taken as if none had. */
static struct census_row follow(const struct heap *heap, const struct census *census,
                                struct subject subject) {
    struct reading now = read_table(census, census->latest, subject);
    struct census_row row = {now.sum, NAN, NAN, NAN, ACCURACY_EXACT, false, false};
    if (!census->baseline)
        return row;
    struct reading then = read_table(census, census->baseline, subject);
    row.growth_objects = or_nan(now.sum.objects) - or_nan(then.sum.objects);
    row.growth_bytes = or_nan(now.sum.bytes) - or_nan(then.sum.bytes);
    row.growth_error_bytes = hypot(now.error, then.error);
    row.growth_accuracy = then.maybe_omitted           ? ACCURACY_UPPER_BOUND
                          : row.growth_error_bytes > 0 ? ACCURACY_ESTIMATE
                                                       : ACCURACY_EXACT;
    double growth = now.least - then.most;
    bool has_grown = (census_can_tell(census) || has_outgrown_heap(census, now)) &&
                     growth >= (census->in_bytes ? LEAST_GROWTH_BYTES : LEAST_GROWTH_OBJECTS) &&
                     growth >= LEAST_GROWTH_SHARE * then.most &&
                     growth > DEVIATIONS * row.growth_error_bytes &&
                     !comes_and_goes(heap, census, subject, growth) &&
                     !has_levelled_off(census, subject, growth, row.growth_error_bytes);
    row.rose_late = has_grown && rose_only_late(census, subject, growth);
    row.growing = has_grown && !row.rose_late;
    return row;
}

struct census_row census_sites_under(const struct heap *heap, const struct census *census,
                                     const char *stack, size_t length) {
    return follow(heap, census, (struct subject){.frames = stack, .length = length});
}

struct census_history census_history_of(const struct heap *heap, const struct census *census,
                                        const struct census_row *row) {
    struct census_history history = {0};
    for (const struct table *table = heap->tables; table <= census->latest; table++) {
        if (table->kind != census->latest->kind)
            continue;
        struct reading reading = read_table(census, table, (struct subject){.row = &row->latest});
        struct census_point point = {table->time_ns, reading.sum.objects, reading.sum.bytes,
                                     reading.sum.error_bytes};
        if (reading.maybe_omitted || row->latest.objects == UNKNOWN)
            point.objects = UNKNOWN;
        if (reading.maybe_omitted || row->latest.bytes == UNKNOWN)
            point.bytes = UNKNOWN;
        history.points[history.count++] = point;
    }
    return history;
}

double census_growth(const struct census *census, const struct census_row *row) {
    return census->in_bytes ? row->growth_bytes : row->growth_objects;
}

static double unknown_last(double growth) {
    return isnan(growth) ? -(double)INFINITY : growth;
}

/* A row that is `growing` still gives way to one that has grown much more, since a stall can make a
 * leak seem to level off. Samples mislead more often, so an estimate gives way sooner. */
double census_rank(const struct census *census, const struct census_row *row) {
    double weight = census->latest->kind == TABLE_SITES ? SAMPLED_WEIGHT : COUNTED_WEIGHT;
    return unknown_last(census_growth(census, row)) * (row->growing ? weight : 1);
}

static int compare_growth(const void *left, const void *right, void *census) {
    const struct census_row *a = left, *b = right;
    ORDER_BY(census_rank(census, b), census_rank(census, a));
    ORDER_BY(b->latest.bytes, a->latest.bytes);
    ORDER_BY(b->latest.objects, a->latest.objects);
    return compare_row_identities(&a->latest, &b->latest);
}

static double growth_nearest(const struct census *census, double goal) {
    double nearest = NAN;
    for (size_t i = 0; i < census->row_count; i++) {
        struct subject subject = {.row = &census->latest->rows[i]};
        double growth =
            amount_of(census, subject.row) - read_table(census, census->baseline, subject).most;
        if (isnan(nearest) || fabs(growth - goal) < fabs(nearest - goal))
            nearest = growth;
    }
    return nearest;
}

struct census census_of(const struct heap *heap, enum table_kind kind) {
    const struct table *latest = NULL;
    for (size_t i = 0; i < heap->table_count; i++)
        if (heap->tables[i].kind == kind)
            latest = &heap->tables[i];
    struct census census = {.latest = latest, .in_bytes = true};
    if (!latest)
        return census;
    census.progress = progress_of(heap, latest->time_ns);
    census.baseline = choose_baseline(&census);
    census.row_count = latest->row_count;
    census.rows = zeroed(census.row_count, sizeof *census.rows);
    for (size_t i = 0; i < census.row_count; i++)
        census.in_bytes &= latest->rows[i].bytes != UNKNOWN;
    if (census.baseline) {
        census.rise = heap_rise_between(&census.progress, census.baseline->time_ns, latest->time_ns,
                                        census.in_bytes);
        census.best_fit = growth_nearest(&census, census.rise.at_late_pace);
    }
    for (size_t i = 0; i < census.row_count; i++)
        census.rows[i] = follow(heap, &census, (struct subject){.row = &latest->rows[i]});
    qsort_r(census.rows, census.row_count, sizeof *census.rows, compare_growth, &census);
    return census;
}

void census_free(struct census *census) {
    free(census->rows);
    free(census->progress.allocated);
}

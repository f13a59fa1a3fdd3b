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
#define START_UP_SHARE 0.1 /* of the heap's life so far */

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

/* The table of that kind nearest to the time, among those strictly between two times; or NULL. */
static const struct table *table_nearest(const struct heap *heap, enum table_kind kind,
                                         int64_t time_ns, int64_t after_ns, int64_t before_ns) {
    const struct table *nearest = NULL;
    for (size_t i = 0; i < heap->table_count; i++) {
        const struct table *each = &heap->tables[i];
        if (each->kind == kind && each->time_ns > after_ns && each->time_ns < before_ns &&
            (!nearest || llabs(each->time_ns - time_ns) < llabs(nearest->time_ns - time_ns)))
            nearest = each;
    }
    return nearest;
}

static bool is_past_start_up(const struct census *census, const struct table *table) {
    return (double)table->time_ns >= START_UP_SHARE * (double)census->latest->time_ns;
}

bool census_can_tell(const struct census *census) {
    return census->baseline && is_past_start_up(census, census->baseline);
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

static double live_after(const struct census *census, const struct pause *pause) {
    if (pause->after_accuracy == ACCURACY_UPPER_BOUND)
        return NAN;
    return or_nan(census->in_bytes ? pause_live_bytes(pause) : pause_live_objects(pause));
}

/* The lowest point stands for the middle, so that a passing peak there hides no leak. Its pause is
 * no time in which to grow. */
static struct late_rise late_rise_of_heap(const struct heap *heap, const struct census *census) {
    const struct pause *middle = NULL, *end = NULL;
    double span_ns = (double)(census->latest->time_ns - census->baseline->time_ns);
    for (const struct pause *each = heap->pauses; each < heap->pauses + heap->pause_count; each++) {
        double share = (double)(each->start_ns - census->baseline->time_ns) / span_ns;
        if (share < 1.0 / 3 || share > 1 || isnan(live_after(census, each)))
            continue;
        if (share > 0.75)
            end = each;
        else if (!middle || live_after(census, each) < live_after(census, middle))
            middle = each;
    }
    if (!middle || !end)
        return (struct late_rise){NAN, NAN, NAN};
    return (struct late_rise){live_after(census, middle), live_after(census, end),
                              (double)(end->start_ns - pause_end_ns(middle)) / span_ns};
}

/* A cache that filled late has grown since the baseline too, but has slowed to under a quarter.
 * Without a table in between, only the whole heap can show that. */
static bool has_levelled_off(const struct heap *heap, const struct census *census,
                             struct subject subject, double growth) {
    int64_t from_ns = census->baseline->time_ns, span_ns = census->latest->time_ns - from_ns;
    const struct table *middle = table_nearest(heap, census->latest->kind, from_ns + span_ns / 2,
                                               from_ns, from_ns + span_ns - span_ns / 4);
    if (!middle)
        return census->late.to - census->late.from < growth * census->late.share / 4;
    double share = (double)(census->latest->time_ns - middle->time_ns) / (double)span_ns;
    return read_table(census, census->latest, subject).least -
               read_table(census, middle, subject).least <
           growth * share / 4;
}

/* What is larger than the whole heap was after start-up has grown since then, whenever the
 * baseline was taken. */
static bool has_outgrown_heap(const struct census *census, struct reading now) {
    return now.least - DEVIATIONS * now.error > (1 + LEAST_GROWTH_SHARE) * census->late.from;
}

/* A sample that lives in both tables cancels out, but the log does not say which did. So the error
 * of the growth is taken as if none had. */
static struct census_row follow(const struct heap *heap, const struct census *census,
                                struct subject subject) {
    struct reading now = read_table(census, census->latest, subject);
    struct census_row row = {now.sum, NAN, NAN, NAN, ACCURACY_EXACT, false};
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
    row.growing = (census_can_tell(census) || has_outgrown_heap(census, now)) &&
                  growth >= (census->in_bytes ? LEAST_GROWTH_BYTES : LEAST_GROWTH_OBJECTS) &&
                  growth >= LEAST_GROWTH_SHARE * then.most &&
                  growth > DEVIATIONS * row.growth_error_bytes &&
                  !comes_and_goes(heap, census, subject, growth) &&
                  !has_levelled_off(heap, census, subject, growth);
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

struct census census_of(const struct heap *heap, enum table_kind kind) {
    struct census census = {.latest = table_nearest(heap, kind, INT64_MAX, UNKNOWN, INT64_MAX),
                            .in_bytes = true};
    const struct table *latest = census.latest;
    if (!latest)
        return census;
    census.baseline =
        table_nearest(heap, kind, heap->from_ns + (latest->time_ns - heap->from_ns) / 2, UNKNOWN,
                      latest->time_ns);
    census.row_count = latest->row_count;
    census.rows = zeroed(census.row_count, sizeof *census.rows);
    for (size_t i = 0; i < census.row_count; i++)
        census.in_bytes &= latest->rows[i].bytes != UNKNOWN;
    if (census.baseline)
        census.late = late_rise_of_heap(heap, &census);
    for (size_t i = 0; i < census.row_count; i++)
        census.rows[i] = follow(heap, &census, (struct subject){.row = &latest->rows[i]});
    qsort_r(census.rows, census.row_count, sizeof *census.rows, compare_growth, &census);
    return census;
}

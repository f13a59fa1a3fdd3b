#include "model/totals.h"

#include "common/units.h"

#define US NS_PER_US
#define MS NS_PER_MS

const int64_t bucket_bounds_ns[BUCKET_COUNT] = {
    10 * US, 25 * US, 50 * US, 100 * US, 250 * US, 500 * US, 1 * MS,    2500 * US, 5 * MS,
    10 * MS, 25 * MS, 50 * MS, 100 * MS, 250 * MS, 500 * MS, 1000 * MS, 2500 * MS, 10000 * MS,
};

struct totals totals_none(void) {
    struct totals totals = {.last_used_bytes = UNKNOWN};
    for (enum total each = 0; each < TOTAL_COUNT; each++)
        totals.of[each] = UNKNOWN;
    return totals;
}

void totals_add_lengths(struct cause_total *total, int64_t length_ns, int64_t count) {
    for (size_t i = BUCKET_COUNT; i > 0 && length_ns <= bucket_bounds_ns[i - 1]; i--)
        add_known(&total->within[i - 1], count);
}

/* The shim places the pauses of a bin in the same way. If the two differed, a bucket's count could
 * fall when this estimate gave way to the totals of the next file. */
static int64_t middle_of_bin(const struct sum *sum, const struct bin *bin) {
    int64_t middle = (bin->from_ns + bin->below_ns) / 2;
    keep_highest(&middle, sum->min_ns);
    return sum->max_ns != UNKNOWN && middle > sum->max_ns ? sum->max_ns : middle;
}

static void add_to_cause(struct cause_total *total, const struct pause *pause) {
    const struct sum *sum = pause->sum;
    add_known(&total->count, pauses_in(pause));
    add_known(&total->ns, pause->duration_ns);
    if (!sum || sum->bin_count == 0)
        totals_add_lengths(total, pause->duration_ns / pauses_in(pause), pauses_in(pause));
    for (size_t i = 0; sum && i < sum->bin_count; i++)
        totals_add_lengths(total, middle_of_bin(sum, &sum->bins[i]), sum->bins[i].count);
}

/* A pause is the model's way to keep a list of phases. */
static struct pause phases_of(struct totals *totals) {
    return (struct pause){.phases = totals->phases, .phase_count = totals->phase_count};
}

void totals_add_phases(struct totals *totals, const struct pause *pause) {
    struct pause all = phases_of(totals);
    for (size_t i = 0; i < pause->phase_count; i++)
        pause_add_phase(&all, pause->phases[i].name, pause->phases[i].ns);
    totals->phase_count = all.phase_count;
}

static void add_rise(struct totals *totals, const struct pause *pause) {
    int64_t *last = &totals->last_used_bytes;
    if (!pause->sum && !pause->follows_gap && *last != UNKNOWN && pause->used_before >= *last)
        add_known(&totals->of[TOTAL_RISEN_BYTES], pause->used_before - *last);
    keep_latest(last, pause->used_after);
}

void totals_add_pause(struct totals *totals, const struct pause *pause) {
    int64_t *of = totals->of, count = pauses_in(pause);
    add_to_cause(&totals->causes[pause->cause], pause);
    totals_add_phases(totals, pause);
    add_rise(totals, pause);
    add_known(&of[TOTAL_FULL], count * pause->collections[COLLECTION_FULL]);
    add_known(&of[TOTAL_PARTIAL], count * pause->collections[COLLECTION_PARTIAL]);
    add_known(&of[TOTAL_SLICES], count * pause->collections[COLLECTION_SLICE]);
    add_known(&of[TOTAL_SUMMED], pause->sum ? count : 0);
    add_known(&of[TOTAL_STOPPING_NS], pause->stopping_ns);
    add_known(&of[TOTAL_CONCURRENT_NS], pause->concurrent_ns);
    add_known(&of[TOTAL_ALLOCATED_BYTES], pause->allocated_bytes);
    add_known(&of[TOTAL_PROMOTED_BYTES], pause->promoted_bytes);
}

void totals_add_incident(struct totals *totals, const struct incident *incident) {
    if (incident->kind == INCIDENT_OUT_OF_MEMORY)
        add_known(&totals->of[TOTAL_OUT_OF_MEMORY], incident->count);
    if (incident->kind == INCIDENT_LOST)
        add_known(&totals->of[TOTAL_LOST], incident->count);
}

void totals_merge(struct totals *totals, const struct totals *other) {
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++) {
        struct cause_total *total = &totals->causes[cause];
        keep_highest(&total->count, other->causes[cause].count);
        keep_highest(&total->ns, other->causes[cause].ns);
        for (size_t i = 0; i < BUCKET_COUNT; i++)
            keep_highest(&total->within[i], other->causes[cause].within[i]);
    }
    for (enum total each = 0; each < TOTAL_COUNT; each++)
        keep_highest(&totals->of[each], other->of[each]);
    struct pause all = phases_of(totals);
    for (const struct phase *phase = other->phases; phase < other->phases + other->phase_count;
         phase++) {
        int64_t known = pause_phase_ns(&all, phase->name);
        if (phase->ns > known)
            pause_add_phase(&all, phase->name, phase->ns - (known == UNKNOWN ? 0 : known));
    }
    totals->phase_count = all.phase_count;
}

int64_t totals_pause_count(const struct totals *totals) {
    int64_t count = 0;
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++)
        add_known(&count, totals->causes[cause].count);
    return count;
}

struct totals heap_totals(const struct heap *heap) {
    struct totals totals = totals_none();
    for (size_t i = 0; i < heap->pause_count; i++)
        totals_add_pause(&totals, &heap->pauses[i]);
    for (size_t i = 0; i < heap->incident_count; i++)
        totals_add_incident(&totals, &heap->incidents[i]);
    if (heap->carried)
        totals_merge(&totals, heap->carried);
    return totals;
}

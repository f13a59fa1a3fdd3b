#include "records/lifetime.h"

#define US UINT64_C(1000)
#define MS (1000 * US)

const uint64_t lifetime_bucket_ns[BUCKET_COUNT] = {
    10 * US, 25 * US, 50 * US, 100 * US, 250 * US, 500 * US, 1 * MS,    2500 * US, 5 * MS,
    10 * MS, 25 * MS, 50 * MS, 100 * MS, 250 * MS, 500 * MS, 1000 * MS, 2500 * MS, 10000 * MS,
};

void lifetime_start(struct lifetime *lifetime) {
    memset(lifetime, 0, sizeof *lifetime);
    lifetime->stopping_ns = lifetime->concurrent_ns = UNKNOWN;
    lifetime->allocated_bytes = lifetime->promoted_bytes = UNKNOWN;
    lifetime->risen_bytes = lifetime->last_used_bytes = UNKNOWN;
}

static void add_to_bucket(struct cause_total *total, uint64_t ns, uint64_t count) {
    size_t bucket = 0;
    while (bucket < BUCKET_COUNT && ns > lifetime_bucket_ns[bucket])
        bucket++;
    if (bucket < BUCKET_COUNT)
        total->buckets[bucket] += count;
}

static void add_work(struct lifetime *lifetime, const struct phase_times *phases,
                     const struct count *totals) {
    for (size_t phase = 0; phase < PHASE_COUNT; phase++) {
        lifetime->phases.ran[phase] |= phases->ran[phase];
        lifetime->phases.ns[phase] += phases->ns[phase] > 0 ? phases->ns[phase] : 0;
    }
    figure_add(&lifetime->allocated_bytes, totals[TOTAL_ALLOCATED].bytes);
    figure_add(&lifetime->promoted_bytes, totals[TOTAL_PROMOTED].bytes);
}

static void add_rise(struct lifetime *lifetime, const struct pause *pause) {
    figure before = occupancy_used_bytes(&pause->before);
    if (before != UNKNOWN && before >= lifetime->last_used_bytes)
        figure_add(&lifetime->risen_bytes, before - lifetime->last_used_bytes);
    size_t count = pause->collection_count;
    figure after = occupancy_used_bytes(count > 0 ? &pause->collections[count - 1].outcome.after
                                                  : &pause->after);
    if (after != UNKNOWN)
        lifetime->last_used_bytes = after;
}

static void add_pause(struct lifetime *lifetime, const struct pause *pause) {
    struct cause_total *total = &lifetime->causes[pause->trigger.cause];
    uint64_t ns = pause_duration_ns(pause) > 0 ? (uint64_t)pause_duration_ns(pause) : 0;
    total->count++;
    total->ns += ns;
    add_to_bucket(total, ns, 1);
    lifetime->pauses++;
    for (size_t i = 0; i < pause->collection_count; i++)
        lifetime->collections[pause->collections[i].outcome.kind]++;
    figure_add(&lifetime->stopping_ns, pause->stop.stopping_ns);
    figure_add(&lifetime->concurrent_ns, pause->concurrent_ns);
    add_work(lifetime, &pause->phases, pause->totals);
    if (lifetime->allocated_bytes == UNKNOWN)
        add_rise(lifetime, pause);
}

void lifetime_add(struct lifetime *lifetime, const struct records *records) {
    if (records->pause)
        add_pause(lifetime, records->pause);
    for (size_t i = 0; i < records->incident_count; i++)
        if (records->incidents[i].kind == INCIDENT_OUT_OF_MEMORY)
            lifetime->failed_requests += records->incidents[i].count;
}

/* A reader places the pauses of a bin in the same way. If the two differed, a bucket's count could
 * fall when a reader's estimate gave way to the totals of the next file. */
static uint64_t middle_of_bin(const struct sum *sum, size_t bin) {
    uint64_t middle = (sums_bin_start_ns(bin) + sums_bin_start_ns(bin + 1)) / 2;
    return middle < sum->min_ns ? sum->min_ns : middle > sum->max_ns ? sum->max_ns : middle;
}

static void add_sum(struct lifetime *lifetime, const struct sum *sum) {
    struct cause_total *total = &lifetime->causes[sum->trigger.cause];
    total->count += sum->count;
    total->ns += sum->total_ns;
    for (size_t bin = 0; bin < BIN_COUNT; bin++)
        if (sum->bins[bin] > 0)
            add_to_bucket(total, middle_of_bin(sum, bin), sum->bins[bin]);
    lifetime->pauses += sum->count;
    lifetime->summed_pauses += sum->count;
    if (sum->collected)
        lifetime->collections[sum->kind] += sum->count;
    figure_add(&lifetime->stopping_ns, sum->stopping_ns);
    figure_add(&lifetime->concurrent_ns, sum->concurrent_ns);
    add_work(lifetime, &sum->phases, sum->totals);
}

void lifetime_add_sums(struct lifetime *lifetime, const struct sums *sums) {
    for (size_t i = 0; i < sums->count; i++)
        add_sum(lifetime, &sums->items[i]);
}

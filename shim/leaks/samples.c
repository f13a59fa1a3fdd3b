#include "leaks/samples.h"

#include "base/memory.h"
#include "host/guard.h"
#include "leaks/chance.h"

#include <stdatomic.h>
#include <string.h>

enum { FILTER_SLOTS = 128 * 1024 };

struct sample {
    uintptr_t hidden; /* the complement of its address, or 0 once it is gone */
    uint64_t bytes, weight, type;
    uint32_t site;
    bool survivor; /* of the last full collection: it counts until the next, even if it is gone */
};

struct tally {
    uint64_t bytes, objects;
    wide variance;
};

struct samples {
    /* Set while a thread is in here. A forked child that finds it set has half a change. */
    atomic_bool busy;
    uint64_t random;
    uint64_t least_weight; /* what lighter samples are thinned to; 0 while there is room */
    uint64_t unlogged_ns;  /* of the last full collection, until its table is made */
    size_t count, site_count;
    struct sample items[SAMPLES_MAX];

    /* A site with no users is vacant. Each has a sample, so there is always room. */
    uint32_t site_hashes[SAMPLES_MAX], site_users[SAMPLES_MAX];
    struct site sites[SAMPLES_MAX];
    struct tally tallies[SAMPLES_MAX];

    _Atomic uint16_t filter[FILTER_SLOTS]; /* how many samples have each hash of an address */
};

struct samples *samples_create(uint64_t seed) {
    struct samples *samples = memory_take(sizeof *samples);
    if (samples)
        samples->random = seed;
    return samples;
}

void samples_destroy(struct samples *samples) {
    if (samples)
        memory_return(samples, sizeof *samples);
}

static bool enter(struct samples *samples, struct guard *guard) {
    if (!guard_enter(guard))
        return false;
    if (atomic_exchange(&samples->busy, true)) {
        samples->count = samples->site_count = samples->unlogged_ns = 0;
        for (size_t i = 0; i < FILTER_SLOTS; i++)
            samples->filter[i] = 0;
    }
    return true;
}

static void leave(struct samples *samples, struct guard *guard) {
    samples->busy = false;
    guard_leave(guard);
}

/* Neighbours in the heap are neighbours here, which keeps the filter in the cache. */
static _Atomic uint16_t *filter_slot(struct samples *samples, uintptr_t object) {
    return &samples->filter[((object >> 4) + (object >> 21) * 37) % FILTER_SLOTS];
}

static void set_address(struct samples *samples, struct sample *sample, uintptr_t object) {
    if (sample->hidden)
        --*filter_slot(samples, ~sample->hidden);
    if (object)
        ++*filter_slot(samples, object);
    sample->hidden = object ? ~object : 0;
}

/* The last sample takes its place. */
static void drop(struct samples *samples, size_t index) {
    set_address(samples, &samples->items[index], 0);
    samples->site_users[samples->items[index].site]--;
    samples->items[index] = samples->items[--samples->count];
}

/* A light sample is kept with a chance that leaves its expected weight as it was. */
static bool survives_thinning(struct samples *samples, uint64_t *weight) {
    if (*weight >= samples->least_weight)
        return true;
    bool kept = chance_next(&samples->random) % samples->least_weight < *weight;
    *weight = samples->least_weight;
    return kept;
}

static void make_room(struct samples *samples) {
    while (samples->count > SAMPLES_MAX * 3 / 4) {
        uint64_t lightest = UINT64_MAX;
        for (size_t i = 0; i < samples->count; i++)
            lightest = samples->items[i].weight < lightest ? samples->items[i].weight : lightest;
        samples->least_weight = 2 * lightest;
        for (size_t i = samples->count; i-- > 0;)
            if (!survives_thinning(samples, &samples->items[i].weight))
                drop(samples, i);
    }
}

static uint32_t hash_of(const struct site *site) {
    uint64_t hash = 0;
    for (size_t i = 0; i < site->count; i++)
        hash = (hash ^ site->frames[i].offset) * 0x9e3779b97f4a7c15;
    return (uint32_t)(hash >> 32);
}

static size_t used_bytes(const struct site *site) {
    return offsetof(struct site, frames) + site->count * sizeof *site->frames;
}

static uint32_t use_site(struct samples *samples, const struct site *site) {
    uint32_t hash = hash_of(site);
    size_t index = samples->site_count;
    for (size_t i = samples->site_count; i-- > 0;) {
        if (samples->site_users[i] == 0) {
            index = i;
        } else if (samples->site_hashes[i] == hash &&
                   memcmp(&samples->sites[i], site, used_bytes(site)) == 0) {
            samples->site_users[i]++;
            return (uint32_t)i;
        }
    }
    samples->site_count += index == samples->site_count;
    memcpy(&samples->sites[index], site, used_bytes(site));
    samples->site_hashes[index] = hash;
    samples->site_users[index] = 1;
    return (uint32_t)index;
}

void samples_add(struct samples *samples, uintptr_t object, uint64_t bytes, uint64_t weight,
                 const struct site *site) {
    struct guard guard;
    if (bytes == 0 || !enter(samples, &guard))
        return;
    if (samples->count == SAMPLES_MAX)
        make_room(samples);
    if (survives_thinning(samples, &weight)) {
        struct sample *sample = &samples->items[samples->count++];
        *sample =
            (struct sample){.bytes = bytes, .weight = weight, .site = use_site(samples, site)};
        set_address(samples, sample, object);
    }
    leave(samples, &guard);
}

static void lose(struct samples *samples, size_t index) {
    if (samples->items[index].survivor)
        set_address(samples, &samples->items[index], 0);
    else
        drop(samples, index);
}

void samples_forget(struct samples *samples, uintptr_t object) {
    struct guard guard;
    if (atomic_load_explicit(filter_slot(samples, object), memory_order_relaxed) == 0 ||
        !enter(samples, &guard))
        return;
    for (size_t i = samples->count; i-- > 0;)
        if (samples->items[i].hidden == ~object)
            lose(samples, i);
    leave(samples, &guard);
}

void samples_sweep(struct samples *samples, uintptr_t (*follow)(void *context, uintptr_t object),
                   void *context, uint64_t full_ns) {
    struct guard guard;
    if (!enter(samples, &guard))
        return;
    for (size_t i = samples->count; i-- > 0;) {
        struct sample *sample = &samples->items[i];
        uintptr_t object = sample->hidden ? follow(context, ~sample->hidden) : 0;
        if (full_ns)
            sample->survivor = object != 0;
        if (!object)
            lose(samples, i);
        else if (object != ~sample->hidden)
            set_address(samples, sample, object);
    }
    if (full_ns)
        samples->unlogged_ns = full_ns;
    if (full_ns && samples->count < SAMPLES_MAX / 8)
        samples->least_weight /= 2;
    leave(samples, &guard);
}

/* A sample of b bytes and weight w was chosen with a chance of b / w, and w (w - b) estimates what
 * it adds to the variance. */
static void add_to(struct tally *tally, const struct sample *sample) {
    tally->bytes += sample->weight;
    tally->objects += (sample->weight + sample->bytes / 2) / sample->bytes;
    tally->variance += (wide)sample->weight * (sample->weight - sample->bytes);
}

/* Of one type, or of all if that is NULL. */
static void tally_survivors(struct samples *samples, const uint64_t *type) {
    memset(samples->tallies, 0, samples->site_count * sizeof *samples->tallies);
    for (const struct sample *item = samples->items; item < samples->items + samples->count; item++)
        if (item->survivor && (!type || item->type == *type))
            add_to(&samples->tallies[item->site], item);
}

static void add_row(struct table *table, const struct tally *tally, const struct site *site) {
    struct row *row = table_add(table, NULL, (struct count){tally->objects, tally->bytes});
    if (!row)
        return;
    row->error_bytes = chance_square_root(tally->variance);
    memcpy(&row->site, site, used_bytes(site));
}

bool samples_fill_sites(struct samples *samples, struct table *table) {
    struct guard guard;
    if (!enter(samples, &guard))
        return false;
    bool is_news = samples->unlogged_ns != 0;
    if (is_news) {
        table_start(table, "sites", samples->unlogged_ns);
        tally_survivors(samples, NULL);
        for (size_t i = 0; i < samples->site_count; i++)
            if (samples->tallies[i].bytes > 0)
                add_row(table, &samples->tallies[i], &samples->sites[i]);
    }
    samples->unlogged_ns = 0;
    leave(samples, &guard);
    return is_news;
}

void samples_classify(struct samples *samples, uint64_t (*type_of)(void *context, uintptr_t object),
                      void *context) {
    struct guard guard;
    if (!enter(samples, &guard))
        return;
    for (struct sample *item = samples->items; item < samples->items + samples->count; item++)
        if (item->survivor && item->hidden)
            item->type = type_of(context, ~item->hidden);
    leave(samples, &guard);
}

static bool has_survivor_of(const struct samples *samples, uint64_t type) {
    for (size_t i = 0; i < samples->count; i++)
        if (samples->items[i].survivor && samples->items[i].type == type)
            return true;
    return false;
}

void samples_main_site(struct samples *samples, uint64_t type, struct site *site) {
    struct guard guard;
    site->count = 0;
    if (!enter(samples, &guard))
        return;
    if (has_survivor_of(samples, type)) {
        tally_survivors(samples, &type);
        size_t most = 0;
        for (size_t i = 1; i < samples->site_count; i++)
            most = samples->tallies[i].bytes > samples->tallies[most].bytes ? i : most;
        memcpy(site, &samples->sites[most], used_bytes(&samples->sites[most]));
    }
    leave(samples, &guard);
}

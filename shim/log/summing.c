#include "log/summing.h"

#include "base/clock.h"
#include "base/memory.h"

#include <stdatomic.h>

#define NEVER UINT64_MAX

struct summing {
    atomic_bool held;
    _Atomic uint64_t due_ns;
    uint64_t own_ns;
    struct sums sums;
};

struct summing *summing_create(uint64_t below_ns) {
    struct summing *summing = memory_take(sizeof *summing);
    if (summing) {
        summing->due_ns = NEVER;
        summing->sums.below_ns = below_ns;
    }
    return summing;
}

void summing_destroy(struct summing *summing) {
    if (summing)
        memory_return(summing, sizeof *summing);
}

void summing_forked(struct summing *summing) {
    summing->own_ns = 0;
    summing_release(summing, true, 0);
}

bool summing_would_take(const struct summing *summing, const struct pause *pause) {
    return sums_would_take(&summing->sums, pause);
}

/* The tries outlast another thread's adding of a pause, if that thread is running. */
static bool take_flag(struct summing *summing) {
    enum { TRIES = 2000 };
    for (int tries = 0; tries < TRIES; tries++)
        if (!atomic_exchange_explicit(&summing->held, true, memory_order_acquire))
            return true;
    return false;
}

static void give_flag_back(struct summing *summing) {
    atomic_store_explicit(&summing->held, false, memory_order_release);
}

bool summing_add(struct summing *summing, const struct pause *pause) {
    if (!take_flag(summing))
        return false;
    if (summing->sums.count == 0)
        summing->due_ns = pause->start_ns + NS_PER_SECOND;
    bool added = sums_add(&summing->sums, pause);
    uint64_t now_ns = clock_ns();
    if (added && now_ns > pause->end_ns)
        summing->own_ns += now_ns - pause->end_ns + pause_own_share_ns(pause);
    give_flag_back(summing);
    return added;
}

bool summing_is_due(const struct summing *summing, uint64_t now_ns) {
    return now_ns >= atomic_load_explicit(&summing->due_ns, memory_order_relaxed);
}

const struct sums *summing_hold(struct summing *summing, uint64_t *own_ns) {
    if (!take_flag(summing))
        return NULL;
    *own_ns += summing->own_ns;
    summing->own_ns = 0;
    return &summing->sums;
}

void summing_release(struct summing *summing, bool written, uint64_t now_ns) {
    if (written)
        summing->sums.count = 0;
    summing->due_ns = summing->sums.count == 0 ? NEVER : now_ns + NS_PER_SECOND;
    give_flag_back(summing);
}

#include "sources/libgc/live.h"

#include <stdbool.h>

/* After that many matches the sums are trusted, for a number of collections that doubles with each
 * further one. */
enum { MATCHES_TO_TRUST = 2, FIRST_GAP = 64, DOUBLINGS_MAX = 4 };

/* Parallel markers may count an object twice. This allows 0.05%, which is applied both between a
 * pair and the walk and among the pairs. */
static bool is_close(uint64_t sum, uint64_t wanted) {
    return (sum > wanted ? sum - wanted : wanted - sum) <= wanted / 2000;
}

static uint64_t sum_at(const struct live_counter *counter, int pair) {
    return counter->words[pair] + counter->words[pair + 1];
}

static uint64_t pairs_close_to(const struct live_counter *counter, uint64_t among, uint64_t bytes) {
    uint64_t close = 0;
    for (; among; among &= among - 1)
        if (is_close(sum_at(counter, __builtin_ctzll(among)), bytes))
            close |= among & -among;
    return close;
}

/* Other words can match for a while, as the size of a heap does while all of it is live. That does
 * no harm as long as they agree. Gives 0 if they do not. */
static uint64_t agreed_sum(const struct live_counter *counter) {
    uint64_t sum = sum_at(counter, __builtin_ctzll(counter->candidates));
    return pairs_close_to(counter, counter->candidates, sum) == counter->candidates ? sum : 0;
}

static void calibrate(struct live_counter *counter, uint64_t walked_bytes) {
    uint64_t matching = walked_bytes > 0 ? pairs_close_to(counter, UINT64_MAX, walked_bytes) : 0;
    uint64_t confirmed = counter->candidates & matching;
    counter->candidates = confirmed ? confirmed : matching;
    if (!confirmed)
        counter->matches = 1;
    else if (counter->matches < MATCHES_TO_TRUST + DOUBLINGS_MAX)
        counter->matches++;
    counter->until_check = 0;
    if (counter->matches >= MATCHES_TO_TRUST)
        counter->until_check = (unsigned)FIRST_GAP << (counter->matches - MATCHES_TO_TRUST);
}

/* Runs once for every live object: anything more here shows in the host's run time. */
static void add_size(void *object, size_t bytes, void *total) {
    (void)object;
    *(uint64_t *)total += bytes;
}

uint64_t live_count(struct live_counter *counter, uint64_t occupied_bytes) {
    if (occupied_bytes == 0)
        return 0;
    uint64_t bytes = counter->until_check > 0 ? agreed_sum(counter) : 0;
    if (bytes > 0 && bytes <= occupied_bytes) {
        counter->until_check--;
        return bytes;
    }
    bytes = 0;
    counter->walk(add_size, &bytes);
    if (counter->words)
        calibrate(counter, bytes);
    return bytes;
}

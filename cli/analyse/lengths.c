#include "analyse/lengths.h"

#include "common/memory.h"
#include "common/order.h"

#include <stdlib.h>

static int64_t clamp(int64_t value, int64_t least, int64_t most) {
    return value < least ? least : value > most ? most : value;
}

size_t length_range_count(const struct pause *pause) {
    return pauses_in(pause) > 1 && pause->sum->bin_count > 0 ? pause->sum->bin_count : 1;
}

struct length_range length_range_at(const struct pause *pause, size_t index) {
    int64_t total = pause->duration_ns;
    if (pauses_in(pause) == 1)
        return (struct length_range){total, total, total, 1};
    const struct sum *sum = pause->sum;
    int64_t most = sum->max_ns == UNKNOWN ? total : sum->max_ns;
    int64_t least = clamp(sum->min_ns, 0, most);
    struct length_range range = {least, total / sum->count, most, sum->count};
    if (sum->bin_count > 0) {
        const struct bin *bin = &sum->bins[index];
        range.least_ns = clamp(bin->from_ns, least, most);
        range.most_ns = clamp(bin->below_ns - 1, range.least_ns, most);
        range.count = bin->count;
    }
    if (sum->bin_count > 1)
        range.typical_ns = range.least_ns + (range.most_ns - range.least_ns) / 2;
    range.typical_ns = clamp(range.typical_ns, range.least_ns, range.most_ns);
    return range;
}

/* Where in its range each summed pause is taken to lie. */
enum guess { GUESS_LEAST, GUESS_TYPICAL, GUESS_MOST };

struct ranking {
    struct equals {
        int64_t ns, count;
    } * groups; /* ascending */
    size_t group_count;
    int64_t pauses;
};

static int compare_lengths(const void *left, const void *right) {
    const struct equals *a = left, *b = right;
    ORDER_BY(a->ns, b->ns);
    return 0;
}

static struct ranking rank_lengths(const struct heap *heap, enum guess guess) {
    struct ranking ranking = {0};
    for (size_t i = 0; i < heap->pause_count; i++) {
        for (size_t j = 0; j < length_range_count(&heap->pauses[i]); j++) {
            struct length_range range = length_range_at(&heap->pauses[i], j);
            int64_t guesses[] = {range.least_ns, range.typical_ns, range.most_ns};
            APPEND(ranking.groups, ranking.group_count,
                   ((struct equals){guesses[guess], range.count}));
            add_known(&ranking.pauses, range.count);
        }
    }
    if (ranking.groups)
        qsort(ranking.groups, ranking.group_count, sizeof *ranking.groups, compare_lengths);
    return ranking;
}

static int64_t length_at_percent(const struct ranking *ranking, int percent) {
    /* That share of the pauses, rounded up, in steps that cannot overflow. */
    int64_t rank = ranking->pauses / 100 * percent + (ranking->pauses % 100 * percent + 99) / 100;
    for (size_t i = 0; i < ranking->group_count; i++) {
        rank -= ranking->groups[i].count;
        if (rank <= 0)
            return ranking->groups[i].ns;
    }
    return UNKNOWN;
}

void find_percentiles(const struct heap *heap, struct percentile *percentiles, size_t count) {
    struct ranking typical = rank_lengths(heap, GUESS_TYPICAL);
    bool has_sums = typical.pauses != (int64_t)heap->pause_count;
    struct ranking least = has_sums ? rank_lengths(heap, GUESS_LEAST) : (struct ranking){0};
    struct ranking most = has_sums ? rank_lengths(heap, GUESS_MOST) : (struct ranking){0};
    for (struct percentile *each = percentiles; each < percentiles + count; each++) {
        each->ns = length_at_percent(&typical, each->percent);
        each->exact = !has_sums || length_at_percent(&least, each->percent) ==
                                       length_at_percent(&most, each->percent);
    }
    free(typical.groups);
    free(least.groups);
    free(most.groups);
}

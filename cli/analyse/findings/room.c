#include "analyse/findings/room.h"

#include "collectors/collector.h"
#include "common/text.h"

#include <stdlib.h>

/* A heap costs more than its size, in side tables, and the rest of the process varies. */
#define SAFE_SHARE 0.75

/* The largest heap that the process's limits allow, and the limit that decides it. */
struct room {
    double bytes;
    enum limit limit;
};

/* The most that the process has used besides its heap, as that limit counts. Where the heap has no
 * size, that is all that it has used. */
static double outside_heap(const struct summary *summary, enum limit limit) {
    const struct heap *heap = summary->heap;
    const double *figure = summary->figure;
    bool has_size = !isnan(figure[FIGURE_HEAP_PEAK]);
    double most = fmax(0, figure[FIGURE_RESIDENT_PEAK] - (has_size ? figure[FIGURE_HEAP_PEAK] : 0));
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        int64_t counted = limit == LIMIT_ADDRESS_SPACE ? pause->virtual_bytes
                          : limit == LIMIT_DATA        ? pause->data_bytes
                                                       : pause->resident_bytes;
        most = fmax(most, or_nan(counted) - (has_size ? or_nan(pause->heap_after) : 0));
    }
    return most;
}

static struct room room_of(const struct summary *summary) {
    struct room room = {INFINITY, LIMIT_COUNT};
    double reserved_share = collector_of(summary->heap)->share_of_address_space;
    for (enum limit limit = 0; limit < LIMIT_COUNT; limit++) {
        double all = (double)summary->heap->limit_bytes[limit];
        if (all <= 0)
            continue;
        double bytes = limit == LIMIT_ADDRESS_SPACE && reserved_share > 0
                           ? all * reserved_share
                           : (all - outside_heap(summary, limit)) * SAFE_SHARE;
        if (bytes < room.bytes)
            room = (struct room){bytes, limit};
    }
    return room;
}

/* A sentence that ends in the limit and its size. */
static char *naming_limit(const char *beginning, const struct heap *heap, enum limit limit) {
    static const char *const names[LIMIT_COUNT] = {[LIMIT_PHYSICAL] = "the machine's memory",
                                                   [LIMIT_CGROUP] = "the cgroup's limit",
                                                   [LIMIT_ADDRESS_SPACE] = "ulimit -v",
                                                   [LIMIT_DATA] = "ulimit -d"};
    return string_format("%s %s (%s).", beginning, names[limit], AS_SIZE(heap->limit_bytes[limit]));
}

static struct evidence no_room(const struct heap *heap, struct room room) {
    return (struct evidence){.advice = ADVICE_NO_ROOM,
                             .more_advice = naming_limit("That limit is", heap, room.limit)};
}

double round_size(double bytes) {
    parse_quantity(UNIT_BYTES, format_size_setting(bytes).text, &bytes);
    return bytes;
}

static double whole_mib(double bytes) {
    return floor(bytes / MIB) * MIB;
}

struct evidence advise_higher_maximum(const struct summary *summary, double useful, double wanted) {
    struct room room = room_of(summary);
    struct evidence evidence = {.advice = ADVICE_RAISE_LIMIT,
                                .suggested_bytes = round_size(wanted)};
    if (evidence.suggested_bytes <= room.bytes)
        return evidence;
    evidence.suggested_bytes = whole_mib(room.bytes);
    if (evidence.suggested_bytes < useful)
        return no_room(summary->heap, room);
    evidence.more_advice = naming_limit("No more fits within", summary->heap, room.limit);
    return evidence;
}

/* A heap that starts at its maximum cannot grow for a large request, so it is kept well below. */
struct evidence advise_larger_heap(const struct summary *summary, double useful, double wanted) {
    const struct heap *heap = summary->heap;
    struct room room = room_of(summary);
    double maximum = heap->max_bytes > 0 ? (double)heap->max_bytes : INFINITY;
    double below_maximum = whole_mib(maximum * SAFE_SHARE), size = round_size(wanted);
    if (whole_mib(room.bytes) < useful)
        return no_room(heap, room);
    if (below_maximum >= useful) {
        struct evidence evidence = {.advice = ADVICE_HEAP_TOO_SMALL};
        evidence.suggested_bytes = fmin(size, fmin(below_maximum, whole_mib(room.bytes)));
        if (evidence.suggested_bytes < size && below_maximum < room.bytes)
            evidence.more_advice =
                string_format("The size keeps within the heap's maximum (%s).", AS_SIZE(maximum));
        else if (evidence.suggested_bytes < size)
            evidence.more_advice = naming_limit("No more fits within", heap, room.limit);
        return evidence;
    }
    struct evidence evidence =
        advise_higher_maximum(summary, (useful + MIB) / SAFE_SHARE, 2 * size);
    if (evidence.advice != ADVICE_RAISE_LIMIT)
        return evidence;
    char *bound = evidence.more_advice;
    char *start = advice_for(heap, ADVICE_HEAP_TOO_SMALL,
                             fmin(size, whole_mib(evidence.suggested_bytes * SAFE_SHARE)));
    evidence.more_advice =
        bound ? string_format("%s %s", bound, start) : string_format("%s", start);
    free(bound);
    free(start);
    return evidence;
}

struct evidence advise_slower_pace(const struct summary *summary) {
    const struct collector *collector = collector_of(summary->heap);
    struct room room = room_of(summary);
    struct plan plan = {.heap = summary->heap, .headroom = room.bytes};
    collector->vary_policy(&plan);
    if (plan.proposal_count == 0)
        return no_room(summary->heap, room);
    char *line = collector->code_to_paste ? collector->code_to_paste(plan.proposals)
                                          : proposal_variables(plan.proposals);
    struct evidence evidence = {.advice = ADVICE_HEAP_TOO_SMALL,
                                .more_advice = string_format("To begin with, try: %s", line)};
    free(line);
    free(plan.proposals);
    return evidence;
}

struct evidence advise_smaller_start(const struct summary *summary, double refused) {
    const struct heap *heap = summary->heap;
    /* The process ended too early to show what else it needs, so it is left half. */
    double bound =
        fmin(room_of(summary).bytes, heap->max_bytes > 0 ? (double)heap->max_bytes : INFINITY);
    double size = whole_mib(fmin(bound, refused) / 2);
    if (!isfinite(size) || size < MIB)
        return (struct evidence){.advice = ADVICE_CANNOT_START};
    return (struct evidence){.advice = ADVICE_START_SMALLER, .suggested_bytes = size};
}

struct evidence advise_on_lack_of_memory(const struct summary *summary, double needed) {
    struct room room = room_of(summary);
    struct evidence evidence = {.advice = ADVICE_OUT_OF_MEMORY};
    if (needed > room.bytes)
        evidence.more_advice = naming_limit("The likely cause is", summary->heap, room.limit);
    return evidence;
}

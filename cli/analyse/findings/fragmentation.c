/* The finding about a heap whose free memory is of no use to it. */
#include "analyse/findings/evidence.h"

#include "common/text.h"

#include <inttypes.h>

#define LEAST_WASTE (16 * MIB)

static bool is_forced_and_full(const struct pause *pause) {
    return pause->cause == CAUSE_ALLOCATION && pause_live_bytes(pause) != UNKNOWN;
}

/* The size that the program chose: a heap that is large from the start spreads its objects thinly,
 * at no cost. Some programs enlarge it just after the collector has started. */
static double chosen_size(const struct heap *heap) {
    for (size_t i = 0; i < heap->pause_count; i++)
        if (is_forced_and_full(&heap->pauses[i]) && heap->pauses[i].allocated_bytes != 0)
            return fmax(or_nan(heap->initial_bytes), or_nan(heap->pauses[i].heap_before));
    return or_nan(heap->initial_bytes);
}

/* How often a request that was small beside the free memory made the heap grow. */
static int64_t needless_growths(const struct heap *heap) {
    int64_t count = 0;
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        double size = or_nan(pause->heap_before);
        double next = fmax(or_nan(pause->heap_after),
                           i + 1 < heap->pause_count ? or_nan(pause[1].heap_before) : 0);
        count += is_forced_and_full(pause) && next > size &&
                 or_nan(pause->used_before) < size / 2 &&
                 (double)pause->used_after + or_nan(pause->requested_bytes) < size / 4;
    }
    return count;
}

struct evidence fragmented_heap(const struct summary *summary) {
    const struct heap *heap = summary->heap;
    const struct pause *last = heap_last_full_collection(heap);
    if (!last || last->after_accuracy == ACCURACY_UPPER_BOUND)
        return ALL_IS_WELL;
    double live = or_nan(last->used_after), size = or_nan(last->heap_after);
    double held = last->occupied_bytes != UNKNOWN ? (double)last->occupied_bytes : size;
    if (!(held >= 4 * live && held >= live + LEAST_WASTE && held >= size / 2) ||
        size < 2 * chosen_size(heap))
        return ALL_IS_WELL;
    struct evidence evidence = {.advice = ADVICE_FRAGMENTED_HEAP};
    int64_t growths = needless_growths(heap);
    if (last->occupied_bytes != UNKNOWN)
        evidence.text = string_format("At the last full collection, %s of live data lay scattered "
                                      "over %s of blocks, in a heap of %s. "
                                      "A block with one survivor can neither be given back nor "
                                      "serve objects of another size.",
                                      AS_SIZE(live), AS_SIZE(held), AS_SIZE(size));
    else if (growths >= 3)
        evidence.text = string_format("The heap grew %" PRId64
                                      " times though more than half of it was free, and "
                                      "ended at %s for %s of live data.",
                                      growths, AS_SIZE(size), AS_SIZE(live));
    return evidence;
}

/* gctap's sums of short pauses. */
#include "read/verbosegc/gctap_parts.h"

#include "common/memory.h"
#include "common/order.h"

#include <stdlib.h>

struct summed_pauses *enclosing_sum(struct decoder *decoder, const struct element *element) {
    struct stanza *stanza = &decoder->stanza;
    return stanza->sum_count > 0 && element->depth > 1 ? &stanza->sums[stanza->sum_count - 1]
                                                       : NULL;
}

void decode_short_pauses(struct decoder *decoder, const struct element *element) {
    note_id(decoder, number_of(decoder, element, "id"));
}

void decode_sum(struct decoder *decoder, const struct element *element) {
    struct stanza *stanza = &decoder->stanza;
    if (stanza->kind != STANZA_SHORT_PAUSES)
        return;
    struct summed_pauses blank = {.pause = pause_unknown(),
                                  .sum = sum_unknown(),
                                  .first_bin = decoder->bin_count,
                                  .unmapped_bytes = UNKNOWN};
    APPEND(stanza->sums, stanza->sum_count, blank);
    struct summed_pauses *summed = &stanza->sums[stanza->sum_count - 1];
    struct pause *pause = &summed->pause;
    pause->phases = summed->phases;
    read_pause(decoder, element, pause);
    pause->threads = number_of(decoder, element, "threads");
    summed->sum.count = number_of(decoder, element, "count");
    summed->sum.first_start_ns = pause->start_ns;
    pause->start_ns = nanoseconds_of(decoder, element, "laststartns");
    summed->sum.end_ns = nanoseconds_of(decoder, element, "endns");
    summed->sum.min_ns = nanoseconds_of(decoder, element, "minns");
    summed->sum.max_ns = nanoseconds_of(decoder, element, "maxns");
    summed->sum.max_stopping_ns = nanoseconds_of(decoder, element, "maxstoppingns");
}

void decode_durations(struct decoder *decoder, const struct element *element) {
    struct summed_pauses *summed = enclosing_sum(decoder, element);
    if (!summed)
        return;
    struct bin bin = {nanoseconds_of(decoder, element, "fromns"),
                      nanoseconds_of(decoder, element, "belowns"),
                      number_of(decoder, element, "count")};
    APPEND(decoder->bins, decoder->bin_count, bin);
    summed->sum.bin_count++;
}

void decode_moved(struct decoder *decoder, const struct element *element) {
    struct summed_pauses *summed = enclosing_sum(decoder, element);
    if (!summed)
        return;
    summed->pause.moved_objects = number_of(decoder, element, "objects");
    summed->pause.moved_bytes = number_of(decoder, element, "bytes");
    summed->sum.compactions = number_of(decoder, element, "pauses");
}

static bool bins_add_up(const struct bin *bins, const struct sum *sum) {
    int64_t count = 0, previous_below = 0;
    for (const struct bin *bin = bins; bin < bins + sum->bin_count; bin++) {
        if (bin->from_ns < previous_below || bin->below_ns <= bin->from_ns || bin->count < 1)
            return false;
        add_known(&count, bin->count);
        previous_below = bin->below_ns;
    }
    return count == sum->count;
}

static int compare_first_starts(const void *left, const void *right) {
    const struct summed_pauses *a = left, *b = right;
    ORDER_BY(a->sum.first_start_ns, b->sum.first_start_ns);
    ORDER_BY(a->pause.start_ns, b->pause.start_ns);
    return 0;
}

/* A sum still counts without the times of its ends, or without a whole histogram. */
static void fill_in_sum(struct decoder *decoder, struct summed_pauses *summed) {
    struct pause *pause = &summed->pause;
    struct sum *sum = &summed->sum;
    if (sum->first_start_ns == UNKNOWN)
        sum->first_start_ns = decoder->stanza.uptime_ns;
    keep_highest(&pause->start_ns, sum->first_start_ns);
    if (sum->end_ns == UNKNOWN)
        sum->end_ns = sum->first_start_ns + pause->duration_ns;
    keep_highest(&sum->end_ns, pause->start_ns);
    if (sum->bin_count > 0 && bins_add_up(decoder->bins + summed->first_bin, sum))
        sum->bins = decoder->bins + summed->first_bin;
    else
        sum->bin_count = 0;
}

/* The stanza's readings are of its last pause. */
const char *complete_sums(struct decoder *decoder) {
    struct stanza *stanza = &decoder->stanza;
    if (stanza->sum_count == 0)
        return "it has no sum";
    struct summed_pauses *end = stanza->sums + stanza->sum_count, *last = stanza->sums;
    for (struct summed_pauses *summed = stanza->sums; summed < end; summed++) {
        if (summed->sum.count < 1 || summed->pause.duration_ns == UNKNOWN)
            return "a sum has no count or no duration";
        fill_in_sum(decoder, summed);
    }
    qsort(stanza->sums, stanza->sum_count, sizeof *stanza->sums, compare_first_starts);
    for (struct summed_pauses *summed = stanza->sums; summed < end; summed++) {
        summed->pause.phases = summed->phases;
        summed->pause.sum = &summed->sum;
        if (summed->pause.start_ns > last->pause.start_ns)
            last = summed;
    }
    last->pause.resident_bytes = stanza->pause.resident_bytes;
    last->pause.virtual_bytes = stanza->pause.virtual_bytes;
    last->pause.data_bytes = stanza->pause.data_bytes;
    stanza->unmapped_bytes = last->unmapped_bytes;
    return NULL;
}

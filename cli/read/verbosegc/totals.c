/* gctap's `totals` element; see docs/log-format.md. */
#include "read/verbosegc/decode.h"

void decode_totals(struct decoder *decoder, const struct element *element) {
    static const char *const names[TOTAL_COUNT] = {
        [TOTAL_FULL] = "full",
        [TOTAL_PARTIAL] = "partial",
        [TOTAL_SLICES] = "slices",
        [TOTAL_SUMMED] = "summed",
        [TOTAL_STOPPING_NS] = "stoppingns",
        [TOTAL_CONCURRENT_NS] = "concurrentns",
        [TOTAL_ALLOCATED_BYTES] = "allocatedbytes",
        [TOTAL_RISEN_BYTES] = "risenbytes",
        [TOTAL_PROMOTED_BYTES] = "promotedbytes",
        [TOTAL_OUT_OF_MEMORY] = "outofmemory",
        [TOTAL_LOST] = "lost",
    };
    decoder->totals = totals_none();
    decoder->stanza.totals = &decoder->totals;
    /* A long life can add up to more than any one size may be; nanoseconds have the widest range.
     */
    for (enum total each = 0; each < TOTAL_COUNT; each++)
        decoder->totals.of[each] = nanoseconds_of(decoder, element, names[each]);
}

void decode_cause_total(struct decoder *decoder, const struct element *element) {
    if (!decoder->stanza.totals)
        return;
    enum cause cause = 0;
    while (cause < CAUSE_OTHER && !value_is(element, "cause", cause_names[cause]))
        cause++;
    struct cause_total *total = decoder->progress.cause_total = &decoder->totals.causes[cause];
    add_known(&total->count, number_of(decoder, element, "count"));
    add_known(&total->ns, nanoseconds_of(decoder, element, "ns"));
}

void decode_bucket(struct decoder *decoder, const struct element *element) {
    int64_t bound_ns = nanoseconds_of(decoder, element, "uptons");
    int64_t count = number_of(decoder, element, "count");
    struct cause_total *total = decoder->progress.cause_total;
    if (!total || bound_ns == UNKNOWN)
        return;
    totals_add_lengths(total, bound_ns, count);
    if (total->within[BUCKET_COUNT - 1] > total->count)
        xml_reject(&decoder->xml, "its buckets hold more pauses than there are");
}

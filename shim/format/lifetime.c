/* The `totals` element: a heap's life before the stanza that holds it. */
#include "format/elements.h"

static void cause_element(struct xml *xml, enum cause cause, const struct cause_total *total) {
    xml_tag(xml, "pauses");
    struct trigger trigger = trigger_of(cause, NULL);
    format_trigger(xml, &trigger);
    xml_number(xml, "count", total->count);
    xml_number(xml, "ns", total->ns);
    xml_children(xml);
    for (size_t bucket = 0; bucket < BUCKET_COUNT; bucket++) {
        if (total->buckets[bucket] == 0)
            continue;
        xml_tag(xml, "bucket");
        xml_number(xml, "uptons", lifetime_bucket_ns[bucket]);
        xml_number(xml, "count", total->buckets[bucket]);
        xml_empty(xml);
    }
    xml_close(xml);
}

void format_lifetime(struct xml *xml, const struct lifetime *lifetime) {
    if (lifetime->pauses == 0 && lifetime->failed_requests == 0 && lifetime->lost_stanzas == 0)
        return;
    bool estimates = lifetime->allocated_bytes == UNKNOWN && lifetime->summed_pauses == 0;
    xml_tag(xml, "totals");
    xml_number(xml, "full", lifetime->collections[COLLECTION_FULL]);
    xml_number(xml, "partial", lifetime->collections[COLLECTION_PARTIAL]);
    xml_number(xml, "slices", lifetime->collections[COLLECTION_SLICE]);
    xml_number(xml, "summed", lifetime->summed_pauses);
    xml_number(xml, "stoppingns", lifetime->stopping_ns);
    xml_number(xml, "concurrentns", lifetime->concurrent_ns);
    xml_number(xml, "allocatedbytes", lifetime->allocated_bytes);
    xml_number(xml, "risenbytes", estimates ? lifetime->risen_bytes : UNKNOWN);
    xml_number(xml, "promotedbytes", lifetime->promoted_bytes);
    xml_number(xml, "outofmemory", lifetime->failed_requests);
    xml_number(xml, "lost", lifetime->lost_stanzas);
    xml_children(xml);
    for (size_t cause = 0; cause < LIFETIME_CAUSES; cause++)
        if (lifetime->causes[cause].count > 0)
            cause_element(xml, (enum cause)cause, &lifetime->causes[cause]);
    format_phases(xml, &lifetime->phases);
    xml_close(xml);
}

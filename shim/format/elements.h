/* What the files of the formatter share: the stanzas, and gctap's own elements within them. An
 * element of which nothing is known is left out. */
#ifndef SHIM_ELEMENTS_H
#define SHIM_ELEMENTS_H

#include "format/format.h"

void format_pause(struct xml *xml, const struct entry *entry);
void format_sums(struct xml *xml, const struct entry *entry);
void format_incident(struct xml *xml, const struct entry *entry, const struct incident *incident);
void format_table(struct xml *xml, const struct entry *entry);

/* Opens an `af` or a `sys`, and writes its classic children. */
void format_classic_pause(struct xml *xml, const struct entry *entry);

/* J9's words for why the heap changed its size, or NULL. */
const char *format_resize_reason(enum motive motive);

/* Attributes. */
void format_timestamp(struct xml *xml, uint64_t ns);
void format_build(struct xml *xml, const struct binary *binary); /* which may be NULL */
void format_trigger(struct xml *xml, const struct trigger *trigger);
const char *format_kind_name(enum collection_kind kind);

/* Elements. */
void format_origin(struct xml *xml, const struct origin *origin, uint64_t ns);
void format_phases(struct xml *xml, const struct phase_times *phases);
void format_totals(struct xml *xml, const struct count *totals, figure concurrent_ns);
void format_objects(struct xml *xml, const struct count *totals, figure before, figure after,
                    figure peak);
void format_accuracy(struct xml *xml, enum accuracy before, enum accuracy after,
                     enum accuracy requested);
void format_lifetime(struct xml *xml, const struct lifetime *lifetime);
void format_usage(struct xml *xml, const struct entry *entry);
void format_stack(struct xml *xml, const struct stack *stack);

static inline uint64_t uptime_ns(const struct origin *origin, uint64_t ns) {
    return ns > origin->start_ns ? ns - origin->start_ns : 0;
}

/* A duration is 0 where the clock went backwards. */
static inline figure duration_of(int64_t ns) {
    return ns < 0 ? 0 : (figure)ns;
}

XML_INLINE void format_lone_number(struct xml *xml, const char *tag, const char *name,
                                   figure number) {
    if (number == UNKNOWN)
        return;
    xml_tag(xml, tag);
    xml_number(xml, name, number);
    xml_empty(xml);
}

#endif

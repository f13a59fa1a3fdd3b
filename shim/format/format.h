/* The only code that knows XML, or J9's words. docs/log-format.md describes what it writes. */
#ifndef SHIM_FORMAT_H
#define SHIM_FORMAT_H

#include "format/numbering.h"
#include "format/xml.h"
#include "hooking/stack.h"
#include "host/place.h"
#include "host/usage.h"
#include "records/description.h"
#include "records/lifetime.h"
#include "records/records.h"

#include <sys/types.h>

#define FORMAT_FOOTER "</verbosegc>\n"

/* The heap that a stanza belongs to. */
struct origin {
    uint64_t number; /* within the process */
    uint64_t start_ns, start_epoch_us;
    uint64_t min_pause_ns;                  /* shorter pauses are added up */
    uint64_t own_ns;                        /* the time that gctap has spent on it */
    struct lifetime lifetime;               /* before the entry that is being written */
    uint64_t earlier_full, earlier_partial; /* collections that ran before gctap could watch */
};

/* Records, with what was observed when they came. */
struct entry {
    const struct origin *origin;
    struct records records;
    const struct numbering *numbering; /* of the pause */
    uint64_t sums_id;
    const struct usage *usage; /* or NULL */
    const struct stack *stack; /* if an incident shows it, or `stack_in_pause` is set */
    bool stack_in_pause;
};

void format_header(struct xml *xml);
void format_footer(struct xml *xml);
void format_initialized(struct xml *xml, const struct origin *origin,
                        const struct description *description, struct place place);

/* A stanza for each record. */
void format_entry(struct xml *xml, const struct entry *entry);

/* Owns up to losses, just ahead of the entry. */
void format_lost(struct xml *xml, const struct entry *entry, uint64_t stanzas);

/* Whether the stanza of one of the incidents shows a stack. */
bool format_wants_stack(const struct records *records);

/* Whether the start of a file shows that this run wrote it. */
bool format_is_of_this_run(const char *text, size_t size);

/* From the start of a file: the process that wrote it, if all its heaps yield the log's name.
 * Otherwise 0. */
pid_t format_yielding_writer(const char *text);

#endif

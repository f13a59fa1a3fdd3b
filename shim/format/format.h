/* The only code that knows XML. docs/log-format.md describes what it writes. */
#ifndef SHIM_FORMAT_H
#define SHIM_FORMAT_H

#include "events/heap.h"
#include "format/xml.h"
#include "host/stack.h"
#include "host/usage.h"

#define FORMAT_FOOTER "</verbosegc>\n"

/* A resolved chain, with what was observed when it closed. */
struct entry {
    const struct heap *heap;
    const struct chain *chain;
    bool sampled;
    struct usage usage;
    bool stack_in_pause;
    const struct stack *stack;
};

void format_header(struct xml *xml);
void format_footer(struct xml *xml);
void format_initialized(struct xml *xml, const struct heap *heap);

/* The pause, if the chain has one, and then its notices. */
void format_entry(struct xml *xml, const struct entry *entry);

/* Owns up to losses, just ahead of the entry. */
void format_lost(struct xml *xml, const struct entry *entry, uint64_t stanzas);

/* Whether one of the chain's notices shows these. */
bool format_wants_stack(const struct chain *chain);
bool format_wants_usage(const struct chain *chain);

/* Whether the start of a file shows that this run wrote it. */
bool format_is_of_this_run(const char *text, size_t size);

#endif

/* Pieces that the kinds of stanza share. */
#ifndef SHIM_PARTS_H
#define SHIM_PARTS_H

#include "format/format.h"

enum { TEXT_BYTES_MAX = 511 };

void format_timestamp(struct xml *xml, uint64_t ns);
void format_origin(struct xml *xml, const struct heap *heap, uint64_t ns);
void format_usage(struct xml *xml, const struct entry *entry);
void format_stack(struct xml *xml, const struct stack *stack);
void format_pause(struct xml *xml, const struct entry *entry);

#endif

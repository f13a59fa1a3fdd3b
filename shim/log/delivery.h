/* Gets formatted stanzas to the output, whole: frames each document, rotates, and falls back to
 * stderr. Every function runs under the guard. */
#ifndef SHIM_DELIVERY_H
#define SHIM_DELIVERY_H

#include "format/format.h"
#include "host/guard.h"
#include "log/heap_state.h"

bool delivery_start(void);
void delivery_forked(void);

/* Sends what an earlier write left over. For a stream that blocks, waits with the guard lifted.
 * False if some is still left, and then nothing else may be sent. */
bool delivery_drain(struct guard *guard);

/* One write: the entry, after whatever the document still lacks. False if none of it went. */
bool delivery_send(struct heap *heap, const struct entry *entry);

void delivery_prepare_to_finish(void);
void delivery_finish(struct guard *guard);

/* Whether stderr has had a warning about the output. */
bool delivery_has_complained(void);

#endif

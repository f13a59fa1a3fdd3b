/* GCTAP_LEAKS on one copy of libgc: follows sampled allocations, and after some full collections
 * makes the tables of sites, types and holders. Without that setting there is no hunt, and nothing
 * here is in any call's way.
 *
 * Between the first call and the last, only the thread that holds libgc's lock calls these. */
#ifndef SHIM_LIBGC_HUNT_H
#define SHIM_LIBGC_HUNT_H

#include "sources/libgc/libgc.h"
#include "sources/libgc/symbols.h"

#include <pthread.h>

struct libgc_hunt;

/* Call it once the instance's own redirections are in place. NULL, with a message, if this libgc
 * cannot show its objects or there is no memory. */
struct libgc_hunt *libgc_hunt_begin(struct libgc_instance *instance,
                                    const struct libgc_symbols *symbols);
void libgc_hunt_end(struct libgc_hunt *hunt);

/* Before the world is stopped. The kind is what the collection will be if it ends in this pause. */
void libgc_hunt_begin_pause(struct libgc_hunt *hunt, enum collection_kind kind);
void libgc_hunt_note_suspended(struct libgc_hunt *hunt, pthread_t thread);

/* How long the hunt has held up this pause so far. */
uint64_t libgc_hunt_delay_ns(const struct libgc_hunt *hunt);

/* Once libgc has reclaimed: sees which samples survived, and makes the tables that are due. */
void libgc_hunt_end_pause(struct libgc_hunt *hunt, enum collection_kind kind, uint64_t used_bytes);

/* Logs those tables, after the pause's own stanza. */
void libgc_hunt_log_tables(struct libgc_hunt *hunt);

#endif

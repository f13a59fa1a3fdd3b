/* One heap of the host: all that a source needs in order to log it. The calls that write may come
 * from any thread, even from a signal handler, but not while the world is stopped. */
#ifndef SHIM_HEAP_H
#define SHIM_HEAP_H

#include "records/chain.h"
#include "records/description.h"

#include <stdatomic.h>

struct heap;

/* NULL if gctap is off or out of memory. The heap's clock starts now, but it stays out of the log
 * until something of it is written. */
struct heap *heap_create(const struct description *description);

/* Logs the end of the heap, if it was ever logged, and frees it. */
void heap_destroy(struct heap *heap);

/* The collections that ran before the source could watch them. Call it before heap_announce. They
 * count for this process, and not for its forked children. */
void heap_count_earlier(struct heap *heap, uint64_t full, uint64_t partial);

/* Collections that ran unseen, each of which the log owns up to as a lost stanza. */
void heap_count_lost(struct heap *heap, uint64_t collections);

/* What the collector has counted at the end of a heap's life, and the log has not. */
struct unlogged {
    uint64_t lost;
    bool unfinished; /* a full collection has begun, of which there have been only slices */
};

/* Names a function, or NULL, that is called once as the heap or the process ends, even by _exit. It
 * runs inside the guard, on any thread, so it may only read memory. */
void heap_ask_at_end(struct heap *heap, struct unlogged (*ask)(void));

/* For a collector that frees memory to the system as it goes, so that the samples after its pauses
 * miss the peak of the resident size. The heap's last stanza has that peak. */
void heap_watch_resident_peak(struct heap *heap);

/* The collector has started: restarts the heap's clock, and logs it with this description. */
void heap_announce(struct heap *heap, const struct description *description);

/* For the files that a rotated log has yet to begin. */
void heap_describe(struct heap *heap, const struct description *description);

/* Where the source builds the heap's pauses. */
struct chain *heap_chain(const struct heap *heap);

/* Logs what the chain holds and empties it, unless a pause is under way. */
void heap_flush(struct heap *heap);

/* These pass the chain by, so several threads may call them at once. */
void heap_log_pause(struct heap *heap, const struct pause *pause);
void heap_log_incidents(struct heap *heap, const struct incident *incidents, size_t count);
void heap_log_table(struct heap *heap, const struct table *table);

/* Pauses shorter than this are only added up, so their details are not worth a system call. */
uint64_t heap_min_pause_ns(const struct heap *heap);

/* Names a counter of the collector's work beside the program that no pause has reported yet. The
 * heap's last stanza has what is left in it. The counter must outlive the heap. */
void heap_watch_concurrent_work(struct heap *heap, _Atomic uint64_t *ns);

#endif

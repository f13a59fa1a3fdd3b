/* Gathers the messages of one collection, and makes a pause of them. */
#ifndef CLI_LIBGC_STATS_COLLECTION_H
#define CLI_LIBGC_STATS_COLLECTION_H

#include "model/pause.h"
#include "read/libgc_stats/lines.h"

struct stats_collection {
    int64_t number;
    size_t line; /* of its first message */
    int64_t allocated_bytes, heap_bytes, unmapped_bytes, pointer_bytes, other_bytes;
    int64_t timed_out_ns, mark_ns, finalize_ns, sweep_ns, total_ns;
    bool full, cpu_time;
    /* After 8.2, libgc adds the bytes that were just allocated to the "other" bytes in use. Those
     * versions also give the time of marking before the heap's size, and not after. */
    bool other_includes_allocated;
    bool mixed; /* some of its lines may be another process's */
};

/* From a message that has the collection's number. */
struct stats_collection stats_collection_begin(const struct stats_message *message);
void stats_collection_add(struct stats_collection *collection, const struct stats_message *message);

/* Only the total time can come after this, and only for a collection that is not incremental. */
static inline bool stats_collection_is_swept(const struct stats_collection *collection) {
    return collection->sweep_ns != UNKNOWN;
}

/* Fills in all but the pause's start, and needs room for its phases. A collection whose marking
 * timed out gives a slice. Returns what the collection lacks, or NULL. */
const char *stats_collection_to_pause(const struct stats_collection *collection,
                                      struct pause *pause);

#endif

/* When a kind of table is due. A log should have an early, a middle and a recent one wherever it is
 * cut off. The program's allocation earns the fewest that give it those, whatever the machine's
 * speed. The clock adds more, for as long as all of them take a fixed share of the time. */
#ifndef SHIM_SCHEDULE_H
#define SHIM_SCHEDULE_H

#include <stdbool.h>
#include <stdint.h>

/* All but the first need `allocated_bytes`, and the last needs `live_objects` too. */
enum pace { PACE_OF_CLOCK, PACE_OF_CHEAP_TABLES, PACE_OF_HEAP_WALKS };

/* One thread uses it at a time. All but the first two members begins as zeros, and starts afresh in
 * a child. */
struct schedule {
    unsigned percent; /* of the time, within which the clock adds tables */
    enum pace pace;
    uint64_t incarnation, start_ns, start_allocated_bytes, spent_ns, count;
    struct occasion {
        uint64_t ns, cost_ns, live_bytes, allocated_bytes; /* ns is 0 if there has been none */
    } last, last_asked;
};

/* A full collection. The program has `asked` for it, which it tends to do where it is most worth a
 * look. The live bytes may be those of the collection before. */
struct opportunity {
    uint64_t ns, live_bytes;
    bool asked;
    uint64_t allocated_bytes; /* in all so far */
    uint64_t live_objects;    /* at the last census */
};

bool schedule_is_due(struct schedule *schedule, struct opportunity opportunity);

/* The tables were made. */
void schedule_note(struct schedule *schedule, struct opportunity opportunity, uint64_t cost_ns);

#endif

/* When a kind of table is due. A log should have an early, a middle and a recent one wherever it is
 * cut off, and making them should take a fixed share of the program's time at most. */
#ifndef SHIM_SCHEDULE_H
#define SHIM_SCHEDULE_H

#include <stdbool.h>
#include <stdint.h>

/* One thread uses it at a time. All but `percent` begins as zeros, and starts afresh in a child. */
struct schedule {
    unsigned percent; /* of the time that the tables may take */
    uint64_t incarnation, start_ns, spent_ns;
    struct occasion {
        uint64_t ns, cost_ns, live_bytes; /* ns is 0 if there has been none */
    } last, last_asked;
};

/* A full collection. The program has `asked` for it, which it tends to do where it is most worth a
 * look. The live bytes may be those of the collection before. */
struct opportunity {
    uint64_t ns, live_bytes;
    bool asked;
};

bool schedule_is_due(struct schedule *schedule, struct opportunity opportunity);

/* The tables were made. */
void schedule_note(struct schedule *schedule, struct opportunity opportunity, uint64_t cost_ns);

#endif

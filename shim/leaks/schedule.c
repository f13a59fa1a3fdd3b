#include "leaks/schedule.h"

#include "base/clock.h"
#include "host/guard.h"
#include "settings/settings.h"

enum { GAP_MIN_NS = 20 * 1000 * 1000, GAP_MAX_SECONDS = 60, NOTABLE_BYTES = 1024 * 1024 };

/* A quarter of the program's age, so a log grows slowly but its last table is always recent. */
static uint64_t gap_ns(const struct schedule *schedule, const struct occasion *since) {
    const uint64_t max_ns = (uint64_t)GAP_MAX_SECONDS * NS_PER_SECOND;
    uint64_t gap = (since->ns - schedule->start_ns) / 4;
    return gap < GAP_MIN_NS ? GAP_MIN_NS : gap > max_ns ? max_ns : gap;
}

static uint64_t time_to_earn(const struct schedule *schedule, uint64_t cost_ns) {
    return cost_ns * 100 / schedule->percent;
}

/* Doubling leaves a table from the middle of the work, wherever that ends. A walk of the heap costs
 * something for each live byte and object, and the program must have done several times as much. */
static bool is_earned(const struct schedule *schedule, struct opportunity opportunity) {
    enum { FOR_EACH_BYTE = 8, FOR_EACH_OBJECT = 256 };
    uint64_t last_bytes = schedule->last.allocated_bytes;
    if (schedule->pace == PACE_OF_CLOCK || opportunity.allocated_bytes < last_bytes + NOTABLE_BYTES)
        return false;
    uint64_t since = opportunity.allocated_bytes - last_bytes;
    uint64_t price =
        FOR_EACH_BYTE * opportunity.live_bytes + FOR_EACH_OBJECT * opportunity.live_objects;
    return since >= last_bytes - schedule->start_allocated_bytes &&
           (schedule->pace == PACE_OF_CHEAP_TABLES || since >= price);
}

/* A seeded run must repeat, so it gets only the tables that every machine would give it. */
static bool heeds_clock(const struct schedule *schedule) {
    return schedule->pace == PACE_OF_CLOCK || !settings->leaks_seed;
}

/* These have an allowance of their own, half as large, so the first is never passed over. */
static bool is_due_when_asked(const struct schedule *schedule, uint64_t ns) {
    const struct occasion *last = &schedule->last_asked;
    return !last->ns || (heeds_clock(schedule) && ns - last->ns >= gap_ns(schedule, last) &&
                         ns - last->ns >= 2 * time_to_earn(schedule, last->cost_ns));
}

static bool is_due_by_clock(const struct schedule *schedule, struct opportunity opportunity) {
    const struct occasion *last = &schedule->last;
    uint64_t ns = opportunity.ns;
    bool has_grown = opportunity.live_bytes >= last->live_bytes * 3 / 2 + NOTABLE_BYTES;
    /* The next will cost what the last did, at least. Time saved in a quiet spell is not all spent
     * at once. */
    bool affordable =
        ns - schedule->start_ns >= time_to_earn(schedule, schedule->spent_ns + last->cost_ns) &&
        ns - last->ns >= time_to_earn(schedule, last->cost_ns) / 2;
    return affordable && (has_grown || ns - last->ns >= gap_ns(schedule, last));
}

/* One table shows no growth. Where only the clock adds more, a slow machine might afford no other
 * before the program ends. */
static bool needs_second(const struct schedule *schedule, struct opportunity opportunity) {
    return schedule->pace == PACE_OF_CLOCK && schedule->count == 1 &&
           opportunity.live_bytes >= 2 * schedule->last.live_bytes + NOTABLE_BYTES;
}

bool schedule_is_due(struct schedule *schedule, struct opportunity opportunity) {
    if (schedule->incarnation != guard_incarnation())
        *schedule = (struct schedule){schedule->percent, schedule->pace, guard_incarnation(),
                                      .start_ns = opportunity.ns, opportunity.allocated_bytes};
    return !schedule->last.ns ||
           (opportunity.asked && is_due_when_asked(schedule, opportunity.ns)) ||
           is_earned(schedule, opportunity) || needs_second(schedule, opportunity) ||
           (heeds_clock(schedule) && is_due_by_clock(schedule, opportunity));
}

void schedule_note(struct schedule *schedule, struct opportunity opportunity, uint64_t cost_ns) {
    schedule->count++;
    schedule->last = (struct occasion){opportunity.ns, cost_ns, opportunity.live_bytes,
                                       opportunity.allocated_bytes};
    if (opportunity.asked && is_due_when_asked(schedule, opportunity.ns))
        schedule->last_asked = schedule->last;
    else
        schedule->spent_ns += cost_ns;
}

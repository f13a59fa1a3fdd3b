#include "leaks/schedule.h"

#include "base/clock.h"
#include "host/guard.h"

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

/* These have an allowance of their own, half as large, so the first is never passed over. */
static bool is_due_when_asked(const struct schedule *schedule, uint64_t ns) {
    const struct occasion *last = &schedule->last_asked;
    return !last->ns || (ns - last->ns >= gap_ns(schedule, last) &&
                         ns - last->ns >= 2 * time_to_earn(schedule, last->cost_ns));
}

bool schedule_is_due(struct schedule *schedule, struct opportunity opportunity) {
    uint64_t ns = opportunity.ns;
    if (schedule->incarnation != guard_incarnation())
        *schedule = (struct schedule){schedule->percent, guard_incarnation(), .start_ns = ns};
    const struct occasion *last = &schedule->last;
    if (!last->ns || (opportunity.asked && is_due_when_asked(schedule, ns)))
        return true;
    bool has_grown = opportunity.live_bytes >= last->live_bytes * 3 / 2 + NOTABLE_BYTES;
    /* The next will cost what the last did, at least. Time saved in a quiet spell is not all spent
     * at once. */
    bool affordable =
        ns - schedule->start_ns >= time_to_earn(schedule, schedule->spent_ns + last->cost_ns) &&
        ns - last->ns >= time_to_earn(schedule, last->cost_ns) / 2;
    return affordable && (has_grown || ns - last->ns >= gap_ns(schedule, last));
}

void schedule_note(struct schedule *schedule, struct opportunity opportunity, uint64_t cost_ns) {
    schedule->last = (struct occasion){opportunity.ns, cost_ns, opportunity.live_bytes};
    if (opportunity.asked && is_due_when_asked(schedule, opportunity.ns))
        schedule->last_asked = schedule->last;
    else
        schedule->spent_ns += cost_ns;
}

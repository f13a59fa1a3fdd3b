/* Findings about how the program uses its collector. */
#include "analyse/findings/evidence.h"

#include "common/text.h"

#include <inttypes.h>

static const char *last_explicit_stack(const struct heap *heap) {
    for (size_t i = heap->pause_count; i > 0; i--)
        if (heap->pauses[i - 1].cause == CAUSE_EXPLICIT && heap->pauses[i - 1].stack)
            return heap->pauses[i - 1].stack;
    return NULL;
}

struct evidence explicit_collections(const struct summary *summary) {
    struct tally asked = summary->by_cause[CAUSE_EXPLICIT];
    double of_pauses = 100 * (double)asked.total_ns / summary->figure[FIGURE_TOTAL];
    double of_run = share_of_run(summary, asked.total_ns);
    if (asked.count < 10 || !(of_run >= (of_pauses >= 33 ? 1 : 5)))
        return ALL_IS_WELL;
    char *text =
        string_format("The program asked for %" PRId64
                      " of the %.0f pauses. They took %s: %s of the time paused and %s of the run",
                      asked.count, summary->figure[FIGURE_PAUSES], AS_TIME(asked.total_ns),
                      AS_PERCENT(of_pauses), AS_PERCENT(of_run));
    return (struct evidence){.text = with_stack(text, last_explicit_stack(summary->heap)),
                             .advice = ADVICE_EXPLICIT_COLLECTIONS};
}

struct evidence compaction_prevented(const struct summary *summary) {
    double prevented = summary->figure[FIGURE_PREVENTED];
    double attempts = prevented + summary->figure[FIGURE_COMPACTIONS];
    if (prevented == 0 || prevented < attempts / 10)
        return ALL_IS_WELL;
    return (struct evidence){
        .advice = ADVICE_COMPACTION_PREVENTED,
        .text = string_format(
            "An open critical region prevented %.0f of %.0f compactions. The heap reached "
            "%s, for at most %s of live data.",
            prevented, attempts, AS_SIZE(summary->figure[FIGURE_HEAP_PEAK]),
            AS_SIZE(summary->figure[FIGURE_LIVE_PEAK]))};
}

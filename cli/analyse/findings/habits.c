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

/* The longest wait for other threads in a pause or a sum. A thread that is alone waits for nobody,
 * however long the system keeps it from running. */
static int64_t longest_wait_ns(const struct pause *pause) {
    if (pause->threads == 0)
        return UNKNOWN;
    return pause->sum ? pause->sum->max_stopping_ns : pause->stopping_ns;
}

/* On a busy machine any thread may miss its turn for some milliseconds, now and then. */
struct evidence slow_to_stop(const struct summary *summary) {
    const struct heap *heap = summary->heap;
    const struct pause *worst = NULL;
    int64_t slow = 0;
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        int64_t wait_ns = longest_wait_ns(pause);
        if (wait_ns < 10 * NS_PER_MS || wait_ns < pause_longest_ns(pause) / 2)
            continue;
        slow++;
        if (!worst || wait_ns > longest_wait_ns(worst))
            worst = pause;
    }
    struct occurrences warnings = find_incidents(heap, INCIDENT_WARNING, CODE_SLOW_TO_STOP);
    bool habitual = slow >= 3 && (double)slow >= summary->figure[FIGURE_PAUSES] / 10 &&
                    summary->figure[FIGURE_STOPPING] >= summary->figure[FIGURE_TOTAL] / 2;
    struct evidence evidence = {.advice = ADVICE_SLOW_TO_STOP};
    const char *warning = warnings.first ? warnings.first->details : NULL;
    if (worst && (habitual || warnings.first || longest_wait_ns(worst) >= 100 * NS_PER_MS))
        evidence.text = string_format(
            "%" PRId64
            " pause%s went mostly to waiting for a thread to stop. The longest wait took "
            "%s of a pause of %s%s%.64s.%s%.100s%s",
            slow, slow == 1 ? "" : "s", AS_TIME(longest_wait_ns(worst)),
            AS_TIME(pause_longest_ns(worst)), worst->last_thread ? ", for the thread " : "",
            worst->last_thread ? worst->last_thread : "", warning ? " The collector warned: " : "",
            warning ? warning : "", warning ? "." : "");
    else if (warnings.first)
        evidence.text = string_format("The collector gave %" PRId64
                                      " warning%s of a thread that was slow to stop.",
                                      warnings.count, warnings.count == 1 ? "" : "s");
    return evidence;
}

/* Findings about trouble that the collector reported itself. */
#include "analyse/findings/evidence.h"

#include "analyse/findings/room.h"
#include "common/text.h"

#include <inttypes.h>
#include <stdio.h>

/* What it came after: a time or, in a log that has none, a collection. */
static struct label moment_of(const struct heap *heap, const struct incident *incident) {
    if (heap_is_timed(heap))
        return format_quantity(UNIT_NS, (double)incident->time_ns);
    int64_t number = UNKNOWN;
    for (size_t i = 0; i < heap->pause_count && heap->pauses[i].start_ns < incident->time_ns; i++)
        keep_latest(&number, heap->pauses[i].serial);
    struct label label = {"the beginning of the log"};
    if (number != UNKNOWN)
        snprintf(label.text, sizeof label.text, "collection #%" PRId64, number);
    return label;
}

struct evidence large_block_warning(const struct summary *summary) {
    struct occurrences warnings = find_incidents(summary->heap, INCIDENT_WARNING, CODE_LARGE_BLOCK);
    if (!warnings.first)
        return ALL_IS_WELL;
    char *text = string_format("The collector gave %" PRId64
                               " warning%s of a very large block, which stray words may "
                               "keep alive. The first came after %s",
                               warnings.count, warnings.count == 1 ? "" : "s",
                               moment_of(summary->heap, warnings.first).text);
    return (struct evidence){.text = with_stack(text, warnings.first->stack),
                             .advice = ADVICE_LARGE_BLOCK};
}

struct evidence finalization_cycles(const struct summary *summary) {
    struct occurrences warnings =
        find_incidents(summary->heap, INCIDENT_WARNING, CODE_FINALIZATION_CYCLE);
    double uncollectable = summary->figure[FIGURE_UNCOLLECTABLE_OBJECTS];
    struct evidence evidence = {.advice = ADVICE_FINALIZATION_CYCLES};
    if (warnings.first)
        evidence.text = string_format("The collector gave %" PRId64
                                      " warning%s of an object with a finalizer that is part of "
                                      "a cycle. Such an object is never finalized or freed, nor is "
                                      "what it reaches. The first came after %s.",
                                      warnings.count, warnings.count == 1 ? "" : "s",
                                      moment_of(summary->heap, warnings.first).text);
    else if (uncollectable > 0)
        evidence.text =
            string_format("Collections found %.0f unreachable object%s that they could not free, "
                          "as happens in cycles that hold a finalizer.",
                          uncollectable, uncollectable == 1 ? "" : "s");
    return evidence;
}

static struct evidence could_not_start(const struct summary *summary,
                                       const struct incident *failure) {
    const struct heap *heap = summary->heap;
    const char *name = heap->collector ? heap->collector : "The collector";
    char *text = failure->bytes == UNKNOWN
                     ? string_format("%s ran out of memory while starting.", name)
                     : string_format("%s ran out of memory while starting, when it asked for %s.",
                                     name, AS_SIZE(failure->bytes));
    struct evidence evidence = advise_smaller_start(summary, or_nan(failure->bytes));
    evidence.text = text;
    return evidence;
}

static struct evidence lacked_native_memory(struct occurrences failures) {
    char *text = string_format(
        "Native memory outside the heap ran out %" PRId64
        " time%s, and the runtime collected to free some. The first came after %s.",
        failures.count, failures.count == 1 ? "" : "s", AS_TIME(failures.first->time_ns));
    return (struct evidence){.text = text, .advice = ADVICE_NATIVE_MEMORY};
}

struct evidence out_of_memory(const struct summary *summary) {
    const struct heap *heap = summary->heap;
    struct occurrences failures = find_incidents(heap, INCIDENT_OUT_OF_MEMORY, CODE_START_UP);
    if (failures.first)
        return could_not_start(summary, failures.first);
    failures = find_incidents(heap, INCIDENT_OUT_OF_MEMORY, CODE_NONE);
    if (!failures.first)
        failures = find_incidents(heap, INCIDENT_WARNING, CODE_OUT_OF_MEMORY);
    const struct incident *first = failures.first;
    if (!first) {
        failures = find_incidents(heap, INCIDENT_OUT_OF_MEMORY, CODE_NATIVE_MEMORY);
        return failures.first ? lacked_native_memory(failures) : ALL_IS_WELL;
    }
    char *text = string_format(
        "%" PRId64 " request%s could not be met, with a heap of up to %s. The first (size: %s) "
        "came after %s",
        failures.count, failures.count == 1 ? "" : "s", AS_SIZE(summary->figure[FIGURE_HEAP_PEAK]),
        AS_SIZE(or_nan(first->bytes)), moment_of(heap, first).text);
    /* No limit is to blame for a request that is absurd beside it. */
    double limit = or_nan(heap->max_bytes), request = fmax(0, or_nan(first->bytes));
    double needed = fmax(0, summary->figure[FIGURE_HEAP_PEAK]) + request;
    bool at_limit = is_near_limit(heap, needed) && request <= 4 * limit;
    struct evidence evidence = at_limit ? advise_higher_maximum(summary, 1.25 * needed, 2 * needed)
                                        : advise_on_lack_of_memory(summary, needed);
    evidence.text = with_stack(text, first->stack);
    return evidence;
}

/* What a reader must know besides the findings, lest their absence be taken for good news. */
#include "analyse/findings/findings.h"

#include "analyse/findings/evidence.h"
#include "collectors/collector.h"
#include "common/memory.h"
#include "common/text.h"

/* The findings about frequent pauses give their own next step. */
static char *much_paused(const struct summary *summary) {
    if (!(summary->figure[FIGURE_PAUSED] >= 10) || summary->figure[FIGURE_PAUSES] < 5 ||
        has_found(summary, heap_too_small) || has_found(summary, explicit_collections) ||
        has_found(summary, finalizer_pressure) || has_found(summary, slow_to_stop))
        return NULL;
    return string_format("The program was paused for %s of the run. %s",
                         format_figure(summary, FIGURE_PAUSED).text,
                         collector_is_tunable(collector_of(summary->heap))
                             ? "'gctap tune' measures whether a setting lowers that."
                             : "'gctap tune' knows no setting of this collector; 'gctap compare' "
                               "shows what a change of your own gains.");
}

static char *lost_stanzas(const struct summary *summary) {
    double lost = summary->figure[FIGURE_LOST];
    return lost > 0
               ? string_format("%.0f stanza%s lost, so the totals are too low, and the longest "
                               "pause or a finding may be missing.",
                               lost, lost == 1 ? " was" : "s were")
               : NULL;
}

static char *damaged_stanzas(const struct summary *summary) {
    size_t damaged = summary->heap->damaged;
    return damaged > 0
               ? string_format("%zu stanza%s damaged, so the totals may be too low, and the "
                               "longest pause or a finding may be missing.",
                               damaged, damaged == 1 ? " is" : "s are")
               : NULL;
}

static char *missing_part(const struct summary *summary) {
    return summary->gaps > 0 ? string_format("A part of the run is not in these logs, and the "
                                             "findings hold only for the rest.")
                             : NULL;
}

static char *waiting_sums(const struct summary *summary) {
    return summary->sums_may_wait
               ? string_format("The log does not reach the end of the run, so up to a second's "
                               "short pauses may not have been written yet (GCTAP_MIN_PAUSE). The "
                               "counts and times of pauses are therefore estimates.")
               : NULL;
}

static char *no_clock(const struct summary *summary) {
    return heap_is_timed(summary->heap)
               ? NULL
               : string_format("The log does not say when a pause came, or why. So it gives no "
                               "rates, and cannot show a heap that is too small or a program that "
                               "asks for collections. 'gctap tune' measures other sizes.");
}

static char *cpu_times(const struct summary *summary) {
    return summary->heap->cpu_timed
               ? string_format("Times are the CPU time of all threads, rounded down to whole "
                               "milliseconds. A short pause counts as 0, and one with parallel "
                               "marking as more than it took.")
               : NULL;
}

void add_notes(struct summary *summary) {
    static const struct {
        const char *id;
        char *(*text)(const struct summary *summary); /* NULL if there is nothing to say */
    } notes[] = {
        {"building-outside-heap", building_outside_heap},
        {"much-paused", much_paused},
        {"lost-stanzas", lost_stanzas},
        {"damaged-stanzas", damaged_stanzas},
        {"missing-part", missing_part},
        {"waiting-sums", waiting_sums},
        {"no-clock", no_clock},
        {"cpu-times", cpu_times},
    };
    for (size_t i = 0; i < COUNT_OF(notes); i++) {
        struct note note = {notes[i].id, notes[i].text(summary)};
        if (note.text)
            APPEND(summary->notes, summary->note_count, note);
    }
}

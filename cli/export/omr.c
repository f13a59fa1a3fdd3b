/* The current J9 dialect, as Eclipse OMR's schema defines it. It holds no text from the log:
 * GCViewer guesses a file's format from words near its top. */
#include "export/export.h"

#include "common/memory.h"
#include "common/message.h"
#include "common/order.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char header[] =
    "<?xml version=\"1.0\" ?>\n\n"
    "<verbosegc xmlns=\"http://www.ibm.com/j9/verbosegc\" version=\"gctap-" GCTAP_VERSION "\">\n\n"
    "<!-- GCViewer reads this dialect only if it finds the text version=\"R28_Java8\" here.\n\n"
    "     The schema demands values that the log does not have. These are placeholders, written as "
    "0:\n"
    "       always: threadId, lastid, idlems, threads, discardedBytes, usertimems, systemtimems,\n"
    "         stalltimems, activeThreads\n"
    "       where the collector did not give them: timems of response-info, totalBytesRequested,\n"
    "         and free, total and percent of mem-info\n"
    "     A pause is written as one collection that lasts the whole pause. Where that changes its\n"
    "     kind, or its figures are inexact, a comment in the pause says so. -->\n\n";

/* Moments are in microseconds: a heap's epoch plus its uptime might not fit in nanoseconds. */
enum { US_PER_MS = 1000, US_PER_SECOND = 1000000 };

/* A few bytes of a log can stand for any number of pauses, and each takes a kilobyte here. */
enum { MOST_SPREAD_PAUSES = 1000000 };

struct moment {
    int64_t wall_us;
    size_t order;
    const struct pause *pause;
    int64_t index; /* among the pauses of a sum that is spread out, or UNKNOWN */
};

/* Each kind of element measures its interval from the previous one of that kind. */
enum interval {
    ANY_PAUSE,
    ALLOCATION_FAILURE,
    REQUEST,
    GLOBAL_CYCLE,
    SCAVENGE_CYCLE,
    INTERVAL_COUNT
};

struct writer {
    FILE *out;
    int64_t id;
    int64_t previous_us[INTERVAL_COUNT];
};

static int64_t or_zero(int64_t measurement) {
    return measurement == UNKNOWN ? 0 : measurement;
}

static int64_t ns_between(int64_t from_us, int64_t to_us) {
    return to_us - from_us < TIME_LIMIT_NS / NS_PER_US ? (to_us - from_us) * NS_PER_US
                                                       : TIME_LIMIT_NS;
}

/* Leaves the tag open. */
static void begin_element(struct writer *writer, const char *name, int64_t wall_us) {
    time_t seconds = wall_us / US_PER_SECOND;
    struct tm date;
    char text[32];
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", gmtime_r(&seconds, &date));
    fprintf(writer->out, "<%s id=\"%" PRId64 "\" timestamp=\"%s.%03d\"", name, ++writer->id, text,
            (int)(wall_us % US_PER_SECOND / US_PER_MS));
}

static void begin_timed(struct writer *writer, const char *name, int64_t wall_us,
                        enum interval interval) {
    begin_element(writer, name, wall_us);
    fprintf(writer->out, " intervalms=\"%s\"",
            AS_MS(ns_between(writer->previous_us[interval], wall_us)));
    writer->previous_us[interval] = wall_us;
}

static void write_reading(struct writer *writer, int64_t used, int64_t total) {
    if (used == UNKNOWN || total == UNKNOWN || used > total)
        used = total = 0;
    fprintf(writer->out,
            "  <mem-info id=\"%" PRId64 "\" free=\"%" PRId64 "\" total=\"%" PRId64
            "\" percent=\"%" PRId64 "\" />\n",
            ++writer->id, total - used, total, total ? (total - used) * 100 / total : 0);
}

static void write_phases(struct writer *writer, const struct moment *moment, int64_t cycle) {
    const struct pause *pause = moment->pause;
    static const char *const operations[] = {PHASE_MARK, PHASE_SWEEP, PHASE_COMPACT,
                                             PHASE_SCAVENGE};
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        bool is_compaction = strcmp(operations[i], PHASE_COMPACT) == 0;
        bool moved =
            is_compaction && pause->moved_bytes != UNKNOWN && pause->moved_objects != UNKNOWN;
        int64_t ns = pause_phase_ns(pause, operations[i]);
        if (ns == UNKNOWN || (is_compaction && compactions_in(pause) == 0))
            continue;
        begin_element(writer, "gc-op", moment->wall_us + pause->duration_ns / NS_PER_US);
        fprintf(writer->out, " type=\"%s\" timems=\"%s\" contextid=\"%" PRId64 "\"%s>\n",
                operations[i], AS_MS(ns), cycle, moved ? "" : " /");
        if (moved)
            fprintf(writer->out,
                    "  <compact-info movecount=\"%" PRId64 "\" movebytes=\"%" PRId64
                    "\" />\n</gc-op>\n",
                    pause->moved_objects, pause->moved_bytes);
    }
    if (pause->compaction_prevented)
        fputs("<warning details=\"compaction prevented due to active critical regions\" />\n",
              writer->out);
}

static void write_cycle(struct writer *writer, const struct moment *moment, bool scavenge) {
    const struct pause *pause = moment->pause;
    FILE *out = writer->out;
    const char *type = scavenge ? "scavenge" : "global";
    int64_t end_us = moment->wall_us + pause->duration_ns / NS_PER_US;
    begin_timed(writer, "cycle-start", moment->wall_us, scavenge ? SCAVENGE_CYCLE : GLOBAL_CYCLE);
    fprintf(out, " type=\"%s\" contextid=\"0\" />\n", type);
    int64_t cycle = writer->id;
    begin_element(writer, "gc-start", moment->wall_us);
    fprintf(out, " type=\"%s\" contextid=\"%" PRId64 "\">\n", type, cycle);
    write_reading(writer, pause->used_before, pause->heap_before);
    fputs("</gc-start>\n", out);
    if (pause->allocated_bytes != UNKNOWN && pause->allocated_accuracy == ACCURACY_EXACT)
        fprintf(out, "<allocation-stats totalBytes=\"%" PRId64 "\" discardedBytes=\"0\" />\n",
                pause->allocated_bytes);
    write_phases(writer, moment, cycle);
    begin_element(writer, "gc-end", end_us);
    fprintf(out,
            " type=\"%s\" contextid=\"%" PRId64
            "\" durationms=\"%s\" usertimems=\"0\" systemtimems=\"0\" stalltimems=\"0\" "
            "activeThreads=\"0\">\n",
            type, cycle, AS_MS(pause->duration_ns));
    write_reading(writer, pause->used_after, pause->heap_after);
    fputs("</gc-end>\n", out);
    begin_element(writer, "cycle-end", end_us);
    fprintf(out, " type=\"%s\" contextid=\"%" PRId64 "\" />\n", type, cycle);
}

static void write_caveats(FILE *out, const struct pause *pause, bool scavenge) {
    if (pause->sum)
        fprintf(out,
                "<!-- from a sum of %" PRId64 " short pauses: only their totals are exact -->\n",
                pause->sum->count);
    if (pause->cause > CAUSE_EXPLICIT || (pause_collection(pause) != COLLECTION_FULL && !scavenge))
        fprintf(out, "<!-- cause: %s; collection: %s -->\n", cause_names[pause->cause],
                scope_name(pause)                      ? scope_name(pause)
                : pause->collections[COLLECTION_SLICE] ? "slice"
                                                       : "none");
    if (pause->before_accuracy != ACCURACY_EXACT || pause->after_accuracy != ACCURACY_EXACT)
        fprintf(out, "<!-- used bytes before: %s; after: %s -->\n",
                accuracy_names[pause->before_accuracy], accuracy_names[pause->after_accuracy]);
}

/* GCViewer counts only allocation failures, and explicit collections that are global. */
static void write_pause(struct writer *writer, const struct moment *moment) {
    const struct pause *pause = moment->pause;
    FILE *out = writer->out;
    bool requested = pause->cause == CAUSE_EXPLICIT || pause->cause == CAUSE_CALL;
    bool scavenge = pause_collection(pause) == COLLECTION_PARTIAL && !requested;
    int64_t end_us = moment->wall_us + pause->duration_ns / NS_PER_US;
    begin_timed(writer, "exclusive-start", moment->wall_us, ANY_PAUSE);
    fprintf(out,
            ">\n  <response-info timems=\"%s\" idlems=\"0\" threads=\"0\" lastid=\"00\" "
            "/>\n</exclusive-start>\n",
            AS_MS(or_zero(pause->stopping_ns)));
    write_caveats(out, pause, scavenge);
    begin_timed(writer, requested ? "sys-start" : "af-start", moment->wall_us,
                requested ? REQUEST : ALLOCATION_FAILURE);
    if (requested)
        fputs(" reason=\"explicit\" />\n", out);
    else
        fprintf(out, " threadId=\"00\" totalBytesRequested=\"%" PRId64 "\" />\n",
                or_zero(pause->requested_bytes));
    write_cycle(writer, moment, scavenge);
    begin_element(writer, requested ? "sys-end" : "af-end", end_us);
    fputs(requested ? " />\n" : " threadId=\"00\" />\n", out);
    begin_element(writer, "exclusive-end", end_us);
    fprintf(out, " durationms=\"%s\" />\n\n", AS_MS(pause->duration_ns));
}

/* Shares differ by one at most, and add up to the total. */
static int64_t share_of(int64_t total, int64_t index, int64_t count) {
    return total == UNKNOWN ? UNKNOWN : total / count + (index < total % count);
}

/* The longest pause of a sum is known, and comes first. The others share what is left. */
static int64_t duration_in_sum(const struct pause *pause, int64_t index) {
    const struct sum *sum = pause->sum;
    if (sum->count == 1 || sum->max_ns == UNKNOWN || sum->max_ns > pause->duration_ns)
        return share_of(pause->duration_ns, index, sum->count);
    return index == 0 ? sum->max_ns
                      : share_of(pause->duration_ns - sum->max_ns, index - 1, sum->count - 1);
}

/* The dialect has no sums, so each pause of one is written with a share of its totals. */
static void write_share(struct writer *writer, const struct moment *moment) {
    struct pause share = *moment->pause;
    share.duration_ns = duration_in_sum(moment->pause, moment->index);
    int64_t *totals[] = {&share.stopping_ns, &share.allocated_bytes, &share.moved_objects,
                         &share.moved_bytes};
    for (size_t i = 0; i < COUNT_OF(totals); i++)
        *totals[i] = share_of(*totals[i], moment->index, share.sum->count);
    struct phase phases[MOST_PHASES];
    for (size_t i = 0; i < share.phase_count; i++)
        phases[i] = (struct phase){share.phases[i].name,
                                   share_of(share.phases[i].ns, moment->index, share.sum->count)};
    share.phases = phases;
    write_pause(writer, &(struct moment){.wall_us = moment->wall_us, .pause = &share});
}

static void write_size(FILE *out, const char *name, int64_t bytes) {
    if (bytes != UNKNOWN)
        fprintf(out, "  <attribute name=\"%s\" value=\"0x%" PRIx64 "\" />\n", name,
                (uint64_t)bytes);
}

static void write_initialized(struct writer *writer, const struct heap *heap, int64_t wall_us) {
    begin_element(writer, "initialized", wall_us);
    fputs(">\n", writer->out);
    if (heap) {
        write_size(writer->out, "maxHeapSize", heap->max_bytes);
        write_size(writer->out, "initialHeapSize", heap->initial_bytes);
    }
    fputs("  <system />\n  <vmargs />\n</initialized>\n\n", writer->out);
    for (int i = 0; i < INTERVAL_COUNT; i++)
        writer->previous_us[i] = wall_us;
}

static int compare_moments(const void *left, const void *right) {
    const struct moment *a = left, *b = right;
    ORDER_BY(a->wall_us, b->wall_us);
    ORDER_BY(a->order, b->order);
    return 0;
}

struct schedule {
    struct moment *moments;
    size_t count;
};

/* The pauses of a sum are spaced evenly between its first start and its last. */
static void schedule_pause(struct schedule *schedule, int64_t epoch_us, const struct pause *pause,
                           bool spread) {
    int64_t count = spread ? pauses_in(pause) : 1, first_ns = pause_first_start_ns(pause);
    int64_t step_ns = count > 1 ? (pause->start_ns - first_ns) / (count - 1) : 0;
    for (int64_t i = 0; i < count; i++) {
        struct moment moment = {epoch_us + (first_ns + i * step_ns) / NS_PER_US, schedule->count,
                                pause, count > 1 ? i : UNKNOWN};
        APPEND(schedule->moments, schedule->count, moment);
    }
}

static bool can_spread_sums(const struct summary *summaries, size_t count) {
    double summed = 0;
    for (size_t i = 0; i < count; i++)
        summed += summaries[i].figure[FIGURE_SUMMED];
    if (summed > MOST_SPREAD_PAUSES)
        message("%.0f summed pauses are too many to write one by one, so each sum is written as "
                "one pause",
                summed);
    return summed <= MOST_SPREAD_PAUSES;
}

void export_omr(FILE *out, const struct summary *summaries, size_t count) {
    struct schedule schedule = {0};
    bool spread = can_spread_sums(summaries, count);
    int64_t start_us = INT64_MAX;
    for (size_t i = 0; i < count; i++) {
        const struct heap *heap = summaries[i].heap;
        int64_t epoch_us = or_zero(heap->epoch_us);
        if (epoch_us + heap->from_ns / NS_PER_US < start_us)
            start_us = epoch_us + heap->from_ns / NS_PER_US;
        for (size_t j = 0; j < heap->pause_count; j++)
            schedule_pause(&schedule, epoch_us, &heap->pauses[j], spread);
    }
    if (count > 1)
        message("this dialect has one heap, so the pauses of %zu are merged; --heap chooses one",
                count);
    if (schedule.moments)
        qsort(schedule.moments, schedule.count, sizeof *schedule.moments, compare_moments);
    struct writer writer = {.out = out};
    fputs(header, out);
    write_initialized(&writer, count == 1 ? summaries->heap : NULL, start_us);
    for (size_t i = 0; i < schedule.count; i++)
        (schedule.moments[i].index == UNKNOWN ? write_pause : write_share)(&writer,
                                                                           &schedule.moments[i]);
    fputs("</verbosegc>\n", out);
    free(schedule.moments);
}

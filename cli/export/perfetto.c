/* Chrome's trace-event JSON, written an event at a time. Slices on one track must nest strictly. */
#include "export/export.h"

#include "common/memory.h"
#include "common/text.h"
#include "render/render.h"

#include <stdlib.h>

/* Wrapped calls can overlap, so a heap has as many tracks as it needs. */
struct track {
    json_int_t id;
    int64_t busy_until_ns;
};

struct trace {
    FILE *out;
    size_t events;
    json_int_t tracks_used;

    const struct heap *heap;
    json_int_t pid;
    int64_t offset_us; /* from the start of the trace to 0 on the heap's clock */
    struct track *tracks;
    size_t track_count;
};

/* The format counts in microseconds, and allows fractions. */
static json_t *time_json(int64_t whole_us, int64_t ns) {
    if (ns % NS_PER_US == 0)
        return json_integer(whole_us + ns / NS_PER_US);
    return json_real((double)whole_us + (double)ns / NS_PER_US);
}

static void emit(struct trace *trace, const char *type, const char *name, json_int_t track,
                 int64_t time_ns, json_t *event) {
    json_object_update_new(event, json_pack("{ss ss sI sI so}", "ph", type, "name", name, "pid",
                                            trace->pid, "tid", track, "ts",
                                            time_json(trace->offset_us, time_ns)));
    fputs(trace->events++ ? ",\n" : "\n", trace->out);
    write_json(trace->out, event, JSON_COMPACT);
}

static void emit_name(struct trace *trace, const char *kind, json_int_t track, const char *name) {
    emit(trace, "M", kind, track, 0, json_pack("{s{ss}}", "args", "name", name));
}

static struct track *free_track(struct trace *trace, int64_t time_ns) {
    for (size_t i = 0; i < trace->track_count; i++)
        if (trace->tracks[i].busy_until_ns <= time_ns)
            return &trace->tracks[i];
    APPEND(trace->tracks, trace->track_count, ((struct track){++trace->tracks_used, 0}));
    char *title = heap_title(trace->heap);
    emit_name(trace, "thread_name", trace->tracks_used, title);
    free(title);
    return &trace->tracks[trace->track_count - 1];
}

static void emit_counter(struct trace *trace, const char *what, int64_t time_ns, int64_t bytes,
                         uint8_t accuracy) {
    if (bytes == UNKNOWN)
        return;
    char name[80];
    snprintf(name, sizeof name, "heap %lld %s%s", (long long)trace->heap->number, what,
             accuracy == ACCURACY_UPPER_BOUND ? " (upper bound)" : "");
    emit(trace, "C", name, trace->tracks[0].id, time_ns,
         json_pack("{s{sI}}", "args", "bytes", (json_int_t)bytes));
}

/* The log has each phase's length but not its start, so they are laid end to end. */
static void emit_phases(struct trace *trace, const struct pause *pause, json_int_t track) {
    int64_t time_ns = pause->start_ns;
    for (size_t i = 0; i < pause->phase_count; i++) {
        int64_t ns = pause->phases[i].ns, room = pause_end_ns(pause) - time_ns;
        ns = ns < room ? ns : room;
        if (ns <= 0)
            continue;
        emit(trace, "X", pause->phases[i].name, track, time_ns,
             json_pack("{ss so}", "cat", "phase", "dur", time_json(0, ns)));
        time_ns += ns;
    }
}

static void emit_sizes(struct trace *trace, const struct pause *pause) {
    int64_t end_ns = pause_end_ns(pause);
    emit_counter(trace, "used", pause->start_ns, pause->used_before, pause->after_accuracy);
    emit_counter(trace, "used", end_ns, pause->used_after, pause->after_accuracy);
    emit_counter(trace, "live", end_ns, pause_live_bytes(pause), pause->after_accuracy);
    emit_counter(trace, "size", end_ns, pause->heap_after, ACCURACY_EXACT);
    emit_counter(trace, "process resident", end_ns, pause->resident_bytes, ACCURACY_EXACT);
    if (pause_live_objects(pause) == UNKNOWN)
        return;
    char *name = string_format("heap %lld live", (long long)trace->heap->number);
    emit(trace, "C", name, trace->tracks[0].id, end_ns,
         json_pack("{s{sI}}", "args", "objects", (json_int_t)pause_live_objects(pause)));
    free(name);
}

static const char *name_of(const struct pause *pause) {
    return pause->cause == CAUSE_CALL && pause->reason ? pause->reason : cause_names[pause->cause];
}

static json_t *details_of(const struct pause *pause) {
    return json_pack("{ss* ss* ss* so so so}", "reason", pause->reason, "collection",
                     scope_name(pause), "kind", collection_names[pause_collection(pause)],
                     "requested_bytes", measurement_json(pause->requested_bytes), "moved_bytes",
                     measurement_json(pause->moved_bytes), "stack", stack_json(pause->stack));
}

static void emit_pause(struct trace *trace, const struct pause *pause) {
    struct track *track = free_track(trace, pause->start_ns);
    track->busy_until_ns = pause_end_ns(pause);
    emit(trace, "X", name_of(pause), track->id, pause->start_ns,
         json_pack("{ss so so}", "cat", "pause", "dur", time_json(0, pause->duration_ns), "args",
                   details_of(pause)));
    emit_phases(trace, pause, track->id);
}

/* An instant, at its last pause: a slice would show the program as paused all through the sum. */
static void emit_sum(struct trace *trace, const struct pause *pause) {
    json_t *details = details_of(pause);
    json_object_update_new(
        details, json_pack("{sI so so}", "pauses", (json_int_t)pauses_in(pause), "total_ms",
                           quantity_json(UNIT_NS, (double)pause->duration_ns), "longest_ms",
                           quantity_json(UNIT_NS, or_nan(pause->sum->max_ns))));
    emit(trace, "i", name_of(pause), trace->tracks[0].id, pause->start_ns,
         json_pack("{ss ss so}", "cat", "sum", "s", "t", "args", details));
}

/* The bytes requested, the microseconds spent, or the stanzas lost. */
static json_t *amount_json(const struct incident *incident) {
    if (incident->duration_ns != UNKNOWN)
        return time_json(0, incident->duration_ns);
    return measurement_json(incident->kind == INCIDENT_LOST ? incident->count : incident->bytes);
}

static void emit_incident(struct trace *trace, const struct incident *incident) {
    if (incident->kind == INCIDENT_RESIZE)
        emit_counter(trace, "size", incident->time_ns, incident->bytes, ACCURACY_EXACT);
    else
        emit(trace, "i", incident_names[incident->kind], trace->tracks[0].id, incident->time_ns,
             json_pack("{ss s{ss* sI ss* so so}}", "s", "t", "args", "code",
                       incident_code_names[incident->code], "count", (json_int_t)incident->count,
                       "details", incident->details, "amount", amount_json(incident), "stack",
                       stack_json(incident->stack)));
}

static void emit_heap(struct trace *trace, const struct heap *heap) {
    trace->heap = heap;
    trace->pid = heap->pid != UNKNOWN ? heap->pid : heap->number;
    trace->track_count = 0;
    emit_name(trace, "process_name", free_track(trace, 0)->id,
              heap->program ? heap->program : "process");
    for (size_t i = 0; i < heap->pause_count; i++) {
        (heap->pauses[i].sum ? emit_sum : emit_pause)(trace, &heap->pauses[i]);
        emit_sizes(trace, &heap->pauses[i]);
    }
    for (size_t i = 0; i < heap->incident_count; i++)
        emit_incident(trace, &heap->incidents[i]);
}

void export_perfetto(FILE *out, const struct summary *summaries, size_t count) {
    struct trace trace = {.out = out};
    int64_t origin_us = UNKNOWN;
    fputs("{\"displayTimeUnit\":\"ms\",\"traceEvents\":[", out);
    for (size_t i = 0; i < count; i++) {
        /* Heaps come oldest first, after any whose start is unknown. */
        if (origin_us == UNKNOWN)
            origin_us = summaries[i].heap->epoch_us;
        trace.offset_us = summaries[i].heap->epoch_us - origin_us;
        emit_heap(&trace, summaries[i].heap);
    }
    fputs("\n]}\n", out);
    free(trace.tracks);
}

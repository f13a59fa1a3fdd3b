/* J9's metronome policy, in its current and its classic spelling. It collects in many short pauses,
 * called quanta, and logs only a heartbeat that sums them up. If it falls behind or is asked to, it
 * finishes the cycle in one synchronous pause. */
#include "read/verbosegc/decode.h"

static void decode_heartbeat(struct decoder *decoder, const struct element *element) {
    struct stanza *stanza = &decoder->stanza;
    stanza->sum = sum_unknown();
    stanza->pause.cause = CAUSE_CONCURRENT;
    pause_add_collection(&stanza->pause, COLLECTION_SLICE);
    stanza->counter = COUNTER_METRONOME;
    stanza->dated_at_end = true;
    stanza->ids.slack = CURRENT_ID_SLACK;
    note_id(decoder, number_of(decoder, element, "id"));
}

static void decode_classic_heartbeat(struct decoder *decoder, const struct element *element) {
    decode_heartbeat(decoder, element);
    decoder->stanza.ids.slack = 0;
    decoder->stanza.whole_seconds = true;
    decoder->stanza.interval_ns = milliseconds_of(decoder, element, "intervalms");
}

/* A mean time over all the quanta, which have been counted by now. */
static int64_t total_of(struct decoder *decoder, const struct element *element, const char *mean) {
    int64_t count = decoder->stanza.sum.count, mean_ns = milliseconds_of(decoder, element, mean);
    if (count < 1 || mean_ns == UNKNOWN)
        return UNKNOWN;
    if (mean_ns <= TIME_LIMIT_NS / 2 / count)
        return mean_ns * count;
    xml_reject(&decoder->xml, "its quanta take longer than 63 years");
    return UNKNOWN;
}

struct spelling {
    const char *least, *mean, *most;
};

static const struct spelling current_times = {"minTimeMs", "meanTimeMs", "maxTimeMs"};
static const struct spelling classic_times = {"minms", "meanms", "maxms"};

static void read_quanta(struct decoder *decoder, const struct element *element,
                        struct spelling times) {
    struct stanza *stanza = &decoder->stanza;
    stanza->pause.duration_ns = total_of(decoder, element, times.mean);
    stanza->sum.min_ns = milliseconds_of(decoder, element, times.least);
    stanza->sum.max_ns = milliseconds_of(decoder, element, times.most);
    stanza->sum.total_accuracy = ACCURACY_ESTIMATE; /* the mean was cut to microseconds */
}

/* A quantum's own time begins when the threads have stopped. The log does not say which quantum
 * waited longest, so the extremes become bounds. */
static void add_stopping(struct decoder *decoder, const struct element *element,
                         struct spelling times) {
    struct stanza *stanza = &decoder->stanza;
    if (stanza->kind != STANZA_HEARTBEAT || stanza->pause.duration_ns == UNKNOWN ||
        stanza->pause.stopping_ns != UNKNOWN)
        return;
    stanza->pause.stopping_ns = total_of(decoder, element, times.mean);
    add_known(&stanza->pause.duration_ns, stanza->pause.stopping_ns);
    stanza->sum.max_stopping_ns = milliseconds_of(decoder, element, times.most);
    int64_t least_stopping_ns = milliseconds_of(decoder, element, times.least);
    if (least_stopping_ns != stanza->sum.max_stopping_ns)
        stanza->sum.max_accuracy = ACCURACY_UPPER_BOUND;
    if (stanza->sum.min_ns != UNKNOWN)
        add_known(&stanza->sum.min_ns, least_stopping_ns);
    if (stanza->sum.max_ns != UNKNOWN)
        add_known(&stanza->sum.max_ns, stanza->sum.max_stopping_ns);
}

static void decode_quanta(struct decoder *decoder, const struct element *element) {
    decoder->stanza.sum.count = number_of(decoder, element, "quantumCount");
    read_quanta(decoder, element, current_times);
    const char *phase = value_is(element, "quantumType", "mark")          ? PHASE_MARK
                        : value_is(element, "quantumType", "sweep")       ? PHASE_SWEEP
                        : value_is(element, "quantumType", "classunload") ? PHASE_CLASS_UNLOADING
                                                                          : NULL;
    if (phase)
        pause_add_phase(&decoder->stanza.pause, phase, decoder->stanza.pause.duration_ns);
}

static void decode_summary(struct decoder *decoder, const struct element *element) {
    decoder->stanza.sum.count = number_of(decoder, element, "quantumcount");
}

static void decode_quantum(struct decoder *decoder, const struct element *element) {
    read_quanta(decoder, element, classic_times);
}

static void decode_stopping(struct decoder *decoder, const struct element *element) {
    add_stopping(decoder, element, current_times);
}

static void decode_classic_stopping(struct decoder *decoder, const struct element *element) {
    add_stopping(decoder, element, classic_times);
}

static void decode_free_mem(struct decoder *decoder, const struct element *element) {
    if (value_is(element, "type", "immortal"))
        return;
    struct free_bytes *free = &decoder->stanza.free;
    free->least = number_of(decoder, element, "minBytes");
    free->mean = number_of(decoder, element, "meanBytes");
    free->most = number_of(decoder, element, "maxBytes");
    free->before = number_of(decoder, element, "bytesBefore");
    free->after = number_of(decoder, element, "bytesAfter");
}

/* A synchronous pause has one of these for before, and one for after. */
static void decode_heap(struct decoder *decoder, const struct element *element) {
    struct free_bytes *free = &decoder->stanza.free;
    free->least = number_of(decoder, element, "minfree");
    free->mean = number_of(decoder, element, "meanfree");
    free->most = number_of(decoder, element, "maxfree");
    keep_latest(&free->before, number_of(decoder, element, "freebytesbefore"));
    keep_latest(&free->after, number_of(decoder, element, "freebytesafter"));
}

static void begin_synchronous(struct stanza *stanza) {
    stanza->counter = COUNTER_METRONOME;
    stanza->excludes_stopping = true;
    pause_add_collection(&stanza->pause, COLLECTION_FULL);
}

static void decode_syncgc(struct decoder *decoder, const struct element *element) {
    struct stanza *stanza = &decoder->stanza;
    begin_synchronous(stanza);
    stanza->dated_at_end = true;
    stanza->pause.duration_ns = milliseconds_of(decoder, element, "timems");
    stanza->ids.slack = CURRENT_ID_SLACK;
    note_id(decoder, number_of(decoder, element, "id"));
}

/* Its id is on another counter than that of the heartbeats, so it goes unused. */
static void decode_classic_syncgc(struct decoder *decoder, const struct element *element) {
    begin_synchronous(&decoder->stanza);
    decoder->stanza.whole_seconds = true;
    decoder->stanza.interval_ns = milliseconds_of(decoder, element, "intervalms");
}

static void decode_duration(struct decoder *decoder, const struct element *element) {
    decoder->stanza.pause.duration_ns = milliseconds_of(decoder, element, "timems");
}

/* "out of memory" only says that a request did not fit. If it still does not, a stanza follows. */
static void decode_reason(struct decoder *decoder, const struct element *element) {
    struct pause *pause = &decoder->stanza.pause;
    pause->cause = value_is(element, "reason", "out of memory") ? CAUSE_ALLOCATION
                   : value_is(element, "reason", "system GC")   ? CAUSE_EXPLICIT
                                                                : CAUSE_RUNTIME;
    if (pause->cause == CAUSE_RUNTIME)
        pause->reason = string_of(decoder, element, "reason");
    pause->requested_bytes = any_size_of(element, "totalBytesRequested");
    keep_latest(&pause->requested_bytes, any_size_of(element, "requested_bytes"));
    pause->stopping_ns = milliseconds_of(decoder, element, "exclusiveaccessTimeMs");
}

static void decode_classic_cycle_end(struct decoder *decoder, const struct element *element) {
    decoder->stanza.free.after = number_of(decoder, element, "heapfreebytes");
}

static void decode_out_of_memory(struct decoder *decoder, const struct element *element) {
    (void)element;
    decoder->stanza.incident = incident_unknown(INCIDENT_OUT_OF_MEMORY);
}

static const char *complete(struct decoder *decoder) {
    const struct stanza *stanza = &decoder->stanza;
    return stanza->kind == STANZA_HEARTBEAT && stanza->sum.count < 1 ? "it has no quanta" : NULL;
}

#define OUTSIDE_PAUSES(text) .if_tag_has = (text), .also_an_element = true

static const struct stanza_type stanzas[] = {
    {"cycle-start", STANZA_CYCLE_START, OUTSIDE_PAUSES("=")},
    {"gc-op", STANZA_HEARTBEAT, .decode = decode_heartbeat, OUTSIDE_PAUSES("heartbeat")},
    {"gc-op", STANZA_PAUSE, .decode = decode_syncgc, OUTSIDE_PAUSES("syncgc")},
    {"cycle-end", STANZA_CYCLE_END, OUTSIDE_PAUSES("=")},
    {"out-of-memory", STANZA_INCIDENT, .decode = decode_out_of_memory,
     .if_tag_has = "memorySpaceName"},

    {"gc", STANZA_CYCLE_START, OUTSIDE_PAUSES("trigger start")},
    {"gc", STANZA_HEARTBEAT, .decode = decode_classic_heartbeat, OUTSIDE_PAUSES("heartbeat")},
    {"gc", STANZA_PAUSE, .decode = decode_classic_syncgc, OUTSIDE_PAUSES("synchgc")},
    {"gc", STANZA_CYCLE_END, .decode = decode_classic_cycle_end, OUTSIDE_PAUSES("cycle end")},
    {"event", STANZA_INCIDENT, .decode = decode_out_of_memory, OUTSIDE_PAUSES("out of memory")},
    {0},
};

static const struct element_type elements[] = {
    {"quanta", decode_quanta},
    {"exclusiveaccess-info", decode_stopping},
    {"free-mem", decode_free_mem},
    {"syncgc-info", decode_reason},
    {"free-mem-delta", decode_free_mem},

    {"summary", decode_summary},
    {"quantum", decode_quantum},
    {"exclusiveaccess", decode_classic_stopping},
    {"heap", decode_heap},
    {"details", decode_reason},
    {"duration", decode_duration},
    {0},
};

const struct dialect metronome_dialect = {stanzas, elements, NULL, complete};

/* What gctap adds to the classic dialect, and its description of a heap; see docs/log-format.md. */
#include "read/verbosegc/gctap_parts.h"

#include "common/memory.h"

static void decode_origin(struct decoder *decoder, const struct element *element) {
    decoder->stanza.pid = number_of(decoder, element, "pid");
    decoder->stanza.heap = number_of(decoder, element, "heap");
    decoder->stanza.uptime_ns = microseconds_of(decoder, element, "uptimeus");
}

static void decode_process(struct decoder *decoder, const struct element *element) {
    struct heap *heap = decoder->stanza.description;
    if (!heap)
        return;
    heap->program = string_of(decoder, element, "program");
    heap->parent_pid = number_of(decoder, element, "parent");
    heap->epoch_us = number_of(decoder, element, "epochus");
    heap->run = string_of(decoder, element, "run");
    struct pid_scope scope = {string_of(decoder, element, "boot"),
                              number_of(decoder, element, "pidspace"),
                              microseconds_of(decoder, element, "aliveus")};
    if (scope.pid_space != UNKNOWN && scope.alive_ns != UNKNOWN)
        heap->scope = scope;
}

static void decode_collector(struct decoder *decoder, const struct element *element) {
    struct heap *heap = decoder->stanza.description;
    if (!heap)
        return;
    heap->collector = string_of(decoder, element, "name");
    heap->version = string_of(decoder, element, "version");
}

static void decode_earlier(struct decoder *decoder, const struct element *element) {
    struct heap *heap = decoder->stanza.description;
    if (!heap)
        return;
    keep_highest(&heap->earlier_full, number_of(decoder, element, "full"));
    keep_highest(&heap->earlier_partial, number_of(decoder, element, "partial"));
}

static struct setting setting_of(struct decoder *decoder, const struct element *element) {
    return (struct setting){string_of(decoder, element, "name"),
                            string_of(decoder, element, "value")};
}

static void decode_setting(struct decoder *decoder, const struct element *element) {
    struct heap *heap = decoder->stanza.description;
    struct setting setting = setting_of(decoder, element);
    if (heap && setting.name && setting.value)
        APPEND(heap->settings, heap->setting_count, setting);
}

static void decode_setting_changed(struct decoder *decoder, const struct element *element) {
    decoder->stanza.setting = setting_of(decoder, element);
}

static void decode_finished(struct decoder *decoder, const struct element *element) {
    keep_highest(&decoder->stanza.unfinished_full, number_of(decoder, element, "unfinished"));
    keep_highest(&decoder->stanza.peak_resident_bytes,
                 number_of(decoder, element, "peakresidentbytes"));
}

static const char *complete(struct decoder *decoder) {
    struct stanza *stanza = &decoder->stanza;
    const struct progress *progress = &decoder->progress;
    const char *lack = complete_stacks_and_rows(decoder);
    if (lack)
        return lack;
    /* A stanza with totals has no phases but theirs. */
    if (stanza->totals)
        totals_add_phases(stanza->totals, &stanza->pause);
    /* Only the classic times say that a collector which can compact spent nothing on it. */
    if (progress->seen_compact_phase)
        pause_add_phase(&stanza->pause, PHASE_COMPACT, 0);
    if (stanza->pid == UNKNOWN)
        return decoder->type->dialect == &gctap_dialect ? "it has no origin" : NULL;
    if (stanza->heap == UNKNOWN || stanza->uptime_ns == UNKNOWN)
        return "its origin is incomplete";
    if (stanza->kind == STANZA_SETTING && !stanza->setting.name)
        return "it has no name";
    return stanza->kind == STANZA_SHORT_PAUSES ? complete_sums(decoder) : NULL;
}

static const struct stanza_type stanzas[] = {
    {"short-pauses", STANZA_SHORT_PAUSES, .decode = decode_short_pauses},
    /* A program's own output may hold HTML. */
    {"table", STANZA_TABLE, .decode = decode_table, .if_tag_has = "timestamp"},
    {"setting-changed", STANZA_SETTING, .decode = decode_setting_changed},
    {"heap-resized", STANZA_INCIDENT, .decode = decode_resize},
    {"collector-warning", STANZA_INCIDENT, .decode = decode_collector_warning},
    {"out-of-memory", STANZA_INCIDENT, .decode = decode_out_of_memory},
    {"abandoned", STANZA_INCIDENT, .decode = decode_abandoned},
    {"collection-disabled", STANZA_INCIDENT, .decode = decode_disabled},
    {"lost", STANZA_INCIDENT, .decode = decode_lost},
    {"finished", STANZA_FINISHED, .decode = decode_finished},
    {0},
};

static const struct element_type elements[] = {
    {"origin", decode_origin},
    {"pause", decode_pause},
    {"phase", decode_phase},
    {"allocated", decode_allocated},
    {"promoted", decode_promoted},
    {"objects", decode_objects},
    {"concurrent", decode_concurrent},
    {"stopped", decode_stopped},
    {"unmapped", decode_unmapped},
    {"occupied", decode_occupied},
    {"accuracy", decode_accuracy},
    {"call", decode_call},
    {"usage", decode_usage},
    {"frame", decode_frame},
    {"sum", decode_sum},
    {"durations", decode_durations},
    {"bytes", decode_bytes},
    {"moved", decode_moved},
    {"row", decode_row},
    {"place", decode_place},
    {"link", decode_link},
    {"totals", decode_totals},
    {"pauses", decode_cause_total},
    {"bucket", decode_bucket},
    {"process", decode_process},
    {"collector", decode_collector},
    {"setting", decode_setting},
    {"earlier", decode_earlier},
    {0},
};

const struct dialect gctap_dialect = {stanzas, elements, NULL, complete};

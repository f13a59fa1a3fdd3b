/* What gctap adds to the classic dialect; see docs/log-format.md. */
#include "read/verbosegc/decode.h"

#include "collectors/collector.h"
#include "common/memory.h"
#include "common/order.h"

#include <stdlib.h>
#include <string.h>

/* The place of the word among `names`, some of which may be NULL; or `otherwise`. */
static size_t index_of(struct slice word, const char *const *names, size_t count,
                       size_t otherwise) {
    for (size_t i = 0; word.bytes && i < count; i++)
        if (names[i] && strncmp(names[i], word.bytes, word.length) == 0 && !names[i][word.length])
            return i;
    return otherwise;
}

/* The sum that this element is a child of, or NULL. */
static struct summed_pauses *enclosing_sum(struct decoder *decoder, const struct element *element) {
    struct stanza *stanza = &decoder->stanza;
    return stanza->sum_count > 0 && element->depth > 1 ? &stanza->sums[stanza->sum_count - 1]
                                                       : NULL;
}

/* The pause, or the sum of pauses, that this element describes. */
static struct pause *subject_of(struct decoder *decoder, const struct element *element) {
    struct summed_pauses *summed = enclosing_sum(decoder, element);
    return summed ? &summed->pause : &decoder->stanza.pause;
}

static void decode_origin(struct decoder *decoder, const struct element *element) {
    decoder->stanza.pid = number_of(decoder, element, "pid");
    decoder->stanza.heap = number_of(decoder, element, "heap");
    decoder->stanza.uptime_ns = microseconds_of(decoder, element, "uptimeus");
}

/* A kind that a later release adds counts as partial, which claims nothing about what is live. */
static void read_collections(struct pause *pause, struct slice words) {
    memset(pause->collections, 0, sizeof pause->collections);
    for (size_t start = 0, end; start < words.length; start = end + 1) {
        const char *space = memchr(words.bytes + start, ' ', words.length - start);
        end = space ? (size_t)(space - words.bytes) : words.length;
        struct slice word = {words.bytes + start, end - start};
        if (word.length > 0)
            pause_add_collection(pause,
                                 (enum collection)index_of(word, collection_names, COLLECTION_COUNT,
                                                           COLLECTION_PARTIAL));
    }
}

/* The attributes that `pause` and `sum` share. */
static void read_pause(struct decoder *decoder, const struct element *element,
                       struct pause *pause) {
    struct slice cause = attribute(element, "cause"), kinds = attribute(element, "collections");
    if (cause.bytes)
        pause->cause = (uint8_t)index_of(cause, cause_names, CAUSE_COUNT, CAUSE_OTHER);
    if (kinds.bytes)
        read_collections(pause, kinds);
    pause->reason = string_of(decoder, element, "reason");
    pause->generation = number_of(decoder, element, "generation");
    pause->start_ns = nanoseconds_of(decoder, element, "startns");
    keep_latest(&pause->duration_ns, nanoseconds_of(decoder, element, "ns"));
    pause->stopping_ns = nanoseconds_of(decoder, element, "stoppingns");
    pause->stopped_ns = nanoseconds_of(decoder, element, "stoppedns");
}

/* It overrides the classic elements before it, which can only suggest what happened. */
static void decode_pause(struct decoder *decoder, const struct element *element) {
    struct pause *pause = &decoder->stanza.pause;
    decoder->progress.seen_compact_phase = pause_phase_ns(pause, PHASE_COMPACT) != UNKNOWN;
    pause->phase_count = 0;
    pause->promoted_bytes = pause->promoted_objects = UNKNOWN;
    read_pause(decoder, element, pause);
}

static void decode_phase(struct decoder *decoder, const struct element *element) {
    const char *name = string_of(decoder, element, "name");
    if (name)
        pause_add_phase(subject_of(decoder, element), name, nanoseconds_of(decoder, element, "ns"));
}

static void decode_allocated(struct decoder *decoder, const struct element *element) {
    struct pause *pause = subject_of(decoder, element);
    pause->allocated_bytes = number_of(decoder, element, "bytes");
    pause->allocated_objects = number_of(decoder, element, "objects");
}

static void decode_promoted(struct decoder *decoder, const struct element *element) {
    struct pause *pause = subject_of(decoder, element);
    pause->promoted_bytes = number_of(decoder, element, "bytes");
    pause->promoted_objects = number_of(decoder, element, "objects");
}

static void decode_objects(struct decoder *decoder, const struct element *element) {
    struct pause *pause = subject_of(decoder, element);
    pause->objects_before = number_of(decoder, element, "before");
    pause->objects_after = number_of(decoder, element, "after");
    pause->freed_objects = number_of(decoder, element, "freed");
    pause->uncollectable_objects = number_of(decoder, element, "uncollectable");
    struct summed_pauses *summed = enclosing_sum(decoder, element);
    if (summed)
        summed->sum.peak_objects_after = number_of(decoder, element, "peak");
}

static void decode_concurrent(struct decoder *decoder, const struct element *element) {
    subject_of(decoder, element)->concurrent_ns = nanoseconds_of(decoder, element, "ns");
}

static void decode_stopped(struct decoder *decoder, const struct element *element) {
    if (decoder->stanza.pause.stopped_ns == UNKNOWN)
        decoder->stanza.pause.stopped_ns = microseconds_of(decoder, element, "us");
}

static void decode_unmapped(struct decoder *decoder, const struct element *element) {
    struct summed_pauses *summed = enclosing_sum(decoder, element);
    *(summed ? &summed->unmapped_bytes : &decoder->stanza.unmapped_bytes) =
        number_of(decoder, element, "bytes");
}

static void decode_occupied(struct decoder *decoder, const struct element *element) {
    subject_of(decoder, element)->occupied_bytes = number_of(decoder, element, "bytes");
}

static uint8_t accuracy_of(const struct element *element, const char *name) {
    if (!attribute(element, name).bytes)
        return ACCURACY_EXACT;
    return value_is(element, name, "upper-bound") ? ACCURACY_UPPER_BOUND : ACCURACY_ESTIMATE;
}

static void decode_accuracy(struct decoder *decoder, const struct element *element) {
    struct pause *pause = subject_of(decoder, element);
    pause->before_accuracy = accuracy_of(element, "before");
    pause->after_accuracy = accuracy_of(element, "after");
    pause->requested_accuracy = accuracy_of(element, "requested");
}

static void decode_call(struct decoder *decoder, const struct element *element) {
    struct pause *pause = &decoder->stanza.pause;
    pause->cause = CAUSE_CALL;
    pause->reason = string_of(decoder, element, "name");
    pause->resident_before = number_of(decoder, element, "residentbefore");
    pause->resident_bytes = number_of(decoder, element, "residentafter");
    /* With no collections, this heap's only counter is that of `sys`. */
    note_id(decoder, decoder->progress.id);
}

static void decode_usage(struct decoder *decoder, const struct element *element) {
    struct stanza *stanza = &decoder->stanza;
    if (stanza->pause.resident_bytes == UNKNOWN)
        stanza->pause.resident_bytes = number_of(decoder, element, "residentbytes");
    stanza->pause.virtual_bytes = number_of(decoder, element, "virtualbytes");
    stanza->pause.data_bytes = number_of(decoder, element, "databytes");
    stanza->cpu_ns = microseconds_of(decoder, element, "userus");
    add_known(&stanza->cpu_ns, microseconds_of(decoder, element, "systemus"));
    stanza->gctap_ns = microseconds_of(decoder, element, "gctapus");
}

static void decode_short_pauses(struct decoder *decoder, const struct element *element) {
    note_id(decoder, number_of(decoder, element, "id"));
}

static void decode_sum(struct decoder *decoder, const struct element *element) {
    struct stanza *stanza = &decoder->stanza;
    if (stanza->kind != STANZA_SHORT_PAUSES)
        return;
    struct summed_pauses blank = {.pause = pause_unknown(),
                                  .sum = sum_unknown(),
                                  .first_bin = decoder->bin_count,
                                  .unmapped_bytes = UNKNOWN};
    APPEND(stanza->sums, stanza->sum_count, blank);
    struct summed_pauses *summed = &stanza->sums[stanza->sum_count - 1];
    struct pause *pause = &summed->pause;
    pause->phases = summed->phases;
    read_pause(decoder, element, pause);
    pause->threads = number_of(decoder, element, "threads");
    summed->sum.count = number_of(decoder, element, "count");
    summed->sum.first_start_ns = pause->start_ns;
    pause->start_ns = nanoseconds_of(decoder, element, "laststartns");
    summed->sum.end_ns = nanoseconds_of(decoder, element, "endns");
    summed->sum.min_ns = nanoseconds_of(decoder, element, "minns");
    summed->sum.max_ns = nanoseconds_of(decoder, element, "maxns");
    summed->sum.max_stopping_ns = nanoseconds_of(decoder, element, "maxstoppingns");
}

static void decode_durations(struct decoder *decoder, const struct element *element) {
    struct summed_pauses *summed = enclosing_sum(decoder, element);
    if (!summed)
        return;
    struct bin bin = {nanoseconds_of(decoder, element, "fromns"),
                      nanoseconds_of(decoder, element, "belowns"),
                      number_of(decoder, element, "count")};
    APPEND(decoder->bins, decoder->bin_count, bin);
    summed->sum.bin_count++;
}

static void decode_bytes(struct decoder *decoder, const struct element *element) {
    struct pause *pause = subject_of(decoder, element);
    pause->used_before = number_of(decoder, element, "usedbefore");
    pause->used_after = number_of(decoder, element, "usedafter");
    struct summed_pauses *summed = enclosing_sum(decoder, element);
    if (!summed)
        return;
    summed->pause.heap_before = number_of(decoder, element, "heapbefore");
    summed->pause.heap_after = number_of(decoder, element, "heapafter");
    summed->sum.peak_used_after = number_of(decoder, element, "peakusedafter");
    summed->sum.peak_heap = number_of(decoder, element, "peakheap");
}

static void decode_moved(struct decoder *decoder, const struct element *element) {
    struct summed_pauses *summed = enclosing_sum(decoder, element);
    if (!summed)
        return;
    summed->pause.moved_objects = number_of(decoder, element, "objects");
    summed->pause.moved_bytes = number_of(decoder, element, "bytes");
    summed->sum.compactions = number_of(decoder, element, "pauses");
}

static bool bins_add_up(const struct bin *bins, const struct sum *sum) {
    int64_t count = 0, previous_below = 0;
    for (const struct bin *bin = bins; bin < bins + sum->bin_count; bin++) {
        if (bin->from_ns < previous_below || bin->below_ns <= bin->from_ns || bin->count < 1)
            return false;
        add_known(&count, bin->count);
        previous_below = bin->below_ns;
    }
    return count == sum->count;
}

static int compare_first_starts(const void *left, const void *right) {
    const struct summed_pauses *a = left, *b = right;
    ORDER_BY(a->sum.first_start_ns, b->sum.first_start_ns);
    ORDER_BY(a->pause.start_ns, b->pause.start_ns);
    return 0;
}

/* A sum still counts without the times of its ends, or without a whole histogram. */
static void fill_in_sum(struct decoder *decoder, struct summed_pauses *summed) {
    struct pause *pause = &summed->pause;
    struct sum *sum = &summed->sum;
    if (sum->first_start_ns == UNKNOWN)
        sum->first_start_ns = decoder->stanza.uptime_ns;
    keep_highest(&pause->start_ns, sum->first_start_ns);
    if (sum->end_ns == UNKNOWN)
        sum->end_ns = sum->first_start_ns + pause->duration_ns;
    keep_highest(&sum->end_ns, pause->start_ns);
    if (sum->bin_count > 0 && bins_add_up(decoder->bins + summed->first_bin, sum))
        sum->bins = decoder->bins + summed->first_bin;
    else
        sum->bin_count = 0;
}

/* Leaves the sums in the order in which they began. The stanza's readings are of its last pause. */
static const char *complete_sums(struct decoder *decoder) {
    struct stanza *stanza = &decoder->stanza;
    if (stanza->sum_count == 0)
        return "it has no sum";
    struct summed_pauses *end = stanza->sums + stanza->sum_count, *last = stanza->sums;
    for (struct summed_pauses *summed = stanza->sums; summed < end; summed++) {
        if (summed->sum.count < 1 || summed->pause.duration_ns == UNKNOWN)
            return "a sum has no count or no duration";
        fill_in_sum(decoder, summed);
    }
    qsort(stanza->sums, stanza->sum_count, sizeof *stanza->sums, compare_first_starts);
    for (struct summed_pauses *summed = stanza->sums; summed < end; summed++) {
        summed->pause.phases = summed->phases;
        summed->pause.sum = &summed->sum;
        if (summed->pause.start_ns > last->pause.start_ns)
            last = summed;
    }
    last->pause.resident_bytes = stanza->pause.resident_bytes;
    last->pause.virtual_bytes = stanza->pause.virtual_bytes;
    last->pause.data_bytes = stanza->pause.data_bytes;
    stanza->unmapped_bytes = last->unmapped_bytes;
    return NULL;
}

static void decode_table(struct decoder *decoder, const struct element *element) {
    decoder->stanza.table.name = string_of(decoder, element, "name");
    decoder->stanza.table.omitted = number_of(decoder, element, "omitted");
}

static void decode_row(struct decoder *decoder, const struct element *element) {
    struct table_row row = {
        string_of(decoder, element, "name"), number_of(decoder, element, "objects"),
        number_of(decoder, element, "bytes"), number_of(decoder, element, "errorbytes")};
    if (row.name)
        APPEND(decoder->rows, decoder->stanza.table.row_count, row);
    decoder->stanza.table.rows = decoder->rows;
}

static void add_to_stack(struct decoder *decoder, struct slice text, char terminator) {
    size_t *length = &decoder->progress.stack_length;
    decoder->stack = checked(realloc(decoder->stack, *length + text.length + 1));
    for (size_t i = 0; i < text.length; i++)
        decoder->stack[(*length)++] =
            (char)(text.bytes[i] == FRAME_SEPARATOR ? ' ' : text.bytes[i]);
    decoder->stack[(*length)++] = terminator;
}

static struct slice file_name(struct slice path) {
    const char *slash = path.bytes ? memrchr(path.bytes, '/', path.length) : NULL;
    if (slash)
        path = (struct slice){slash + 1, (size_t)(path.bytes + path.length - slash - 1)};
    return path.length > 0 ? path : (struct slice){"?", 1};
}

/* A stack begins where the program called the collector: deeper frames would crowd out its own. */
static void decode_frame(struct decoder *decoder, const struct element *element) {
    struct slice symbol = attribute(element, "symbol"),
                 object = file_name(attribute(element, "object"));
    decoder->progress.left_collector |= !is_collector_library(object.bytes, object.length);
    if (!decoder->progress.left_collector)
        decoder->progress.stack_length = 0;
    if (symbol.length == 0)
        add_to_stack(decoder, object, '+');
    add_to_stack(decoder, symbol.length > 0 ? symbol : attribute(element, "offset"),
                 FRAME_SEPARATOR);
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

static struct incident *begin_incident(struct decoder *decoder, const struct element *element,
                                       enum incident_kind kind) {
    struct incident *incident = &decoder->stanza.incident;
    *incident = incident_unknown(kind);
    incident->code = (enum incident_code)index_of(attribute(element, "code"), incident_code_names,
                                                  CODE_COUNT, CODE_NONE);
    keep_highest(&incident->count, number_of(decoder, element, "count"));
    return incident;
}

static void decode_resize(struct decoder *decoder, const struct element *element) {
    struct incident *incident = begin_incident(decoder, element, INCIDENT_RESIZE);
    incident->bytes = number_of(decoder, element, "newsize");
    incident->old_bytes = number_of(decoder, element, "oldsize");
    incident->details = string_of(decoder, element, "reason");
}

/* Format 1 has no codes, and its only warnings are libgc's. */
static enum incident_code code_from_prose(const char *details) {
    static const struct {
        const char *words;
        enum incident_code code;
    } phrases[] = {
        {"very large block", CODE_LARGE_BLOCK},
        {"Finalization cycle", CODE_FINALIZATION_CYCLE},
        {"Failed to expand heap", CODE_GROWTH_FAILED},
        {"Returning NULL", CODE_OUT_OF_MEMORY},
    };
    for (size_t i = 0; i < COUNT_OF(phrases); i++)
        if (strstr(details, phrases[i].words))
            return phrases[i].code;
    return CODE_NONE;
}

static void decode_collector_warning(struct decoder *decoder, const struct element *element) {
    struct incident *incident = begin_incident(decoder, element, INCIDENT_WARNING);
    incident->details = string_of(decoder, element, "details");
    if (incident->details && !attribute(element, "code").bytes)
        incident->code = code_from_prose(incident->details);
}

static void decode_out_of_memory(struct decoder *decoder, const struct element *element) {
    begin_incident(decoder, element, INCIDENT_OUT_OF_MEMORY)->bytes =
        any_size_of(element, "requested_bytes");
}

static void decode_abandoned(struct decoder *decoder, const struct element *element) {
    struct incident *incident = begin_incident(decoder, element, INCIDENT_ABANDONED);
    incident->duration_ns = microseconds_of(decoder, element, "us");
    keep_latest(&incident->duration_ns, nanoseconds_of(decoder, element, "ns"));
}

static void decode_disabled(struct decoder *decoder, const struct element *element) {
    begin_incident(decoder, element, INCIDENT_DISABLED)->bytes =
        number_of(decoder, element, "allocatedbytes");
}

static void decode_lost(struct decoder *decoder, const struct element *element) {
    keep_latest(&begin_incident(decoder, element, INCIDENT_LOST)->count,
                number_of(decoder, element, "stanzas"));
}

static void decode_finished(struct decoder *decoder, const struct element *element) {
    keep_highest(&decoder->stanza.unfinished_full, number_of(decoder, element, "unfinished"));
}

static const char *complete(struct decoder *decoder) {
    struct stanza *stanza = &decoder->stanza;
    const struct progress *progress = &decoder->progress;
    if (progress->stack_length > 0)
        stanza->pause.stack = stanza->incident.stack =
            log_intern(decoder->log, decoder->stack, progress->stack_length - 1);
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
    if ((stanza->kind == STANZA_TABLE && !stanza->table.name) ||
        (stanza->kind == STANZA_SETTING && !stanza->setting.name))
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

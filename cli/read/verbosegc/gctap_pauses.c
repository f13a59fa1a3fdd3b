/* The elements that describe one of gctap's pauses, or a sum of them. */
#include "read/verbosegc/gctap_parts.h"

#include <string.h>

/* The pause, or the sum of pauses, that this element describes. */
static struct pause *subject_of(struct decoder *decoder, const struct element *element) {
    struct summed_pauses *summed = enclosing_sum(decoder, element);
    return summed ? &summed->pause : &decoder->stanza.pause;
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

void read_pause(struct decoder *decoder, const struct element *element, struct pause *pause) {
    struct slice cause = attribute(element, "cause"), kinds = attribute(element, "collections");
    if (cause.bytes)
        pause->cause = (uint8_t)index_of(cause, cause_names, CAUSE_OTHER, CAUSE_OTHER);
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
void decode_pause(struct decoder *decoder, const struct element *element) {
    struct pause *pause = &decoder->stanza.pause;
    decoder->progress.seen_compact_phase = pause_phase_ns(pause, PHASE_COMPACT) != UNKNOWN;
    pause->phase_count = 0;
    pause->promoted_bytes = pause->promoted_objects = UNKNOWN;
    read_pause(decoder, element, pause);
}

void decode_phase(struct decoder *decoder, const struct element *element) {
    const char *name = string_of(decoder, element, "name");
    if (name)
        pause_add_phase(subject_of(decoder, element), name, nanoseconds_of(decoder, element, "ns"));
}

void decode_allocated(struct decoder *decoder, const struct element *element) {
    struct pause *pause = subject_of(decoder, element);
    pause->allocated_bytes = number_of(decoder, element, "bytes");
    pause->allocated_objects = number_of(decoder, element, "objects");
}

void decode_promoted(struct decoder *decoder, const struct element *element) {
    struct pause *pause = subject_of(decoder, element);
    pause->promoted_bytes = number_of(decoder, element, "bytes");
    pause->promoted_objects = number_of(decoder, element, "objects");
}

void decode_objects(struct decoder *decoder, const struct element *element) {
    struct pause *pause = subject_of(decoder, element);
    pause->objects_before = number_of(decoder, element, "before");
    pause->objects_after = number_of(decoder, element, "after");
    pause->freed_objects = number_of(decoder, element, "freed");
    pause->uncollectable_objects = number_of(decoder, element, "uncollectable");
    struct summed_pauses *summed = enclosing_sum(decoder, element);
    if (summed)
        summed->sum.peak_objects_after = number_of(decoder, element, "peak");
}

void decode_concurrent(struct decoder *decoder, const struct element *element) {
    subject_of(decoder, element)->concurrent_ns = nanoseconds_of(decoder, element, "ns");
}

void decode_stopped(struct decoder *decoder, const struct element *element) {
    if (decoder->stanza.pause.stopped_ns == UNKNOWN)
        decoder->stanza.pause.stopped_ns = microseconds_of(decoder, element, "us");
}

void decode_unmapped(struct decoder *decoder, const struct element *element) {
    struct summed_pauses *summed = enclosing_sum(decoder, element);
    *(summed ? &summed->unmapped_bytes : &decoder->stanza.unmapped_bytes) =
        number_of(decoder, element, "bytes");
}

void decode_occupied(struct decoder *decoder, const struct element *element) {
    subject_of(decoder, element)->occupied_bytes = number_of(decoder, element, "bytes");
}

static uint8_t accuracy_of(const struct element *element, const char *name) {
    if (!attribute(element, name).bytes)
        return ACCURACY_EXACT;
    return value_is(element, name, "upper-bound") ? ACCURACY_UPPER_BOUND : ACCURACY_ESTIMATE;
}

void decode_accuracy(struct decoder *decoder, const struct element *element) {
    struct pause *pause = subject_of(decoder, element);
    pause->before_accuracy = accuracy_of(element, "before");
    pause->after_accuracy = accuracy_of(element, "after");
    pause->requested_accuracy = accuracy_of(element, "requested");
}

void decode_call(struct decoder *decoder, const struct element *element) {
    struct pause *pause = &decoder->stanza.pause;
    pause->cause = CAUSE_CALL;
    pause->reason = string_of(decoder, element, "name");
    pause->resident_before = number_of(decoder, element, "residentbefore");
    pause->resident_bytes = number_of(decoder, element, "residentafter");
    /* With no collections, this heap's only counter is that of `sys`. */
    note_id(decoder, decoder->progress.id);
}

void decode_usage(struct decoder *decoder, const struct element *element) {
    struct stanza *stanza = &decoder->stanza;
    if (stanza->pause.resident_bytes == UNKNOWN)
        stanza->pause.resident_bytes = number_of(decoder, element, "residentbytes");
    stanza->pause.virtual_bytes = number_of(decoder, element, "virtualbytes");
    stanza->pause.data_bytes = number_of(decoder, element, "databytes");
    stanza->cpu_ns = microseconds_of(decoder, element, "userus");
    add_known(&stanza->cpu_ns, microseconds_of(decoder, element, "systemus"));
    stanza->gctap_ns = microseconds_of(decoder, element, "gctapus");
}

void decode_bytes(struct decoder *decoder, const struct element *element) {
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

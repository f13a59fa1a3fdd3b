#include "model/log.h"

#include "common/memory.h"
#include "common/text.h"

#include <inttypes.h>
#include <libxml/tree.h>
#include <stdlib.h>
#include <string.h>

const char *const cause_names[] = {"allocation", "nursery", "explicit",
                                   "concurrent", "call",    "other"};
const char *const scope_names[] = {NULL, "nursery", "global"};
const char *const phase_names[] = {"mark", "sweep", "compact", "scavenge"};
const char *const accuracy_names[] = {"exact", "estimate", "upper-bound"};
const char *const incident_names[] = {"heap-resized", "collector-warning", "out-of-memory",
                                      "abandoned", "lost"};

struct log *log_new(void) {
    struct log *log = zeroed(1, sizeof *log);
    log->strings = checked(xmlDictCreate());
    return log;
}

void heap_free(struct heap *heap) {
    free(heap->settings);
    free(heap->pauses);
    free(heap->incidents);
    free(heap);
}

void log_free(struct log *log) {
    if (!log)
        return;
    for (size_t i = 0; i < log->heap_count; i++)
        heap_free(log->heaps[i]);
    free(log->heaps);
    xmlDictFree(log->strings);
    free(log);
}

const char *log_intern(struct log *log, const char *string, size_t length) {
    return checked((void *)xmlDictLookup(log->strings, (const xmlChar *)string, (int)length));
}

struct heap *heap_new(void) {
    struct heap *heap = zeroed(1, sizeof *heap);
    heap->pid = heap->parent_pid = heap->number = heap->epoch_us = UNKNOWN;
    heap->initial_bytes = heap->max_bytes = UNKNOWN;
    heap->cpu_us = heap->gctap_us = heap->unmapped_bytes = heap->final_resident_bytes = UNKNOWN;
    heap->neighbour_bytes = UNKNOWN;
    return heap;
}

struct pause pause_unknown(void) {
    return (struct pause){
        .start_us = UNKNOWN,
        .duration_us = UNKNOWN,
        .stopping_us = UNKNOWN,
        .stopped_us = UNKNOWN,
        .phase_us = {UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN},
        .requested_bytes = UNKNOWN,
        .allocated_bytes = UNKNOWN,
        .used_before = UNKNOWN,
        .heap_before = UNKNOWN,
        .used_after = UNKNOWN,
        .heap_after = UNKNOWN,
        .resident_bytes = UNKNOWN,
        .moved_objects = UNKNOWN,
        .moved_bytes = UNKNOWN,
        .resident_before = UNKNOWN,
        .serial = UNKNOWN,
        .cause = CAUSE_OTHER,
    };
}

const char *heap_setting(const struct heap *heap, const char *name) {
    for (size_t i = 0; i < heap->setting_count; i++)
        if (strcmp(heap->settings[i].name, name) == 0)
            return heap->settings[i].value;
    return NULL;
}

int64_t heap_peak_bytes(const struct heap *heap) {
    int64_t peak = UNKNOWN;
    for (size_t i = 0; i < heap->pause_count; i++) {
        keep_highest(&peak, heap->pauses[i].heap_before);
        keep_highest(&peak, heap->pauses[i].heap_after);
    }
    for (size_t i = 0; i < heap->incident_count; i++)
        if (heap->incidents[i].kind == INCIDENT_RESIZE)
            keep_highest(&peak, heap->incidents[i].amount);
    return peak;
}

const struct pause *heap_last_full_collection(const struct heap *heap) {
    for (size_t i = heap->pause_count; i > 0; i--)
        if (pause_live_bytes(&heap->pauses[i - 1]) != UNKNOWN)
            return &heap->pauses[i - 1];
    return NULL;
}

bool heap_is(const struct heap *heap, const char *collector) {
    return heap->collector && strcmp(heap->collector, collector) == 0;
}

char *heap_title(const struct heap *heap) {
    char *title;
    size_t length;
    FILE *out = checked(open_memstream(&title, &length));
    if (heap->pid != UNKNOWN) {
        fprintf(out, "%s (pid %" PRId64, heap->program ? heap->program : "process", heap->pid);
        if (heap->number > 1)
            fprintf(out, ", heap %" PRId64, heap->number);
        fputs("), ", out);
    } else if (heap->number > 1) {
        fprintf(out, "run %" PRId64 ", ", heap->number);
    }
    fputs(heap->collector ? heap->collector : "unknown collector", out);
    if (heap->version)
        fprintf(out, " %s", heap->version);
    fclose(out);
    return title;
}

char *stack_outline(const char *stack, size_t columns) {
    char *outline = zeroed(strlen(stack) + strlen("...") + 1, strlen(" < ")), *end = outline;
    for (; *stack; stack++)
        end = *stack == FRAME_SEPARATOR ? stpcpy(end, " < ") : mempcpy(end, stack, 1);
    if ((size_t)(end - outline) > columns) {
        end = outline + columns - strlen("...");
        while ((*end & 0xc0) == 0x80) /* within a character */
            end--;
        memcpy(end, "...", sizeof "...");
    }
    return outline;
}

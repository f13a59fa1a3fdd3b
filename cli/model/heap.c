#include "model/heap.h"

#include "common/memory.h"
#include "common/units.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct heap *heap_new(void) {
    struct heap *heap = zeroed(1, sizeof *heap);
    heap->pid = heap->parent_pid = heap->number = heap->epoch_us = UNKNOWN;
    heap->initial_bytes = heap->max_bytes = heap->neighbour_bytes = UNKNOWN;
    heap->cpu_ns = heap->gctap_ns = heap->unmapped_bytes = UNKNOWN;
    heap->final_resident_bytes = heap->final_concurrent_ns = heap->lifetime_ns = UNKNOWN;
    for (size_t i = 0; i < LIMIT_COUNT; i++)
        heap->limit_bytes[i] = UNKNOWN;
    return heap;
}

void heap_free(struct heap *heap) {
    free(heap->carried);
    free(heap->settings);
    free(heap->pauses);
    free(heap->incidents);
    for (size_t i = 0; i < heap->table_count; i++)
        table_free_rows(&heap->tables[i]);
    free(heap->tables);
    free(heap);
}

const char *heap_setting(const struct heap *heap, const char *name) {
    for (size_t i = 0; i < heap->setting_count; i++)
        if (strcmp(heap->settings[i].name, name) == 0)
            return heap->settings[i].value;
    return NULL;
}

int64_t heap_last_sign_us(const struct heap *heap) {
    return heap->epoch_us == UNKNOWN ? UNKNOWN : heap->epoch_us + heap->until_ns / NS_PER_US;
}

struct tally heap_tally(const struct heap *heap) {
    struct tally tally = {0};
    for (size_t i = 0; i < heap->pause_count; i++)
        tally_add(&tally, &heap->pauses[i]);
    return tally;
}

int64_t heap_peak_bytes(const struct heap *heap) {
    int64_t peak = UNKNOWN;
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        keep_highest(&peak, pause->heap_before);
        keep_highest(&peak, pause->heap_after);
        if (pause->sum)
            keep_highest(&peak, pause->sum->peak_heap);
    }
    for (size_t i = 0; i < heap->incident_count; i++)
        if (heap->incidents[i].kind == INCIDENT_RESIZE)
            keep_highest(&peak, heap->incidents[i].bytes);
    return peak;
}

const struct pause *heap_last_full_collection(const struct heap *heap) {
    for (size_t i = heap->pause_count; i > 0; i--) {
        const struct pause *pause = &heap->pauses[i - 1];
        if (pause_live_bytes(pause) != UNKNOWN || pause_live_objects(pause) != UNKNOWN)
            return pause;
    }
    return NULL;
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

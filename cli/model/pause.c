#include "model/pause.h"

#include <string.h>

const char *const accuracy_names[] = {"exact", "estimate", "upper-bound"};
const char *const cause_names[] = {"allocation", "nursery", "explicit", "concurrent", "finalizers",
                                   "runtime",    "call",    "other",    "unknown"};
const char *const collection_names[] = {NULL, "slice", "partial", "full"};

struct pause pause_unknown(void) {
    struct pause pause = {.cause = CAUSE_OTHER};
    pause.start_ns = pause.duration_ns = pause.stopping_ns = pause.stopped_ns = UNKNOWN;
    pause.threads = pause.concurrent_ns = pause.generation = pause.serial = UNKNOWN;
    pause.requested_bytes = pause.allocated_bytes = pause.allocated_objects = UNKNOWN;
    pause.promoted_bytes = pause.promoted_objects = UNKNOWN;
    pause.used_before = pause.heap_before = pause.objects_before = UNKNOWN;
    pause.used_after = pause.heap_after = pause.objects_after = UNKNOWN;
    pause.freed_objects = pause.uncollectable_objects = UNKNOWN;
    pause.moved_objects = pause.moved_bytes = UNKNOWN;
    pause.occupied_bytes = pause.virtual_bytes = pause.data_bytes = UNKNOWN;
    pause.resident_before = pause.resident_bytes = UNKNOWN;
    return pause;
}

struct sum sum_unknown(void) {
    struct sum sum = {0};
    sum.count = sum.first_start_ns = sum.end_ns = sum.compactions = UNKNOWN;
    sum.min_ns = sum.max_ns = sum.max_stopping_ns = UNKNOWN;
    sum.peak_used_after = sum.peak_objects_after = sum.peak_heap = UNKNOWN;
    return sum;
}

void pause_add_collection(struct pause *pause, enum collection kind) {
    if (pause->collections[kind] < UINT8_MAX)
        pause->collections[kind]++;
}

enum collection pause_collection(const struct pause *pause) {
    enum collection kind = COLLECTION_FULL;
    while (kind > COLLECTION_NONE && pause->collections[kind] == 0)
        kind--;
    return kind;
}

static struct phase *phase_named(const struct pause *pause, const char *name) {
    for (size_t i = 0; i < pause->phase_count; i++)
        if (strcmp(pause->phases[i].name, name) == 0)
            return &pause->phases[i];
    return NULL;
}

void pause_add_phase(struct pause *pause, const char *name, int64_t ns) {
    if (ns == UNKNOWN)
        return;
    struct phase *phase = phase_named(pause, name);
    if (!phase && pause->phase_count >= MOST_PHASES - 1) {
        name = "other";
        phase = phase_named(pause, name);
    }
    if (phase)
        add_known(&phase->ns, ns);
    else
        pause->phases[pause->phase_count++] = (struct phase){name, ns};
}

int64_t pause_phase_ns(const struct pause *pause, const char *name) {
    const struct phase *phase = phase_named(pause, name);
    return phase ? phase->ns : UNKNOWN;
}

int64_t compactions_in(const struct pause *pause) {
    if (pause->sum && pause->sum->compactions != UNKNOWN)
        return pause->sum->compactions;
    bool compacted = pause->moved_bytes != UNKNOWN ||
                     (pause_phase_ns(pause, PHASE_COMPACT) > 0 && !pause->compaction_prevented);
    return compacted ? pauses_in(pause) : 0;
}

int64_t pause_peak_live_bytes(const struct pause *pause) {
    int64_t peak = pause_live_bytes(pause);
    if (pause->sum && pause->collections[COLLECTION_FULL])
        keep_highest(&peak, pause->sum->peak_used_after);
    return peak;
}

int64_t pause_peak_live_objects(const struct pause *pause) {
    int64_t peak = pause_live_objects(pause);
    if (pause->sum && pause->collections[COLLECTION_FULL])
        keep_highest(&peak, pause->sum->peak_objects_after);
    return peak;
}

/* The mean stands in where a sum does not give its longest pause. */
int64_t pause_longest_ns(const struct pause *pause) {
    if (pause->sum && pause->sum->max_ns != UNKNOWN)
        return pause->sum->max_ns;
    return pause->duration_ns / pauses_in(pause);
}

void tally_add(struct tally *tally, const struct pause *pause) {
    add_known(&tally->count, pauses_in(pause));
    add_known(&tally->total_ns, pause->duration_ns);
    keep_highest(&tally->max_ns, pause_longest_ns(pause));
}

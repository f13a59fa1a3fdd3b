/* Turns a closed chain into one that the formatter can walk without looking back. */
#include "events/chain.h"

struct resolution {
    struct counters counters;
    struct record *pause, *collection, *phase; /* the starts that are still open */
    struct record *siblings;                   /* the first record that a resize may merge into */
    bool phase_ran[PHASE_COUNT];
    int64_t phase_ns[PHASE_COUNT];
};

static int64_t elapsed(const struct record *start, const struct record *end) {
    return (int64_t)(end->ns - start->ns);
}

static void number(struct counters *counters, struct opening *opening, uint64_t ns) {
    uint64_t previous_end = counters->last_end_ns[opening->series];
    opening->id = ++counters->last_id[opening->series];
    opening->total_id = counters->last_id[SERIES_GLOBAL] + counters->last_id[SERIES_SCAVENGE];
    opening->interval_ns = ns > previous_end ? ns - previous_end : 0;
}

static bool start_pause(struct resolution *state, struct record *record) {
    if (state->pause)
        return false;
    number(&state->counters, &record->pause_start.opening, record->ns);
    state->pause = state->siblings = record;
    return true;
}

static bool end_pause(struct resolution *state, struct record *record) {
    if (state->collection)
        return false;
    record->pause_end.total_ns = elapsed(state->pause, record) - (int64_t)record->pause_end.own_ns;
    state->counters.last_end_ns[state->pause->pause_start.opening.series] = record->ns;
    state->pause = NULL;
    return true;
}

static bool start_collection(struct resolution *state, struct record *record) {
    if (state->collection)
        return false;
    number(&state->counters, &record->collection_start, record->ns);
    for (size_t phase = 0; phase < PHASE_COUNT; phase++) {
        state->phase_ran[phase] = false;
        state->phase_ns[phase] = 0;
    }
    state->collection = state->siblings = record;
    return true;
}

static bool end_collection(struct resolution *state, struct record *record) {
    if (!state->collection || state->phase)
        return false;
    struct collection_end *end = &record->collection_end;
    for (size_t phase = 0; phase < PHASE_COUNT; phase++) {
        end->phase_ran[phase] = state->phase_ran[phase];
        end->phase_ns[phase] = state->phase_ns[phase];
    }
    end->total_ns = elapsed(state->collection, record);
    state->counters.last_end_ns[state->collection->collection_start.series] = record->ns;
    state->collection = NULL;
    state->siblings = record;
    return true;
}

static bool start_phase(struct resolution *state, struct record *record) {
    if (!state->collection || state->phase)
        return false;
    state->phase = record;
    record->kind = RECORD_SILENT;
    return true;
}

static bool end_phase(struct resolution *state, struct record *record) {
    if (!state->phase || state->phase->phase != record->phase)
        return false;
    state->phase_ran[record->phase] = true;
    state->phase_ns[record->phase] += elapsed(state->phase, record);
    state->phase = NULL;
    record->kind = RECORD_SILENT;
    return true;
}

static void merge_resize(struct resolution *state, struct record *record) {
    const struct resize *later = &record->resize;
    for (struct record *other = state->siblings; other < record; other++) {
        struct resize *first = &other->resize;
        if (other->kind != RECORD_RESIZE || first->grew != later->grew ||
            first->reason != later->reason)
            continue;
        first->amount += later->amount;
        first->new_bytes = later->new_bytes;
        bool timed = first->duration_ns != UNKNOWN && later->duration_ns != UNKNOWN;
        first->duration_ns = timed ? first->duration_ns + later->duration_ns : UNKNOWN;
        record->kind = RECORD_SILENT;
        return;
    }
}

static bool resolve(struct resolution *state, struct record *record) {
    if (record->kind == RECORD_NOTICE)
        return true;
    if (record->kind == RECORD_PAUSE_START)
        return start_pause(state, record);
    if (!state->pause)
        return false;
    switch (record->kind) {
    case RECORD_PAUSE_END:
        return end_pause(state, record);
    case RECORD_COLLECTION_START:
        return start_collection(state, record);
    case RECORD_COLLECTION_END:
        return end_collection(state, record);
    case RECORD_PHASE_START:
        return start_phase(state, record);
    case RECORD_PHASE_END:
        return end_phase(state, record);
    case RECORD_RESIZE:
        merge_resize(state, record);
        return true;
    default:
        return true;
    }
}

bool chain_resolve(struct chain *chain, struct counters *counters) {
    if (chain->spoiled)
        return false;
    struct resolution state = {.counters = *counters};
    for (size_t i = 0; i < chain->count; i++)
        if (!resolve(&state, &chain->records[i]))
            return false;
    if (state.pause)
        return false;
    *counters = state.counters;
    return true;
}

#include "records/chain.h"

#include "base/memory.h"

enum {
    STEPS_MAX = 64,
    /* The first incidents are kept apart, with their own words. Later ones are counted, and there
     * is room for one of each kind and code to count them in. */
    DISTINCT_INCIDENTS_MAX = 16,
    INCIDENTS_MAX = DISTINCT_INCIDENTS_MAX + (int)INCIDENT_KIND_COUNT * CODE_COUNT
};

struct chain {
    enum { NO_PAUSE, PAUSE_OPEN, PAUSE_ENDED } state;
    bool spoiled, in_collection, in_phase;
    enum phase phase;
    uint64_t phase_start_ns;
    uint64_t lost_pauses;
    size_t incident_count;

    struct pause pause;
    struct collection collections[PAUSE_COLLECTIONS_MAX];
    struct step steps[STEPS_MAX];
    struct incident incidents[INCIDENTS_MAX];
};

struct chain *chain_create(void) {
    return memory_take(sizeof(struct chain));
}

void chain_destroy(struct chain *chain) {
    memory_return(chain, sizeof *chain);
}

void chain_begin_pause(struct chain *chain, struct trigger trigger, uint64_t ns) {
    chain->lost_pauses += chain->state != NO_PAUSE;
    chain->state = PAUSE_OPEN;
    chain->spoiled = chain->in_collection = chain->in_phase = false;
    pause_start(&chain->pause, trigger, ns);
    chain->pause.collections = chain->collections;
    chain->pause.steps = chain->steps;
}

/* Spoils the pause unless the call that asks is in order. */
static bool expect(struct chain *chain, bool in_order) {
    chain->spoiled |= !in_order;
    return chain_in_pause(chain) && !chain->spoiled;
}

bool chain_end_pause(struct chain *chain, uint64_t ns) {
    bool whole = expect(chain, !chain->in_collection);
    chain->lost_pauses += !whole;
    chain->state = whole ? PAUSE_ENDED : NO_PAUSE;
    chain->pause.end_ns = ns;
    return whole;
}

bool chain_in_pause(const struct chain *chain) {
    return chain->state == PAUSE_OPEN;
}

void chain_withdraw_pause(struct chain *chain) {
    chain->state = NO_PAUSE;
}

void chain_spoil_pause(struct chain *chain) {
    chain->spoiled = true;
}

/* These need no check: outside a pause they fill in one that the next beginning wipes. */

void chain_set_trigger(struct chain *chain, struct trigger trigger) {
    chain->pause.trigger = trigger;
}

void chain_set_stop(struct chain *chain, const struct stop *stop) {
    chain->pause.stop = *stop;
}

void chain_set_before(struct chain *chain, struct occupancy occupancy) {
    chain->pause.before = occupancy;
}

void chain_set_after(struct chain *chain, struct occupancy occupancy) {
    chain->pause.after = occupancy;
}

void chain_set_blocks(struct chain *chain, figure occupied_bytes, figure unmapped_bytes) {
    chain->pause.occupied_bytes = occupied_bytes;
    chain->pause.unmapped_bytes = unmapped_bytes;
}

void chain_set_concurrent_work(struct chain *chain, figure ns) {
    chain->pause.concurrent_ns = ns;
}

void chain_set_stack(struct chain *chain, const struct stack *stack) {
    chain->pause.stack = stack;
}

void chain_add_total(struct chain *chain, enum total total, struct count count) {
    count_add(&chain->pause.totals[total], count);
}

static struct collection *latest_collection(struct chain *chain) {
    return &chain->collections[chain->pause.collection_count - 1];
}

void chain_exclude_own_time(struct chain *chain, uint64_t ns) {
    chain->pause.own_ns += ns;
    if (chain->in_collection)
        latest_collection(chain)->own_ns += ns;
    if (chain->in_phase)
        chain->phase_start_ns += ns;
}

void chain_begin_collection(struct chain *chain, uint64_t ns) {
    struct pause *pause = &chain->pause;
    if (!expect(chain, !chain->in_collection && pause->collection_count < PAUSE_COLLECTIONS_MAX))
        return;
    chain->in_collection = true;
    pause->collection_count++;
    latest_collection(chain)->start_ns = ns;
    latest_collection(chain)->own_ns = 0;
    latest_collection(chain)->phases = (struct phase_times){0};
}

void chain_end_collection(struct chain *chain, const struct outcome *outcome, uint64_t ns) {
    if (!expect(chain, chain->in_collection && !chain->in_phase))
        return;
    chain->in_collection = false;
    latest_collection(chain)->end_ns = ns;
    latest_collection(chain)->outcome = *outcome;
    chain_add_total(chain, TOTAL_PROMOTED, outcome->promoted);
}

void chain_begin_phase(struct chain *chain, enum phase phase, uint64_t ns) {
    if (!expect(chain, chain->in_collection && !chain->in_phase))
        return;
    chain->in_phase = true;
    chain->phase = phase;
    chain->phase_start_ns = ns;
}

static void add_time(struct phase_times *times, enum phase phase, int64_t ns) {
    times->ran[phase] = true;
    times->ns[phase] += ns;
}

void chain_end_phase(struct chain *chain, enum phase phase, uint64_t ns) {
    if (!expect(chain, chain->in_phase && chain->phase == phase))
        return;
    chain->in_phase = false;
    add_time(&latest_collection(chain)->phases, phase, (int64_t)(ns - chain->phase_start_ns));
    add_time(&chain->pause.phases, phase, (int64_t)(ns - chain->phase_start_ns));
}

static void add_step(struct chain *chain, struct step step) {
    struct pause *pause = &chain->pause;
    if (!chain_in_pause(chain))
        return;
    step.stretch = (unsigned)(2 * pause->collection_count - chain->in_collection);
    for (struct step *first = chain->steps; first < chain->steps + pause->step_count; first++) {
        if (first->stretch != step.stretch || first->kind != step.kind ||
            first->motive != step.motive)
            continue;
        count_add(&first->amount, step.amount);
        first->new_heap_bytes = step.new_heap_bytes;
        bool timed = first->duration_ns != UNKNOWN && step.duration_ns != UNKNOWN;
        first->duration_ns = timed ? first->duration_ns + step.duration_ns : UNKNOWN;
        return;
    }
    if (pause->step_count < STEPS_MAX)
        chain->steps[pause->step_count++] = step;
}

static struct step step_of(enum step_kind kind, enum motive motive, struct count amount) {
    return (struct step){kind, motive, .amount = amount, UNKNOWN, UNKNOWN};
}

void chain_add_compaction(struct chain *chain, enum motive motive, struct count moved) {
    add_step(chain, step_of(STEP_COMPACTION, motive, moved));
    chain_add_total(chain, TOTAL_MOVED, moved);
}

void chain_add_step(struct chain *chain, enum step_kind kind, enum motive motive) {
    add_step(chain, step_of(kind, motive, NO_COUNT));
}

void chain_add_resize(struct chain *chain, enum motive motive, uint64_t old_bytes,
                      uint64_t new_bytes, figure duration_ns) {
    if (old_bytes == new_bytes)
        return;
    if (!chain_in_pause(chain)) {
        struct incident incident = incident_of(INCIDENT_RESIZED, CODE_NONE, NULL);
        incident.resize.old_bytes = old_bytes;
        incident.resize.new_bytes = new_bytes;
        incident.resize.motive = motive;
        chain_add_incident(chain, &incident);
        return;
    }
    bool grew = new_bytes > old_bytes;
    struct count amount = {UNKNOWN, grew ? new_bytes - old_bytes : old_bytes - new_bytes};
    struct step step = step_of(grew ? STEP_GROWTH : STEP_SHRINKING, motive, amount);
    step.new_heap_bytes = new_bytes;
    step.duration_ns = duration_ns;
    add_step(chain, step);
}

/* A warning's code says all that its words do, apart from an address or a size. */
static bool repeats(const struct incident *earlier, const struct incident *later) {
    return later->kind == INCIDENT_WARNING &&
           (later->code != CODE_NONE || strcmp(earlier->text, later->text) == 0);
}

void chain_add_incident(struct chain *chain, const struct incident *incident) {
    bool crowded = chain->incident_count >= DISTINCT_INCIDENTS_MAX;
    for (size_t i = chain->incident_count; i-- > 0;) {
        struct incident *earlier = &chain->incidents[i];
        if (earlier->kind != incident->kind || earlier->code != incident->code)
            continue;
        bool same = repeats(earlier, incident);
        /* Each setting has one change at most, so those cannot crowd the chain. */
        if (!same && (!crowded || incident->kind == INCIDENT_SETTING_CHANGED))
            continue;
        earlier->count += incident->count;
        if (!same) /* it now stands for several, whose words differ */
            earlier->text[0] = '\0';
        return;
    }
    if (chain->incident_count < INCIDENTS_MAX)
        chain->incidents[chain->incident_count++] = *incident;
}

struct records chain_take(struct chain *chain, uint64_t *lost) {
    struct records records = {
        .pause = chain->state == PAUSE_ENDED ? &chain->pause : NULL,
        .incidents = chain->incidents,
        .incident_count = chain->incident_count,
    };
    *lost = chain->lost_pauses + (chain->state == PAUSE_OPEN);
    chain->state = NO_PAUSE;
    chain->incident_count = chain->lost_pauses = 0;
    return records;
}

/* Turns the events of Ruby's collector into pauses.
 *
 * A pause lasts from ENTER to EXIT. A collection starts, marks, and then sweeps, and may spread
 * both over many pauses. The pause in which marking ends stands for the collection, because that is
 * when Ruby knows what is live. Every other pause is a slice. */
#include "base/memory.h"
#include "host/guard.h"
#include "settings/settings.h"
#include "sources/ruby/ruby.h"

enum {
    EVENT_START = 0x400000,
    EVENT_END_OF_MARK = 0x800000,
    EVENT_ENTER = 0x2000000,
    EVENT_EXIT = 0x4000000
};

/* Keys of GC.stat, which every version has. */
enum statistic {
    MAJORS,
    SLOTS_IN_USE,
    SLOTS_MARKED,
    OLD,
    REMEMBERED,
    ALLOCATED,
    COMPACTIONS,
    MOVED,
    STATISTICS
};
static const char *const statistic_keys[STATISTICS] = {
    [MAJORS] = "major_gc_count",
    [SLOTS_IN_USE] = "heap_live_slots",
    [SLOTS_MARKED] = "heap_marked_slots",
    [ALLOCATED] = "total_allocated_objects",
    [OLD] = "old_objects",
    [REMEMBERED] = "remembered_wb_unprotected_objects",
    [COMPACTIONS] = "compact_count",
    [MOVED] = "total_moved_objects",
};

/* Keys of GC.latest_gc_info. */
enum detail { WHY_NOW, WHY_MAJOR, STATE, DETAILS };
static const char *const detail_keys[DETAILS] = {
    [WHY_NOW] = "gc_by", [WHY_MAJOR] = "major_by", [STATE] = "state"};

/* The values of the first two. `force` is left out: it only says that whatever began the collection
 * wanted a major one. */
static const struct reason {
    const char *word;
    enum cause cause;
} reasons[] = {
    {"newobj", CAUSE_ALLOCATION}, {"malloc", CAUSE_ALLOCATION}, {"method", CAUSE_EXPLICIT},
    {"capi", CAUSE_EXPLICIT},     {"stress", CAUSE_RUNTIME},    {"nofree", CAUSE_ALLOCATION},
    {"oldgen", CAUSE_ALLOCATION}, {"shady", CAUSE_ALLOCATION},  {"oldmalloc", CAUSE_ALLOCATION},
};
enum { REASON_COUNT = sizeof reasons / sizeof *reasons };

/* Times within a pause leave out gctap's own time since it began. */
struct pause_under_way {
    bool is_open, was_idle, starts_collection, ends_marking;
    uint64_t start_ns, own_ns;
    uint64_t sweep_start_ns;                                 /* 0 while it is marking */
    size_t majors_before;                                    /* if it starts a collection */
    size_t slots_in_use, slots_marked, slots_old, allocated; /* if it ends the marking */
};

struct watch {
    const struct ruby_api *api;
    struct heap *heap;
    ruby_value statistics[STATISTICS], details[DETAILS], reasons[REASON_COUNT];
    ruby_value idle, sweeping; /* values of STATE */
    bool can_forbid_majors;    /* with GC.config, from 3.4 on */
    struct pause_under_way pause;

    /* The latest collection whose start the hook saw. */
    size_t started_number;   /* GC.count at the time */
    uint64_t starter;        /* the incarnation of the process that started it */
    struct ruby_stack stack; /* empty without GCTAP_STACKS */

    /* Ruby's counters, as far as the log has accounted for them. */
    size_t collections, allocated, compactions, moved;
};

/* Stays once it is made, and `heap` is NULL while there is nothing to log. */
static struct watch *watch;

static size_t statistic(enum statistic which) {
    return watch->api->rb_gc_stat(watch->statistics[which]);
}

static ruby_value detail(enum detail which) {
    return watch->api->rb_gc_latest_gc_info(watch->details[which]);
}

static const struct reason *reason_for(enum detail which) {
    ruby_value symbol = detail(which);
    for (size_t i = 0; i < REASON_COUNT; i++)
        if (watch->reasons[i] == symbol)
            return &reasons[i];
    return NULL;
}

/* That of the latest collection. Why it is major says more than what set it off, unless the program
 * asked for it. */
static struct trigger collection_trigger(bool is_major) {
    const struct reason *reason = reason_for(WHY_NOW);
    if (is_major && !(reason && reason->cause == CAUSE_EXPLICIT) && reason_for(WHY_MAJOR))
        reason = reason_for(WHY_MAJOR);
    return reason ? trigger_of(reason->cause, reason->word) : trigger_of(CAUSE_RUNTIME, NULL);
}

static struct occupancy slots(figure count) {
    struct occupancy occupancy = NO_OCCUPANCY;
    occupancy.objects = count;
    return occupancy;
}

/* Whether the collection that is under way, or was the last, is one that the hook saw start. */
static bool saw_latest_start(void) {
    return watch->started_number == watch->api->rb_gc_count();
}

/* A collection counts for the process that started it. A forked child only does slices of it. */
static bool latest_is_inherited(void) {
    return saw_latest_start() && watch->starter != guard_incarnation();
}

/* Before Ruby 4.0, the hook sees only the main Ractor's pauses. */
static void account_for_latest(void) {
    size_t number = watch->api->rb_gc_count();
    if (number > watch->collections + 1)
        heap_count_lost(watch->heap, number - watch->collections - 1);
    watch->collections = number;
}

/* While GC.config forbids major collections, Ruby leaves the young objects that it marks out of its
 * count. The hook cannot read that setting, so a count without one young object is not trusted. */
static figure slots_surviving(bool is_major) {
    const struct pause_under_way *pause = &watch->pause;
    bool is_doubtful =
        watch->can_forbid_majors && !is_major && pause->slots_marked <= pause->slots_old;
    return is_doubtful ? UNKNOWN : pause->slots_marked;
}

static struct outcome collection_outcome(struct chain *chain, bool is_major) {
    const struct pause_under_way *pause = &watch->pause;
    /* From 3.4 on, Ruby adds to its count of allocations in batches. */
    size_t before =
        pause->slots_in_use > pause->slots_marked ? pause->slots_in_use : pause->slots_marked;
    figure after = slots_surviving(is_major);
    chain_set_before(chain, slots(before));
    chain_set_after(chain, slots(after));
    if (after != UNKNOWN)
        chain_add_total(chain, TOTAL_FREED, (struct count){before - after, UNKNOWN});
    chain_add_total(chain, TOTAL_ALLOCATED,
                    (struct count){pause->allocated - watch->allocated, UNKNOWN});
    watch->allocated = pause->allocated;
    return outcome_of(is_major ? COLLECTION_FULL : COLLECTION_PARTIAL, slots(after));
}

/* Ruby compacts as it sweeps, and raises no event between the two. */
static enum phase phase_after_marking(struct chain *chain, enum cause cause) {
    size_t compactions = statistic(COMPACTIONS);
    if (compactions == watch->compactions)
        return PHASE_SWEEP;
    size_t moved = statistic(MOVED);
    chain_add_compaction(chain, cause == CAUSE_EXPLICIT ? MOTIVE_EXPLICIT : MOTIVE_UNKNOWN,
                         (struct count){moved - watch->moved, UNKNOWN});
    watch->compactions = compactions;
    watch->moved = moved;
    return PHASE_COMPACT;
}

static void add_phase(struct chain *chain, enum phase phase, uint64_t start_ns, uint64_t end_ns) {
    chain_begin_phase(chain, phase, start_ns);
    chain_end_phase(chain, phase, end_ns);
}

static void log_pause(uint64_t end_ns) {
    const struct pause_under_way *pause = &watch->pause;
    /* Only a major collection marks in more than one pause. */
    bool is_major = !pause->starts_collection || statistic(MAJORS) != pause->majors_before;
    bool is_collection = pause->ends_marking && !latest_is_inherited();
    struct trigger trigger = trigger_of(CAUSE_ALLOCATION, NULL);
    if (pause->starts_collection || is_collection)
        trigger = collection_trigger(is_major);
    else if (ruby_census_is_running())
        trigger = trigger_of(CAUSE_RUNTIME, "census");

    struct chain *chain = heap_chain(watch->heap);
    chain_begin_pause(chain, trigger, pause->start_ns);
    if (!saw_latest_start())
        watch->stack.stack.count = 0;
    chain_set_stack(chain, &watch->stack.stack);
    chain_begin_collection(chain, pause->start_ns);
    if (pause->sweep_start_ns != pause->start_ns)
        add_phase(chain, PHASE_MARK, pause->start_ns,
                  pause->sweep_start_ns ? pause->sweep_start_ns : end_ns);
    if (pause->sweep_start_ns)
        add_phase(chain, phase_after_marking(chain, trigger.cause), pause->sweep_start_ns, end_ns);
    struct outcome outcome = is_collection ? collection_outcome(chain, is_major)
                                           : outcome_of(COLLECTION_SLICE, NO_OCCUPANCY);
    chain_end_collection(chain, &outcome, end_ns);
    chain_end_pause(chain, end_ns);
    if (pause->ends_marking)
        account_for_latest();
    heap_flush(watch->heap);
    if (is_collection && is_major)
        ruby_census_request(pause->slots_marked, trigger.cause == CAUSE_EXPLICIT);
}

static void on_enter(void) {
    ruby_value state = detail(STATE);
    uint64_t now_ns = clock_ns();
    watch->pause =
        (struct pause_under_way){.is_open = true,
                                 .was_idle = state == watch->idle,
                                 .start_ns = now_ns,
                                 .sweep_start_ns = state == watch->sweeping ? now_ns : 0};
}

static void on_start(void) {
    watch->pause.starts_collection = true;
    watch->pause.majors_before = statistic(MAJORS); /* Ruby counts this one after the event */
    watch->started_number = watch->api->rb_gc_count();
    watch->starter = guard_incarnation();
    if (settings->stacks)
        ruby_stack_capture(watch->api, &watch->stack);
}

static void on_end_of_mark(uint64_t ns) {
    watch->pause.ends_marking = true;
    watch->pause.sweep_start_ns = ns;
    watch->pause.slots_in_use = statistic(SLOTS_IN_USE);
    watch->pause.slots_marked = statistic(SLOTS_MARKED);
    watch->pause.slots_old = statistic(OLD) + statistic(REMEMBERED);
    watch->pause.allocated = statistic(ALLOCATED);
}

static void on_event(uint32_t event, ruby_value data, ruby_value self, uintptr_t method,
                     ruby_value its_class) {
    (void)data, (void)self, (void)method, (void)its_class;
    if (!watch->heap)
        return;
    if (event == EVENT_ENTER) {
        on_enter();
        return;
    }
    struct pause_under_way *pause = &watch->pause;
    if (!pause->is_open)
        return;
    uint64_t now_ns = clock_ns();
    if (event == EVENT_EXIT) {
        pause->is_open = false;
        if (pause->starts_collection || !pause->was_idle) /* 3.3 also enters with nothing to do */
            log_pause(now_ns - pause->own_ns);
        return;
    }
    if (event == EVENT_START)
        on_start();
    else
        on_end_of_mark(now_ns - pause->own_ns);
    pause->own_ns += clock_ns() - now_ns;
}

/* Once a Ractor has ended, the hook of a Ruby before 4.0 may never be called again. */
static struct unlogged count_unlogged(void) {
    struct unlogged unlogged = {.lost = watch->api->rb_gc_count() - watch->collections};
    if (unlogged.lost > 0 && saw_latest_start()) {
        unlogged.lost--;
        unlogged.unfinished = !latest_is_inherited();
    }
    return unlogged;
}

/* Runs after the program's own at_exit blocks, and before Ruby turns collection off itself. The
 * only way to ask whether it is off is to turn it on, which answers with true or with false, a
 * zero. */
static void note_if_left_disabled(ruby_value unused) {
    (void)unused;
    if (!watch->heap || !watch->api->rb_gc_enable())
        return;
    watch->api->rb_gc_disable();
    struct incident incident = incident_of(INCIDENT_SETTING_CHANGED, CODE_NONE, "GC.disable");
    incident.setting_value = 1;
    heap_log_incidents(watch->heap, &incident, 1);
}

static ruby_value symbol_named(const char *name) {
    return watch->api->rb_id2sym(watch->api->rb_intern(name));
}

/* Ruby makes its own symbols at the first query, which must therefore not come from the hook. A
 * query raises an exception if the collector does not know the key. */
static ruby_value try_every_query(ruby_value nil) {
    for (size_t i = 0; i < REASON_COUNT; i++)
        watch->reasons[i] = symbol_named(reasons[i].word);
    watch->idle = symbol_named("none");
    watch->sweeping = symbol_named("sweeping");
    for (enum statistic which = 0; which < STATISTICS; which++) {
        watch->statistics[which] = symbol_named(statistic_keys[which]);
        statistic(which);
    }
    for (enum detail which = 0; which < DETAILS; which++) {
        watch->details[which] = symbol_named(detail_keys[which]);
        detail(which);
    }
    return nil;
}

bool ruby_events_start(const struct ruby_api *api, const struct description *description) {
    if (!watch && !(watch = memory_take(sizeof *watch)))
        return true;
    watch->api = api;
    watch->can_forbid_majors = strverscmp(description->version, "3.4") >= 0;
    int raised = 0;
    api->rb_protect(try_every_query, api->nil, &raised);
    if (raised) {
        api->rb_set_errinfo(api->nil);
        return false;
    }
    struct heap *heap = heap_create(description);
    if (!heap)
        return true;
    if (settings->leaks)
        ruby_census_start(api, heap);
    api->rb_set_end_proc(note_if_left_disabled, api->nil);
    api->rb_add_event_hook(on_event, EVENT_ENTER | EVENT_START | EVENT_END_OF_MARK | EVENT_EXIT,
                           api->nil);

    /* From here on nothing allocates, so no collection falls between the counts and the hook. One
     * that is still marking is among those counted, and is treated like one from a parent. */
    watch->pause.is_open = false;
    watch->collections = watch->started_number = api->rb_gc_count();
    watch->starter = 0;
    watch->allocated = 0;
    watch->compactions = statistic(COMPACTIONS);
    watch->moved = statistic(MOVED);
    heap_count_earlier(heap, statistic(MAJORS), watch->collections - statistic(MAJORS));
    heap_ask_at_end(heap, count_unlogged);
    heap_watch_resident_peak(heap);
    heap_announce(heap, description);
    watch->heap = heap;
    return true;
}

void ruby_events_stop(bool can_call_ruby) {
    if (!watch || !watch->heap)
        return;
    ruby_census_stop();
    if (!can_call_ruby)
        heap_ask_at_end(watch->heap, NULL);
    heap_destroy(watch->heap);
    watch->heap = NULL;
}

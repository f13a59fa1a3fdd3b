/* The calls of gctap.h. They come from code that gctap has never seen, so no order of them, and no
 * figure, may do worse than lose a pause. */
#include "base/export.h"
#include "base/memory.h"
#include "host/guard.h"
#include "host/message.h"
#include "leaks/schedule.h"
#include "log/heap.h"
#include "settings/settings.h"
#include "sources/sources.h"

#include <gctap.h>

enum { REPORTERS_MAX = 4096, CENSUS_PERCENT = 4 };

/* Never unmapped, and reused as late as possible, so that a call after gctap_close is harmless. */
struct reporter {
    gctap_reporter wire;
    atomic_bool taken, overlapped;
    const void *_Atomic caller;   /* the thread that is in a call */
    _Atomic uint64_t incarnation; /* of the process to which the two members around it belong */
    _Atomic uint64_t concurrent_ns;
    struct heap *heap;
    struct table *census; /* or NULL */
    struct schedule schedule;
    struct opportunity opportunity; /* of this pause, with the live bytes of the last full one */

    /* What has been said of the pause that is under way. */
    enum collection_kind kind;
    struct occupancy before, after;
    figure live_objects;
    bool has_census;
    bool census_is_wanted;
    uint64_t counted_ns; /* when the last row of that census came */
};

static struct reporter *_Atomic reporters;

/* A larger figure is GCTAP_UNKNOWN, or a negative number that the caller has converted. */
static figure checked(uint64_t number) {
    return number <= FIGURE_MAX ? number : UNKNOWN;
}

/* The log has the sizes of a heap as they are given, unless they are negative. */
static bool are_sizes(uint64_t first, uint64_t second) {
    return first <= INT64_MAX && second <= INT64_MAX;
}

static struct count checked_count(uint64_t objects, uint64_t bytes) {
    return (struct count){checked(objects), checked(bytes)};
}

/* Figures that contradict each other are not known. */
static struct occupancy checked_occupancy(uint64_t used, uint64_t total) {
    if (total == GCTAP_UNKNOWN)
        return occupancy_of(checked(used), UNKNOWN, EXACT);
    return are_sizes(used, total) && used <= total ? occupancy_of(used, total, EXACT)
                                                   : NO_OCCUPANCY;
}

static void begin_pause(struct reporter *reporter, uint64_t cause, uint64_t requested_bytes) {
    static const enum cause causes[] = {
        [GCTAP_ALLOCATION_FAILURE] = CAUSE_ALLOCATION,
        [GCTAP_EXPLICIT] = CAUSE_EXPLICIT,
        [GCTAP_FINALIZERS] = CAUSE_FINALIZERS,
        [GCTAP_RUNTIME] = CAUSE_RUNTIME,
    };
    struct trigger trigger =
        trigger_of(cause < sizeof causes / sizeof *causes ? causes[cause] : CAUSE_ALLOCATION, NULL);
    trigger.requested_bytes = requested_bytes > 0 ? requested_bytes : UNKNOWN;
    reporter->kind = COLLECTION_FULL;
    reporter->before = reporter->after = NO_OCCUPANCY;
    reporter->live_objects = UNKNOWN;
    reporter->has_census = reporter->census_is_wanted = false;
    reporter->opportunity.asked = cause == GCTAP_EXPLICIT;
    reporter->overlapped = false;
    struct chain *chain = heap_chain(reporter->heap);
    uint64_t now = clock_ns();
    chain_begin_pause(chain, trigger, now);
    chain_begin_collection(chain, now);
}

static struct occupancy without_size(const struct occupancy *occupancy) {
    return occupancy_of(checked(occupancy_used_bytes(occupancy)), UNKNOWN, EXACT);
}

/* The time from the question to the last row is taken for the cost of counting. */
static void note_in_schedule(struct reporter *reporter) {
    figure used_bytes = checked(occupancy_used_bytes(&reporter->after));
    if (reporter->kind == COLLECTION_FULL && used_bytes != UNKNOWN)
        reporter->opportunity.live_bytes = used_bytes;
    if (reporter->census_is_wanted)
        schedule_note(&reporter->schedule, reporter->opportunity,
                      reporter->counted_ns - reporter->opportunity.ns);
    reporter->census_is_wanted = false;
}

static void end_pause(struct reporter *reporter) {
    uint64_t now = clock_ns();
    struct chain *chain = heap_chain(reporter->heap);
    note_in_schedule(reporter);
    /* GCViewer would take a lone classic reading for the wrong one. */
    if (reporter->before.main.total == UNKNOWN || reporter->after.main.total == UNKNOWN) {
        reporter->before = without_size(&reporter->before);
        reporter->after = without_size(&reporter->after);
    }
    reporter->after.objects = reporter->live_objects;
    chain_set_before(chain, reporter->before);
    chain_set_after(chain, reporter->after);
    if (chain_in_pause(chain) && reporter->concurrent_ns > 0)
        chain_set_concurrent_work(chain, checked(atomic_exchange(&reporter->concurrent_ns, 0)));
    if (reporter->overlapped)
        chain_spoil_pause(chain);
    struct outcome outcome = outcome_of(reporter->kind, reporter->after);
    chain_end_collection(chain, &outcome, now);
    bool is_logged = chain_end_pause(chain, now);
    heap_flush(reporter->heap);
    if (is_logged && reporter->has_census && reporter->kind == COLLECTION_FULL)
        heap_log_table(reporter->heap, reporter->census);
}

static void phase_edge(struct chain *chain, uint64_t phase, bool ends) {
    static const enum phase phases[] = {
        [GCTAP_MARK] = PHASE_MARK,         [GCTAP_SWEEP] = PHASE_SWEEP,
        [GCTAP_COMPACT] = PHASE_COMPACT,   [GCTAP_ROOTS] = PHASE_ROOTS,
        [GCTAP_SCAVENGE] = PHASE_SCAVENGE, [GCTAP_FINALIZE] = PHASE_FINALIZE,
    };
    if (phase >= sizeof phases / sizeof *phases)
        return;
    if (ends)
        chain_end_phase(chain, phases[phase], clock_ns());
    else
        chain_begin_phase(chain, phases[phase], clock_ns());
}

/* A kind from a later header is taken for a slice, which claims the least. */
static enum collection_kind kind_from(uint64_t kind) {
    return kind == GCTAP_FULL      ? COLLECTION_FULL
           : kind == GCTAP_PARTIAL ? COLLECTION_PARTIAL
                                   : COLLECTION_SLICE;
}

static void count_type(struct reporter *reporter, const gctap_census_row *row, uint64_t size) {
    if (!reporter->census || !row || size < sizeof *row)
        return;
    uint64_t began_ns = clock_ns();
    if (!reporter->has_census)
        table_start(reporter->census, "types", began_ns);
    reporter->has_census = true;
    table_add(reporter->census, row->type && *row->type ? row->type : "unnamed",
              checked_count(row->objects, row->bytes));
    reporter->counted_ns = clock_ns();
    chain_exclude_own_time(heap_chain(reporter->heap), reporter->counted_ns - began_ns);
}

/* Once the answer is yes, it stays so for the rest of the pause. */
static void answer_census_question(struct reporter *reporter, int *wanted) {
    if (!settings->leaks || !reporter->census || reporter->kind != COLLECTION_FULL || !wanted)
        return;
    if (!reporter->census_is_wanted) {
        reporter->counted_ns = reporter->opportunity.ns = clock_ns();
        reporter->census_is_wanted = schedule_is_due(&reporter->schedule, reporter->opportunity);
    }
    *wanted = reporter->census_is_wanted;
}

static void within_pause(struct reporter *reporter, uint32_t call, uint64_t first,
                         uint64_t second) {
    struct chain *chain = heap_chain(reporter->heap);
    switch (call) {
    case GCTAP_CALL_COLLECTION:
        reporter->kind = kind_from(first);
        break;
    case GCTAP_CALL_PHASE_BEGIN:
    case GCTAP_CALL_PHASE_END:
        phase_edge(chain, first, call == GCTAP_CALL_PHASE_END);
        break;
    case GCTAP_CALL_HEAP_BEFORE:
        reporter->before = checked_occupancy(first, second);
        break;
    case GCTAP_CALL_HEAP_AFTER:
        reporter->after = checked_occupancy(first, second);
        break;
    case GCTAP_CALL_LIVE_OBJECTS:
        reporter->live_objects = checked(first);
        break;
    case GCTAP_CALL_ALLOCATED:
        chain_add_total(chain, TOTAL_ALLOCATED, checked_count(first, second));
        break;
    case GCTAP_CALL_PROMOTED:
        chain_add_total(chain, TOTAL_PROMOTED, checked_count(first, second));
        break;
    case GCTAP_CALL_MOVED:
        if (checked(second) != UNKNOWN)
            chain_add_compaction(chain, MOTIVE_UNKNOWN, checked_count(first, second));
        break;
    case GCTAP_CALL_CENSUS:
        count_type(reporter, (const gctap_census_row *)(uintptr_t)first, second);
        break;
    case GCTAP_CALL_CENSUS_WANTED:
        answer_census_question(reporter, (int *)(uintptr_t)first);
        break;
    default:
        break;
    }
}

/* At once, even within a pause: the program's next step is often to end. */
static void report_out_of_memory(struct heap *heap, uint64_t bytes) {
    struct incident incident = incident_out_of_memory(CODE_NONE, bytes > 0 ? bytes : UNKNOWN);
    heap_log_incidents(heap, &incident, 1);
    chain_exclude_own_time(heap_chain(heap), clock_ns() - incident.ns);
}

static void close_reporter(struct reporter *reporter) {
    heap_destroy(reporter->heap);
    if (reporter->census)
        memory_return(reporter->census, sizeof *reporter->census);
    reporter->heap = NULL;
    reporter->taken = false;
}

static void dispatch(struct reporter *reporter, uint32_t call, uint64_t first, uint64_t second) {
    struct heap *heap = reporter->heap;
    switch (call) {
    case GCTAP_CALL_CLOSE:
        close_reporter(reporter);
        break;
    case GCTAP_CALL_PAUSE_BEGIN:
        begin_pause(reporter, first, second);
        break;
    case GCTAP_CALL_PAUSE_END:
        end_pause(reporter);
        break;
    case GCTAP_CALL_RESIZED:
        if (are_sizes(first, second))
            chain_add_resize(heap_chain(heap), MOTIVE_UNKNOWN, first, second, UNKNOWN);
        heap_flush(heap);
        break;
    case GCTAP_CALL_OUT_OF_MEMORY:
        report_out_of_memory(heap, first);
        break;
    default:
        if (chain_in_pause(heap_chain(heap)))
            within_pause(reporter, call, first, second);
    }
}

/* A call that another thread was making at a fork never returns in the child. What it left in the
 * chain is the parent's to log, or to count as lost. */
static void catch_up_with_fork(struct reporter *reporter) {
    uint64_t incarnation = guard_incarnation();
    if (atomic_load_explicit(&reporter->incarnation, memory_order_relaxed) == incarnation ||
        atomic_exchange(&reporter->incarnation, incarnation) == incarnation)
        return;
    reporter->caller = NULL;
    reporter->concurrent_ns = 0;
    uint64_t lost_by_parent = 0;
    if (reporter->heap)
        chain_take(heap_chain(reporter->heap), &lost_by_parent);
}

/* Whether no other call is under way. A thread that finds itself in a call at the start of a pause
 * has left that one by longjmp. */
static bool take_turn(struct reporter *reporter, uint32_t call) {
    static THREAD_LOCAL char this_thread;
    const void *caller = NULL;
    return atomic_compare_exchange_strong(&reporter->caller, &caller, &this_thread) ||
           (caller == &this_thread && call == GCTAP_CALL_PAUSE_BEGIN);
}

static void receive(gctap_reporter *wire, uint32_t call, uint64_t first, uint64_t second) {
    struct reporter *reporter = (struct reporter *)wire;
    catch_up_with_fork(reporter);
    if (call == GCTAP_CALL_CONCURRENT) {
        reporter->concurrent_ns += checked(first) == UNKNOWN ? 0 : first;
    } else if (!take_turn(reporter, call)) {
        reporter->overlapped = true;
    } else {
        if (reporter->heap)
            dispatch(reporter, call, first, second);
        atomic_store_explicit(&reporter->caller, NULL, memory_order_release);
    }
}

static struct reporter *all_reporters(void) {
    struct reporter *all = atomic_load(&reporters);
    struct reporter *fresh = all ? NULL : memory_take(REPORTERS_MAX * sizeof *fresh);
    if (!fresh)
        return all;
    if (atomic_compare_exchange_strong(&reporters, &all, fresh))
        return fresh;
    memory_return(fresh, REPORTERS_MAX * sizeof *fresh);
    return all;
}

static struct reporter *take_reporter(void) {
    static atomic_size_t next;
    struct reporter *all = all_reporters();
    for (size_t tried = 0; all && tried < REPORTERS_MAX; tried++) {
        struct reporter *reporter = &all[next++ % REPORTERS_MAX];
        if (!atomic_exchange(&reporter->taken, true))
            return reporter;
    }
    static atomic_flag said = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&said))
        message("more than %d reporters are open; the rest are not logged", REPORTERS_MAX);
    return NULL;
}

EXPORT gctap_discover_fn gctap_reporter_v1;
gctap_reporter *gctap_reporter_v1(const char *collector, const char *version) {
    struct description description =
        description_of(collector && *collector ? collector : "unnamed", version);
    struct heap *heap = source_is_on(&reporter_source) ? heap_create(&description) : NULL;
    struct reporter *reporter = heap ? take_reporter() : NULL;
    if (!reporter) {
        if (heap)
            heap_destroy(heap);
        return NULL;
    }
    catch_up_with_fork(reporter);
    reporter->concurrent_ns = 0;
    heap_watch_concurrent_work(heap, &reporter->concurrent_ns);
    heap_announce(heap, &description);
    reporter->census = memory_take(sizeof *reporter->census);
    reporter->schedule = (struct schedule){.percent = CENSUS_PERCENT};
    reporter->opportunity = (struct opportunity){0};
    reporter->wire.send = receive;
    reporter->heap = heap;
    return &reporter->wire;
}

/* Each reporter finds the shim by itself, through the export above. */
const struct source reporter_source = {0};

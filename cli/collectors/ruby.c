/* CRuby's collector. It runs when the slots that hold objects run out, and when enough has been
 * taken from malloc for what does not fit in a slot. Each has variables of its own. */
#include "collectors/collector.h"

#include "common/memory.h"
#include "common/text.h"

#include <stdlib.h>
#include <string.h>

/* From 3.3 on there is a variable for each size of slot: 40, 80, 160, 320 and 640 bytes. */
#define SLOTS_OF_ANY_SIZE "RUBY_GC_HEAP_INIT_SLOTS"
static const char *const slots_by_size[] = {
    "RUBY_GC_HEAP_0_INIT_SLOTS", "RUBY_GC_HEAP_1_INIT_SLOTS", "RUBY_GC_HEAP_2_INIT_SLOTS",
    "RUBY_GC_HEAP_3_INIT_SLOTS", "RUBY_GC_HEAP_4_INIT_SLOTS"};

#define FEWEST_SLOTS 250e3
#define DEFAULT_MALLOC_LIMIT (16 * MIB)

/* A rough cost of the smallest slot. It only keeps hopeless sizes from being tried; the runs
 * measure the rest. */
#define BYTES_PER_SLOT 50.0

/* A log that does not say is taken for a recent Ruby's. */
static bool is_before_3_3(const struct heap *heap) {
    return heap->version && strverscmp(heap->version, "3.3") < 0;
}

static double setting_or_zero(const struct heap *heap, const char *name) {
    const char *value = heap_setting(heap, name);
    double number = value ? strtod(value, NULL) : 0;
    return number > 0 && number < 1e15 ? number : 0;
}

static bool is_for_malloc(const struct pause *pause) {
    return pause->reason &&
           (strcmp(pause->reason, "malloc") == 0 || strcmp(pause->reason, "oldmalloc") == 0);
}

/* What allocation asked of the collector. */
struct demand {
    double collections, for_malloc;
    double slots;     /* the most that were in use, or that the heap was told to start with */
    double allocated; /* objects */
    double malloc_limit;
};

static struct demand demand_on(const struct heap *heap) {
    struct demand demand = {
        .slots = setting_or_zero(heap, is_before_3_3(heap) ? SLOTS_OF_ANY_SIZE : slots_by_size[0]),
        .malloc_limit = fmax(setting_or_zero(heap, "RUBY_GC_MALLOC_LIMIT"), DEFAULT_MALLOC_LIMIT),
    };
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        demand.slots = fmax(demand.slots, or_nan(pause->objects_before));
        demand.allocated += fmax(or_nan(pause->allocated_objects), 0);
        if (pause->cause != CAUSE_ALLOCATION || pause_collection(pause) == COLLECTION_SLICE)
            continue;
        demand.collections += (double)pauses_in(pause);
        demand.for_malloc += is_for_malloc(pause) ? (double)pauses_in(pause) : 0;
    }
    return demand;
}

/* With so many objects between collections, more slots gain little. */
#define ROOMY_SLOTS 500e3

static char *explain_pace(const struct heap *heap) {
    struct demand demand = demand_on(heap);
    if (demand.for_malloc >= demand.collections / 2)
        return demand.malloc_limit > DEFAULT_MALLOC_LIMIT
                   ? NULL
                   : string_format("Memory taken from malloc, as for long strings and arrays, set "
                                   "off %.0f of them.",
                                   demand.for_malloc);
    double between = demand.allocated / demand.collections;
    return between < ROOMY_SLOTS && demand.slots < ROOMY_SLOTS
               ? string_format("Ruby ran out of free slots after every %.0f objects.", between)
               : NULL;
}

static void add(struct proposal *proposal, const char *name, double value) {
    proposal->settings[proposal->setting_count++] = assign_number(name, value, "");
}

/* Each size gets the same number of bytes, which Ruby takes only as it fills them. */
static void add_slots(struct proposal *proposal, const struct heap *heap, double slots) {
    if (is_before_3_3(heap)) {
        add(proposal, SLOTS_OF_ANY_SIZE, slots);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(slots_by_size); i++)
        add(proposal, slots_by_size[i], ldexp(slots, -(int)i));
}

/* Ruby raises each limit by itself up to its maximum, and lowers one that is above that. The
 * proportions are those of its defaults. */
static void add_malloc_limits(struct proposal *proposal, double bytes) {
    add(proposal, "RUBY_GC_MALLOC_LIMIT", bytes);
    add(proposal, "RUBY_GC_MALLOC_LIMIT_MAX", 2 * bytes);
    add(proposal, "RUBY_GC_OLDMALLOC_LIMIT", bytes);
    add(proposal, "RUBY_GC_OLDMALLOC_LIMIT_MAX", 8 * bytes);
}

static double up_to_two_digits(double number) {
    double unit = pow(10, floor(log10(number)) - 1);
    return ceil(number / unit) * unit;
}

static double more_slots(const struct demand *demand, double factor) {
    return up_to_two_digits(fmax(demand->slots, FEWEST_SLOTS) * factor);
}

/* Putting off one kind of collection only hands its work to the other, so where malloc plays any
 * real part, both are put off together. */
static void propose_more_room(struct plan *plan) {
    static const double factors[] = {2, 4, 1, 8};
    struct demand demand = demand_on(plan->heap);
    bool raises_limits = demand.for_malloc > 0 && demand.for_malloc >= demand.collections / 10;
    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        double slots = more_slots(&demand, factors[i]),
               limit = 2 * demand.malloc_limit * factors[i];
        double bytes = (slots - demand.slots) * BYTES_PER_SLOT + (raises_limits ? 2 * limit : 0);
        bool never_fills = factors[i] > 2 && slots / 2 > demand.allocated;
        if (bytes > plan->headroom || (never_fills && !raises_limits))
            continue;
        struct proposal proposal = {0};
        add_slots(&proposal, plan->heap, never_fills ? more_slots(&demand, 1) : slots);
        if (raises_limits)
            add_malloc_limits(&proposal, limit);
        APPEND(plan->proposals, plan->proposal_count, proposal);
    }
}

static void propose_less_room(struct plan *plan) {
    static const struct {
        struct label growth;
        double malloc_limit;
    } steps[] = {{{"1.3"}, 8 * MIB}, {{"1.1"}, 4 * MIB}, {{"1.03"}, 1 * MIB}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        propose(plan, (struct assignment){"RUBY_GC_HEAP_GROWTH_FACTOR", steps[i].growth});
        add_malloc_limits(&plan->proposals[plan->proposal_count - 1], steps[i].malloc_limit);
    }
}

static void vary_policy(struct plan *plan) {
    (plan->shrinking ? propose_less_room : propose_more_room)(plan);
}

static const char *disabling_call(const struct heap *heap) {
    return heap_setting(heap, "GC.disable") ? "GC.disable" : NULL;
}

static const char *blind_spot(const struct heap *heap) {
#define SLOTS "Objects are Ruby's slots; it gives no figures for their bytes."
    if (!is_before_3_3(heap))
        return SLOTS;
    return SLOTS " Before 3.3, Ruby allocates more slowly while anything watches its collector, "
                 "which adds about an eighth to a program that does little else.";
#undef SLOTS
}

static const struct advice_row advice[] = {
    {ADVICE_LIVE_SET_GROWING,
     "Unless the program is still building its data, this is a leak, and no RUBY_GC_ variable "
     "helps. Look for a constant, a class variable, a memoised hash or a list of callbacks that is "
     "never trimmed. ObjectSpace.dump_all shows what holds an object."},
    {ADVICE_HEAP_TOO_SMALL, "Collect less often by giving Ruby more room, at the price of memory; "
                            "'gctap tune' measures how much pays."},
    {ADVICE_EXPLICIT_COLLECTIONS,
     "Remove the calls of GC.start and GC.compact, make them rarer, or collect only young objects "
     "with GC.start(full_mark: false); GCTAP_STACKS=1 shows who makes them."},
    {ADVICE_MEMORY_NOT_RETURNED,
     "Call GC.compact after the peak, so that Ruby can free whole pages. What it has handed back "
     "to malloc may stay resident: try MALLOC_ARENA_MAX=2, or jemalloc."},
    {ADVICE_GROWTH_OUTSIDE_HEAP,
     "More or fewer slots would not help: the growth is in large strings or arrays, in an "
     "extension, or in malloc's own fragments. 'gctap run --leaks' gives the bytes of each class. "
     "If none grows, try MALLOC_ARENA_MAX=2, or find the extension with heaptrack."},
    {ADVICE_COLLECTION_DISABLED,
     "No object is freed until GC.enable. If the aim was speed, give Ruby more room instead; "
     "'gctap tune' measures how much pays."},
    {0},
};

const struct collector ruby_collector = {
    .name = "ruby",
    .vary_policy = vary_policy,
    .explain_pace = explain_pace,
    .blind_spot = blind_spot,
    .disabling_call = disabling_call,
    .how_to_collect_more = "call GC.start at even steps of the work",
    .advice = advice,
    .tells_leaks = true,
};

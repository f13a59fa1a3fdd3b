/* CPython's collector of cycles. Reference counting frees everything else, so it has no heap size:
 * it runs whenever a threshold of containers has been made and not freed. */
#include "collectors/collector.h"

#include "common/memory.h"
#include "common/text.h"

#include <stdlib.h>
#include <string.h>

#define THRESHOLD "GCTAP_PYTHON_THRESHOLD"

/* A rough cost of one container that waits for a collection, with what hangs from it. It only keeps
 * hopeless thresholds from being tried; the runs measure the rest. */
#define BYTES_PER_CONTAINER 200.0
#define LARGEST_THRESHOLD 2e9

/* A higher one than this gains little more. */
#define ROOMY_THRESHOLD 10e3

/* 0 if the log does not say, or the program has used that to turn collection off. */
static double threshold_of(const struct heap *heap) {
    const char *setting = heap_setting(heap, THRESHOLD);
    return setting ? strtod(setting, NULL) : 0;
}

static char *explain_pace(const struct heap *heap) {
    double threshold = threshold_of(heap);
    if (!(threshold > 0 && threshold < ROOMY_THRESHOLD))
        return NULL;
    return string_format("Python collects each time that it has %.0f more containers, its first "
                         "threshold.",
                         threshold);
}

static void propose_threshold(struct plan *plan, double threshold) {
    propose(plan, assign_number(THRESHOLD, threshold, ""));
    propose_caution(plan, "Put this line first in the program. Measure again with each new version "
                          "of Python: a higher threshold makes some of them slower.");
}

static void vary_threshold(struct plan *plan) {
    static const double larger[] = {50e3, 200e3, 10e3, 1e6}, divisors[] = {4, 16};
    double threshold = threshold_of(plan->heap);
    for (size_t i = 0; plan->shrinking && i < COUNT_OF(divisors); i++)
        if (threshold >= divisors[i])
            propose_threshold(plan, threshold / divisors[i]);
    for (size_t i = 0; !plan->shrinking && i < COUNT_OF(larger); i++) {
        double proposed = larger[i] * fmax(1, ceil(threshold / 5e3));
        if (proposed <= LARGEST_THRESHOLD && proposed * BYTES_PER_CONTAINER <= plan->headroom)
            propose_threshold(plan, proposed);
    }
}

static char *code_to_paste(const struct proposal *proposal) {
    return string_format("import gc; gc.set_threshold(%s)", proposal->settings[0].value.text);
}

static bool is_zero(const struct heap *heap, const char *name) {
    const char *value = heap_setting(heap, name);
    return value && strcmp(value, "0") == 0;
}

static const char *blind_spot(const struct heap *heap) {
    if (is_zero(heap, "gc.isenabled"))
        return "The program left collection off, with gc.disable(). From then on no cycle is "
               "freed, and the log cannot see how many pile up.";
    return "Reference counting frees most of Python's objects between collections, so there are no "
           "figures for bytes. Live objects are its allocator's blocks; a census sees only the "
           "containers that the collector tracks, and no strings or numbers.";
}

static const char *disabling_call(const struct heap *heap) {
    return is_zero(heap, "gc.isenabled") ? "gc.disable()"
           : is_zero(heap, THRESHOLD)    ? "gc.set_threshold(0)"
                                         : NULL;
}

static const struct advice_row advice[] = {
    {ADVICE_LIVE_SET_GROWING,
     "Unless the program is still building its data, this is a leak, and no threshold helps. Look "
     "for a global list or dict, an unbounded functools.cache or a list of callbacks that is never "
     "trimmed. gc.get_referrers shows what holds an object."},
    {ADVICE_HEAP_TOO_SMALL,
     "If most of the data is built at start-up and kept, call gc.freeze() then, so that full "
     "collections pass it by. Collect less often with a higher threshold, at the price of memory; "
     "'gctap tune' measures which, since a higher one makes some versions slower."},
    {ADVICE_NO_ROOM, "A higher threshold needs more memory than the limit on the process leaves. "
                     "Call gc.freeze() after start-up, or raise that limit."},
    {ADVICE_EXPLICIT_COLLECTIONS,
     "Remove the calls of gc.collect(), make them rarer, or collect only young objects with "
     "gc.collect(0); GCTAP_STACKS=1 shows who makes them. Calling gc.freeze() after start-up makes "
     "each one cheaper."},
    {ADVICE_GROWTH_OUTSIDE_HEAP,
     "No threshold helps: the growth is in large strings or buffers, or in an extension module. "
     "Find it with tracemalloc, or with heaptrack if that sees nothing."},
    {ADVICE_COLLECTION_DISABLED,
     "Reference counting still frees most objects, but none that is part of a cycle. If the aim "
     "was speed, call gc.freeze() after start-up and raise gc.set_threshold instead."},
    {ADVICE_FINALIZATION_CYCLES,
     "They are listed in gc.garbage. A __del__ method does not cause this, so look for an "
     "extension's type that still uses tp_del, and break its cycles with a weakref."},
    {0},
};

const struct collector python_collector = {
    .name = "python",
    .vary_policy = vary_threshold,
    .explain_pace = explain_pace,
    .code_to_paste = code_to_paste,
    .blind_spot = blind_spot,
    .counts_references = true,
    .disabling_call = disabling_call,
    .how_to_collect_more = "call gc.collect() at even steps of the work",
    .advice = advice,
    .tells_leaks = true,
};

/* What to try. Both collectors trade memory for time, so most candidates are sizes of heap. */
#include "tune/tuning.h"

#include "common/memory.h"
#include "common/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Mark bits and block headers make a heap cost more than its size. */
#define HEAP_OVERHEAD 1.08
#define SMALLEST_HEAP (4 * MIB)
#define LARGE_HEAP (64 * MIB)

struct plan {
    struct tuning *tuning;
    const struct heap *heap;
    double peak, live, resident;
    double enough; /* a heap that would never fill; NAN if unknown */
    double room;   /* the largest heap within the limits */
};

struct collector {
    const char *name, *least_size, *most_size;
    /* Adds the candidates that are not sizes. */
    void (*vary_policy)(const struct plan *plan, bool shrinking);
};

static struct assignment number(const char *name, double value, const char *suffix) {
    struct assignment assignment = {.name = name};
    snprintf(assignment.value.text, sizeof assignment.value.text, "%.0f%s", floor(value), suffix);
    return assignment;
}

static struct candidate *propose(const struct plan *plan, struct assignment setting) {
    struct tuning *tuning = plan->tuning;
    struct candidate candidate = {.settings = {setting}, .setting_count = 1};
    APPEND(tuning->candidates, tuning->candidate_count, candidate);
    return &tuning->candidates[tuning->candidate_count - 1];
}

static void also(struct candidate *candidate, struct assignment setting) {
    candidate->settings[candidate->setting_count++] = setting;
}

/* libgc collects after allocating about 2/divisor of what it traces. */
static void vary_divisor(const struct plan *plan, bool shrinking) {
    static const char name[] = "GC_FREE_SPACE_DIVISOR";
    const char *setting = heap_setting(plan->heap, name);
    double divisor = setting ? strtod(setting, NULL) : 3;
    if (shrinking) {
        propose(plan, number(name, divisor * 2, ""));
        propose(plan, number(name, divisor * 6, ""));
    } else if (divisor > 1 && plan->peak * 2 <= plan->room) {
        propose(plan, number(name, 1, ""));
    }
}

/* Never the other way: a program that asks for full collections may lack write barriers, and
 * would be corrupted silently. */
static void vary_mode(const struct plan *plan, bool shrinking) {
    static const struct assignment full = {"MCHEAP_MODE", {"full"}};
    const char *mode = heap_setting(plan->heap, full.name);
    if (mode && strcmp(mode, full.value.text) == 0)
        return;
    struct candidate *candidate = propose(plan, full);
    if (shrinking)
        also(candidate, number("MCHEAP_MAX", plan->room / MIB, "M"));
}

static const struct collector collectors[] = {
    {"libgc", "GC_INITIAL_HEAP_SIZE", "GC_MAXIMUM_HEAP_SIZE", vary_divisor},
    {"mcheap", "MCHEAP_MIN", "MCHEAP_MAX", vary_mode},
};

static const struct collector *collector_of(const struct heap *heap) {
    for (size_t i = 0; i < COUNT_OF(collectors); i++)
        if (heap_is(heap, collectors[i].name))
            return &collectors[i];
    return NULL;
}

const struct heap *tunable_heap(const struct log *log) {
    const struct heap *chosen = NULL;
    int64_t longest = -1;
    for (size_t i = 0; i < log->heap_count; i++) {
        const struct heap *heap = log->heaps[i];
        int64_t paused = 0;
        for (size_t j = 0; j < heap->pause_count; j++)
            add_known(&paused, heap->pauses[j].duration_us);
        if (collector_of(heap) && paused > longest) {
            chosen = heap;
            longest = paused;
        }
    }
    return chosen;
}

/* Multiples of the heap that the program grew to, the most promising first, since a small budget
 * drops the last. The first that is too large gives way to the largest that fits. */
static void propose_larger_heaps(const struct plan *plan, const struct collector *collector) {
    static const double factors[] = {4, 16, 2, 8};
    bool room_is_taken = plan->room < plan->peak * 1.1;
    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        double size = fmax(plan->peak, SMALLEST_HEAP) * factors[i];
        if (factors[i] > 2 && size / 2 >= plan->enough)
            continue;
        struct assignment setting = {collector->least_size, format_size_setting(size)};
        parse_quantity(UNIT_BYTES, setting.value.text, &size);
        if (size < plan->room - MIB) {
            propose(plan, setting);
        } else if (!room_is_taken) {
            propose(plan, number(collector->least_size, plan->room / MIB, "M"));
            room_is_taken = true;
        }
    }
}

/* A large heap that is nearly all garbage costs page faults and cache misses, which can outweigh
 * the collections that it saves. */
static void propose_leaner_heaps(const struct plan *plan, const struct collector *collector) {
    static const double divisors[] = {16, 4};
    if (fmin(plan->peak, plan->resident) < LARGE_HEAP || plan->live * 8 > plan->peak)
        return;
    for (size_t i = 0; i < COUNT_OF(divisors); i++)
        propose(plan, (struct assignment){collector->least_size,
                                          format_size_setting(plan->peak / divisors[i])});
}

/* Setting both bounds also tames a program that starts with a large heap unless told otherwise. */
static void propose_capped_heaps(const struct plan *plan, const struct collector *collector) {
    static const double shares_of_room[] = {1, 0.8, 0.6};
    for (size_t i = 0; i < COUNT_OF(shares_of_room); i++) {
        double mib = floor(plan->room * shares_of_room[i] / MIB);
        if (mib < 1 || mib * MIB <= plan->live)
            continue;
        also(propose(plan, number(collector->least_size, mib, "M")),
             number(collector->most_size, mib, "M"));
    }
}

static struct plan make_plan(struct tuning *tuning, const struct heap *heap, double resident) {
    struct summary summary = summarise(heap);
    struct plan plan = {tuning, heap, .resident = resident,
                        .live = summary.figure[FIGURE_LIVE_PEAK]};
    plan.peak = fmax(fmax(summary.figure[FIGURE_HEAP_PEAK], or_nan(heap->initial_bytes)), 0);
    plan.enough = plan.peak + summary.figure[FIGURE_ALLOCATED];
    summary_free(&summary);
    double physical = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    double limit = isinf(tuning->max_rss) ? physical / 4 : tuning->max_rss;
    plan.room = (limit - fmax(resident - plan.peak, 0)) / HEAP_OVERHEAD;
    if (heap->max_bytes > 0)
        plan.room = fmin(plan.room, (double)heap->max_bytes);
    return plan;
}

void candidates_derive(struct tuning *tuning, const struct heap *heap, const struct sample *first) {
    const struct collector *collector = collector_of(heap);
    struct plan plan = make_plan(tuning, heap, first->of[MEASURE_RESIDENT]);
    if (!collector || plan.room < MIB)
        return;
    if (plan.resident > tuning->max_rss) {
        propose_capped_heaps(&plan, collector);
        collector->vary_policy(&plan, true);
        return;
    }
    propose_leaner_heaps(&plan, collector);
    if (pauses_matter(first)) {
        propose_larger_heaps(&plan, collector);
        collector->vary_policy(&plan, false);
    }
}

/* Collectors round sizes, and a program may add a little to the heap that it is given. */
static bool took_effect(const char *asked, const char *effective) {
    double wanted, got;
    if (!parse_quantity(UNIT_BYTES, asked, &wanted) || wanted < MIB ||
        !parse_quantity(UNIT_BYTES, effective, &got))
        return strcmp(asked, effective) == 0;
    return got >= wanted * 0.9 && got <= wanted * 1.25 + SMALLEST_HEAP;
}

char *candidate_overridden(const struct candidate *candidate, const struct heap *heap) {
    for (size_t i = 0; i < candidate->setting_count; i++) {
        const struct assignment *asked = &candidate->settings[i];
        const char *effective = heap_setting(heap, asked->name);
        if (!effective || took_effect(asked->value.text, effective))
            continue;
        double bytes;
        bool is_size = parse_quantity(UNIT_BYTES, effective, &bytes) && bytes >= 64 * KIB;
        return string_format("the program overrides %s with %s", asked->name,
                             is_size ? AS_SIZE(bytes) : effective);
    }
    return NULL;
}

/* What to try. Collectors trade memory for time, so most candidates are sizes of heap. */
#include "tune/tuning.h"

#include "collectors/collector.h"
#include "common/memory.h"
#include "common/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Mark bits and block headers make a heap cost more than its size. */
#define HEAP_OVERHEAD 1.08
#define SMALLEST_HEAP (4 * MIB)
#define LARGE_HEAP (64 * MIB)

const struct heap *tunable_heap(const struct log *log) {
    const struct heap *chosen = NULL;
    int64_t longest = -1;
    for (size_t i = 0; i < log->heap_count; i++) {
        const struct heap *heap = log->heaps[i];
        int64_t paused = heap_tally(heap).total_ns;
        if (collector_is_tunable(collector_of(heap)) && paused > longest) {
            chosen = heap;
            longest = paused;
        }
    }
    return chosen;
}

/* Multiples of the heap that the program grew to, the most promising first, since a small budget
 * drops the last. The first that is too large gives way to the largest that fits. */
static void propose_larger_heaps(struct plan *plan, const struct collector *collector) {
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
            propose(plan, assign_number(collector->least_size, plan->room / MIB, "M"));
            room_is_taken = true;
        }
    }
}

/* A large heap that is nearly all garbage costs page faults and cache misses, which can outweigh
 * the collections that it saves. */
static void propose_leaner_heaps(struct plan *plan, const struct collector *collector) {
    static const double divisors[] = {16, 4};
    if (fmin(plan->peak, plan->resident) < LARGE_HEAP || plan->live * 8 > plan->peak)
        return;
    for (size_t i = 0; i < COUNT_OF(divisors); i++)
        propose(plan, (struct assignment){collector->least_size,
                                          format_size_setting(plan->peak / divisors[i])});
}

/* Setting both bounds also tames a program that starts with a large heap unless told otherwise. */
static void propose_capped_heaps(struct plan *plan, const struct collector *collector) {
    static const double shares_of_room[] = {1, 0.8, 0.6};
    for (size_t i = 0; i < COUNT_OF(shares_of_room); i++) {
        double mib = floor(plan->room * shares_of_room[i] / MIB);
        if (mib < 1 || mib * MIB <= plan->live)
            continue;
        propose(plan, assign_number(collector->least_size, mib, "M"));
        if (collector->most_size)
            propose_also(plan, assign_number(collector->most_size, mib, "M"));
    }
}

static struct plan make_plan(const struct tuning *tuning, const struct heap *heap,
                             double resident) {
    struct summary summary = summarise(heap);
    struct plan plan = {heap, .resident = resident, .shrinking = resident > tuning->max_rss,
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

static void propose_sizes(struct plan *plan, const struct collector *collector, bool pauses_cost) {
    if (plan->shrinking) {
        propose_capped_heaps(plan, collector);
        return;
    }
    propose_leaner_heaps(plan, collector);
    if (pauses_cost)
        propose_larger_heaps(plan, collector);
}

void candidates_derive(struct tuning *tuning, const struct heap *heap, const struct sample *first) {
    const struct collector *collector = collector_of(heap);
    struct plan plan = make_plan(tuning, heap, first->of[MEASURE_RESIDENT]);
    if (plan.room < MIB)
        return;
    if (collector->least_size)
        propose_sizes(&plan, collector, pauses_matter(first));
    if (collector->vary_policy && (plan.shrinking || pauses_matter(first)))
        collector->vary_policy(&plan);
    for (size_t i = 0; i < plan.proposal_count; i++) {
        struct candidate candidate = {.setting_count = plan.proposals[i].setting_count};
        memcpy(candidate.settings, plan.proposals[i].settings, sizeof candidate.settings);
        APPEND(tuning->candidates, tuning->candidate_count, candidate);
    }
    free(plan.proposals);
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

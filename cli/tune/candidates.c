/* What to try, by the causes of the first run's pauses and the memory that there is to spend. */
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
 * the collections that it saves. The part that was never touched costs nothing. */
static void propose_leaner_heaps(struct plan *plan, const struct collector *collector) {
    static const double divisors[] = {16, 4};
    double touched = fmin(plan->peak, plan->resident);
    if (touched < LARGE_HEAP || plan->live * 8 > touched)
        return;
    for (size_t i = 0; i < COUNT_OF(divisors); i++)
        propose(plan, (struct assignment){collector->least_size,
                                          format_size_setting(touched / divisors[i])});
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

static double or_infinity(uint64_t limit) {
    return limit == NO_MEMORY_LIMIT ? INFINITY : (double)limit;
}

double resident_limit(const struct tuning *tuning) {
    return fmin(tuning->max_rss, CGROUP_SHARE * or_infinity(tuning->limits.cgroup));
}

/* A heap's pages count against ulimit whether or not they are ever touched. */
static void find_room(struct plan *plan, const struct tuning *tuning, double mapped) {
    double physical = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    double most_resident =
        fmin(resident_limit(tuning), isinf(tuning->max_rss) ? physical / 4 : INFINITY);
    double most_mapped =
        fmin(or_infinity(tuning->limits.address_space), or_infinity(tuning->limits.data));
    mapped = fmax(mapped, plan->resident);
    plan->headroom = fmin(most_resident - plan->resident, most_mapped - mapped);
    plan->room = fmin(most_resident - fmax(plan->resident - plan->peak, 0),
                      most_mapped - fmax(mapped - plan->peak, 0)) /
                 HEAP_OVERHEAD;
    if (plan->heap->max_bytes > 0)
        plan->room = fmin(plan->room, (double)plan->heap->max_bytes);
}

/* Collections that come whatever the heap's size empty it too, so it need hold only what is
 * allocated between two of those. */
static double most_allocated_unaided(const struct heap *heap) {
    double most = NAN, since = 0;
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        if (pause->allocated_bytes != UNKNOWN) {
            since += (double)pause->allocated_bytes;
            most = fmax(most, since);
        }
        if (!cause_is_paced(pause->cause) && pause_collection(pause) == COLLECTION_FULL)
            since = 0;
    }
    return most;
}

static void add_up_causes(struct plan *plan, const struct log *log) {
    for (size_t i = 0; i < log->heap_count; i++) {
        const struct heap *heap = log->heaps[i];
        if (collector_of(heap) != collector_of(plan->heap))
            continue;
        size_t count = heap->pause_count;
        /* No setting or advice bears on the collection with which a runtime shuts down. */
        if (heap->finished && count > 0 && heap->pauses[count - 1].cause == CAUSE_RUNTIME)
            count--;
        /* Many pauses that were rounded down to nothing may still be worth a trial. */
        int64_t rounding_ns = heap->cpu_timed ? NS_PER_MS : 0;
        for (size_t j = 0; j < count; j++)
            plan->paused_ns[heap->pauses[j].cause] +=
                (double)(heap->pauses[j].duration_ns + rounding_ns);
    }
}

static struct plan make_plan(const struct tuning *tuning, const struct log *log,
                             const struct sample *first) {
    const struct heap *heap = tunable_heap(log);
    struct summary summary = summarise(heap);
    struct plan plan = {
        .heap = heap,
        .peak = fmax(fmax(summary.figure[FIGURE_HEAP_PEAK], or_nan(heap->initial_bytes)), 0),
        .live = summary.figure[FIGURE_LIVE_PEAK],
        .live_objects = summary.figure[FIGURE_LIVE_OBJECTS_PEAK],
        .allocated = summary.figure[FIGURE_ALLOCATED],
        .resident = first->of[MEASURE_RESIDENT],
        .shrinking = first->of[MEASURE_RESIDENT] > tuning->max_rss,
        .wall_ns = first->of[MEASURE_WALL],
    };
    summary_free(&summary);
    plan.enough = plan.peak + most_allocated_unaided(heap);
    add_up_causes(&plan, log);
    find_room(&plan, tuning, first->mapped);
    return plan;
}

static double unpaced_ns(const struct plan *plan) {
    double ns = 0;
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++)
        ns += cause_is_paced(cause) ? 0 : plan->paused_ns[cause];
    return ns;
}

static void propose_for_paced_pauses(struct plan *plan, const struct collector *collector) {
    if (collector->least_size && plan->room < MIB)
        return;
    if (collector->least_size)
        (plan->shrinking ? propose_capped_heaps : propose_larger_heaps)(plan, collector);
    if (collector->vary_policy)
        collector->vary_policy(plan);
}

/* The costlier kind of pause comes first. Where paced ones are a small part of the cost, one
 * setting is enough to show what they can give. */
static void propose_by_cause(struct plan *plan, const struct collector *collector) {
    double paced = plan_paced_ns(plan), unpaced = unpaced_ns(plan);
    bool can_avoid = collector->avoid_unpaced_pauses && plan_is_worth(plan, unpaced);
    if (can_avoid && unpaced > paced)
        collector->avoid_unpaced_pauses(plan);
    size_t earlier = plan->proposal_count;
    if (plan_is_worth(plan, paced))
        propose_for_paced_pauses(plan, collector);
    if (unpaced > 3 * paced && plan->proposal_count > earlier)
        plan->proposal_count = earlier + 1;
    if (can_avoid && unpaced <= paced)
        collector->avoid_unpaced_pauses(plan);
}

static char *describe_obstacle(const struct plan *plan) {
    static const char *const phrases[CAUSE_COUNT] = {
        [CAUSE_EXPLICIT] = "the program asks for",
        [CAUSE_FINALIZERS] = "registering finalizers forces",
        [CAUSE_RUNTIME] = "the runtime begins for its own reasons",
    };
    if (plan->shrinking)
        return NULL;
    char *text;
    size_t length;
    FILE *out = checked(open_memstream(&text, &length));
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++)
        if (phrases[cause] && plan_is_worth(plan, plan->paused_ns[cause]))
            fprintf(out, "Collections that %s took %s of the first run. ", phrases[cause],
                    AS_PERCENT(100 * plan->paused_ns[cause] / plan->wall_ns));
    if (ftell(out) > 0)
        fputs("No size of heap puts those off; 'gctap run' has advice on them. ", out);
    if (plan->proposal_count == 0 && plan_is_worth(plan, plan_paced_ns(plan)))
        fprintf(out,
                "Allocation forced pauses for %s of the first run, but the limits on memory leave "
                "no setting to try. ",
                AS_PERCENT(100 * plan_paced_ns(plan) / plan->wall_ns));
    fclose(out);
    if (length == 0) {
        free(text);
        return NULL;
    }
    text[length - 1] = '\0';
    return text;
}

void candidates_derive(struct tuning *tuning, const struct log *log, const struct sample *first) {
    struct plan plan = make_plan(tuning, log, first);
    const struct collector *collector = tuning->collector = collector_of(plan.heap);
    if (plan.shrinking) {
        propose_for_paced_pauses(&plan, collector);
    } else {
        if (collector->least_size)
            propose_leaner_heaps(&plan, collector);
        propose_by_cause(&plan, collector);
    }
    for (size_t i = 0; i < plan.proposal_count; i++)
        APPEND(tuning->candidates, tuning->candidate_count,
               (struct candidate){.proposal = plan.proposals[i]});
    tuning->obstacle = describe_obstacle(&plan);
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
    for (size_t i = 0; i < candidate->proposal.setting_count; i++) {
        const struct assignment *asked = &candidate->proposal.settings[i];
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

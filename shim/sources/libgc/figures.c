/* What libgc's public interface can truthfully tell about its heap and settings. */
#include "host/message.h"
#include "settings/settings.h"
#include "sources/libgc/libgc.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum { NO_TIME_LIMIT = 999999 };

/* Places among the settings of a heap's description. */
enum { MAXIMUM = 1, DIVISOR, MARKERS, INTERIOR, INCREMENTAL, FREQUENCY, TARGET, CHANGEABLE_END };

struct libgc_statistics libgc_statistics(const struct libgc_instance *instance) {
    struct libgc_statistics statistics;
    if (instance->query.statistics(&statistics, sizeof statistics) < sizeof statistics)
        statistics.freed_since_collection = 0;
    return statistics;
}

static uint64_t mapped_bytes(const struct libgc_statistics *statistics) {
    return statistics->heap_with_unmapped - statistics->unmapped;
}

/* Whole blocks, however few objects each holds. */
static uint64_t occupied_bytes(const struct libgc_statistics *statistics) {
    return statistics->heap_with_unmapped - statistics->free_with_unmapped;
}

/* libgc 7.6 cannot be asked, but shows it by the events that it leaves out. */
bool libgc_is_incremental(const struct libgc_instance *instance) {
    return instance->query.is_incremental ? instance->query.is_incremental()
                                          : instance->seems_incremental;
}

/* The settings that a program can change while it runs, which are compared at every pause. */
static void read_changeable(const struct libgc_instance *instance, figure *numbers) {
    const struct libgc_queries *query = &instance->query;
    bool incremental = libgc_is_incremental(instance);
    bool timed = incremental && query->time_limit() != NO_TIME_LIMIT;
    numbers[MAXIMUM] = libgc_limit(instance);
    numbers[DIVISOR] = query->free_space_divisor();
    numbers[MARKERS] = query->helper_threads ? (figure)query->helper_threads() + 1 : 1;
    numbers[INTERIOR] = query->all_interior_pointers() != 0;
    numbers[INCREMENTAL] = incremental;
    numbers[FREQUENCY] = incremental ? (figure)query->full_frequency() : UNKNOWN;
    numbers[TARGET] = timed ? query->time_limit() : UNKNOWN;
}

static void describe_settings(struct libgc_instance *instance, const figure *numbers) {
    struct description *description = &instance->description;
    description->policy = numbers[INCREMENTAL] ? "incremental mark-sweep" : "mark-sweep";
    description->max_bytes = numbers[MAXIMUM];
    description->threads = numbers[MARKERS];
    const struct setting current[] = {
        {"GC_INITIAL_HEAP_SIZE", .number = description->initial_bytes},
        [MAXIMUM] = {"GC_MAXIMUM_HEAP_SIZE", .number = numbers[MAXIMUM]},
        [DIVISOR] = {"GC_FREE_SPACE_DIVISOR", .number = numbers[DIVISOR]},
        [MARKERS] = {"GC_MARKERS", .number = numbers[MARKERS]},
        [INTERIOR] = {"GC_ALL_INTERIOR_POINTERS", .number = numbers[INTERIOR]},
        [INCREMENTAL] = {"GC_ENABLE_INCREMENTAL", .number = numbers[INCREMENTAL]},
        [FREQUENCY] = {"GC_FULL_FREQUENCY", .number = numbers[FREQUENCY]},
        [TARGET] = {"GC_PAUSE_TIME_TARGET", .number = numbers[TARGET]},
        {"GC_DONT_GC", .number = instance->disabled_by_environment},
        {"GCTAP_LIVE", .text = settings->live_in_blocks ? "blocks" : "exact"},
    };
    memcpy(description->settings, current, sizeof current);
}

void libgc_announce(struct libgc_instance *instance) {
    if (instance->announced || atomic_exchange(&instance->announced, true))
        return;
    int saved_errno = errno;
    struct description *description = &instance->description;
    unsigned version = instance->query.version();
    snprintf(description->version, sizeof description->version, "%u.%u.%u", version >> 16,
             version >> 8 & 0xff, version & 0xff);
    /* That is the size of the first heap, or 0 if libgc has failed to get one. */
    uint64_t heap_bytes = instance->heap_with_unmapped;
    if (heap_bytes > 0 && !instance->joined_late)
        description->initial_bytes = heap_bytes;
    libgc_read_first_limit(instance, heap_bytes);
    if (getenv("GC_ENABLE_INCREMENTAL"))
        instance->seems_incremental = true;
    instance->disabled_by_environment = instance->query.is_disabled() && getenv("GC_DONT_GC");
    figure numbers[CHANGEABLE_END];
    read_changeable(instance, numbers);
    describe_settings(instance, numbers);
    heap_announce(instance->heap, description);
    errno = saved_errno;
}

/* Programs go on setting libgc up after it has started, and `initialized` is out by then. */
void libgc_note_changed_settings(struct libgc_instance *instance) {
    const struct setting *described = instance->description.settings;
    figure numbers[CHANGEABLE_END];
    read_changeable(instance, numbers);
    bool has_changed = false;
    for (size_t i = MAXIMUM; i < CHANGEABLE_END; i++) {
        if (numbers[i] == described[i].number)
            continue;
        struct incident incident =
            incident_of(INCIDENT_SETTING_CHANGED, CODE_NONE, described[i].name);
        incident.setting_value = numbers[i];
        chain_add_incident(heap_chain(instance->heap), &incident);
        has_changed = true;
    }
    if (has_changed) {
        describe_settings(instance, numbers);
        heap_describe(instance->heap, &instance->description);
    }
}

/* Called when the heap grows and at exit, since no pause comes to tell of it. It needs no lock: it
 * only reads counters. Programs often turn collection off for a moment, which is no news. */
void libgc_note_if_disabled(struct libgc_instance *instance) {
    enum { LEAST_BYTES = 1024 * 1024 };
    if (!instance->query.is_disabled() || libgc_is_collecting_here(instance))
        return;
    struct incident incident = incident_of(INCIDENT_DISABLED, CODE_NONE, NULL);
    incident.uncollected_bytes = libgc_statistics(instance).allocated_since_collection;
    if (incident.uncollected_bytes >= LEAST_BYTES)
        heap_log_incidents(instance->heap, &incident, 1);
}

/* A program that contains libgc can take the shim's callback away, and we cannot put it back. */
void libgc_note_unseen_collections(struct libgc_instance *instance) {
    if (!instance->query.has_started() || chain_in_pause(heap_chain(instance->heap)))
        return;
    uint64_t collections = libgc_statistics(instance).collections;
    if (collections <= instance->collections_seen)
        return;
    libgc_announce(instance);
    heap_count_lost(instance->heap, collections - instance->collections_seen);
    message("this program took libgc's callback for itself, so some collections were not logged; "
            "try gctap run --libgc-stats");
}

void libgc_measure_before(struct libgc_instance *instance) {
    struct libgc_statistics statistics = libgc_statistics(instance);
    instance->allocated_bytes = statistics.allocated_since_collection;
    uint64_t used = occupied_bytes(&statistics);
    if (!settings->live_in_blocks) {
        uint64_t gained = instance->live_bytes + statistics.allocated_since_collection;
        uint64_t freed = statistics.freed_since_collection;
        uint64_t estimate = gained > freed ? gained - freed : 0;
        used = estimate < used ? estimate : used;
    }
    instance->before = occupancy_of(used, mapped_bytes(&statistics),
                                    settings->live_in_blocks ? UPPER_BOUND : ESTIMATE);
}

static struct occupancy survivors(struct libgc_instance *instance,
                                  const struct libgc_statistics *statistics) {
    if (settings->live_in_blocks)
        return occupancy_of(occupied_bytes(statistics), mapped_bytes(statistics), UPPER_BOUND);
    instance->live_bytes = live_count(&instance->live_counter, occupied_bytes(statistics));
    /* libgc marks the free lists that each thread keeps for itself, so they count as live. Parallel
     * markers may count an object twice. */
    bool has_threads = instance->stop.threads > 0 || instance->has_had_threads ||
                       instance->description.threads > 1;
    return occupancy_of(instance->live_bytes, mapped_bytes(statistics),
                        has_threads ? ESTIMATE : EXACT);
}

/* libgc counts allocation from the last collection, and the log from the last pause. */
static uint64_t newly_allocated(struct libgc_instance *instance, enum collection_kind kind) {
    uint64_t all = instance->allocated_bytes, reported = instance->allocation_reported;
    instance->allocation_reported = kind == COLLECTION_SLICE ? all : 0;
    return all > reported ? all - reported : 0;
}

struct occupancy libgc_measure_after(struct libgc_instance *instance, enum collection_kind kind) {
    struct libgc_statistics statistics = libgc_statistics(instance);
    instance->heap_with_unmapped = statistics.heap_with_unmapped;
    instance->collections_seen = statistics.collections;
    /* A slice frees nothing. */
    struct occupancy after =
        kind == COLLECTION_SLICE ? instance->before : survivors(instance, &statistics);
    struct chain *chain = heap_chain(instance->heap);
    chain_set_before(chain, instance->before);
    chain_set_after(chain, after);
    chain_set_blocks(chain, occupied_bytes(&statistics), statistics.unmapped);
    chain_add_total(chain, TOTAL_ALLOCATED,
                    (struct count){UNKNOWN, newly_allocated(instance, kind)});
    return after;
}

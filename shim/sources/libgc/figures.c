/* What libgc's public interface can truthfully tell about its heap and settings. */
#include "settings.h"
#include "sources/libgc/copy.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { NO_TIME_LIMIT = 999999 };

struct libgc_statistics libgc_statistics(const struct libgc_copy *copy) {
    struct libgc_statistics statistics;
    copy->query.statistics(&statistics, sizeof statistics);
    return statistics;
}

static uint64_t mapped_bytes(const struct libgc_statistics *statistics) {
    return statistics->heap_with_unmapped - statistics->unmapped;
}

/* Whole blocks, however few objects each holds. */
static uint64_t occupied_bytes(const struct libgc_statistics *statistics) {
    return statistics->heap_with_unmapped - statistics->free_with_unmapped;
}

static void read_settings(const struct libgc_copy *copy, struct description *description) {
    const struct libgc_queries *query = &copy->query;
    bool incremental = query->is_incremental();
    bool timed = incremental && query->time_limit() != NO_TIME_LIMIT;
    uintptr_t max_bytes = copy->max_bytes;
    description->policy = incremental ? "incremental mark-sweep" : "mark-sweep";
    description->max_bytes = max_bytes > 0 ? max_bytes : UNKNOWN;
    description->threads = query->helper_threads ? (figure)query->helper_threads() + 1 : 1;
    const struct setting current[] = {
        {"GC_INITIAL_HEAP_SIZE", .number = description->initial_bytes},
        {"GC_MAXIMUM_HEAP_SIZE", .number = description->max_bytes},
        {"GC_FREE_SPACE_DIVISOR", .number = query->free_space_divisor()},
        {"GC_MARKERS", .number = description->threads},
        {"GC_ALL_INTERIOR_POINTERS", .number = query->all_interior_pointers() != 0},
        {"GC_ENABLE_INCREMENTAL", .number = incremental},
        {"GC_FULL_FREQUENCY", .number = incremental ? (figure)query->full_frequency() : UNKNOWN},
        {"GC_PAUSE_TIME_TARGET", .number = timed ? query->time_limit() : UNKNOWN},
        {"GCTAP_LIVE", .text = settings->live_in_blocks ? "blocks" : "exact"},
    };
    memcpy(description->settings, current, sizeof current);
}

void libgc_announce(struct libgc_copy *copy) {
    if (copy->announced || atomic_exchange(&copy->announced, true))
        return;
    int saved_errno = errno;
    struct description *description = &copy->heap->description;
    unsigned version = copy->query.version();
    snprintf(description->version, sizeof description->version, "%u.%u.%u", version >> 16,
             version >> 8 & 0xff, version & 0xff);
    struct libgc_statistics statistics = libgc_statistics(copy);
    copy->heap_with_unmapped = statistics.heap_with_unmapped;
    description->initial_bytes = mapped_bytes(&statistics);
    read_settings(copy, description);
    copy->heap->start_ns = clock_ns();
    heap_flush(copy->heap);
    errno = saved_errno;
}

/* Programs go on setting libgc up after it has started, and `initialized` is out by then. */
void libgc_note_changed_settings(struct libgc_copy *copy) {
    struct description *description = &copy->heap->description;
    figure before[HEAP_SETTINGS_MAX];
    for (size_t i = 0; i < HEAP_SETTINGS_MAX; i++)
        before[i] = description->settings[i].number;
    read_settings(copy, description);
    for (size_t i = 0; i < HEAP_SETTINGS_MAX; i++) {
        const struct setting *now = &description->settings[i];
        if (now->number != before[i])
            chain_add_notice(&copy->heap->chain, NOTICE_SETTING_CHANGED, now->name)->first =
                now->number;
    }
}

struct reading libgc_reading_before(struct libgc_copy *copy) {
    struct libgc_statistics statistics = libgc_statistics(copy);
    copy->allocated_bytes = statistics.allocated_since_collection;
    uint64_t used = occupied_bytes(&statistics);
    if (!settings->live_in_blocks) {
        uint64_t gained = copy->live_bytes + statistics.allocated_since_collection;
        uint64_t freed = statistics.freed_since_collection;
        uint64_t estimate = gained > freed ? gained - freed : 0;
        used = estimate < used ? estimate : used;
    }
    return reading_of(used, mapped_bytes(&statistics));
}

/* Runs once for every live object: anything more here shows in the host's run time. */
static void add_size(void *object, size_t bytes, void *total) {
    (void)object;
    *(uint64_t *)total += bytes;
}

void libgc_measure_after(struct libgc_copy *copy, struct pause_end *end) {
    struct libgc_statistics statistics = libgc_statistics(copy);
    uint64_t live = 0;
    if (settings->live_in_blocks) {
        live = occupied_bytes(&statistics);
        end->before = end->after = UPPER_BOUND;
    } else {
        copy->query.each_live_object(add_size, &live);
        end->before = ESTIMATE;
    }
    copy->live_bytes = live;
    copy->heap_with_unmapped = statistics.heap_with_unmapped;
    end->heap = reading_of(live, mapped_bytes(&statistics));
    end->allocated_bytes = copy->allocated_bytes;
    end->unmapped_bytes = statistics.unmapped;
}

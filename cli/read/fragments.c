#include "read/fragments.h"

#include "collectors/collector.h"
#include "common/memory.h"

#include <inttypes.h>
#include <libxml/hash.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct key {
    xmlChar text[48];
};

static struct key process_key(const struct event *event) {
    struct key key;
    snprintf((char *)key.text, sizeof key.text, "%" PRId64 " %" PRId64, event->pid, event->heap);
    return key;
}

static struct fragment *begin_fragment(struct fragments *fragments, struct heap *heap) {
    struct fragment *fragment = zeroed(1, sizeof *fragment);
    *fragment = (struct fragment){.heap = heap,
                                  .arrival = fragments->count,
                                  .first_end_ns = UNKNOWN,
                                  .opening_id = UNKNOWN,
                                  .damaged_seen = fragments->log->damaged,
                                  .ids = {NO_IDS, NO_IDS}};
    APPEND(fragments->all, fragments->count, fragment);
    return fragment;
}

static void index_by_process(struct fragments *fragments, struct fragment *fragment,
                             const struct event *event) {
    if (!fragments->by_process)
        fragments->by_process = checked(xmlHashCreate(0));
    if (xmlHashUpdateEntry(fragments->by_process, process_key(event).text, fragment, NULL) != 0)
        checked(NULL);
}

static struct fragment *give_process(struct fragments *fragments, struct fragment *fragment,
                                     const struct event *event) {
    struct heap *heap = fragment->heap;
    heap->pid = event->pid;
    heap->number = event->heap;
    heap->clock = HEAP_CLOCK_UPTIME;
    heap->from_ns = heap->until_ns = 0;
    fragment->ids[SERIES_PAUSES] = NO_IDS;
    index_by_process(fragments, fragment, event);
    return fragment;
}

static struct fragment *begin_described(struct fragments *fragments, struct event *event) {
    struct fragment *fragment = begin_fragment(fragments, event->description);
    event->description = NULL;
    if (event->pid != UNKNOWN)
        return give_process(fragments, fragment, event);
    fragment->heap->from_ns = fragment->heap->until_ns = event->time_ns;
    fragment->opening_id = fragment->ids[SERIES_PAUSES].last = event->ids.last;
    fragment->heap->number = event->heap;
    if (event->heap != UNKNOWN)
        index_by_process(fragments, fragment, event);
    return fragments->unnamed = fragment;
}

static struct fragment *fragment_of(struct fragments *fragments, const struct event *event) {
    if (event->pid == UNKNOWN && event->heap == UNKNOWN)
        return fragments->unnamed;
    struct fragment *found = fragments->latest;
    if (!found || found->heap->pid != event->pid || found->heap->number != event->heap)
        found = fragments->by_process
                    ? xmlHashLookup(fragments->by_process, process_key(event).text)
                    : NULL;
    if (found)
        return found;
    found = fragments->lacking_pid ? fragments->lacking_pid : begin_fragment(fragments, heap_new());
    return give_process(fragments, found, event);
}

static struct fragment *sums_of(struct fragments *fragments, struct fragment *fragment) {
    if (!fragment->sums) {
        struct heap *heap = heap_new();
        heap->pid = fragment->heap->pid;
        heap->number = fragment->heap->number;
        heap->epoch_us = fragment->heap->epoch_us;
        fragment->sums = begin_fragment(fragments, heap);
        fragment->sums->series = SERIES_SUMS;
    }
    return fragment->sums;
}

static void cover(struct heap *heap, int64_t start_ns, int64_t end_ns) {
    if (heap->from_ns == UNKNOWN)
        heap->from_ns = start_ns;
    keep_highest(&heap->until_ns, end_ns);
}

static void add_pause(struct fragments *fragments, struct fragment *fragment,
                      const struct event *event) {
    struct pause pause = log_keep_pause(fragments->log, event->pause);
    cover(fragment->heap, pause_first_start_ns(&pause), pause_end_ns(&pause));
    fragment->heap->coarse_starts |= event->coarse_start;
    fragment->heap->cpu_timed |= event->cpu_timed;
    pause.follows_damage = fragments->log->damaged > fragment->damaged_seen;
    fragment->damaged_seen = fragments->log->damaged;
    if (event->series == SERIES_SUMS)
        fragment = sums_of(fragments, fragment);
    struct ids *ids = &fragment->ids[event->series];
    pause.serial = event->ids.last;
    pause.follows_gap = ids_skip(*ids, event->ids);
    ids_extend(ids, event->ids);
    if (fragment->first_end_ns == UNKNOWN)
        fragment->first_end_ns = pause_end_ns(&pause);
    APPEND(fragment->heap->pauses, fragment->heap->pause_count, pause);
}

static void change_setting(struct heap *heap, struct setting setting) {
    size_t kept = 0;
    for (size_t i = 0; i < heap->setting_count; i++)
        if (heap->settings[i].name != setting.name)
            heap->settings[kept++] = heap->settings[i];
    heap->setting_count = kept;
    if (setting.value)
        APPEND(heap->settings, heap->setting_count, setting);
    const char *limit = collector_of(heap)->most_size;
    if (limit && strcmp(setting.name, limit) == 0) {
        int64_t bytes = setting.value ? strtoll(setting.value, NULL, 10) : 0;
        heap->max_bytes = bytes > 0 && bytes < NUMBER_LIMIT ? bytes : UNKNOWN;
    }
}

static void carry_totals(struct heap *heap, const struct event *event) {
    if (event->totals) {
        if (!heap->carried)
            heap->carried = zeroed(1, sizeof *heap->carried);
        *heap->carried = *event->totals;
    }
    if (!heap->carried)
        return;
    if (event->kind == EVENT_PAUSE)
        totals_add_pause(heap->carried, event->pause);
    else if (event->kind == EVENT_INCIDENT)
        totals_add_incident(heap->carried, event->incident);
    else if (event->kind == EVENT_END)
        add_known(&heap->carried->of[TOTAL_CONCURRENT_NS], event->concurrent_ns);
}

void fragments_add(void *context, struct event *event) {
    struct fragments *fragments = context;
    struct fragment *fragment = fragments->latest = event->kind == EVENT_HEAP
                                                        ? begin_described(fragments, event)
                                                        : fragment_of(fragments, event);
    fragments->lacking_pid = event->lost_its_pid ? fragment : NULL;
    struct heap *heap = fragment->heap;
    keep_latest(&heap->cpu_ns, event->cpu_ns);
    keep_latest(&heap->gctap_ns, event->gctap_ns);
    keep_latest(&heap->unmapped_bytes, event->unmapped_bytes);
    carry_totals(heap, event);
    switch (event->kind) {
    case EVENT_HEAP:
        return;
    case EVENT_SETTING:
        change_setting(heap, event->setting);
        return;
    case EVENT_PAUSE:
        add_pause(fragments, fragment, event);
        return;
    case EVENT_INCIDENT:
        APPEND(heap->incidents, heap->incident_count, *event->incident);
        break;
    case EVENT_TABLE:
        if (event->table->kind < TABLE_KIND_COUNT)
            tables_take(&heap->tables, &heap->table_count, event->table);
        break;
    case EVENT_END:
        heap->finished = event->finished;
        heap->final_resident_bytes = event->resident_bytes;
        heap->peak_resident_bytes = event->peak_resident_bytes;
        heap->final_concurrent_ns = event->concurrent_ns;
        heap->lifetime_ns = event->lifetime_ns;
        heap->unfinished_full = event->unfinished_full;
        break;
    }
    cover(heap, event->time_ns, event->time_ns);
}

void fragments_end_file(struct fragments *fragments) {
    struct fragment *last = fragments->latest;
    if (last)
        last->heap->ends_in_damage = fragments->log->damaged > last->damaged_seen;
    xmlHashFree(fragments->by_process, NULL);
    fragments->by_process = NULL;
    fragments->latest = fragments->unnamed = fragments->lacking_pid = NULL;
}

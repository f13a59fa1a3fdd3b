#include "read/misses.h"

#include "common/memory.h"
#include "common/message.h"

#include <inttypes.h>
#include <stdlib.h>

/* Pauses are numbered through a heap's life. For a log without totals, ids stand in. */
struct coverage {
    int64_t reached;            /* the highest number so far */
    int64_t settled;            /* that, as of the latest telling */
    int64_t seen, seen_settled; /* how many have come, in all and up to `settled` */
    int64_t told;
};

struct followed_heap {
    int64_t pid, number, epoch_us;
    bool has_totals;
    struct coverage pauses, ids;
};

/* How far one file has got in one heap. */
struct cursor {
    size_t file, heap;
    int64_t pauses, last_id;
};

struct misses {
    struct followed_heap *heaps;
    size_t heap_count;
    struct cursor *cursors;
    size_t cursor_count;
};

struct misses *misses_new(void) {
    return zeroed(1, sizeof(struct misses));
}

void misses_free(struct misses *misses) {
    free(misses->heaps);
    free(misses->cursors);
    free(misses);
}

static bool is_about(const struct followed_heap *heap, const struct event *event) {
    return heap->pid == event->pid && heap->number == event->heap;
}

static struct cursor *find_cursor(struct misses *misses, size_t file, const struct event *event) {
    for (size_t i = misses->cursor_count; i > 0; i--) {
        struct cursor *cursor = &misses->cursors[i - 1];
        if (cursor->file == file && is_about(&misses->heaps[cursor->heap], event))
            return cursor;
    }
    return NULL;
}

static size_t heap_described(struct misses *misses, const struct event *event) {
    int64_t epoch_us = event->description->epoch_us;
    for (size_t i = misses->heap_count; i > 0; i--)
        if (is_about(&misses->heaps[i - 1], event) && misses->heaps[i - 1].epoch_us == epoch_us)
            return i - 1;
    APPEND(
        misses->heaps, misses->heap_count,
        ((struct followed_heap){.pid = event->pid, .number = event->heap, .epoch_us = epoch_us}));
    return misses->heap_count - 1;
}

static struct cursor *begin_cursor(struct misses *misses, size_t file, const struct event *event) {
    struct cursor fresh = {file, heap_described(misses, event), 0, UNKNOWN};
    struct cursor *cursor = find_cursor(misses, file, event);
    if (cursor) {
        *cursor = fresh;
        return cursor;
    }
    APPEND(misses->cursors, misses->cursor_count, fresh);
    return &misses->cursors[misses->cursor_count - 1];
}

/* The numbers above `after`, up to and with `last`. */
static void cover(struct coverage *coverage, int64_t after, int64_t last) {
    keep_highest(&coverage->reached, last);
    add_known(&coverage->seen, last - after);
    if (last <= coverage->settled)
        add_known(&coverage->seen_settled, last - after);
}

/* The ids that a dialect may leave unused before a pause count as seen. */
static void cover_ids(struct coverage *coverage, struct cursor *cursor, struct ids ids) {
    if (ids.last == UNKNOWN || ids.last < ids.first)
        return;
    int64_t after = ids.first - 1 - ids.slack;
    if (cursor->last_id < ids.first)
        keep_highest(&after, cursor->last_id);
    cover(coverage, after > 0 ? after : 0, ids.last);
    cursor->last_id = ids.last;
}

void misses_note(struct misses *misses, size_t file, const struct event *event) {
    struct cursor *cursor = event->kind == EVENT_HEAP ? begin_cursor(misses, file, event)
                                                      : find_cursor(misses, file, event);
    if (!cursor)
        return;
    struct followed_heap *heap = &misses->heaps[cursor->heap];
    if (event->totals) {
        heap->has_totals = true;
        cursor->pauses = totals_pause_count(event->totals);
        keep_highest(&heap->pauses.reached, cursor->pauses);
    }
    if (event->kind != EVENT_PAUSE)
        return;
    int64_t before = cursor->pauses;
    add_known(&cursor->pauses, pauses_in(event->pause));
    cover(&heap->pauses, before, cursor->pauses);
    if (event->series == SERIES_PAUSES)
        cover_ids(&heap->ids, cursor, event->ids);
}

/* How many more are now known to be missing. */
static int64_t settle(struct coverage *coverage) {
    int64_t missing = coverage->settled - coverage->seen_settled, earlier = coverage->told;
    keep_highest(&coverage->told, missing);
    coverage->settled = coverage->reached;
    coverage->seen_settled = coverage->seen;
    return coverage->told - earlier;
}

void misses_tell(struct misses *misses) {
    static const char why[] = "the log was replaced before they were read, or never had them";
    for (size_t i = 0; i < misses->heap_count; i++) {
        struct followed_heap *heap = &misses->heaps[i];
        int64_t pauses = settle(&heap->pauses), ids = settle(&heap->ids);
        if (heap->has_totals && pauses > 0)
            message("missed %" PRId64 " pause%s of pid %" PRId64 ", heap %" PRId64 ": %s", pauses,
                    pauses == 1 ? "" : "s", heap->pid, heap->number, why);
        else if (!heap->has_totals && ids > 0)
            message("missed some pauses, as a gap in their ids shows: %s", why);
    }
}

/* What lies between a heap's pauses: holes in its log, incidents, and changes of its size. */
#include "html/data.h"

#include "common/text.h"
#include "render/render.h"

#include <inttypes.h>
#include <stdlib.h>

double place_of(const struct heap *heap, int64_t time_ns) {
    if (heap_is_timed(heap))
        return (double)time_ns;
    size_t earlier = 0, end = heap->pause_count;
    while (earlier < end) {
        size_t middle = earlier + (end - earlier) / 2;
        if (heap->pauses[middle].start_ns < time_ns)
            earlier = middle + 1;
        else
            end = middle;
    }
    return (double)earlier + 0.5;
}

struct mark {
    const char *name, *text;
    bool is_hole; /* pauses are missing from the log there */
    double from, to;
};

static void add_mark(json_t *marks, struct mark mark) {
    json_array_append_new(marks, json_pack("{ss ss sb sf sf}", "name", mark.name, "text", mark.text,
                                           "hole", mark.is_hole, "from", mark.from, "to", mark.to));
}

/* Sums overlap other pauses, so the one that ended before this began need not be its neighbour. */
static int64_t previous_end_ns(const struct heap *heap, const struct pause *pause) {
    int64_t start_ns = pause_first_start_ns(pause);
    while (pause-- > heap->pauses)
        if (pause_end_ns(pause) <= start_ns)
            return pause_end_ns(pause);
    return heap->from_ns < start_ns ? heap->from_ns : start_ns;
}

static void mark_before(json_t *marks, const struct heap *heap, const struct pause *pause) {
    struct mark mark = {"gap", "Pauses are missing from the log here.", pause->follows_gap, 0, 0};
    if (pause->follows_damage) {
        mark.name = "damaged";
        mark.text = pause->follows_gap ? "A stanza is damaged here, and pauses are missing."
                                       : "A stanza is damaged here.";
    } else if (pause == heap->pauses) {
        mark.text = "The log begins here, and lacks the earlier pauses.";
    }
    mark.to = place_of(heap, pause_first_start_ns(pause));
    mark.from = heap_is_timed(heap) ? (double)previous_end_ns(heap, pause) : mark.to;
    add_mark(marks, mark);
}

static char *incident_text(const struct incident *incident) {
    switch (incident->kind) {
    case INCIDENT_WARNING:
        return string_format("The collector warned%s%s", incident->details ? ": " : ".",
                             incident->details ? incident->details : "");
    case INCIDENT_OUT_OF_MEMORY:
        return incident->bytes == UNKNOWN
                   ? string_format("A request for memory failed.")
                   : string_format("A request for %s failed.", AS_SIZE(incident->bytes));
    case INCIDENT_ABANDONED:
        return string_format("A collection was begun and given up.");
    case INCIDENT_LOST:
        return string_format("A stanza could not be written.");
    case INCIDENT_DISABLED:
        return string_format("Collection was switched off.");
    default:
        return NULL;
    }
}

static void mark_incident(json_t *marks, const struct heap *heap, const struct incident *incident) {
    char *once = incident_text(incident);
    if (!once)
        return;
    char *text = incident->count > 1
                     ? string_format("%s (%" PRId64 " times)", once, incident->count)
                     : string_format("%s", once);
    double place = place_of(heap, incident->time_ns);
    add_mark(marks, (struct mark){incident_names[incident->kind], text, false, place, place});
    free(text);
    free(once);
}

/* Only gctap's own logs say that a heap's life has ended, so only they can fail to. */
static void mark_end(json_t *marks, const struct heap *heap) {
    double end = place_of(heap, heap->until_ns);
    struct mark mark = {"cut", NULL, false, end, end};
    if (heap->ends_in_damage && heap->finished) {
        mark.name = "damaged";
        mark.text = "A stanza after the last pause is damaged.";
    } else if (heap->ends_in_damage) {
        mark.text = "The log ends in a stanza that is cut short or damaged.";
    } else if (!heap->finished && heap->clock == HEAP_CLOCK_UPTIME) {
        mark.text = "The log stops before the end of the run: the process was killed or was still "
                    "running, or the rest is in another file.";
    }
    if (mark.text)
        add_mark(marks, mark);
}

json_t *marks_data(const struct heap *heap) {
    json_t *marks = json_array();
    for (size_t i = 0; i < heap->pause_count; i++)
        if (heap->pauses[i].follows_gap || heap->pauses[i].follows_damage)
            mark_before(marks, heap, &heap->pauses[i]);
    for (size_t i = 0; i < heap->incident_count; i++)
        mark_incident(marks, heap, &heap->incidents[i]);
    mark_end(marks, heap);
    return marks;
}

json_t *resizes_data(const struct heap *heap) {
    json_t *resizes = json_array();
    for (size_t i = 0; i < heap->incident_count; i++) {
        const struct incident *each = &heap->incidents[i];
        if (each->kind == INCIDENT_RESIZE && each->bytes != UNKNOWN)
            json_array_append_new(resizes, json_pack("[foI]", place_of(heap, each->time_ns),
                                                     measurement_json(each->old_bytes),
                                                     (json_int_t)each->bytes));
    }
    return resizes;
}

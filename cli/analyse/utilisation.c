#include "analyse/utilisation.h"

#include "common/memory.h"

#include <stdlib.h>

struct timeline timeline_of(const struct heap *heap) {
    struct span *spans = zeroed(heap->pause_count, sizeof *spans);
    struct timeline timeline = {.spans = spans};
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        if (timeline.count > 0 && pause->start_ns <= spans[timeline.count - 1].end_ns)
            keep_highest(&spans[timeline.count - 1].end_ns, pause_end_ns(pause));
        else
            spans[timeline.count++] = (struct span){pause->start_ns, pause_end_ns(pause)};
    }
    for (size_t i = 0; i < timeline.count; i++)
        timeline.paused_ns += spans[i].end_ns - spans[i].start_ns;
    return timeline;
}

void timeline_free(struct timeline *timeline) {
    free(timeline->spans);
}

/* Any window can slide until it starts with a span and hold no less paused time, so only those
 * windows need measuring. Spans from `first` to before `next` begin within the window. */
double minimum_utilisation(const struct timeline *timeline, int64_t window_ns) {
    const struct span *spans = timeline->spans;
    int64_t worst = 0, paused = 0;
    for (size_t first = 0, next = 0; first < timeline->count; first++) {
        int64_t end = spans[first].start_ns + window_ns;
        for (; next < timeline->count && spans[next].start_ns < end; next++)
            paused += spans[next].end_ns - spans[next].start_ns;
        int64_t beyond = spans[next - 1].end_ns - end;
        keep_highest(&worst, paused - (beyond > 0 ? beyond : 0));
        paused -= spans[first].end_ns - spans[first].start_ns;
    }
    return (double)(window_ns - worst) / (double)window_ns;
}

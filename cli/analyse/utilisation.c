#include "analyse/utilisation.h"

#include "common/memory.h"

#include <stdlib.h>

struct timeline timeline_of(const struct heap *heap) {
    struct span *spans = zeroed(heap->pause_count, sizeof *spans);
    struct timeline timeline = {.spans = spans};
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        if (timeline.count > 0 && pause->start_us <= spans[timeline.count - 1].end_us)
            keep_highest(&spans[timeline.count - 1].end_us, pause_end_us(pause));
        else
            spans[timeline.count++] = (struct span){pause->start_us, pause_end_us(pause)};
    }
    for (size_t i = 0; i < timeline.count; i++)
        timeline.paused_us += spans[i].end_us - spans[i].start_us;
    return timeline;
}

void timeline_free(struct timeline *timeline) {
    free(timeline->spans);
}

/* Any window can slide until it starts with a span and hold no less paused time, so only those
 * windows need measuring. Spans from `first` to before `next` begin within the window. */
double minimum_utilisation(const struct timeline *timeline, int64_t window_us) {
    const struct span *spans = timeline->spans;
    int64_t worst = 0, paused = 0;
    for (size_t first = 0, next = 0; first < timeline->count; first++) {
        int64_t end = spans[first].start_us + window_us;
        for (; next < timeline->count && spans[next].start_us < end; next++)
            paused += spans[next].end_us - spans[next].start_us;
        int64_t beyond = spans[next - 1].end_us - end;
        keep_highest(&worst, paused - (beyond > 0 ? beyond : 0));
        paused -= spans[first].end_us - spans[first].start_us;
    }
    return (double)(window_us - worst) / (double)window_us;
}

#include "export/series.h"

#include "common/memory.h"
#include "common/order.h"

#include <stdlib.h>
#include <string.h>

/* Where a log names no process, `number` counts runs, each of which has one heap. */
int64_t series_heap_number(const struct series *series) {
    const struct heap *heap = series->summary->heap;
    return heap->pid == UNKNOWN ? 1 : heap->number;
}

static int compare_names(const char *a, const char *b) {
    return strcmp(a ? a : "", b ? b : "");
}

static int compare_lineages(const struct series *left, const struct series *right) {
    const struct heap *a = left->summary->heap, *b = right->summary->heap;
    ORDER_BY(compare_names(a->program, b->program), 0);
    ORDER_BY(compare_names(a->collector, b->collector), 0);
    ORDER_BY(series_heap_number(left), series_heap_number(right));
    return 0;
}

static int compare_series(const void *left, const void *right) {
    const struct series *a = left, *b = right;
    ORDER_BY(compare_lineages(a, b), 0);
    ORDER_BY(a->summary->heap->epoch_us, b->summary->heap->epoch_us);
    ORDER_BY(a->summary->heap->pid, b->summary->heap->pid);
    ORDER_BY(a->summary, b->summary);
    return 0;
}

/* A process that calls exec lives on, but its heap does not. */
static bool was_replaced_by_exec(const struct heap *earlier, const struct heap *later) {
    return earlier->pid != UNKNOWN && earlier->pid == later->pid &&
           earlier->scope.boot == later->scope.boot &&
           earlier->scope.pid_space == later->scope.pid_space;
}

static bool ended_before(const struct series *holder, const struct heap *next) {
    return holder->liveness != LIVENESS_RUNNING &&
           heap_last_sign_us(holder->summary->heap) <= next->epoch_us;
}

static void succeed(struct series **holder, struct series *next) {
    const struct heap *heap = next->summary->heap, *previous = next[-1].summary->heap;
    if (heap->pid == previous->pid && heap->epoch_us == previous->epoch_us)
        next->twin = next[-1].twin + 1;
    if (was_replaced_by_exec((*holder)->summary->heap, heap))
        (*holder)->liveness = LIVENESS_ENDED;
    if (!ended_before(*holder, heap))
        return;
    (*holder)->holds_lineage = false;
    *holder = next;
}

struct series *series_of(const struct summary *summaries, size_t count) {
    struct series *all = zeroed(count, sizeof *all), *holder = NULL;
    for (size_t i = 0; i < count; i++)
        all[i] = (struct series){.summary = &summaries[i],
                                 .totals = heap_totals(summaries[i].heap),
                                 .liveness = heap_liveness(summaries[i].heap)};
    qsort(all, count, sizeof *all, compare_series);
    for (struct series *series = all; series < all + count; series++) {
        if (holder && compare_lineages(holder, series) == 0)
            succeed(&holder, series);
        else
            holder = series;
        holder->holds_lineage = true;
    }
    return all;
}

#include "commands/inputs.h"

#include "common/memory.h"
#include "common/message.h"
#include "read/neighbours.h"
#include "read/read.h"

#include <stdlib.h>

static void summarise_heaps(struct inputs *inputs, size_t first, size_t count) {
    inputs->summaries = zeroed(count + 1, sizeof *inputs->summaries);
    for (; inputs->count < count; inputs->count++)
        inputs->summaries[inputs->count] = summarise(inputs->log->heaps[first + inputs->count]);
}

struct inputs inputs_of(struct log *log) {
    struct inputs inputs = {.log = log};
    summarise_heaps(&inputs, 0, log->heap_count);
    return inputs;
}

bool inputs_read(struct inputs *inputs, char *const *paths, size_t path_count, const char *heap) {
    *inputs = (struct inputs){.log = read_logs((const char *const *)paths, path_count, 0)};
    if (!inputs->log)
        return false;
    size_t first = 0, count = inputs->log->heap_count;
    if (heap) {
        char *end;
        first = strtoul(heap, &end, 10) - 1;
        if (*end || first >= count) {
            message("--heap %s: choose a heap from 1 to %zu", heap, count);
            return false;
        }
        count = 1;
        inputs->heap_was_chosen = true;
    }
    summarise_heaps(inputs, first, count);
    return true;
}

void inputs_free(struct inputs *inputs) {
    for (size_t i = 0; i < inputs->count; i++)
        summary_free(&inputs->summaries[i]);
    free(inputs->summaries);
    neighbours_free(inputs->neighbours);
    log_free(inputs->log);
}

const char *inputs_outdate(const struct inputs *inputs, const struct heap *heap) {
    return inputs->neighbours ? neighbours_outdate(inputs->neighbours, heap) : NULL;
}

void inputs_look_around(struct inputs *inputs, char *const *paths, size_t path_count) {
    inputs->neighbours = neighbours_find((const char *const *)paths, path_count);
    neighbours_tell_missing(inputs->neighbours);
    const char *name = NULL;
    size_t outdated = 0;
    for (size_t i = 0; i < inputs->count; i++) {
        const char *later = inputs_outdate(inputs, inputs->summaries[i].heap);
        name = later ? later : name;
        outdated += later != NULL;
    }
    if (name && outdated == inputs->count)
        message("this is an earlier run's log: a later run has had the name %s", name);
    else if (name)
        message("%zu of these %zu heaps had ended before the latest run took the name %s; "
                "--fail-if passes over them",
                outdated, inputs->count, name);
}

#include "commands/inputs.h"

#include "common/memory.h"
#include "common/message.h"
#include "read/read.h"

#include <stdlib.h>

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
    }
    inputs->summaries = zeroed(count, sizeof *inputs->summaries);
    for (; inputs->count < count; inputs->count++)
        inputs->summaries[inputs->count] = summarise(inputs->log->heaps[first + inputs->count]);
    return true;
}

void inputs_free(struct inputs *inputs) {
    for (size_t i = 0; i < inputs->count; i++)
        summary_free(&inputs->summaries[i]);
    free(inputs->summaries);
    log_free(inputs->log);
}

#include "analyse/findings/evidence.h"

#include "common/text.h"

#include <stdlib.h>

double share_of_run(const struct summary *summary, int64_t ns) {
    return 100 * (double)ns / summary->figure[FIGURE_ELAPSED];
}

bool is_near_limit(const struct heap *heap, double bytes) {
    return heap->max_bytes > 0 && bytes >= 0.9 * (double)heap->max_bytes;
}

char *with_stack(char *beginning, const char *stack) {
    char *outline = stack ? stack_outline(stack, 160) : NULL;
    char *sentence = outline ? string_format("%s (stack: %s).", beginning, outline)
                             : string_format("%s.", beginning);
    free(outline);
    free(beginning);
    return sentence;
}

struct occurrences find_incidents(const struct heap *heap, enum incident_kind kind,
                                  enum incident_code code) {
    struct occurrences found = {0};
    for (size_t i = 0; i < heap->incident_count; i++) {
        const struct incident *each = &heap->incidents[i];
        if (each->kind != kind || each->code != code)
            continue;
        if (!found.first)
            found.first = each;
        add_known(&found.count, each->count);
    }
    return found;
}

/* A line for each stack: the program, the frames from the outermost in, and a weight. */
#include "export/export.h"

#include "common/memory.h"
#include "common/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void write_frame(FILE *out, const char *separator, const char *frame) {
    char *safe = terminal_safe(frame);
    for (char *each = safe; (each = strchr(each, ';'));)
        *each = ':';
    fprintf(out, "%s%s", separator, safe);
    free(safe);
}

static void write_stack(FILE *out, const struct heap *heap, const char *stack, int64_t weight) {
    write_frame(out, "",
                heap->program     ? heap->program
                : heap->collector ? heap->collector
                                  : "process");
    char *frames = checked(strdup(stack));
    for (char *last; (last = strrchr(frames, FRAME_SEPARATOR)); *last = '\0')
        write_frame(out, ";", last + 1);
    write_frame(out, ";", frames);
    fprintf(out, " %" PRId64 "\n", weight);
    free(frames);
}

static int64_t microseconds(const struct tally *pauses) {
    return (pauses->total_ns + NS_PER_US / 2) / NS_PER_US;
}

void export_folded(FILE *out, const struct summary *summaries, size_t count) {
    bool any_stack = false;
    for (const struct summary *summary = summaries; summary < summaries + count; summary++) {
        const struct heap *heap = summary->heap;
        for (size_t i = 0; i < summary->stack_count; i++)
            write_stack(out, heap, summary->stacks[i].stack,
                        microseconds(&summary->stacks[i].pauses));
        struct tally stackless[CAUSE_COUNT] = {0};
        for (size_t i = 0; i < heap->pause_count; i++)
            if (!heap->pauses[i].stack)
                tally_add(&stackless[heap->pauses[i].cause], &heap->pauses[i]);
        for (int cause = 0; cause < CAUSE_COUNT; cause++) {
            char *frame = string_format("[%s]", cause_names[cause]);
            if (stackless[cause].count > 0)
                write_stack(out, heap, frame, microseconds(&stackless[cause]));
            free(frame);
        }
        any_stack |= summary->stack_count > 0;
    }
    if (!any_stack)
        message(
            "the log has no stacks, so pauses are grouped by cause; GCTAP_STACKS=1 records them");
}

void export_folded_live(FILE *out, const struct summary *summaries, size_t count) {
    bool any_table = false;
    for (const struct summary *summary = summaries; summary < summaries + count; summary++) {
        const struct table *sites = summary->leaks.census[TABLE_SITES].latest;
        for (size_t i = 0; sites && i < sites->row_count; i++) {
            const struct table_row *site = &sites->rows[i];
            if (site->bytes > 0)
                write_stack(out, summary->heap, site->stack ? site->stack : "[no stack]",
                            site->bytes);
        }
        any_table |= sites != NULL;
    }
    if (!any_table)
        message("the log has no allocation sites; 'gctap run --leaks' records them");
}

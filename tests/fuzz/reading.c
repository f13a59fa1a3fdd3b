#include "fuzz.h"

#include "common/memory.h"
#include "export/export.h"
#include "naming/naming.h"
#include "read/join.h"
#include "read/reader.h"
#include "read/settle.h"
#include "render/render.h"

#include <stdlib.h>

/* NULL if the input is refused. */
static struct log *read_in_pieces(const struct reader *reader, const uint8_t *bytes, size_t size,
                                  size_t piece) {
    struct fragments fragments = {.log = log_new()};
    void *state =
        reader->open("input", fragments.log, (struct receiver){fragments_add, &fragments});
    bool accepted = true;
    for (size_t fed = 0; accepted && fed < size; fed += piece)
        accepted =
            reader->feed(state, (const char *)bytes + fed, size - fed < piece ? size - fed : piece);
    accepted = accepted && reader->finish(state, false);
    reader->close(state);
    fragments_end_file(&fragments);
    join_fragments(&fragments);
    log_settle(fragments.log);
    if (accepted)
        return fragments.log;
    log_free(fragments.log);
    return NULL;
}

static void check_pause(const struct pause *pause) {
    assert(pause->start_ns >= 0 && pause->duration_ns >= 0 && pauses_in(pause) > 0);
    assert(pause->used_after >= UNKNOWN && pause->heap_after >= UNKNOWN);
    assert(pause->allocated_bytes >= UNKNOWN && pause->cause < CAUSE_COUNT);
}

static void check_alike(const struct log *whole, const struct log *pieced) {
    assert(whole->heap_count == pieced->heap_count && whole->damaged == pieced->damaged);
    for (size_t i = 0; i < whole->heap_count; i++) {
        const struct heap *a = whole->heaps[i], *b = pieced->heaps[i];
        assert(a->pause_count == b->pause_count && a->incident_count == b->incident_count);
        assert(heap_tally(a).total_ns == heap_tally(b).total_ns);
        for (size_t j = 0; j < a->pause_count; j++)
            check_pause(&a->pauses[j]);
        for (size_t j = 0; j < a->incident_count; j++)
            assert(a->incidents[j].bytes >= UNKNOWN && a->incidents[j].time_ns >= 0);
    }
}

static void render_in_every_form(struct log *log) {
    name_log(log);
    struct summary *summaries = zeroed(log->heap_count, sizeof *summaries);
    bool timed = true;
    for (size_t i = 0; i < log->heap_count; i++) {
        summaries[i] = summarise(log->heaps[i]);
        timed &= heap_is_timed(log->heaps[i]);
    }
    FILE *out = checked(fopen("/dev/null", "we"));
    render_text(out, summaries, log->heap_count, log->damaged);
    json_t *report = report_json(summaries, log->heap_count, log->damaged);
    assert(report);
    json_decref(report);
    for (const struct export_format *format = export_formats; format->name; format++)
        if (timed || !format->needs_times)
            format->write(out, summaries, log->heap_count);
    fclose(out);
    for (size_t i = 0; i < log->heap_count; i++)
        summary_free(&summaries[i]);
    free(summaries);
}

void fuzz_reader(const struct reader *reader, const uint8_t *bytes, size_t size) {
    struct log *whole = read_in_pieces(reader, bytes, size, size);
    struct log *pieced = read_in_pieces(reader, bytes, size, 1 + size % 97);
    assert(!whole == !pieced);
    if (whole)
        check_alike(whole, pieced);
    if (whole && whole->heap_count > 0)
        render_in_every_form(whole);
    log_free(whole);
    log_free(pieced);
}

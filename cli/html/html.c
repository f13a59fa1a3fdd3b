/* Writes the page with its data, whose shape series.js declares. The page draws itself. */
#include "html/html.h"

#include "analyse/lengths.h"
#include "common/memory.h"
#include "common/text.h"
#include "html/page_template.h"
#include "read/libgc_stats/lines.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

#define DATA_MARK "@data"

/* A column for each of the summary's phases follows these. */
enum column { START, PAUSE, CAUSE, LIVE, HEAP, RESIDENT, FIRST_PHASE };

static const char *const column_names[FIRST_PHASE] = {"start", "pause", "cause",
                                                      "live",  "heap",  "resident"};

static const enum figure headlines[] = {
    FIGURE_PAUSES,
    FIGURE_FULL,
    FIGURE_PARTIAL,
    FIGURE_TOTAL,
    FIGURE_PAUSED,
    FIGURE_P50,
    FIGURE_P99,
    FIGURE_MAX,
    FIGURE_ALLOCATION_RATE,
    FIGURE_LIVE_PEAK,
    FIGURE_LIVE_OBJECTS_PEAK,
    FIGURE_HEAP_PEAK,
    FIGURE_RESIDENT_PEAK,
};

/* A log with no times is drawn by the order of its pauses, this far apart. See series.js. */
#define PAUSE_SPACING_US INT64_C(1000000000)

static int64_t in_ticks(const struct summary *summary, int64_t ns) {
    return ns == UNKNOWN ? UNKNOWN : ns / summary->resolution_ns;
}

static int64_t cell(const struct summary *summary, const struct pause *pause, size_t column) {
    switch (column) {
    case START:
        return heap_is_timed(summary->heap)
                   ? pause->start_ns / NS_PER_US
                   : (pause - summary->heap->pauses + 1) * PAUSE_SPACING_US;
    case PAUSE:
        return in_ticks(summary, pause->duration_ns);
    case CAUSE:
        return pause->cause;
    case LIVE:
        return pause_live_bytes(pause);
    case HEAP:
        return pause->heap_after;
    case RESIDENT:
        return pause->resident_bytes;
    default:
        return in_ticks(summary, pause_phase_ns(pause, summary->phases[column - FIRST_PHASE].name));
    }
}

/* Each value is written as its difference from the previous one, which is short, and a column ends
 * at its last known value. Jansson is not used: a million of its values take hundreds of megabytes.
 */
static void write_column(FILE *out, const struct summary *summary, size_t column) {
    const struct heap *heap = summary->heap;
    size_t count = heap->pause_count;
    while (count > 0 && cell(summary, &heap->pauses[count - 1], column) == UNKNOWN)
        count--;
    if (column < FIRST_PHASE)
        fprintf(out, "\n\"%s\":[", column_names[column]);
    else
        fprintf(out, "\n\"phase%zu\":[", column - FIRST_PHASE);
    int64_t previous = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t value = cell(summary, &heap->pauses[i], column);
        if (i > 0)
            fputc(',', out);
        if (value == UNKNOWN) {
            fputs("null", out);
        } else {
            fprintf(out, "%lld", (long long)(value - previous));
            previous = value;
        }
    }
    fputc(']', out);
}

static void write_sums(FILE *out, const struct heap *heap) {
    const char *separator = "";
    fputs("\n\"sums\":[", out);
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        if (pauses_in(pause) == 1)
            continue;
        fprintf(out, "%s{\"index\":%zu,\"longestNs\":%lld,\"lengths\":[", separator, i,
                (long long)pause_longest_ns(pause));
        for (size_t j = 0; j < length_range_count(pause); j++) {
            struct length_range range = length_range_at(pause, j);
            fprintf(out, "%s[%lld,%lld]", j ? "," : "", (long long)range.typical_ns,
                    (long long)range.count);
        }
        fputs("]}", out);
        separator = ",";
    }
    fputc(']', out);
}

static json_t *about_heap(const struct summary *summary) {
    const struct heap *heap = summary->heap;
    json_t *shown = json_array(), *findings = json_array(), *causes = json_array();
    for (size_t i = 0; i < COUNT_OF(headlines); i++)
        if (!isnan(summary->figure[headlines[i]]))
            json_array_append_new(shown, json_pack("[ss]", figures[headlines[i]].label,
                                                   format_figure(summary, headlines[i]).text));
    if (summary->figure[FIGURE_LOST] > 0)
        json_array_append_new(shown, json_pack("[ss]", figures[FIGURE_LOST].label,
                                               format_figure(summary, FIGURE_LOST).text));
    for (size_t i = 0; i < summary->finding_count; i++) {
        const struct finding *finding = &summary->findings[i];
        json_array_append_new(findings, json_pack("{ss ss ss}", "id", finding->id, "message",
                                                  finding->evidence, "advice", finding->advice));
    }
    for (size_t i = 0; i < CAUSE_COUNT; i++)
        json_array_append_new(causes, json_string(cause_names[i]));
    json_t *phases = json_array();
    for (size_t i = 0; i < summary->phase_count; i++)
        json_array_append_new(phases, json_string(summary->phases[i].name));
    json_t *notes = json_array();
    if (!is_leaking(&summary->live))
        json_array_append_new(notes, json_string(summary->live_text));
    for (size_t i = 0; i < summary->note_count; i++)
        json_array_append_new(notes, json_string(summary->notes[i].text));
    if (summary->blind_spot)
        json_array_append_new(notes, json_string(summary->blind_spot));
    char *title = heap_title(heap);
    int64_t until_us = heap_is_timed(heap) ? heap->until_ns / NS_PER_US
                                           : (int64_t)(heap->pause_count + 1) * PAUSE_SPACING_US;
    json_t *about = json_pack("{ss sb sI sI ss so so so so sI so}", "title", title, "timed",
                              heap_is_timed(heap), "from", (json_int_t)(heap->from_ns / NS_PER_US),
                              "until", (json_int_t)until_us, "liveAccuracy",
                              accuracy_names[summary->accuracy[FIGURE_LIVE_PEAK]], "figures", shown,
                              "findings", findings, "causes", causes, "phases", phases, "tickNs",
                              (json_int_t)summary->resolution_ns, "notes", notes);
    free(title);
    return checked(about);
}

/* Only "<" can end a script element, and in JSON it occurs only within strings. */
static int write_without_markup(const char *json, size_t size, void *out) {
    for (size_t i = 0; i < size; i++) {
        if (json[i] == '<')
            fputs("\\u003c", out);
        else
            fputc(json[i], out);
    }
    return 0;
}

static void write_heap(FILE *out, const struct summary *summary) {
    json_t *about = about_heap(summary);
    fputc('{', out);
    json_dump_callback(about, write_without_markup, out, JSON_COMPACT | JSON_EMBED);
    json_decref(about);
    fputc(',', out);
    write_sums(out, summary->heap);
    fputs(",\"columns\":{", out);
    size_t column_count = FIRST_PHASE + summary->phase_count;
    for (size_t column = 0; column < column_count; column++) {
        write_column(out, summary, column);
        fputs(column + 1 < column_count ? "," : "}}", out);
    }
}

static void write_page(FILE *out, const struct summary *summaries, size_t count) {
    const char *page = (const char *)page_template, *mark = strstr(page, DATA_MARK);
    fprintf(out, "%.*s[", (int)(mark - page), page);
    for (size_t i = 0; i < count; i++) {
        write_heap(out, &summaries[i]);
        fputs(i + 1 < count ? ",\n" : "]", out);
    }
    fputs(mark + strlen(DATA_MARK), out);
}

/* `--html gc.xml*` forgets to name the page, and would replace the first log. */
static bool is_log(const char *path) {
    struct stat file;
    gzFile in = stat(path, &file) == 0 && S_ISREG(file.st_mode) ? gzopen(path, "rb") : NULL;
    if (!in)
        return false;
    char head[4096] = "";
    gzread(in, head, sizeof head - 1);
    gzclose(in);
    return strstr(head, "<verbosegc") || stats_lines_are_in(head, strlen(head));
}

bool html_write(const char *path, const struct summary *summaries, size_t count) {
    if (strcmp(path, "-") == 0) {
        write_page(stdout, summaries, count);
        return true;
    }
    if (is_log(path)) {
        message("%s is a log, and was left alone: --html takes the name of the page to write",
                path);
        return false;
    }
    FILE *out = fopen(path, "w");
    bool written = out != NULL;
    if (out) {
        write_page(out, summaries, count);
        written = !ferror(out);
        written &= fclose(out) == 0;
    }
    if (!written)
        message("cannot write %s: %s", path, strerror(errno));
    return written;
}

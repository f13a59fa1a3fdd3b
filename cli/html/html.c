/* Writes the page with its data. The page draws itself. */
#include "html/html.h"

#include "common/message.h"
#include "html/data.h"
#include "html/page_template.h"
#include "read/libgc_stats/lines.h"
#include "render/render.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

#define DATA_MARK "@data"

static void write_heap(FILE *out, const struct summary *summary) {
    const struct heap *heap = summary->heap;
    json_t *data = overview_data(summary);
    json_object_set_new(data, "marks", marks_data(heap));
    json_object_set_new(data, "resizes", resizes_data(heap));
    json_object_set_new(data, "finalResident", measurement_json(heap->final_resident_bytes));
    json_object_set_new(data, "leaks", leaks_data(summary));
    fputc('{', out);
    write_script_json(out, data, JSON_EMBED);
    fputs(",\n\"rows\":", out);
    write_rows(out, summary);
    fputc('}', out);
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

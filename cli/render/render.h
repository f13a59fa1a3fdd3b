/* Summaries, for people and for programs. */
#ifndef CLI_RENDER_H
#define CLI_RENDER_H

#include "analyse/summary.h"

#include <jansson.h>
#include <stdio.h>

/* Keys are only ever added within one version. */
enum { SCHEMA_VERSION = 1 };

/* One screen: the heap that paused longest in full, any others in a table, and all findings. */
void render_text(FILE *out, const struct summary *summaries, size_t count, size_t damaged);
void render_heap_figures(FILE *out, const struct summary *summary, size_t damaged);
void render_comparison(FILE *out, const struct summary *before, const struct summary *after);
void print_heap_title(FILE *out, const char *prefix, const struct summary *summary);
void render_findings(FILE *out, const struct summary *summary);
/* The trend of live data and the notes, without which "No findings" says too much. */
void render_verdict(FILE *out, const struct summary *summary);

/* A figure of the `summary` at hand, as text, until the end of the full expression. */
#define FIGURE(name) (format_figure(summary, FIGURE_##name).text)

/* The index of the heap that paused longest. */
size_t busiest_heap(const struct summary *summaries, size_t count);

/* New references. What is unknown is null, and times are milliseconds. */
json_t *report_json(const struct summary *summaries, size_t count, size_t damaged);
json_t *comparison_json(const struct summary *before, const struct summary *after);
json_t *heap_json(const struct summary *summary);
/* A value of the figure, or a change in it. A mean is rounded to what the log can tell. */
json_t *figure_json(enum figure figure, double value, int64_t resolution_ns);
json_t *quantity_json(enum unit unit, double value);
json_t *measurement_json(int64_t measurement);
json_t *string_json(const char *string);
json_t *stack_json(const char *stack);

/* Writes the value, with Jansson's flags and no newline, and releases it. */
void write_json(FILE *out, json_t *value, size_t flags);

/* The same for a whole result: indented, on stdout. */
void print_json(json_t *value);

#endif

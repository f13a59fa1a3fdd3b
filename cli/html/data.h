/* The parts of the page's data. The script that reads each part declares its shape. */
#ifndef CLI_HTML_DATA_H
#define CLI_HTML_DATA_H

#include "analyse/summary.h"

#include <jansson.h>
#include <stdio.h>

/* Where a time lies on the horizontal axis of the charts. That is the time itself, unless the heap
 * has no clock: pause N is then at N, and whatever came between two pauses lies halfway. */
double place_of(const struct heap *heap, int64_t time_ns);

/* New references, for overview.js, marks.js, lines.js and leaks.js. */
json_t *overview_data(const struct summary *summary);
json_t *marks_data(const struct heap *heap);
json_t *resizes_data(const struct heap *heap);
json_t *leaks_data(const struct summary *summary);

/* For rows.js. It is written as it is made, since a million of Jansson's values would take hundreds
 * of megabytes. */
void write_rows(FILE *out, const struct summary *summary);

/* Writes JSON that is safe in a script element, with more of Jansson's flags, and releases it. */
void write_script_json(FILE *out, json_t *value, size_t flags);

#endif

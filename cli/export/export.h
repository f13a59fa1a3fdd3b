/* To add an export, write its function and give it a row in formats.c. */
#ifndef CLI_EXPORT_H
#define CLI_EXPORT_H

#include "analyse/summary.h"

#include <stdio.h>

typedef void export_fn(FILE *out, const struct summary *summaries, size_t count);

struct export_format {
    const char *name, *purpose;
    export_fn *write;
    bool needs_times; /* it must say when each pause came */
};

/* Ends in a null row. */
extern const struct export_format export_formats[];

export_fn export_csv, export_jsonl, export_perfetto, export_folded, export_folded_live,
    export_openmetrics, export_omr;

/* A known time as milliseconds with three decimals, or six if it has digits below a microsecond. */
struct label format_milliseconds(int64_t ns);
#define AS_MS(ns) (format_milliseconds(ns).text)

/* J9's word for what a pause did: "global" for a full collection, "nursery" for a partial one, and
 * otherwise NULL. */
const char *scope_name(const struct pause *pause);

#endif

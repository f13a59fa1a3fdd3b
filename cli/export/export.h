/* To add an export, write its function and give it a row in formats.c. */
#ifndef CLI_EXPORT_H
#define CLI_EXPORT_H

#include "analyse/summary.h"

#include <stdio.h>

typedef void export_fn(FILE *out, const struct summary *summaries, size_t count);

struct export_format {
    const char *name, *purpose;
    export_fn *write;
};

/* Ends in a null row. */
extern const struct export_format export_formats[];

export_fn export_csv, export_jsonl, export_perfetto, export_folded, export_openmetrics, export_omr;

/* Milliseconds with three decimals, from microseconds that are known. */
#define MS_FORMAT "%lld.%03d"
#define MS(us) (long long)((us) / US_PER_MS), (int)((us) % US_PER_MS)

#endif

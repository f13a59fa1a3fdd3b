/* OpenMetrics with labels of the user's own. */
#ifndef CLI_OPENMETRICS_H
#define CLI_OPENMETRICS_H

#include "export/export.h"

/* Each is NAME=VALUE. */
struct labels {
    const char **items;
    size_t count;
};

/* Adds one. Returns why it cannot be a label, or NULL. */
const char *labels_add(struct labels *labels, const char *label);

void openmetrics_write(FILE *out, const struct summary *summaries, size_t count,
                       const struct labels *labels);

#endif

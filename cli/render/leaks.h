/* What is live by site, type and holder. */
#ifndef CLI_RENDER_LEAKS_H
#define CLI_RENDER_LEAKS_H

#include "analyse/summary.h"

#include <jansson.h>
#include <stdio.h>

/* Nothing, if the log has no table. */
void render_leaks(FILE *out, const struct summary *summary);

/* A new reference. */
json_t *leaks_json(const struct summary *summary);

#endif

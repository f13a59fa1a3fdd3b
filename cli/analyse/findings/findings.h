/* What is wrong with a heap. */
#ifndef CLI_FINDINGS_H
#define CLI_FINDINGS_H

#include "analyse/summary.h"

/* Adds the findings to a summary whose figures are complete. */
void diagnose(struct summary *summary);

/* The same for the notes, once the findings are in. */
void add_notes(struct summary *summary);

/* The id of each finding that there is, from the gravest down, and then NULL. */
const char *finding_id_at(size_t index);

#endif

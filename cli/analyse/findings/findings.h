/* What is wrong with a heap. */
#ifndef CLI_FINDINGS_H
#define CLI_FINDINGS_H

#include "analyse/summary.h"

/* Adds the findings to a summary whose figures are complete. */
void diagnose(struct summary *summary);

#endif

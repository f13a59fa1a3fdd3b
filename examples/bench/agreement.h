/* Sets separate runs of the same suites side by side. */
#ifndef BENCH_AGREEMENT_H
#define BENCH_AGREEMENT_H

#include <jansson.h>

/* Figures agree if their range is within this share of their median, and their intervals overlap.
 */
enum { AGREEMENT_PERCENT = 5, MOST_REPEATS = 9 };

/* Takes an array of results, and returns new results with the middle run's value of each figure.
 * KEY_runs holds every run's value, and KEY_agrees whether they agree. A verdict stands only if
 * every run gave it. */
json_t *agreement_of(const json_t *runs);

#endif

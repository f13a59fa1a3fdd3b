/* Prints results as Markdown. */
#ifndef BENCH_MARKDOWN_H
#define BENCH_MARKDOWN_H

#include <jansson.h>
#include <stdio.h>

/* The machine, and how to read the figures. */
void markdown_heading(FILE *output, const json_t *results);

/* Prints the tables from number `first` on, and returns how many there are. */
size_t markdown_tables(FILE *output, const json_t *results, size_t first);
void markdown_targets(FILE *output, const json_t *results);

#endif

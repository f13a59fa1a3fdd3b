/* What libFuzzer calls, and what its targets share. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <assert.h>
#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* Reads the bytes as a log, and checks everything that the command would make of it. */
struct reader;
void fuzz_reader(const struct reader *reader, const uint8_t *bytes, size_t size);

#endif

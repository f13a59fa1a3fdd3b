/* What all workloads share: arguments, a fixed random sequence, and checksums. */
#ifndef WORKLOAD_H
#define WORKLOAD_H

#include "allocator.h"

#include <ctype.h>
#include <inttypes.h>

struct parameter {
    const char *name, *meaning;
    unsigned long fallback, least, most;
};

static inline _Noreturn void refuse_arguments(const char *leading,
                                              const struct parameter *parameter) {
    fprintf(stderr, "usage: %s %s[%s]\n  %s: %s, from %lu to %lu (default %lu)\n",
            program_invocation_short_name, leading, parameter->name, parameter->name,
            parameter->meaning, parameter->least, parameter->most, parameter->fallback);
    exit(2);
}

/* `words` is the end of argv: nothing, or one number. `leading` is the usage of what precedes it.
 */
static inline size_t last_argument(char **words, const char *leading,
                                   const struct parameter *parameter) {
    if (!words[0])
        return parameter->fallback;
    char *end;
    unsigned long value = strtoul(words[0], &end, 10);
    if (words[1] || !isdigit((unsigned char)words[0][0]) || *end || value < parameter->least ||
        value > parameter->most)
        refuse_arguments(leading, parameter);
    return value;
}

/* A linear congruential generator: its high bits are good enough, and it costs next to nothing. */
static inline size_t random_below(uint64_t *state, size_t bound) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (*state >> 32) * bound >> 32;
}

/* Depends on the order of the values, as well as on the values. */
static inline uint64_t checksum_add(uint64_t checksum, uint64_t value) {
    return checksum * 31 + value;
}

#endif

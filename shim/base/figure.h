#ifndef SHIM_FIGURE_H
#define SHIM_FIGURE_H

#include <stdint.h>

/* A measurement. One that is UNKNOWN is left out of the log. */
typedef uint64_t figure;
#define UNKNOWN UINT64_MAX

/* No real count or size comes near this. A reader takes a greater one for damage. */
#define FIGURE_MAX ((UINT64_C(1) << 53) - 1)

/* A sum is unknown until one of its terms is known. It stops at FIGURE_MAX. */
static inline void figure_add(figure *sum, figure term) {
    if (term == UNKNOWN)
        return;
    if (__builtin_add_overflow(*sum == UNKNOWN ? 0 : *sum, term, sum) || *sum > FIGURE_MAX)
        *sum = FIGURE_MAX;
}

static inline void figure_keep_highest(figure *kept, figure reading) {
    if (reading != UNKNOWN && (*kept == UNKNOWN || reading > *kept))
        *kept = reading;
}

#endif

#include "leaks/chance.h"

enum { POINT = 62 }; /* fractions have this many bits */
#define ONE ((uint64_t)1 << POINT)

static uint64_t times(uint64_t a, uint64_t b) {
    return (uint64_t)((wide)a * b >> POINT);
}

/* SplitMix64. */
uint64_t chance_next(uint64_t *state) {
    uint64_t bits = *state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

/* -log(u) times the mean, for a uniform u. Squaring a number between 1 and 2 doubles its binary
 * logarithm, and so shows that logarithm's next bit. */
uint64_t chance_gap(uint64_t *state, uint64_t mean) {
    enum { BITS = 24 };
    const uint64_t natural_log_of_2 = 0x2c5c85fdf473de6b;
    uint64_t uniform = chance_next(state) | 1;
    int zeros = __builtin_clzll(uniform);
    uint64_t mantissa = uniform << zeros >> 1;
    uint64_t logarithm = (uint64_t)(zeros + 1) << BITS;
    for (int bit = BITS - 1; bit >= 0; bit--) {
        mantissa = times(mantissa, mantissa);
        if (mantissa >= 2 * ONE) {
            mantissa /= 2;
            logarithm -= (uint64_t)1 << bit;
        }
    }
    return times(logarithm * mean, natural_log_of_2) >> BITS;
}

/* For a very short span two terms of the series are enough. Where a span's chance is p, that of
 * twice the span is p (2 - p). */
uint64_t chance_scale_up(uint64_t value, uint64_t span, uint64_t mean) {
    enum { DOUBLINGS = 16, CERTAIN_MEANS = 32 };
    if (span / CERTAIN_MEANS >= mean)
        return value;
    uint64_t part = (uint64_t)(((wide)span << (POINT - DOUBLINGS)) / mean);
    uint64_t chance = part - times(part, part) / 2;
    for (int i = 0; i < DOUBLINGS; i++)
        chance = times(chance, 2 * ONE - chance);
    return (uint64_t)((((wide)value << POINT) + chance / 2) / chance);
}

uint64_t chance_square_root(wide square) {
    uint64_t root = 0;
    for (uint64_t bit = (uint64_t)1 << 63; bit > 0; bit /= 2)
        if ((wide)(root | bit) * (root | bit) <= square)
            root |= bit;
    return root;
}

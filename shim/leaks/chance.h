/* The arithmetic of sampling. It is all in integers: the shim has no libm, and floating point would
 * raise flags that the host may read or trap. */
#ifndef SHIM_CHANCE_H
#define SHIM_CHANCE_H

#include <stdint.h>

__extension__ typedef unsigned __int128 wide;

/* 64 random bits. Any state will do to start from. */
uint64_t chance_next(uint64_t *state);

/* Exponentially distributed, with a mean of below 2^32. */
uint64_t chance_gap(uint64_t *state, uint64_t mean);

/* `value` divided by the chance that `span` holds a point, where the gaps between points are as
 * above: value / (1 - exp(-span / mean)). The span is above 0. */
uint64_t chance_scale_up(uint64_t value, uint64_t span, uint64_t mean);

uint64_t chance_square_root(wide square);

#endif

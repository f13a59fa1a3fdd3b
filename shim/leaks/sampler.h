/* Chooses allocations to follow. Points fall at random on the bytes that a thread allocates, so an
 * object's chance of being chosen depends on its size alone. */
#ifndef SHIM_SAMPLER_H
#define SHIM_SAMPLER_H

#include <stdbool.h>
#include <stdint.h>

enum { SAMPLE_GAP_BYTES = 512 * 1024 }; /* on average */

/* One for each thread, or each allocator. It begins as zeros. */
struct sampler {
    uint64_t bytes_to_point;
    uint64_t random; /* 0 until the first gap is drawn */
};

/* Draws the distance to the next point anew. Gaps have no memory, so that is fair at any time. */
uint64_t sampler_draw_gap(struct sampler *sampler);

bool sampler_finds_point(struct sampler *sampler, uint64_t bytes, uint64_t *offset);

/* Counts the next `bytes` of allocation. True if a point falls among them, at `*offset`. */
static inline bool sampler_hits(struct sampler *sampler, uint64_t bytes, uint64_t *offset) {
    if (__builtin_expect(bytes >= sampler->bytes_to_point, 0))
        return sampler_finds_point(sampler, bytes, offset);
    sampler->bytes_to_point -= bytes;
    return false;
}

/* The bytes that a chosen object stands for, if the sampler counted it as `counted_bytes`. */
uint64_t sampler_weight(uint64_t object_bytes, uint64_t counted_bytes);

/* Another at each call. The series is the same in each run that has the same GCTAP_LEAKS_SEED. */
uint64_t sampler_seed(void);

#endif

#include "leaks/sampler.h"

#include "host/process.h"
#include "leaks/chance.h"
#include "settings/settings.h"

#include <stdatomic.h>

uint64_t sampler_seed(void) {
    static _Atomic uint64_t calls;
    uint64_t state = settings->leaks_seed ? settings->leaks_seed : process->launch_epoch_ns;
    state = chance_next(&state) + calls++;
    return chance_next(&state) | 1;
}

uint64_t sampler_draw_gap(struct sampler *sampler) {
    if (!sampler->random)
        sampler->random = sampler_seed();
    return sampler->bytes_to_point = chance_gap(&sampler->random, SAMPLE_GAP_BYTES);
}

bool sampler_finds_point(struct sampler *sampler, uint64_t bytes, uint64_t *offset) {
    *offset = sampler->random ? sampler->bytes_to_point : sampler_draw_gap(sampler);
    if (bytes <= *offset) {
        sampler->bytes_to_point -= bytes;
        return false;
    }
    sampler_draw_gap(sampler);
    return true;
}

uint64_t sampler_weight(uint64_t object_bytes, uint64_t counted_bytes) {
    return chance_scale_up(object_bytes, counted_bytes, SAMPLE_GAP_BYTES);
}

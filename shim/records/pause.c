#include "records/pause.h"

void pause_start(struct pause *pause, struct trigger trigger, uint64_t ns) {
    *pause = (struct pause){
        .start_ns = ns,
        .trigger = trigger,
        .stop = NO_STOP,
        .before = NO_OCCUPANCY,
        .after = NO_OCCUPANCY,
        .concurrent_ns = UNKNOWN,
        .unmapped_bytes = UNKNOWN,
        .occupied_bytes = UNKNOWN,
    };
    for (size_t total = 0; total < TOTAL_COUNT; total++)
        pause->totals[total] = NO_COUNT;
}

figure occupancy_heap_bytes(const struct occupancy *occupancy) {
    figure bytes = occupancy->main.total;
    figure_add(&bytes, occupancy->nursery.total);
    return bytes;
}

static figure used_in(struct area area) {
    return area.total == UNKNOWN ? UNKNOWN : area.total - area.free;
}

figure occupancy_used_bytes(const struct occupancy *occupancy) {
    if (occupancy->main.total == UNKNOWN)
        return occupancy->unsized_bytes;
    figure bytes = used_in(occupancy->main);
    figure_add(&bytes, used_in(occupancy->nursery));
    return bytes;
}

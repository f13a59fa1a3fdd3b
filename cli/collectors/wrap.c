/* Functions that GCTAP_WRAP times. Each call is a pause, and there is no heap to see. */
#include "collectors/collector.h"

static const char *blind_spot(const struct heap *heap) {
    (void)heap;
    return "A wrapped call counts as a pause, though other threads may have run on.";
}

const struct collector wrap_collector = {
    .name = "wrap",
    .blind_spot = blind_spot,
};

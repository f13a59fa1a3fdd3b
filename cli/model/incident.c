#include "model/incident.h"

const char *const incident_names[] = {"heap-resized",  "collector-warning",
                                      "out-of-memory", "abandoned",
                                      "lost",          "collection-disabled"};

const char *const incident_code_names[] = {
    [CODE_LARGE_BLOCK] = "large-block",     [CODE_FINALIZATION_CYCLE] = "finalization-cycle",
    [CODE_GROWTH_FAILED] = "growth-failed", [CODE_OUT_OF_MEMORY] = "out-of-memory",
    [CODE_SLOW_TO_STOP] = "slow-to-stop",   [CODE_START_UP] = "start-up",
    [CODE_NATIVE_MEMORY] = "native-memory",
};

struct incident incident_unknown(enum incident_kind kind) {
    struct incident incident = {.kind = kind, .count = 1};
    incident.time_ns = incident.bytes = incident.old_bytes = incident.duration_ns = UNKNOWN;
    return incident;
}

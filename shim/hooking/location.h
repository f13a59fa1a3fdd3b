/* An address as another process can understand it: a file, which build of it, and an offset. */
#ifndef SHIM_LOCATION_H
#define SHIM_LOCATION_H

#include "base/figure.h"

#include <link.h>
#include <stdbool.h>

enum { BUILD_ID_BYTES_MAX = 32 };

/* An executable or a library. The record outlasts the object's unloading. */
struct binary {
    char path[512];
    char build_id[2 * BUILD_ID_BYTES_MAX + 1]; /* in hex; empty if it has none */
    figure file_bytes, modified_ns;            /* known only if it has no build id */
};

struct location {
    const struct binary *binary; /* NULL for no location */
    uintptr_t offset;            /* from the load base */
};

/* No location if the address is in no object, or too many different ones have been asked about.
 * Takes no lock and leaves errno alone. The object must stay loaded during the call. */
struct location location_of(uintptr_t address);

/* What the loader has mapped at an address. */
enum mapping { MAPPED_ELSEWHERE, MAPPED_CODE, MAPPED_CONSTANT, MAPPED_VARIABLE };

/* Unless this gives MAPPED_ELSEWHERE, `bytes` from the address on are in one readable segment of an
 * object. Data that is sealed after relocation is constant. */
enum mapping location_mapping(uintptr_t address, size_t bytes);

#endif

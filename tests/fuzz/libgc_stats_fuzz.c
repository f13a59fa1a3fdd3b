/* libgc's GC_PRINT_STATS text. */
#include "fuzz.h"

#include "read/reader.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_reader(&libgc_stats_reader, bytes, size);
    return 0;
}

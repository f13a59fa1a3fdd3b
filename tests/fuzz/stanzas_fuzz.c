/* The stanza splitter, and the dialects behind it. */
#include "fuzz.h"

#include "read/reader.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_reader(&verbosegc_reader, bytes, size);
    return 0;
}

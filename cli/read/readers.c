/* The table of readers. Where two recognise an input at once, the earlier gets it. */
#include "read/reader.h"

#include "common/memory.h"

const struct reader *const readers[] = {
    &verbosegc_reader,
    &libgc_stats_reader,
};
const size_t reader_count = COUNT_OF(readers);

/* A snapshot of what was live, as rows of a name and figures. */
#ifndef CLI_TABLE_H
#define CLI_TABLE_H

#include "model/measurement.h"

/* A census of objects by type. A log may hold tables of any other name too. */
#define TABLE_TYPES "types"

struct table_row {
    const char *name; /* never NULL */
    int64_t objects, bytes;
    int64_t error_bytes; /* of `bytes`, where it rests on samples */
};

struct table {
    const char *name; /* never NULL */
    int64_t time_ns;
    int64_t omitted; /* how many smaller rows did not fit */
    const struct table_row *rows;
    size_t row_count;
};

#endif

/* gctap's stacks and tables. Their frames, types and roots are left as places, to be named once the
 * whole log has been read. */
#ifndef CLI_TABLES_H
#define CLI_TABLES_H

#include "read/verbosegc/dialect.h"

/* A list of places in the making. */
struct place_list {
    char *text;
    size_t length, capacity;
};

struct table_decoder {
    struct place_list stack, name, chain; /* of the latest row; the stack may be the stanza's own */
    bool in_row;
    bool has_name; /* the table */
};

decode_fn decode_table, decode_row, decode_frame, decode_place, decode_link;

/* After the stanza's last element. Returns what it lacks, or NULL. */
const char *complete_stacks_and_rows(struct decoder *decoder);

void table_decoder_clear(struct table_decoder *tables);
void table_decoder_free(struct table_decoder *tables);

#endif

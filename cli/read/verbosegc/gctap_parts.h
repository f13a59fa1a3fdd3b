/* The functions that the tables of gctap.c name, by the file that holds them. */
#ifndef CLI_GCTAP_PARTS_H
#define CLI_GCTAP_PARTS_H

#include "read/verbosegc/decode.h"

/* gctap_pauses.c */
decode_fn decode_pause, decode_phase, decode_allocated, decode_promoted, decode_objects,
    decode_concurrent, decode_stopped, decode_unmapped, decode_occupied, decode_accuracy,
    decode_call, decode_usage, decode_bytes;
/* The attributes that `pause` and `sum` share. */
void read_pause(struct decoder *decoder, const struct element *element, struct pause *pause);

/* gctap_sums.c */
decode_fn decode_short_pauses, decode_sum, decode_durations, decode_moved;
/* The sum that this element is a child of, or NULL. */
struct summed_pauses *enclosing_sum(struct decoder *decoder, const struct element *element);
/* Leaves the sums in the order in which they began. Returns what they lack, or NULL. */
const char *complete_sums(struct decoder *decoder);

/* gctap_incidents.c */
decode_fn decode_resize, decode_collector_warning, decode_out_of_memory, decode_abandoned,
    decode_disabled, decode_lost;

#endif

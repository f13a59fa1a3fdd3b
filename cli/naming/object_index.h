/* What one object's symbols and debug information say of its addresses. */
#ifndef CLI_OBJECT_INDEX_H
#define CLI_OBJECT_INDEX_H

#include <elfutils/libdwfl.h>
#include <stdio.h>

struct object_index;

/* It lasts as long as the process. */
struct object_index *object_index_of(Dwfl_Module *module);

/* These write nothing if the object does not say. */
void write_symbol_at(FILE *out, const struct object_index *index, uint64_t address);
/* A stack: the functions inlined at the call, and then the one that holds them. */
void write_frames_at(FILE *out, struct object_index *index, uint64_t call);

#endif

/* A forest of chains of types, each with the bytes of the objects that were reached along it. */
#ifndef SHIM_PATHS_H
#define SHIM_PATHS_H

#include "records/table.h"

enum { PATHS_MAX = 128 * 1024 };

/* It begins as zeros. Path 0 stands for all that found no room, and has no chain. */
struct paths {
    uint32_t last;
    struct path {
        uint64_t type; /* 0 at the start of a chain */
        uint64_t bytes;
        uint32_t parent, first_child, next_sibling;
        uint32_t depth;
    } items[PATHS_MAX];
};

uint32_t paths_begin(struct paths *paths);

/* Where an object of another type leads from a path. A step from one type to another that is on
 * the path already leads back to there, so lists and trees have short chains. */
uint32_t paths_step(struct paths *paths, uint32_t from, uint64_t type);

/* Adds the bytes of each path to those that lead to it. Call it once, before paths_main_chain. */
void paths_add_up(struct paths *paths);

/* The types from a start to the bulk of its bytes. Gives their number. */
size_t paths_main_chain(const struct paths *paths, uint32_t start, uint64_t types[ROW_LINKS_MAX]);

#endif

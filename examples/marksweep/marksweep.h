/* A small precise mark-sweep collector for one thread. It is the model of how any collector
 * reports to gctap: see the gctap_ calls in marksweep.c. */
#ifndef MARKSWEEP_H
#define MARKSWEEP_H

#include <stddef.h>

typedef struct ms_heap ms_heap;

/* Roots form a stack: each lives in the frame of the variable that it names. */
typedef struct ms_root {
    struct ms_root *outer;
    const void *variable;
} ms_root;

/* NULL if memory is short. Each collection starts from `*roots`, the innermost root. */
ms_heap *ms_create(ms_root *const *roots);
void ms_destroy(ms_heap *heap);

/* A zeroed object, whose first `references` words each hold NULL or another object. It takes 16
 * bytes more than its size, rounded up to 8, and never moves. NULL if memory is short. */
void *ms_alloc(ms_heap *heap, size_t bytes, size_t references);

void ms_collect(ms_heap *heap);

#endif

/* The floor: each thread bumps a pointer through its own address range, and closing a region moves
 * the pointer back. It suits only workloads whose objects die in stack order. */
#include <sys/mman.h>
#include <unistd.h>

typedef struct mutator {
    char *cursor, *start, *end;
} mutator;

typedef char *region;

#define HAS_MUTATORS
#define HAS_REGIONS
#include "defaults.h"

static inline mutator *mutator_attach(UNUSED heap *shared) {
    size_t bytes = (size_t)sysconf(_SC_PHYS_PAGES) / 4 * (size_t)sysconf(_SC_PAGESIZE);
    char *start = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    mutator *self = or_out_of_memory(start == MAP_FAILED ? NULL : start);
    *self = (mutator){start + sizeof *self, start, start + bytes};
    return self;
}

static inline void mutator_detach(mutator *self) {
    munmap(self->start, (size_t)(self->end - self->start));
}

static inline void *new_bytes(mutator *self, size_t length) {
    size_t bytes = (length + sizeof(void *) - 1) & ~(sizeof(void *) - 1);
    char *object = self->cursor;
    if (bytes > (size_t)(self->end - object))
        or_out_of_memory(NULL);
    self->cursor = object + bytes;
    return object;
}

static inline void *new_object(mutator *self, const shape *kind) {
    return new_bytes(self, kind->bytes);
}

static inline void *new_references(mutator *self, size_t length) {
    return memset(new_bytes(self, length * sizeof(void *)), 0, length * sizeof(void *));
}

static inline region region_open(mutator *self) {
    return self->cursor;
}

static inline void region_close(mutator *self, region start) {
    self->cursor = start;
}

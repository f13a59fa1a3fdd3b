/* Counts objects by class, in storage set aside beforehand. Counting only touches
 * memory, so it is safe within a walk of the heap. Classes are named afterwards. One thread uses a
 * census at a time. */
#ifndef SHIM_CENSUS_H
#define SHIM_CENSUS_H

#include "records/table.h"

/* The objects of any further classes are counted together, under this name. */
enum { CENSUS_CLASSES_MAX = 32768 };
#define CENSUS_OTHER_CLASSES "(other classes)"

struct census;

/* NULL if there is no memory. */
struct census *census_create(void);
void census_destroy(struct census *census);

/* One object, whose class is known by any word, such as its address. The bytes may be UNKNOWN. */
void census_count(struct census *census, uintptr_t class_id, figure bytes);

/* Several objects of one class. */
void census_add(struct census *census, uintptr_t class_id, struct count count);

/* For a caller that makes its own table: visits each class, and begins a new count. Gives the count
 * of the further classes, or NO_COUNT. */
struct count census_drain(struct census *census,
                          void (*visit)(uintptr_t class_id, struct count count, void *context),
                          void *context);

/* The name of a class, which need only last until the next call. */
typedef const char *census_namer(uintptr_t class_id, void *context);

/* Gives the table `types`, which lasts until the next call, and begins a new count. Classes of one
 * name make one row. `*objects` is the number counted, in all classes. */
const struct table *census_finish(struct census *census, census_namer *name_of, void *context,
                                  uint64_t ns, uint64_t *objects);

#endif

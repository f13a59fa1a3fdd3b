/* The sampled objects of one heap that may still be live, and the sites that made them. The store
 * has a fixed size. When it is full it keeps fewer, heavier samples, which biases no estimate.
 *
 * Any thread may call these: each enters the guard. No thread is ever stopped inside that, so they
 * are safe while the world is stopped too. Collectors do not scan the store's memory. */
#ifndef SHIM_SAMPLES_H
#define SHIM_SAMPLES_H

#include "records/table.h"

enum { SAMPLES_MAX = 8192 };

struct samples;

/* NULL if there is no memory. */
struct samples *samples_create(uint64_t seed);
void samples_destroy(struct samples *samples);

/* The weight is from sampler_weight. */
void samples_add(struct samples *samples, uintptr_t object, uint64_t bytes, uint64_t weight,
                 const struct site *site);

/* The program is about to free the object. Takes no lock for most objects that are not samples. */
void samples_forget(struct samples *samples, uintptr_t object);

/* After EVERY collection, before any address is used again. `follow` gives an object's address now,
 * or 0 if it has died. `full_ns` is when the collection ended, if it was full, and otherwise 0. */
void samples_sweep(struct samples *samples, uintptr_t (*follow)(void *context, uintptr_t object),
                   void *context, uint64_t full_ns);

/* Starts and fills the table `sites`, as of the last full collection. False if there has been none,
 * or this has been done for it already. */
bool samples_fill_sites(struct samples *samples, struct table *table);

/* Just after a sweep: notes the type of each survivor, in the source's own numbers. */
void samples_classify(struct samples *samples, uint64_t (*type_of)(void *context, uintptr_t object),
                      void *context);

/* The site that made most of the bytes of a type. It has no frames if no sample says. */
void samples_main_site(struct samples *samples, uint64_t type, struct site *site);

#endif

/* The heap's limit, for which libgc has no getter. Its setter is redirected, but libgc's own call
 * of that, for GC_MAXIMUM_HEAP_SIZE, is a direct or an inlined one in many builds. */
#include "sources/libgc/libgc.h"

#include <stdlib.h>

/* As libgc reads it: a number with at most one letter. Anything else gives 0. */
static uint64_t limit_in_environment(void) {
    static const char units[] = "kKmMgG";
    const char *text = getenv("GC_MAXIMUM_HEAP_SIZE");
    if (!text)
        return 0;
    char *rest;
    uint64_t number = strtoull(text, &rest, 10);
    if (!*rest)
        return number;
    const char *unit = strchr(units, *rest);
    return unit && !rest[1] ? number << 10 * ((unit - units) / 2 + 1) : 0;
}

void libgc_on_limit(struct libgc_instance *instance, uintptr_t bytes) {
    instance->max_bytes = bytes;
    instance->limit_outranks_environment = instance->query.has_started();
}

/* GC_init reads the variable, and so overrides an earlier call of the setter. A limit that the
 * first heap exceeds is one that it has ignored. */
void libgc_read_first_limit(struct libgc_instance *instance, uint64_t heap_bytes) {
    uint64_t bytes = limit_in_environment();
    if (bytes > 0 && bytes >= heap_bytes && !instance->limit_outranks_environment)
        instance->max_bytes = bytes;
}

figure libgc_limit(const struct libgc_instance *instance) {
    uintptr_t bytes = instance->own_limit ? *instance->own_limit : instance->max_bytes;
    return bytes > 0 && bytes <= FIGURE_MAX ? bytes : UNKNOWN;
}

/* The loader has two locks. dl_iterate_phdr takes the list lock, which a fork does not reset: a
 * child that is made while another thread holds it hangs in its first libgc collection. dlopen
 * holds the other until the constructors have run, and that keeps every other dlopen and dlclose
 * out. So only the first search, at start-up, runs under the list lock, and the later ones are made
 * only from within a dlopen. */
#include "hooking/arrivals.h"

#include "base/memory.h"

#include <stdatomic.h>
#include <sys/auxv.h>

/* Weak, so that the loader is not listed among the libraries that the shim needs. */
#pragma weak _r_debug

static unsigned long long loads_seen;

/* The objects of the first search. Their constructors run with neither lock held. */
static struct first_objects {
    size_t count;
    const struct link_map *maps[];
} * _Atomic first_objects;

static size_t object_count(void) {
    size_t count = 0;
    for (const struct link_map *map = _r_debug.r_map; map; map = map->l_next)
        count++;
    return count;
}

/* The loader adds to the end of its list, so what is new is among the last that many. */
static void search(unsigned long long loads, struct arrival_handlers handlers) {
    unsigned long long earlier_loads = loads_seen;
    const struct link_map *oldest = _r_debug.r_map;
    for (size_t left = object_count(); left > loads - earlier_loads; left--)
        oldest = oldest->l_next;
    loads_seen = loads;
    /* What comes before the loader in its own list was loaded with the program. */
    bool stays = !first_objects;
    for (const struct link_map *map = oldest; map; map = map->l_next) {
        image_admit(map, stays);
        stays = stays && map->l_addr != getauxval(AT_BASE);
    }
    handlers.begin();
    for (const struct link_map *map = oldest; map; map = map->l_next)
        if (!object_visit(map, handlers.visit, NULL))
            loads_seen = earlier_loads; /* another thread is still loading it */
}

/* dl_iterate_phdr holds the list lock during its callbacks, so this runs as the first of them. */
static int search_at_start_up(struct dl_phdr_info *info, size_t size, void *handlers) {
    (void)size;
    if (first_objects)
        return 1;
    search(info->dlpi_adds, *(const struct arrival_handlers *)handlers);
    struct first_objects *first = memory_take(sizeof *first + object_count() * sizeof(void *));
    for (const struct link_map *map = _r_debug.r_map; first && map; map = map->l_next)
        if (object_map_at((uintptr_t)map->l_ld))
            first->maps[first->count++] = map;
    first_objects = first;
    return 1;
}

static bool is_within_dlopen(uintptr_t caller) {
    const struct first_objects *first = first_objects;
    const struct link_map *map = object_map_at(caller);
    for (size_t i = 0; first && i < first->count; i++)
        if (first->maps[i] == map)
            return false;
    return first != NULL;
}

static int count_loads(struct dl_phdr_info *info, size_t size, void *loads) {
    (void)size;
    *(unsigned long long *)loads = info->dlpi_adds;
    return 1;
}

void arrivals_search(uintptr_t caller, struct arrival_handlers handlers) {
    if (!first_objects)
        dl_iterate_phdr(search_at_start_up, &handlers);
    if (!is_within_dlopen(caller))
        return;
    unsigned long long loads = 0;
    dl_iterate_phdr(count_loads, &loads);
    if (loads != loads_seen)
        search(loads, handlers);
}

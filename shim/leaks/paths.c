#include "leaks/paths.h"

uint32_t paths_begin(struct paths *paths) {
    return paths->last + 1 < PATHS_MAX ? ++paths->last : 0;
}

/* The child that is found moves to the front, where the next search will most likely want it. */
static uint32_t find_child(struct paths *paths, struct path *parent, uint64_t type) {
    uint32_t *link = &parent->first_child;
    while (*link && paths->items[*link].type != type)
        link = &paths->items[*link].next_sibling;
    uint32_t child = *link;
    if (child && link != &parent->first_child) {
        *link = paths->items[child].next_sibling;
        paths->items[child].next_sibling = parent->first_child;
        parent->first_child = child;
    }
    return child;
}

uint32_t paths_step(struct paths *paths, uint32_t from, uint64_t type) {
    struct path *items = paths->items, *parent = &items[from];
    uint32_t child = find_child(paths, parent, type);
    if (child || from == 0)
        return child;
    for (uint32_t at = from; items[at].parent; at = items[at].parent)
        if (items[at].type == type && items[items[at].parent].type == parent->type)
            return at;
    if (parent->depth == ROW_LINKS_MAX || !(child = paths_begin(paths)))
        return from;
    items[child] = (struct path){.type = type,
                                 .parent = from,
                                 .next_sibling = parent->first_child,
                                 .depth = parent->depth + 1};
    return parent->first_child = child;
}

/* A child is always made after its parent. */
void paths_add_up(struct paths *paths) {
    for (uint32_t at = paths->last; at > 0; at--)
        paths->items[paths->items[at].parent].bytes += paths->items[at].bytes;
}

size_t paths_main_chain(const struct paths *paths, uint32_t start, uint64_t types[ROW_LINKS_MAX]) {
    const struct path *items = paths->items;
    size_t count = 0;
    for (uint32_t at = start; items[at].first_child; types[count++] = items[at].type) {
        uint32_t heaviest = items[at].first_child;
        for (uint32_t child = heaviest; child; child = items[child].next_sibling)
            heaviest = items[child].bytes > items[heaviest].bytes ? child : heaviest;
        if (count > 0 && items[heaviest].bytes < items[start].bytes / 4)
            break;
        at = heaviest;
    }
    return count;
}

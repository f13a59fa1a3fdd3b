/* What a heap's tables say of a leak: its site, its type and its holder. */
#ifndef CLI_LEAKS_H
#define CLI_LEAKS_H

#include "analyse/census.h"

struct leaks {
    struct census census[TABLE_KIND_COUNT];

    /* The culprits, each only where the figures support it. */
    char *site_stack; /* the frames that most of the site's growth shares, or NULL */
    const char
        *site_caller; /* the frame of those that tells it from other sites, if not the first */
    struct census_row site; /* all that is allocated under those */
    const struct census_row *type, *holder;

    /* Whole sentences that name the culprits, or say why there is none; NULL without a table. */
    char *verdict;
};

struct leaks leaks_of(const struct heap *heap);
void leaks_free(struct leaks *leaks);

static inline bool leaks_have_culprit(const struct leaks *leaks) {
    return leaks->site_stack || leaks->type || leaks->holder;
}

#endif

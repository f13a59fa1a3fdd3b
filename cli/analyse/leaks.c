/* Chooses the culprits. leak_words.c puts them into words. */
#include "analyse/leaks.h"

#include "analyse/leak_words.h"
#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

/* Of the heap's growth, for a site or holder to be blamed for it. */
#define LEAST_SHARE 0.2
/* Of the growth under a frame, for one of its callers to be blamed too. */
#define CALLERS_SHARE 0.8
/* Of a site, for other sites that begin with the same frames to be passed over. */
#define STRAY_SHARE 0.03
enum { SITES_TRIED = 32 };

static double total_of(const struct census *census, const struct table *table) {
    double total = 0;
    for (size_t i = 0; i < table->row_count; i++)
        total += or_nan(census->in_bytes ? table->rows[i].bytes : table->rows[i].objects);
    return total;
}

static double span_of(const struct census *census, const struct progress *progress) {
    return progress_at(progress, census->latest->time_ns) -
           progress_at(progress, census->baseline->time_ns);
}

/* How much the whole heap grew in the time that the census spans, and in its unit. The types are
 * counted, and so tell better than the sites' samples. */
static double growth_in_all(const struct leaks *leaks, const struct census *census) {
    const struct census *types = &leaks->census[TABLE_TYPES];
    const struct census *best =
        census_can_tell(types) && types->in_bytes == census->in_bytes ? types : census;
    return (total_of(best, best->latest) - total_of(best, best->baseline)) *
           span_of(census, &best->progress) / span_of(best, &best->progress);
}

/* Data that only moves from one row to another leaves the heap as it was. */
static bool explains_growth(const struct leaks *leaks, const struct census *census,
                            const struct census_row *row, double least_share) {
    if (!row->growing)
        return false;
    double growth = census_growth(census, row), all = growth_in_all(leaks, census);
    return all >= growth / 4 && growth >= least_share * all;
}

static const struct census_row *first_row(const struct leaks *leaks, enum table_kind kind,
                                          double least_share) {
    const struct census *census = &leaks->census[kind];
    return census->row_count > 0 && explains_growth(leaks, census, census->rows, least_share)
               ? census->rows
               : NULL;
}

static const char *end_of_frame(const char *frame) {
    return strchrnul(frame, FRAME_SEPARATOR);
}

/* A leak may be spread over many stacks, as by recursion, and a frame such as xmalloc may top those
 * of steady data too. So the stacks that begin with the same frames are judged together: the
 * culprit is the shortest beginning that is growing, lengthened while it keeps most of that growth.
 */
static size_t blame_frames(const struct leaks *leaks, const struct heap *heap, const char *stack,
                           struct census_row *blamed) {
    const struct census *sites = &leaks->census[TABLE_SITES];
    size_t blamed_length = 0;
    double first_growth = 0;
    for (const char *end = end_of_frame(stack);; end = end_of_frame(end + 1)) {
        struct census_row group = census_sites_under(heap, sites, stack, (size_t)(end - stack));
        if (explains_growth(leaks, sites, &group, LEAST_SHARE) &&
            census_growth(sites, &group) >= CALLERS_SHARE * first_growth) {
            first_growth = blamed_length ? first_growth : census_growth(sites, &group);
            blamed_length = (size_t)(end - stack);
            *blamed = group;
        }
        if (!*end)
            return blamed_length;
    }
}

/* By a site that is not surely growing, but whose growth is beyond one deviation. That one is a
 * cache that has filled, though, if the group accounts better for the heap's late rise. */
static bool is_outgrown(const struct census *sites, const struct census_row *group) {
    const struct census_row *first = sites->rows;
    double late = sites->rise.at_late_pace;
    return !first->growing && first->growth_bytes > first->growth_error_bytes &&
           census_rank(sites, first) > census_rank(sites, group) &&
           !(fabs(group->growth_bytes - late) + first->growth_error_bytes <
             first->growth_bytes - late);
}

static void blame_site(struct leaks *leaks, const struct heap *heap) {
    const struct census *sites = &leaks->census[TABLE_SITES];
    for (size_t i = 0; i < sites->row_count && i < SITES_TRIED; i++) {
        const char *stack = sites->rows[i].latest.stack;
        struct census_row group;
        size_t length = stack ? blame_frames(leaks, heap, stack, &group) : 0;
        if (length == 0 || is_outgrown(sites, &group))
            continue;
        /* A later stack takes over only with growth that the first one's frames do not share. */
        if (leaks->site_stack &&
            CALLERS_SHARE * census_growth(sites, &group) <= census_growth(sites, &leaks->site))
            continue;
        free(leaks->site_stack);
        leaks->site_stack = checked(strndup(stack, length));
        leaks->site = group;
    }
}

/* A function such as xmalloc, or a container's, names no culprit. This is the first other frame
 * under which next to nothing else is live. */
static const char *telling_frame(const struct leaks *leaks, const struct heap *heap) {
    const char *stack = leaks->site_stack, *frame = stack;
    for (const char *end; *(end = end_of_frame(frame)); frame = end + 1) {
        struct census_row group =
            census_sites_under(heap, &leaks->census[TABLE_SITES], stack, (size_t)(end - stack));
        const struct table_row *blamed = &leaks->site.latest;
        double others = or_nan(group.latest.bytes) - or_nan(blamed->bytes);
        if (!is_container_frame(frame) && !(others > STRAY_SHARE * or_nan(blamed->bytes)))
            break;
    }
    return frame;
}

struct leaks leaks_of(const struct heap *heap) {
    struct leaks leaks = {0};
    for (enum table_kind kind = 0; kind < TABLE_KIND_COUNT; kind++)
        leaks.census[kind] = census_of(heap, kind);
    blame_site(&leaks, heap);
    const char *frame = leaks.site_stack ? telling_frame(&leaks, heap) : NULL;
    leaks.site_caller = frame == leaks.site_stack ? NULL : frame;
    leaks.type = first_row(&leaks, TABLE_TYPES, 0);
    leaks.holder = first_row(&leaks, TABLE_HOLDERS, LEAST_SHARE);
    leaks.verdict = leak_verdict(&leaks);
    return leaks;
}

void leaks_free(struct leaks *leaks) {
    for (enum table_kind kind = 0; kind < TABLE_KIND_COUNT; kind++)
        census_free(&leaks->census[kind]);
    free(leaks->site_stack);
    free(leaks->verdict);
}

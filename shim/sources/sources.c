#include "sources/sources.h"

#include "host/guard.h"

#include <errno.h>

static const struct source *const sources[] = {&libgc_source, &wrap_source};
enum { SOURCE_COUNT = sizeof sources / sizeof sources[0] };

/* Runs once, as the first callback of a walk, for the sake of the loader's recursive lock. */
static int search(struct dl_phdr_info *info, size_t size, void *unused) {
    (void)size, (void)unused;
    static unsigned long long loads_seen;
    if (info->dlpi_adds == loads_seen)
        return 1;
    loads_seen = info->dlpi_adds;
    for (size_t i = 0; i < SOURCE_COUNT; i++) {
        sources[i]->forget_unloaded();
        if (!objects_each(sources[i]->examine, NULL))
            loads_seen = 0;
    }
    return 1;
}

void sources_look_for_collectors(void) {
    int saved_errno = errno;
    if (!guard_is_inside())
        dl_iterate_phdr(search, NULL);
    errno = saved_errno;
}

void sources_report_missing(void) {
    for (size_t i = 0; i < SOURCE_COUNT; i++)
        if (sources[i]->report_missing)
            sources[i]->report_missing();
}

#include "sources/sources.h"

#include "host/guard.h"
#include "log/start.h"
#include "settings/settings.h"

#include <errno.h>

#define SOURCE(name) &name##_source,
static const struct source *const sources[] = {SOURCES};
enum { SOURCE_COUNT = sizeof sources / sizeof sources[0] };

static bool row_is_on(size_t row) {
    if (sources[row]->use == ALWAYS_ON)
        return true;
    return settings->sources ? settings->sources >> row & 1 : sources[row]->use == ON_BY_DEFAULT;
}

bool source_is_on(const struct source *source) {
    size_t row = 0;
    while (sources[row] != source)
        row++;
    return shim_start() && row_is_on(row);
}

/* dl_iterate_phdr holds the loader's lock during its callbacks. We do the whole search inside the
 * first one, so that no library is unloaded meanwhile and no other search begins. */
static int search(struct dl_phdr_info *info, size_t size, void *unused) {
    (void)size, (void)unused;
    static unsigned long long loads_seen;
    if (info->dlpi_adds == loads_seen)
        return 1;
    loads_seen = info->dlpi_adds;
    for (size_t i = 0; i < SOURCE_COUNT; i++) {
        if (!row_is_on(i))
            continue;
        if (sources[i]->forget_unloaded)
            sources[i]->forget_unloaded();
        if (sources[i]->examine && !objects_each(sources[i]->examine, NULL))
            loads_seen = 0; /* an object was not ready, so the next search must not be skipped */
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
        if (row_is_on(i) && sources[i]->report_missing)
            sources[i]->report_missing();
}

void sources_finish(void) {
    for (size_t i = 0; i < SOURCE_COUNT; i++)
        if (row_is_on(i) && sources[i]->finish)
            sources[i]->finish();
}

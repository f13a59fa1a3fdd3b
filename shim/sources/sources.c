#include "sources/sources.h"

#include "hooking/arrivals.h"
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

static void forget_unloaded(void) {
    for (size_t i = 0; i < SOURCE_COUNT; i++)
        if (row_is_on(i) && sources[i]->forget_unloaded)
            sources[i]->forget_unloaded();
}

static void examine(const struct object *object, void *unused) {
    for (size_t i = 0; i < SOURCE_COUNT; i++)
        if (row_is_on(i) && sources[i]->examine)
            sources[i]->examine(object, unused);
}

void sources_look_for_collectors(uintptr_t caller) {
    int saved_errno = errno;
    if (!guard_is_inside())
        arrivals_search(caller, (struct arrival_handlers){forget_unloaded, examine});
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

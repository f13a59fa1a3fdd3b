/* What is left of GCTAP_WRAP in a build without libffi. */
#include "host/message.h"
#include "settings/settings.h"
#include "sources/sources.h"

static void report_missing(void) {
    if (settings->wrapped.count > 0)
        message("GCTAP_WRAP: not wrapping anything, because gctap was built without libffi");
}

const struct source wrap_source = {.use = ALWAYS_ON, .report_missing = report_missing};

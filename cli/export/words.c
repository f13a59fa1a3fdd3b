/* Spellings that several exports share. */
#include "export/export.h"

#include <inttypes.h>

struct label format_milliseconds(int64_t ns) {
    struct label label;
    bool whole_us = ns % NS_PER_US == 0;
    snprintf(label.text, sizeof label.text, "%" PRId64 ".%0*d", ns / NS_PER_MS, whole_us ? 3 : 6,
             (int)(ns % NS_PER_MS / (whole_us ? NS_PER_US : 1)));
    return label;
}

const char *scope_name(const struct pause *pause) {
    static const char *const names[COLLECTION_COUNT] = {
        [COLLECTION_PARTIAL] = "nursery", [COLLECTION_FULL] = "global"};
    return names[pause_collection(pause)];
}

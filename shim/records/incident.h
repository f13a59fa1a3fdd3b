/* Something other than a pause. Each is a stanza of its own. */
#ifndef SHIM_INCIDENT_H
#define SHIM_INCIDENT_H

#include "base/clock.h"
#include "base/text.h"
#include "records/pause.h"

enum incident_kind {
    INCIDENT_RESIZED,
    INCIDENT_WARNING,
    INCIDENT_OUT_OF_MEMORY,
    INCIDENT_ABANDONED, /* a collection that was given up, and whose work is lost */
    INCIDENT_DISABLED,  /* the program has turned collection off, and goes on allocating */
    INCIDENT_SETTING_CHANGED,
    INCIDENT_LOST,
    INCIDENT_FINISHED,
    INCIDENT_KIND_COUNT
};

/* What a warning is about, or where memory ran out. The source decides, so that nobody after it has
 * to read the collector's prose. */
enum incident_code {
    CODE_NONE,
    CODE_LARGE_BLOCK,
    CODE_FINALIZATION_CYCLE,
    CODE_GROWTH_FAILED,
    CODE_OUT_OF_MEMORY,
    CODE_START_UP,
    CODE_COUNT
};

struct incident {
    enum incident_kind kind;
    enum incident_code code;
    uint64_t ns;
    uint64_t count; /* how many of its kind and code it stands for; the rest is the first one's */
    char text[200]; /* a warning's words, or a setting's name */
    bool was_collecting; /* at the finish: a full collection had begun, and never ended */
    union {
        struct {
            uint64_t old_bytes, new_bytes;
            enum motive motive;
        } resize;
        figure requested_bytes;
        uint64_t abandoned_after_ns;
        figure uncollected_bytes; /* allocated since the last collection */
        figure setting_value;
        uint64_t lost_stanzas;
        struct {                  /* at the finish */
            figure concurrent_ns; /* the work that no pause has reported */
            figure peak_resident_bytes;
        };
    };
};

/* One that happens now. The caller sets the member of the union that goes with the kind. */
static inline struct incident incident_of(enum incident_kind kind, enum incident_code code,
                                          const char *text) {
    struct incident incident = {.kind = kind, .code = code, .ns = clock_ns(), .count = 1};
    text_copy(incident.text, sizeof incident.text, text);
    return incident;
}

static inline struct incident incident_out_of_memory(enum incident_code code, figure requested) {
    struct incident incident = incident_of(INCIDENT_OUT_OF_MEMORY, code, NULL);
    incident.requested_bytes = requested;
    return incident;
}

#endif

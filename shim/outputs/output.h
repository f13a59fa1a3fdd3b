/* An output takes whole stanzas and knows no event. Its functions run inside the guard and never
 * wait. Those that it has no use for are NULL. */
#ifndef SHIM_OUTPUT_H
#define SHIM_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>

enum output_state {
    OUTPUT_OPEN,   /* ready, and what was written last is still there */
    OUTPUT_NEW,    /* ready, and empty */
    OUTPUT_ABSENT, /* nobody takes stanzas at present, so drop them */
    OUTPUT_FAILED  /* it cannot be opened */
};

struct output {
    bool framed; /* it wants a header and a footer */
    const char *(*name)(void);

    /* Comes before every write. */
    enum output_state (*open)(int *error);

    /* Returns how much it took. Taking too little with no error means that there is no room. */
    size_t (*write)(const char *text, size_t size, bool is_pause, int *error);

    /* The descriptor on which the host's own writes would wait for room, or -1. */
    int (*blocking_descriptor)(void);

    /* Whether this write belongs in the next file, and the step to that file. */
    bool (*is_full)(size_t size, bool is_pause);
    void (*rotate)(void);

    /* The process is exiting, so its last stanzas get no second chance. */
    void (*make_room)(void);

    /* In a forked child: drops the parent's state. */
    void (*forget)(void);
};

extern const struct output stderr_output, stdout_output, trace_output, file_output, pipe_output;

bool output_start(void);

/* The one that GCTAP_LOG asks for. */
const struct output *output_choose(void);

#endif

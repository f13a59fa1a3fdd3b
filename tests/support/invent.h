/* Logs whose figures are known beforehand. */
#ifndef TESTS_INVENT_H
#define TESTS_INVENT_H

#include <stdint.h>

#define HEADER "<?xml version=\"1.0\" ?>\n\n<verbosegc version=\"gctap-0.1.0\">\n\n"
#define FOOTER "</verbosegc>\n"

/* What is left 0 or NULL gets a default. */
struct invented {
    int pid, heap; /* 100 and 1 */
    int64_t epoch_us;
    const char *collector, *program;

    int id;
    int64_t start_us, pause_us; /* id times 10 ms, and id times 0.1 ms */
    int64_t live, size;         /* 1 MiB and 8 MiB */
    int64_t allocated;          /* 4 MiB */
    const char *kind;           /* makes it a pause of format 2: "full", "partial" or "slice" */
    int64_t pause_ns;           /* with `kind`, in place of `pause_us` */
    const char *phases;         /* with `kind`, the `phase` elements */
    const char *extra;          /* more of gctap's own elements */
};

const char *invent_initialized(struct invented heap);
const char *invent_pause(struct invented pause);
const char *invent_stanza(struct invented at, const char *name, const char *attributes);

/* The pauses with those ids, and the same with a header and `initialized` before them. */
const char *invent_pauses(struct invented heap, int first, int last);
const char *invent_log(struct invented heap, int first, int last);

/* A `short-pauses` stanza with one sum: `count` pauses from `start_us` on, `apart_us` apart. Half
 * of them last 0.9 of `pause_ns`, and half 1.1, so `count` must be even. The most that any
 * left is 1 KiB above `live`. */
const char *invent_sum(struct invented sum, int count, int64_t apart_us);

/* J9's dialects: pause N starts N seconds into the hour, and lasts N milliseconds. */
const char *invent_classic(int hour, int first, int last);
const char *invent_current(int hour, int first, int last);

/* With the first occurrence, which must exist, replaced. */
const char *edited(const char *log, const char *old, const char *new);

#endif

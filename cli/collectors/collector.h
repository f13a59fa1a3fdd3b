/* All that the command knows of each collector. To add one, define its `struct collector` in a file
 * of its own and give it a row in meson.build. Every member but the name is optional. */
#ifndef CLI_COLLECTOR_H
#define CLI_COLLECTOR_H

#include "collectors/advice.h"
#include "collectors/collector_rows.h"
#include "collectors/plan.h"

struct collector {
    const char *name; /* as logs give it */

    /* How the file name of its own library begins. Frames in it are dropped from a stack's top. */
    const char *library;

    /* For a copy that is linked into the program: how the names of its functions begin, up to a
     * NULL; and whether it has other functions too, which only those call. */
    const char *const *functions;
    bool has_unlisted_functions;

    /* If the shim cannot reach a copy that is linked in statically: a string that every copy holds,
     * even when stripped, and what to do instead. */
    const char *static_mark, *static_advice;

    /* What to do about each kind of trouble. Where it is silent, any_collector speaks. */
    const struct advice_row *advice;

    /* The variables that hold the heap's least and greatest size. */
    const char *least_size, *most_size;

    /* Proposes what `tune` should try other than sizes. The first is called if paced pauses cost
     * much, or the plan is shrinking; the second if pauses of other causes cost much. */
    void (*vary_policy)(struct plan *plan);
    void (*avoid_unpaced_pauses)(struct plan *plan);

    /* For settings that work only under the shim: the line of the program's own language that does
     * the same, for the caller to free. Without it, `tune` prints the variables. */
    char *(*code_to_paste)(const struct proposal *proposal);

    /* For one that has no heap size: what makes it collect often, as a whole sentence for the
     * caller to free. NULL if its settings leave plenty of room already. It needs `vary_policy`. */
    char *(*explain_pace)(const struct heap *heap);

    /* Whether a setting makes it collect far more often than it needs to, as a test. */
    bool (*is_stressed)(const struct heap *heap);

    /* Whether it collects once as it starts, before the program has allocated anything. */
    bool collects_at_start;

    /* Whether GCTAP_LEAKS makes the shim record tables of what is live. */
    bool tells_leaks;

    /* Whether reference counts free most of its garbage, so that it collects only for what is kept.
     */
    bool counts_references;

    /* Whether it writes its logs itself, so that no setting of the shim bears on them. */
    bool has_own_log;

    /* What its log cannot see that bears on this heap's figures, as whole sentences; or NULL. */
    const char *(*blind_spot)(const struct heap *heap);

    /* How to have live bytes counted where they are only an upper bound. */
    const char *how_to_count_live;

    /* How to have more full collections in the same run. It follows "Run it for longer, or". */
    const char *how_to_collect_more;

    /* The setting that turned collection off from the start, as a user writes it; or NULL. */
    const char *(*disabling_setting)(const struct heap *heap);

    /* The call that had left collection off when the log ended; or NULL. */
    const char *(*disabling_call)(const struct heap *heap);

    /* If it reserves address space beforehand: the share of ulimit -v that its heap can fill. */
    double share_of_address_space;
};

/* The build defines COLLECTORS as COLLECTOR(NAME) for each row. */
#define COLLECTOR(name) extern const struct collector name##_collector;
COLLECTORS
#undef COLLECTOR

/* Stands for every collector that has no row. */
extern const struct collector any_collector;

/* The rows of the table, and NULL after the last. */
const struct collector *collector_at(size_t index);

/* Never NULL. */
const struct collector *collector_of(const struct heap *heap);

/* Whether a stack frame in the object with this file name, which has no folder and need not end in
 * a null, is a collector's or the shim's rather than the program's. */
bool is_collector_library(const char *file_name, size_t length);

/* The advice for this heap's collector, with `bytes` in whole MiB for its SIZE, for the caller to
 * free. */
char *advice_for(const struct heap *heap, enum advice topic, double bytes);

/* Whether `tune` has anything to try. */
bool collector_is_tunable(const struct collector *collector);

/* "libgc, mcheap", for the caller to free. */
char *tunable_collector_names(void);

#endif

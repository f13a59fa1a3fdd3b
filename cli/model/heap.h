/* One collector's heap, through as much of its life as the logs cover. */
#ifndef CLI_HEAP_H
#define CLI_HEAP_H

#include "model/incident.h"
#include "model/pause.h"
#include "model/stack.h"
#include "model/table.h"

struct setting {
    const char *name, *value;
};

/* Where a heap's times come from. */
enum heap_clock {
    HEAP_CLOCK_UPTIME, /* the log gives them, from the start of the heap's life */
    HEAP_CLOCK_WALL,   /* the log has only dates, in local time; the first of them becomes 0 */
    HEAP_CLOCK_NONE, /* the log has neither. Pauses are laid end to end, so times only give order */
};

/* What bounds the memory of the heap's process. */
enum limit { LIMIT_PHYSICAL, LIMIT_CGROUP, LIMIT_ADDRESS_SPACE, LIMIT_DATA, LIMIT_COUNT };

/* Where a heap's pid means its process. */
struct pid_scope {
    const char *boot;  /* the kernel's id of a boot, or NULL if the scope is unknown */
    int64_t pid_space; /* the inode of a pid namespace */
    int64_t alive_ns;  /* a time after the boot at which the pid was this process's */
};

struct heap {
    /* "mcheap", "libgc", "wrap", "j9", a reporter's own name, or NULL if the log does not say.
     * It is for showing: collector_of tells what follows from it. */
    const char *collector;
    const char *version, *policy, *program; /* or NULL */
    const char *run;                        /* shared by one process tree, or NULL */
    int64_t pid, parent_pid;
    struct pid_scope scope;
    int64_t number; /* within its process, or within the log if that names no process */
    enum heap_clock clock;
    int64_t epoch_us; /* Unix time when the heap's clock read 0; local time counts as UTC */
    int64_t initial_bytes, max_bytes;
    int64_t limit_bytes[LIMIT_COUNT];
    struct setting *settings;
    size_t setting_count;

    /* The logs cover this part of the heap's life, less `unlogged_ns` for gaps. Never unknown. */
    int64_t from_ns, until_ns, unlogged_ns;
    bool finished;       /* `until_ns` is the end of its life */
    bool ends_in_damage; /* its last file has a damaged stanza after the last pause */
    bool coarse_starts;  /* the starts of pauses were pieced together from whole seconds */
    bool cpu_timed;      /* pauses were measured in CPU time, and rounded down to milliseconds */
    int64_t lifetime_ns; /* under HEAP_CLOCK_NONE: how long its process ran */
    size_t damaged;      /* stanzas of its logs that could not be read, and may have been its own */
    int64_t neighbour_bytes; /* the peak sizes of the process's other heaps, added up */

    /* Collections that an interpreter ran before gctap could watch it. They have no pauses. */
    int64_t earlier_full, earlier_partial;
    /* Full collections that were under way at the end, and have only slices. They count too. */
    int64_t unfinished_full;

    /* The latest totals that a log carried, with all that followed them; or NULL. */
    struct totals *carried;

    /* The last readings. */
    int64_t cpu_ns, gctap_ns, unmapped_bytes;
    int64_t final_resident_bytes; /* when it finished */
    int64_t peak_resident_bytes;  /* as the kernel counted it by then, or 0 */
    int64_t final_concurrent_ns;  /* work beside the program between the last pause and the end */

    /* Single pauses and sums together, by `start_ns`. A sum is one item: heap_tally counts the
     * pauses themselves. */
    struct pause *pauses;
    size_t pause_count;
    struct incident *incidents; /* by time, like the tables */
    size_t incident_count;
    struct table *tables;
    size_t table_count;
};

/* It starts with every measurement unknown. */
struct heap *heap_new(void);
void heap_free(struct heap *heap);

/* Whether its times say when things happened, and may be shown. */
static inline bool heap_is_timed(const struct heap *heap) {
    return heap->clock != HEAP_CLOCK_NONE;
}

/* The value of a setting in effect, by its environment variable, or NULL. */
const char *heap_setting(const struct heap *heap, const char *name);

/* The Unix time of the last that the logs say of it, or UNKNOWN. */
int64_t heap_last_sign_us(const struct heap *heap);

struct tally heap_tally(const struct heap *heap);
int64_t heap_peak_bytes(const struct heap *heap);

/* The last pause that gave a live size, in bytes or in objects, or NULL. */
const struct pause *heap_last_full_collection(const struct heap *heap);

/* "guile (pid 6656), libgc 8.2.2", for the caller to free. */
char *heap_title(const struct heap *heap);

#endif

/* The processes of a run: all that descend from this one, which adopts the orphans among them. */
#ifndef CLI_TREE_H
#define CLI_TREE_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/* The most that was seen, in bytes. */
struct footprint {
    double resident; /* of all processes at one time, with shared pages counted once */
    double mapped;   /* of any one process */
};

struct tree {
    pid_t *inherited; /* children from before this process was gctap; they belong to no run */
    size_t inherited_count;

    /* The machine's processes at the last look, by pid, so that a stranger is examined once. */
    struct known_process {
        pid_t pid;
        bool is_member;
    } * known;
    size_t known_count;

    struct footprint peak;
    double apportioned_sum; /* the resident sizes added up, when shared pages were last divided */
    int looks_since_apportioning;
};

struct tree tree_open(void);
void tree_close(struct tree *tree);

/* Looks at the run's memory, and returns its footprint so far. */
struct footprint tree_measure(struct tree *tree);

/* Ends and reaps what is left of the run, and returns its footprint. The next run starts afresh. */
struct footprint tree_end(struct tree *tree);

#endif

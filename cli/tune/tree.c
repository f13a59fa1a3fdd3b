#include "tune/tree.h"

#include "common/memory.h"
#include "common/procfs.h"
#include "common/units.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t *list_children(size_t *count) {
    siginfo_t any;
    size_t all = 0;
    bool has_any = waitid(P_ALL, 0, &any, WEXITED | WNOHANG | WNOWAIT) == 0;
    pid_t *pids = has_any ? procfs_list(&all) : NULL;
    *count = 0;
    for (size_t i = 0; i < all; i++) {
        struct process_status status;
        if (procfs_status(pids[i], &status) && status.parent == getpid())
            pids[(*count)++] = pids[i];
    }
    return pids;
}

struct tree tree_open(void) {
    struct tree tree = {0};
    tree.inherited = list_children(&tree.inherited_count);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    return tree;
}

void tree_close(struct tree *tree) {
    free(tree->inherited);
    free(tree->known);
}

static bool is_inherited(const struct tree *tree, pid_t pid) {
    for (size_t i = 0; i < tree->inherited_count; i++)
        if (tree->inherited[i] == pid)
            return true;
    return false;
}

enum kinship { KIN, STRANGER, KINSHIP_UNKNOWN /* an ancestor ended as we looked */ };

static enum kinship kinship_of(const struct tree *tree, pid_t pid) {
    for (struct process_status status; pid > 1; pid = status.parent) {
        if (!procfs_status(pid, &status))
            return KINSHIP_UNKNOWN;
        if (status.parent == getpid())
            return is_inherited(tree, pid) ? STRANGER : KIN;
    }
    return STRANGER;
}

static void find_members(struct tree *tree) {
    size_t all, count = 0, old = 0;
    pid_t *pids = procfs_list(&all);
    struct known_process *known = zeroed(all + 1, sizeof *known);
    for (size_t i = 0; i < all; i++) {
        while (old < tree->known_count && tree->known[old].pid < pids[i])
            old++;
        if (old < tree->known_count && tree->known[old].pid == pids[i]) {
            known[count++] = tree->known[old];
            continue;
        }
        enum kinship kinship = kinship_of(tree, pids[i]);
        if (kinship != KINSHIP_UNKNOWN)
            known[count++] = (struct known_process){pids[i], kinship == KIN};
    }
    free(pids);
    free(tree->known);
    tree->known = known;
    tree->known_count = count;
}

/* A sum of resident sizes counts a page once for each process that shares it. Dividing them is
 * slow, so it is done only if it could matter, and then when the sum has grown or time has passed.
 */
static void apportion(struct tree *tree, double sum) {
    enum { MOST_LOOKS_BETWEEN = 25 };
    if (sum <= 1.05 * tree->peak.resident ||
        (sum <= 1.02 * tree->apportioned_sum &&
         ++tree->looks_since_apportioning < MOST_LOOKS_BETWEEN))
        return;
    tree->apportioned_sum = sum;
    tree->looks_since_apportioning = 0;
    double total = 0;
    for (size_t i = 0; i < tree->known_count; i++)
        if (tree->known[i].is_member)
            total += fmax(procfs_proportional_bytes(tree->known[i].pid), 0);
    tree->peak.resident = fmax(tree->peak.resident, total);
}

struct footprint tree_measure(struct tree *tree) {
    find_members(tree);
    double sum = 0;
    for (size_t i = 0; i < tree->known_count; i++) {
        struct process_status status;
        if (!tree->known[i].is_member || !procfs_status(tree->known[i].pid, &status))
            continue;
        sum += status.resident_bytes;
        tree->peak.resident = fmax(tree->peak.resident, status.resident_bytes);
        tree->peak.mapped = fmax(tree->peak.mapped, status.mapped_bytes);
    }
    apportion(tree, sum);
    return tree->peak;
}

/* Each generation becomes our children in turn, even those that left the run's session. */
struct footprint tree_end(struct tree *tree) {
    struct footprint peak = tree->peak;
    for (bool ended_some = true; ended_some;) {
        size_t count;
        pid_t *children = list_children(&count);
        ended_some = false;
        for (size_t i = 0; i < count; i++) {
            struct rusage usage = {0};
            if (!is_inherited(tree, children[i]) && kill(children[i], SIGKILL) == 0)
                ended_some |= wait4(children[i], NULL, 0, &usage) > 0;
            peak.resident = fmax(peak.resident, (double)usage.ru_maxrss * KIB);
        }
        free(children);
    }
    tree->peak = (struct footprint){0};
    tree->apportioned_sum = 0;
    tree->known_count = 0;
    return peak;
}

/* Many short-lived trees of every depth, beside one that lasts. */
#include "workload.h"

struct node {
    struct node *left, *right;
};

#include "tree.h"

enum { LEAST_DEPTH = 4 };

int main(UNUSED int argc, char **argv) {
    static const struct parameter parameter = {"DEPTH", "of the long-lived tree", 18, 0, 30};
    size_t depth = last_argument(argv + 1, "", &parameter);
    heap *shared = heap_open();
    mutator *self = mutator_attach(shared);

    printf("stretch tree of depth %zu\t check: %zu\n", depth + 1, tree_churn(self, depth + 1, 1));

    struct node *long_lived = tree_build(self, depth);
    ROOT(self, long_lived);
    for (size_t d = LEAST_DEPTH; d <= depth; d += 2) {
        size_t trees = (size_t)1 << (depth - d + LEAST_DEPTH);
        printf("%zu\t trees of depth %zu\t check: %zu\n", trees, d, tree_churn(self, d, trees));
    }
    printf("long lived tree of depth %zu\t check: %zu\n", depth, tree_count(long_lived));
    tree_release(self, long_lived);
    UNROOT(self, long_lived);

    mutator_detach(self);
    heap_close(shared);
    return EXIT_SUCCESS;
}

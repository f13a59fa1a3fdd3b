/* The allocation pattern of Ellis, Kovac and Boehm's GCBench: beside a long-lived tree and a large
 * array of numbers, trees of every depth are built parents first and children first. Each depth
 * allocates about as much as any other. */
#include "workload.h"

struct node {
    struct node *left, *right;
    int32_t payload[2];
};

#include "tree.h"

enum { LEAST_DEPTH = 4, NUMBERS = 500000 };

typedef struct node *tree_builder(mutator *self, size_t depth);

/* Parents first, so that new objects are stored into older ones. */
static void populate(mutator *self, struct node *parent, size_t depth) {
    ROOT(self, parent);
    struct node *child = new_leaf(self);
    store(self, &parent->left, child);
    child = new_leaf(self);
    store(self, &parent->right, child);
    if (depth > 1) {
        populate(self, parent->left, depth - 1);
        populate(self, parent->right, depth - 1);
    }
    UNROOT(self, parent);
}

static struct node *tree_build_top_down(mutator *self, size_t depth) {
    struct node *tree = new_leaf(self);
    ROOT(self, tree);
    populate(self, tree, depth);
    UNROOT(self, tree);
    return tree;
}

/* GCBench never reads its short-lived trees, so only the last of a batch is counted. */
static size_t build_batch(mutator *self, tree_builder *build, size_t depth, size_t trees) {
    size_t nodes = 0;
    for (size_t i = 1; i <= trees; i++) {
        region start = region_open(self);
        struct node *tree = build(self, depth);
        if (i == trees)
            nodes = tree_count(tree);
        tree_release(self, tree);
        region_close(self, start);
    }
    return nodes;
}

static size_t nodes_at(size_t depth) {
    return ((size_t)2 << depth) - 1;
}

int main(UNUSED int argc, char **argv) {
    static const struct parameter parameter = {"DEPTH", "of the long-lived tree", 16, 4, 28};
    size_t depth = last_argument(argv + 1, "", &parameter);
    heap *shared = heap_open();
    mutator *self = mutator_attach(shared);

    printf("stretch tree of depth %zu\t check: %zu\n", depth + 2, tree_churn(self, depth + 2, 1));

    struct node *long_lived = tree_build_top_down(self, depth);
    ROOT(self, long_lived);
    double *numbers = new_bytes(self, NUMBERS * sizeof *numbers);
    ROOT(self, numbers);
    for (int i = 0; i < NUMBERS / 2; i++)
        numbers[i] = 1.0 / (i + 1);

    for (size_t d = LEAST_DEPTH; d <= depth; d += 2) {
        size_t trees = 2 * nodes_at(depth + 2) / nodes_at(d);
        size_t nodes = build_batch(self, tree_build_top_down, d, trees);
        nodes += build_batch(self, tree_build, d, trees);
        printf("%zu\t trees each way of depth %zu\t check: %zu\n", trees, d, nodes);
    }

    double sum = 0;
    for (int i = 0; i < NUMBERS / 2; i++)
        sum += numbers[i];
    printf("long lived array\t check: %.6f\n", sum);
    printf("long lived tree of depth %zu\t check: %zu\n", depth, tree_count(long_lived));
    release(self, numbers);
    tree_release(self, long_lived);
    UNROOT(self, long_lived);

    mutator_detach(self);
    heap_close(shared);
    return EXIT_SUCCESS;
}

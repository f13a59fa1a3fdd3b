/* Times one full collection of a tree whose 32-byte nodes alternate with garbage. The tree is
 * linked in allocation order (left child first, or mirrored), or at random. The time goes to
 * stderr. */
#include "clock.h"
#include "workload.h"

#include <string.h>

enum { NODE_BYTES = 32 }; /* with mcheap's header, or libgc's padding */

enum order { RANDOM, ORDERED, MIRRORED, ORDER_COUNT };
static const char *const order_names[ORDER_COUNT] = {"random", "ordered", "mirrored"};

struct node {
    struct node *left, *right;
    uint64_t serial;
};

static const shape node_shape = SHAPE(struct node, 2);

static void shuffle(mutator *self, struct node **nodes, size_t count) {
    uint64_t random = 1;
    for (size_t last = count - 1; last > 0; last--) {
        size_t other = random_below(&random, last + 1);
        struct node *node = nodes[last];
        store(self, &nodes[last], nodes[other]);
        store(self, &nodes[other], node);
    }
}

static struct node *link_tree(mutator *self, struct node **nodes, size_t count, bool mirrored) {
    if (count == 0)
        return NULL;
    struct node *tree = nodes[0];
    size_t half = count / 2;
    struct node *near = link_tree(self, nodes + 1, half, mirrored);
    struct node *far = link_tree(self, nodes + 1 + half, count - 1 - half, mirrored);
    store(self, &tree->left, mirrored ? far : near);
    store(self, &tree->right, mirrored ? near : far);
    return tree;
}

/* The garbage stays reachable until the end, so that no earlier collection closes the gaps. */
static __attribute__((noinline)) struct node *build(mutator *self, size_t count, enum order order) {
    struct node **nodes = new_references(self, 2 * count);
    ROOT(self, nodes);
    for (size_t i = 0; i < 2 * count; i++) {
        struct node *node = new_object(self, &node_shape);
        *node = (struct node){.serial = i / 2};
        store(self, &nodes[i % 2 * count + i / 2], node);
    }
    if (order == RANDOM)
        shuffle(self, nodes, count);
    struct node *tree = link_tree(self, nodes, count, order == MIRRORED);
    discard(self, nodes);
    UNROOT(self, nodes);
    return tree;
}

static uint64_t tree_checksum(const struct node *tree, uint64_t checksum) {
    for (; tree; tree = tree->right)
        checksum = tree_checksum(tree->left, checksum_add(checksum, tree->serial));
    return checksum;
}

int main(int argc, char **argv) {
    static const char leading[] = "random|ordered|mirrored ";
    static const struct parameter parameter = {"MIB", "of live nodes", 256, 1, 65536};
    enum order order = RANDOM;
    while (order < ORDER_COUNT && (argc < 2 || strcmp(argv[1], order_names[order]) != 0))
        order++;
    if (order == ORDER_COUNT)
        refuse_arguments(leading, &parameter);
    size_t count = (last_argument(argv + 2, leading, &parameter) << 20) / NODE_BYTES;

    heap *shared = heap_open();
    mutator *self = mutator_attach(shared);
    struct node *tree = build(self, count, order);
    ROOT(self, tree);
    double start = now_ms();
    collect(self);
    fprintf(stderr, "pause: %.3f ms\n", now_ms() - start);
    printf("%s tree of %zu nodes\t check: %" PRIu64 "\n", order_names[order], count,
           tree_checksum(tree, 0));
    UNROOT(self, tree);

    mutator_detach(self);
    heap_close(shared);
    return EXIT_SUCCESS;
}

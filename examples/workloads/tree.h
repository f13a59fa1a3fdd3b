/* Complete binary trees. The workload defines `struct node`, with `left` and `right` first. */
#ifndef TREE_H
#define TREE_H

static const shape node_shape = SHAPE(struct node, 2);

static inline struct node *new_leaf(mutator *self) {
    struct node *leaf = new_object(self, &node_shape);
    *leaf = (struct node){0};
    return leaf;
}

/* Children first. */
static inline struct node *tree_build(mutator *self, size_t depth) {
    if (depth == 0)
        return new_leaf(self);
    struct node *left = tree_build(self, depth - 1);
    ROOT(self, left);
    struct node *right = tree_build(self, depth - 1);
    struct node *tree = new_parent(self, &node_shape, left, right);
    UNROOT(self, left);
    return tree;
}

static inline size_t tree_count(const struct node *tree) {
    return tree->left ? 1 + tree_count(tree->left) + tree_count(tree->right) : 1;
}

static inline void tree_release(mutator *self, struct node *tree) {
    if (RELEASES_BY_HAND && tree->left) {
        tree_release(self, tree->left);
        tree_release(self, tree->right);
    }
    release(self, tree);
}

/* Builds and drops `trees` trees, one at a time, and returns how many nodes they had. Not inlined,
 * so that no dead tree lingers in the caller's frame for a conservative collector to find. */
static __attribute__((noinline)) size_t tree_churn(mutator *self, size_t depth, size_t trees) {
    size_t nodes = 0;
    for (size_t i = 0; i < trees; i++) {
        region start = region_open(self);
        struct node *tree = tree_build(self, depth);
        nodes += tree_count(tree);
        tree_release(self, tree);
        region_close(self, start);
    }
    return nodes;
}

#endif

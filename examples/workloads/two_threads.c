/* Two threads allocate at once. Each keeps a tree, and churns through short-lived ones: one thread
 * from the smallest up, the other from the largest down. */
#include "workload.h"

#include <pthread.h>
#include <string.h>

struct node {
    struct node *left, *right;
};

#include "tree.h"

enum { THREADS = 2, LEAST_DEPTH = 4 };

struct worker {
    pthread_t thread;
    heap *shared;
    size_t depth;
    bool descending;
    size_t nodes;
};

static void *work(void *argument) {
    struct worker *worker = argument;
    mutator *self = mutator_attach(worker->shared);
    struct node *long_lived = tree_build(self, worker->depth);
    ROOT(self, long_lived);
    for (size_t step = LEAST_DEPTH; step <= worker->depth; step++) {
        size_t depth = worker->descending ? worker->depth + LEAST_DEPTH - step : step;
        worker->nodes += tree_churn(self, depth, ((size_t)16 << worker->depth) >> depth);
    }
    worker->nodes += tree_count(long_lived);
    tree_release(self, long_lived);
    UNROOT(self, long_lived);
    mutator_detach(self);
    return NULL;
}

int main(UNUSED int argc, char **argv) {
    static const struct parameter parameter = {"DEPTH", "of each thread's long-lived tree", 16,
                                               LEAST_DEPTH, 30};
    size_t depth = last_argument(argv + 1, "", &parameter);
    heap *shared = heap_open();

    struct worker workers[THREADS];
    for (int i = 0; i < THREADS; i++) {
        workers[i] = (struct worker){.shared = shared, .depth = depth, .descending = i % 2};
        int error = pthread_create(&workers[i].thread, NULL, work, &workers[i]);
        if (error) {
            fprintf(stderr, "%s: cannot start a thread: %s\n", program_invocation_short_name,
                    strerror(error));
            exit(EXIT_FAILURE);
        }
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(workers[i].thread, NULL);
        printf("thread %d\t check: %zu\n", i + 1, workers[i].nodes);
    }

    heap_close(shared);
    return EXIT_SUCCESS;
}

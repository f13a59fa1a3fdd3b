/* Queues bursts of messages in a pool, drains most of each, and trims the pool. To log the trims:
 *
 *     GCTAP_WRAP='pool_trim:size(ptr)' gctap run -- pool-demo */
#include "pool.h"

#include <stdio.h>
#include <stdlib.h>

enum { BURSTS = 5, BURST_MESSAGES = 100000, BACKLOG_MESSAGES = 1000 };

struct message {
    struct message *older;
    char text[120];
};

static void *checked(void *allocation) {
    if (!allocation) {
        fputs("pool-demo: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return allocation;
}

int main(void) {
    struct pool *pool = checked(pool_create(sizeof(struct message)));
    struct message *newest = NULL;
    for (int burst = 1; burst <= BURSTS; burst++) {
        int arrivals = burst * BURST_MESSAGES;
        for (int i = 0; i < arrivals; i++) {
            struct message *message = checked(pool_alloc(pool));
            *message = (struct message){newest, "hello"};
            newest = message;
        }
        for (int i = BACKLOG_MESSAGES; i < arrivals; i++) {
            struct message *message = newest;
            newest = message->older;
            pool_free(pool, message);
        }
        printf("burst %d: pool_trim gave back %zu bytes\n", burst, pool_trim(pool));
    }
    pool_destroy(pool);
    return EXIT_SUCCESS;
}

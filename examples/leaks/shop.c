/* A shop with a leak: it keeps every order. Its quotes die at once, and its cache of prices is
 * steady. All three are of one size.
 *
 *     gctap run --leaks -- shop [SALES]      0 sales: until it is killed, slowly */
#include <mcheap.h>

#include <stdlib.h>
#include <time.h>

enum { CACHED_PRICES = 200000, QUOTES_A_SALE = 15 };

struct record {
    struct record *next;
    long figures[4];
};

#define RECORD_TYPE(label) \
    { .name = (label), .size = sizeof(struct record), .refs = MC_REF(struct record, next) }
static const mc_type quote_type = RECORD_TYPE("Quote"), price_type = RECORD_TYPE("Price"),
                     order_type = RECORD_TYPE("Order");

static mc_thread *thread;
static void **prices;
static struct record *orders;

static void *or_exit(void *object) {
    if (!object)
        exit(EXIT_FAILURE);
    return object;
}

static void quote(long sale) {
    struct record *record = or_exit(mc_alloc(thread, &quote_type));
    record->figures[0] = sale;
}

static void cache_price(long sale) {
    struct record *price = or_exit(mc_alloc(thread, &price_type));
    mc_store(thread, &prices[sale % CACHED_PRICES], price);
}

static void new_order(void) {
    struct record *order = or_exit(mc_alloc(thread, &order_type));
    mc_store(thread, &order->next, orders);
    orders = order;
}

static void sell(long sale) {
    for (int i = 0; i < QUOTES_A_SALE; i++)
        quote(sale);
    cache_price(sale);
    new_order();
}

int main(int argc, char **argv) {
    long sales = argc > 1 ? strtol(argv[1], NULL, 10) : 2000000;
    mc_heap *heap = or_exit(mc_heap_create(NULL));
    thread = or_exit(mc_thread_attach(heap));
    if (!mc_global_add(thread, &prices, 1) || !mc_global_add(thread, &orders, 1))
        return EXIT_FAILURE;
    prices = or_exit(mc_alloc_refs(thread, CACHED_PRICES));
    for (long sale = 0; sales == 0 || sale < sales; sale++) {
        sell(sale);
        if (sales == 0 && sale % 1000 == 0)
            nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    mc_collect(thread);
    mc_thread_detach(thread);
    mc_heap_destroy(heap);
    return EXIT_SUCCESS;
}

/* A shop with a leak: it keeps every order. Its quotes die at once, and its cache of prices is
 * steady. All three are of one size.
 *
 *     gctap run --leaks -- shop-libgc [SALES [ship]]
 *
 * With 0 sales it sells slowly until it is killed. With "ship" it lets go of its orders. */
#include <stdbool.h>
#include <stdlib.h>
#include <time.h>

enum { CACHED_PRICES = 200000, QUOTES_A_SALE = 15, SALES_A_DAY = 1000 };

struct record {
    struct record *next;
    long figures[4];
};

static void **prices;
static struct record *orders;

static void *or_exit(void *object) {
    if (!object)
        exit(EXIT_FAILURE);
    return object;
}

#ifdef WITH_LIBGC
#include <gc.h>

#define NEW(type) or_exit(GC_MALLOC(sizeof(struct record)))
#define STORE(slot, value) (*(slot) = (value))

static void open_shop(void) {
    GC_INIT();
    prices = or_exit(GC_MALLOC(CACHED_PRICES * sizeof *prices));
}

static void close_shop(void) {
    GC_gcollect();
}
#else
#include <mcheap.h>

#define NEW(type) or_exit(mc_alloc(thread, &(type)))
#define STORE(slot, value) mc_store(thread, slot, value)

#define RECORD_TYPE(label) \
    { .name = (label), .size = sizeof(struct record), .refs = MC_REF(struct record, next) }
static const mc_type quote_type = RECORD_TYPE("Quote"), price_type = RECORD_TYPE("Price"),
                     order_type = RECORD_TYPE("Order");

static mc_heap *heap;
static mc_thread *thread;

static void open_shop(void) {
    heap = or_exit(mc_heap_create(NULL));
    thread = or_exit(mc_thread_attach(heap));
    if (!mc_global_add(thread, &prices, 1) || !mc_global_add(thread, &orders, 1))
        exit(EXIT_FAILURE);
    prices = or_exit(mc_alloc_refs(thread, CACHED_PRICES));
}

static void close_shop(void) {
    mc_collect(thread);
    mc_thread_detach(thread);
    mc_heap_destroy(heap);
}
#endif

static void quote(long sale) {
    struct record *record = NEW(quote_type);
    record->figures[0] = sale;
}

static void cache_price(long sale) {
    struct record *price = NEW(price_type);
    STORE(&prices[sale % CACHED_PRICES], price);
}

static void new_order(void) {
    struct record *order = NEW(order_type);
    STORE(&order->next, orders);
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
    bool ships = argc > 2;
    open_shop();
    for (long sale = 0; sales == 0 || sale < sales; sale++) {
        sell(sale);
        if (ships && sale % SALES_A_DAY == 0)
            orders = NULL;
        if (sales == 0 && sale % SALES_A_DAY == 0)
            nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    close_shop();
    return EXIT_SUCCESS;
}

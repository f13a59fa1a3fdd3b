/* Speaks to the shim as release 0.1's libmcheap.a does. Each struct ends at an unreadable page, so
 * a shim that reads a member which that release lacks is killed. Never bring it up to date. */
#include "scenario.h"

#include <dlfcn.h>
#include <mcheap_hooks.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { KIB = 1024 };

static mc_listener_fn *listener;
static void *context;

static void *fenced(const void *value, size_t size) {
    size_t page = (size_t)getpagesize();
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(pages != MAP_FAILED && mprotect(pages + page, page, PROT_NONE) == 0);
    return memcpy(pages + page - size, value, size);
}

static void raise_event(mc_event event) {
    event.size = sizeof event;
    if (event.usage)
        event.usage = fenced(event.usage, sizeof *event.usage);
    listener(context, fenced(&event, sizeof event));
}

#define RAISE(name, ...) raise_event((mc_event){.kind = MC_EVENT_##name, __VA_ARGS__})

static const mc_usage filled = {.nursery = {0, 512 * KIB}, .small = {512 * KIB, 512 * KIB}};
static const mc_usage scavenged = {.nursery = {448 * KIB, 512 * KIB},
                                   .small = {384 * KIB, 512 * KIB}};
static const mc_usage compacted = {.nursery = {512 * KIB, 512 * KIB},
                                   .small = {1436 * KIB, 1536 * KIB}};

static void fail_in_the_nursery(void) {
    RAISE(ALLOCATION_FAILURE_START, .usage = &filled,
          .as.pause = {.requested_bytes = 24,
                       .nursery = true,
                       .stop_ns = 2000,
                       .stopped_threads = 3,
                       .last_thread_name = "worker",
                       .buffers_taken = 16,
                       .buffer_bytes = 512 * KIB,
                       .buffer_bytes_used = 500 * KIB});
    RAISE(COLLECTION_START, .as.collection.nursery = true);
    RAISE(MARK_START, .usage = NULL);
    RAISE(MARK_END, .usage = NULL);
    RAISE(COLLECTION_END, .usage = &scavenged,
          .as.collection = {
              .nursery = true, .kept_young = {64, 64 * KIB}, .promoted = {128, 128 * KIB}});
    RAISE(ALLOCATION_FAILURE_END, .usage = &scavenged);
}

static void collect_on_request(void) {
    RAISE(EXPLICIT_START, .usage = &scavenged, .as.pause.last_thread_name = "main");
    RAISE(COLLECTION_START, .usage = NULL);
    RAISE(MARK_START, .usage = NULL);
    RAISE(MARK_END, .usage = NULL);
    RAISE(SWEEP_START, .usage = NULL);
    RAISE(SWEEP_END, .usage = NULL);
    RAISE(COMPACT_START, .as.compact.reason = MC_COMPACT_EXPLICIT);
    RAISE(COMPACT_END, .as.compact = {MC_COMPACT_EXPLICIT, {50, 50 * KIB}});
    RAISE(RESIZE, .as.resize = {MC_EXPAND_LOW_FREE_SPACE, 1024 * KIB, 2048 * KIB, 1000});
    RAISE(COLLECTION_END, .usage = &compacted, .as.collection.weak_cleared = 7);
    RAISE(EXPLICIT_END, .usage = &compacted);
}

int main(void) {
    mc_discover_fn *discover;
    void *symbol = dlsym(RTLD_DEFAULT, MC_LISTENER_SYMBOL);
    REQUIRE(symbol);
    memcpy(&discover, &symbol, sizeof discover);
    listener = discover(&context);
    REQUIRE(listener);

    RAISE(INITIALIZED,
          .as.initialized = {"0.1.0", true, 1024 * KIB, 1024 * KIB, 4096 * KIB, 0, false});
    fail_in_the_nursery();
    collect_on_request();
    RAISE(OUT_OF_MEMORY, .as.out_of_memory_bytes = 8192 * KIB);
    RAISE(DESTROYED, .usage = NULL);
    return 0;
}

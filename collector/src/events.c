/* Invariant: events are raised, and the list changed, only under their lock. A listener hears
 * INITIALIZED first, and then whole pauses only. */
#include "events.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <time.h>

struct listener {
    struct listener *next;
    mc_listener_fn *hear;
    void *context;
    mc_wishes wishes;
};

uint64_t mc_now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static bool wants(const mc_wishes *wishes, mc_event_kind kind) {
    switch (kind) {
    case MC_EVENT_SAMPLE:
        return wishes->sample_mean_bytes;
    case MC_EVENT_FOLLOW:
        return wishes->follow;
    case MC_EVENT_INSPECT:
        return wishes->inspect;
    default:
        return true;
    }
}

static void tell(const struct listener *first, mc_event *event) {
    event->size = sizeof *event;
    for (const struct listener *listener = first; listener; listener = listener->next)
        if (wants(&listener->wishes, event->kind))
            listener->hear(listener->context, event);
}

void mc_raise(mc_heap *heap, mc_event event) {
    tell(heap->events->listeners, &event);
}

void mc_raise_out_of_memory(mc_heap *heap, size_t bytes) {
    mc_raise(heap, (mc_event){.kind = MC_EVENT_OUT_OF_MEMORY, .as.out_of_memory_bytes = bytes});
}

/* The heap does as much as the most demanding listener wishes. */
static void grant_wishes(mc_heap *heap) {
    mc_wishes all = {.name_thread_after_ns = UINT64_MAX};
    for (const struct listener *listener = heap->events->listeners; listener;
         listener = listener->next) {
        const mc_wishes *own = &listener->wishes;
        all.name_thread_after_ns = smaller(all.name_thread_after_ns, own->name_thread_after_ns);
        all.follow |= own->follow;
        all.inspect |= own->inspect;
        if (own->sample_mean_bytes &&
            (!all.sample_mean_bytes || own->sample_mean_bytes < all.sample_mean_bytes))
            all.sample_mean_bytes = own->sample_mean_bytes;
    }
    heap->events->name_thread_after_ns = all.name_thread_after_ns;
    heap->events->followed = all.follow;
    heap->events->inspected = all.inspect;
    heap->events->sample_mean_bytes = all.sample_mean_bytes;
}

static void enlist(mc_heap *heap, struct listener *listener) {
    const mc_config *config = &heap->config;
    listener->wishes = (mc_wishes){.size = sizeof(mc_wishes)};
    mc_event event = {.kind = MC_EVENT_INITIALIZED,
                      .wishes = &listener->wishes,
                      .as.initialized = {.version = GCTAP_VERSION,
                                         .generational = heap_is_generational(heap),
                                         .initial_bytes = config->min_bytes,
                                         .min_bytes = config->min_bytes,
                                         .max_bytes = config->max_bytes,
                                         .stress_interval = config->stress_interval,
                                         .verify = config->verify}};
    pthread_mutex_lock(&heap->events->lock);
    struct listener **link = &heap->events->listeners;
    while (*link)
        link = &(*link)->next;
    *link = listener;
    tell(listener, &event);
    heap->events->sample_seed += listener->wishes.sample_seed;
    grant_wishes(heap);
    pthread_mutex_unlock(&heap->events->lock);
}

bool mc_listener_add(mc_heap *heap, mc_listener_fn *listener, void *context) {
    struct listener *added = malloc(sizeof *added);
    if (!added)
        return false;
    *added = (struct listener){.hear = listener, .context = context};
    enlist(heap, added);
    return true;
}

bool mc_listener_remove(mc_heap *heap, mc_listener_fn *listener, void *context) {
    pthread_mutex_lock(&heap->events->lock);
    struct listener **link = &heap->events->listeners;
    while (*link && ((*link)->hear != listener || (*link)->context != context))
        link = &(*link)->next;
    struct listener *removed = *link;
    bool found = removed;
    if (found)
        *link = removed->next;
    grant_wishes(heap);
    pthread_mutex_unlock(&heap->events->lock);
    free(removed);
    return found;
}

/* Allocates first: a tool that has answered must hear of the heap's end. */
bool mc_events_open(mc_heap *heap) {
    mc_discover_fn *discover;
    void *symbol = dlsym(RTLD_DEFAULT, MC_LISTENER_SYMBOL);
    if (!symbol) {
        dlerror();
        return true;
    }
    memcpy(&discover, &symbol, sizeof discover);
    struct listener *listener = calloc(1, sizeof *listener);
    if (!listener)
        return false;
    listener->hear = discover(&listener->context);
    if (listener->hear)
        enlist(heap, listener);
    else
        free(listener);
    return true;
}

void mc_events_close(mc_heap *heap) {
    mc_raise(heap, (mc_event){.kind = MC_EVENT_DESTROYED});
    while (heap->events->listeners)
        mc_listener_remove(heap, heap->events->listeners->hear, heap->events->listeners->context);
    pthread_mutex_destroy(&heap->events->lock);
}

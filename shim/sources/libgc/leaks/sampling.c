#include "sources/libgc/leaks/sampling.h"

#include <string.h>

THREAD_LOCAL struct sampling_thread sampling_thread;

/* No deeper than the unwinder goes, since the host's stacks may be small. */
__attribute__((noinline)) void sampling_wipe_stack(void) {
    char used[3072];
    explicit_bzero(used, sizeof used);
}

/* The object is on this thread's stack meanwhile, so no collection can take it. */
__attribute__((noinline)) static void add_sample(struct sampling *sampling, uintptr_t address,
                                                 uint64_t counted_bytes) {
    uintptr_t object = sampling->objects->base(address); /* an aligned one begins earlier */
    if (!object)                                         /* from the host's out-of-memory hook */
        return;
    struct site site;
    stack_capture_site(&site, (uintptr_t)sampling->objects->base);
    size_t bytes = shape_of(sampling->objects, object).bytes;
    samples_add(sampling->samples, object, bytes, sampler_weight(bytes, counted_bytes), &site);
}

void sampling_choose(struct sampling *sampling, uintptr_t object, uint64_t counted_bytes) {
    add_sample(sampling, object, counted_bytes);
    sampling_wipe_stack();
}

/* A thread may have several lists of one shape, as Guile has besides libgc's. So a list is known by
 * its address, unless that is a local variable of the caller's. */
static uintptr_t name_of_list(uintptr_t list, struct shape shape) {
    enum { NEAR_FRAMES_BYTES = 1024 };
    bool is_local = list - (uintptr_t)__builtin_frame_address(0) < NEAR_FRAMES_BYTES;
    return is_local ? shape.bytes + (uintptr_t)shape.kind : ~list;
}

static bool stop_awaiting(uintptr_t name) {
    struct sampling_thread *thread = &sampling_thread;
    for (size_t i = 0; i < thread->awaited_count; i++)
        if (thread->awaited_lists[i] == name) {
            thread->awaited_lists[i] = thread->awaited_lists[--thread->awaited_count];
            return true;
        }
    return false;
}

/* The rest of a batch that is cut is garbage. libgc would report that if it is looking for leaks,
 * and would finalize it in some kinds. */
static bool may_cut(const struct sampling *sampling, struct shape shape) {
    return shape.kind <= KIND_NORMAL && !sampling->finds_leaks() &&
           sampling_thread.awaited_count < AWAITED_LISTS_MAX;
}

/* The word that points to the object at an offset in a batch, or NULL if the batch is shorter. */
static uintptr_t *link_to(struct sampling *sampling, uintptr_t list, size_t object_bytes,
                          uint64_t offset) {
    uintptr_t *found = NULL;
    size_t at = 0;
    for (uintptr_t *link = (uintptr_t *)list; *link; link = (uintptr_t *)*link, at += object_bytes)
        if (offset - at < object_bytes)
            found = link;
    if (at > sampling->block_bytes + object_bytes) /* a libgc that was built with larger blocks */
        sampling->block_bytes = at;
    return found;
}

/* Only the first object of a batch goes to the code that is on the stack now. To take that one each
 * time would favour some sites, in a program that allocates in a rhythm. So the batch is cut before
 * the chosen object: the code that would have got it then asks for a batch, and gets its first. */
void sampling_look_at_batch(struct sampling *sampling, uintptr_t list, struct shape shape,
                            uint64_t point) {
    uintptr_t name = name_of_list(list, shape);
    bool is_first_chosen = stop_awaiting(name);
    uintptr_t *link = point == UINT64_MAX ? NULL : link_to(sampling, list, shape.bytes, point);
    if (link && (uintptr_t)link != list && may_cut(sampling, shape)) {
        *link = 0;
        sampling_thread.awaited_lists[sampling_thread.awaited_count++] = name;
    } else if (link) {
        is_first_chosen = true;
    }
    if (is_first_chosen)
        sampling_choose(sampling, word_at(list, 0), shape.bytes);
}

#include "sources/libgc/leaks/roots.h"

#include "base/memory.h"
#include "hooking/object.h"

#include <string.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { PAGE_BYTES = 4096 };

static void return_words(struct roots *roots) {
    if (roots->words)
        memory_return(roots->words, roots->capacity * sizeof *roots->words);
}

void roots_clear(struct roots *roots) {
    return_words(roots);
    roots->words = NULL;
    roots->count = roots->capacity = roots->thread_count = 0;
    roots->has_static_data = roots->has_reached_stacks = false;
}

static bool make_room(struct roots *roots) {
    size_t capacity = roots->capacity ? 2 * roots->capacity : 16 * 1024;
    struct root_word *words = memory_take(capacity * sizeof *words);
    if (!words)
        return false;
    if (roots->words)
        memcpy(words, roots->words, roots->count * sizeof *words);
    return_words(roots);
    roots->words = words;
    roots->capacity = capacity;
    return true;
}

/* libgc remembers where the pieces of its heap begin. Such a word seems to hold whatever object
 * lies there, and with it perhaps half of a leaked list. */
static void copy_words(struct roots *roots, struct extent range, enum origin origin,
                       uint32_t thread_id) {
    bool may_be_libgcs = origin == ORIGIN_GLOBAL && image_is_executable(roots->libgc);
    const struct extent tables = roots->libgc_tables;
    for (uintptr_t at = (range.start + sizeof at - 1) & -sizeof at; at + sizeof at <= range.end;
         at += sizeof at) {
        uintptr_t word = word_at(at, 0);
        uintptr_t object = word >= LOWEST_ADDRESS ? roots->objects->base(word) : 0;
        if (!object || (at >= tables.start && at < tables.end))
            continue;
        if (roots->count == roots->capacity && !make_room(roots))
            return;
        bool is_doubtful = may_be_libgcs && word % PAGE_BYTES == 0 &&
                           shape_of(roots->objects, object).bytes < PAGE_BYTES;
        roots->words[roots->count++] = (struct root_word){
            at, object, is_doubtful ? ORIGIN_DOUBTFUL_GLOBAL : origin, thread_id};
    }
}

/* ---- Stacks ---- */

/* The kernel puts these bytes above the first thread's frames. */
static struct known_thread first_thread(void) {
    return (struct known_thread){getauxval(AT_RANDOM), (uint32_t)getpid()};
}

/* The C library keeps its record of any other thread just above that thread's stack. The number of
 * a thread's clock is the complement of its id, and three bits more. */
void roots_note_thread(struct roots *roots, pthread_t thread) {
    clockid_t clock;
    if (roots->thread_count < NAMED_THREADS_MAX && pthread_getcpuclockid(thread, &clock) == 0)
        roots->threads[roots->thread_count++] =
            (struct known_thread){(uintptr_t)thread, ~(uint32_t)clock >> 3};
}

static uintptr_t distance(uintptr_t a, uintptr_t b) {
    return a > b ? a - b : b - a;
}

/* 0 for a fiber, or for a thread that libgc did not need to stop. */
static uint32_t thread_of(const struct roots *roots, struct extent stack) {
    enum { TOP_DISTANCE_MAX = 64 * 1024 }; /* thread-local variables or arguments lie between */
    if (distance(stack.start, (uintptr_t)__builtin_frame_address(0)) < PAGE_BYTES)
        return (uint32_t)syscall(SYS_gettid);
    if (distance(getauxval(AT_RANDOM), stack.end) < TOP_DISTANCE_MAX)
        return first_thread().id;
    struct known_thread nearest = {stack.end + TOP_DISTANCE_MAX, 0};
    for (const struct known_thread *each = roots->threads;
         each < roots->threads + roots->thread_count; each++)
        if (each->top > stack.start &&
            distance(each->top, stack.end) < distance(nearest.top, stack.end))
            nearest = *each;
    return nearest.id;
}

/* ---- Ranges ---- */

static enum origin origin_of_static_data(const struct roots *roots, uintptr_t address) {
    bool is_libgcs = !image_is_executable(roots->libgc) && object_map_at(address) == roots->libgc;
    return is_libgcs || object_is_shim(address) ? ORIGIN_COLLECTOR : ORIGIN_GLOBAL;
}

/* libgc takes static data and registered ranges first, then its registers, which it scans eagerly,
 * and then the stacks. */
void roots_note_range(struct roots *roots, struct extent range, bool eager) {
    roots->has_reached_stacks |= eager;
    if (object_map_at(range.start)) {
        roots->has_static_data = true;
        copy_words(roots, range, origin_of_static_data(roots, range.start), 0);
    } else if (roots->has_reached_stacks) {
        copy_words(roots, range, ORIGIN_STACK, thread_of(roots, range));
    } else {
        copy_words(roots, range, ORIGIN_REGISTERED, 0);
    }
}

static void copy_static_data(const struct object *object, void *roots) {
    for (size_t i = 0; i < object->segments.count; i++) {
        const ElfW(Phdr) *segment = &object->segments.items[i];
        uintptr_t start = object->base + segment->p_vaddr;
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_W)
            copy_words(roots, (struct extent){start, start + segment->p_memsz},
                       origin_of_static_data(roots, start), 0);
    }
}

/* The kernel maps nothing else this near to the first thread's stack. */
static void copy_own_stack_if_first(struct roots *roots) {
    enum { GAP_BYTES = 64 * 1024 * 1024 };
    struct known_thread first = first_thread();
    struct extent stack = {(uintptr_t)__builtin_frame_address(0), first.top};
    if (stack.end - stack.start < GAP_BYTES)
        copy_words(roots, stack, ORIGIN_STACK, first.id);
}

/* A stack that points to the same object shows that the word is the program's. */
static void vouch_for_globals(struct roots *roots) {
    size_t stack_end = 0;
    while (stack_end < roots->count && roots->words[stack_end].origin == ORIGIN_STACK)
        stack_end++;
    for (struct root_word *word = roots->words + stack_end; word < roots->words + roots->count;
         word++)
        for (size_t i = 0; word->origin == ORIGIN_DOUBTFUL_GLOBAL && i < stack_end; i++)
            if (roots->words[i].object == word->object)
                word->origin = ORIGIN_GLOBAL;
}

void roots_complete(struct roots *roots, bool incremental) {
    if (!roots->has_static_data)
        copy_own_stack_if_first(roots);
    if (incremental || !roots->has_static_data)
        objects_each(copy_static_data, roots);
    if (roots->count > 0)
        vouch_for_globals(roots);
}

/* The functions of mc_inspector. The pause's request has been served but has no header yet, so
 * objects are found by their marks, and never by walking from one to the next. */
#include "inspect.h"

#include "compact.h"
#include "events.h"
#include "finalizers.h"
#include "large.h"
#include "mark.h"
#include "memory.h"
#include "pins.h"
#include "roots.h"
#include "small.h"
#include "tags.h"

enum { TALLIES = 127, ELEMENTS_AT_ONCE = 256, MOST_TRACED_PARTS = 64 };

struct inspection {
    mc_inspector inspector; /* first, so that an inspector is also its inspection */
    struct thread *thread;
    struct collection marking;
    bool has_marked;
};

static mc_heap *heap_of(const mc_inspector *inspector) {
    return ((const struct inspection *)inspector)->marking.heap;
}

static bool is_object(const mc_heap *heap, uintptr_t header) {
    return range_holds(range_between(heap->large->floor, heap->small->top), header);
}

static size_t whole_bytes(const void *object) {
    uintptr_t header = (uintptr_t)object - WORD;
    return object_end(header) - object_start(header);
}

/* ---- What is live ---- */

static const struct collection *marked(mc_inspector *inspector) {
    struct inspection *inspection = (struct inspection *)inspector;
    if (!inspection->has_marked)
        mc_mark_only(&inspection->marking);
    inspection->has_marked = true;
    return &inspection->marking;
}

static void unmark(mc_inspector *inspector) {
    struct inspection *inspection = (struct inspection *)inspector;
    mc_heap *heap = heap_of(inspector);
    if (!inspection->has_marked)
        return;
    inspection->has_marked = false;
    inspection->marking = (struct collection){.heap = heap, .from = heap->small->bottom};
    mc_clear_tables(heap, heap->small->bottom);
    for (struct large *block = NULL; (block = mc_large_next(heap, block));)
        block->marked = false;
}

static bool is_live(mc_inspector *inspector, const void *object) {
    return is_object(heap_of(inspector), (uintptr_t)object - WORD) &&
           !mc_is_unmarked(marked(inspector), (uintptr_t)object - WORD);
}

/* A cache of counts. A type whose tally another needs is reported so far, and starts again. */
struct census {
    mc_census_fn *visit;
    void *context;
    struct tally {
        const mc_type *type;
        mc_count count;
    } tallies[TALLIES];
};

static void report_tally(const struct census *census, const struct tally *tally) {
    if (tally->type)
        census->visit(census->context, tally->type, tally->count);
}

/* Returns the object's end. */
static uintptr_t count_object(struct census *census, uintptr_t start) {
    uintptr_t header = header_at(start), end = object_end(header);
    const mc_type *type = header_type(header);
    struct tally *tally = &census->tallies[(uint32_t)(uintptr_t)type % TALLIES];
    if (tally->type != type) {
        report_tally(census, tally);
        *tally = (struct tally){.type = type};
    }
    count_add(&tally->count, end - start);
    return end;
}

static void take_census(mc_inspector *inspector, mc_census_fn *visit, void *context) {
    const mc_heap *heap = marked(inspector)->heap;
    struct census census = {.visit = visit, .context = context};
    struct bitmap marks = heap->memory->marks;
    uintptr_t start = heap->small->bottom, top = heap->small->top;
    while ((start = bitmap_find(marks, start, top, true)) < top)
        for (uintptr_t end = bitmap_find(marks, start, top, false); start < end;)
            start = count_object(&census, start);
    for (struct large *block = NULL; (block = mc_large_next(heap, block));)
        if (block->marked)
            count_object(&census, (uintptr_t)(block + 1));
    for (size_t i = 0; i < TALLIES; i++)
        report_tally(&census, &census.tallies[i]);
}

/* ---- Roots ---- */

struct root_listing {
    const mc_heap *heap;
    mc_root_fn *visit;
    void *context;
};

static void list_root(const struct root_listing *listing, mc_root_info root, uintptr_t header) {
    root.object = (const void *)(header + WORD);
    if (is_object(listing->heap, header))
        listing->visit(listing->context, &root);
}

static void list_slot(const struct root_listing *listing, mc_root_info root, word value) {
    list_root(listing, root, header_in(listing->heap->tags, value));
}

static void list_pin(void *listing, word *object) {
    list_root(listing, (mc_root_info){.kind = MC_ROOT_PIN}, *object - WORD);
}

static void list_finalizer(void *listing, word *object) {
    list_root(listing, (mc_root_info){.kind = MC_ROOT_FINALIZER}, *object - WORD);
}

static void list_variable(void *listing, const char *name, size_t name_length, const void *value) {
    list_slot(listing,
              (mc_root_info){.kind = MC_ROOT_VARIABLE, .name = name, .name_length = name_length},
              (uintptr_t)value);
}

static void list_globals(const struct root_listing *listing, const struct entry *entry) {
    const word *slots = (const word *)entry->address;
    for (size_t i = 0; i < entry->slots; i++)
        list_slot(listing,
                  (mc_root_info){.kind = MC_ROOT_GLOBAL, .slot = &slots[i], .slots = slots},
                  slots[i]);
}

static void list_scoped(const struct root_listing *listing, const struct thread *thread) {
    for (const mc_root *root = thread->inlined.roots; root; root = root->outer)
        list_slot(
            listing,
            (mc_root_info){.kind = MC_ROOT_SCOPED, .slot = root->variable, .thread_id = thread->id},
            *(const word *)root->variable);
}

static void list_roots(mc_inspector *inspector, mc_root_fn *visit, void *context) {
    const mc_heap *heap = heap_of(inspector);
    const struct roots *roots = heap->roots;
    struct root_listing listing = {heap, visit, context};
    ((struct inspection *)inspector)->thread->id = kernel_thread_id(); /* a fork changes it */
    if (roots->list_variables)
        roots->list_variables(roots->variables_context, list_variable, &listing);
    for (size_t i = 0; i < roots->globals.capacity; i++)
        list_globals(&listing, &roots->globals.entries[i]);
    for (const struct thread *thread = heap->world->threads; thread; thread = thread->next)
        list_scoped(&listing, thread);
    mc_pins_visit(heap->pins, false, list_pin, &listing);
    mc_ledger_visit(&heap->finalizers->queued, false, list_finalizer, &listing);
}

/* ---- References ---- */

struct reference_listing {
    const mc_heap *heap;
    mc_reference_fn *visit;
    void *context;
    struct range part; /* of a traced object */
};

HOT void list_reference(const struct reference_listing *listing, word value) {
    uintptr_t header = header_in(listing->heap->tags, value);
    if (is_object(listing->heap, header))
        listing->visit(listing->context, (const void *)(header + WORD));
}

static void list_if_in_part(void *context, word *slot) {
    const struct reference_listing *listing = context;
    if (range_holds(listing->part, (uintptr_t)slot))
        list_reference(listing, *slot);
}

static void list_traced_slot(void *listing, void *slot) {
    list_if_in_part(listing, slot);
}

/* The position counts words. Each part traces the whole object, so there are few of them. */
static size_t list_traced(struct reference_listing listing, uintptr_t header, size_t position) {
    size_t words = (object_end(header) - header) / WORD;
    listing.part = (struct range){header + position * WORD,
                                  larger(words / MOST_TRACED_PARTS, ELEMENTS_AT_ONCE)};
    object_visit(header, list_if_in_part, &listing);
    object_trace(header, list_traced_slot, &listing);
    position += listing.part.words;
    return position < words ? position : 0;
}

static void list_fixed_part(mc_inspector *inspector, const struct reference_listing *listing,
                            const void *object) {
    const mc_type *type = mc_type_of(object);
    if (type->flags & EPHEMERON_FLAG) {
        word key = (uintptr_t)mc_ephemeron_key(object);
        if (!mc_is_unmarked(marked(inspector), header_in(listing->heap->tags, key)))
            list_reference(listing, (uintptr_t)mc_ephemeron_value(object));
    } else if (!(type->flags & WEAK_FLAG)) {
        for (uint64_t refs = type->refs; refs; refs &= refs - 1)
            list_reference(listing, *object_slot((uintptr_t)object - WORD, refs));
    }
}

/* The position counts elements. The fixed part goes with the first of them. */
static size_t list_references(mc_inspector *inspector, const void *object, size_t position,
                              mc_reference_fn *visit, void *context) {
    struct reference_listing listing = {heap_of(inspector), visit, .context = context};
    const mc_type *type = mc_type_of(object);
    uintptr_t header = (uintptr_t)object - WORD;
    if (type->flags & MC_TRACED)
        return list_traced(listing, header, position);
    if (position == 0)
        list_fixed_part(inspector, &listing, object);
    size_t length = type->flags & MC_REF_ELEMENTS ? mc_length(object) : 0;
    size_t end = smaller(position + ELEMENTS_AT_ONCE, length);
    for (; position < end; position++)
        list_reference(&listing, object_elements(header)[position]);
    return end < length ? end : 0;
}

void mc_inspect(struct thread *thread) {
    mc_heap *heap = thread->heap;
    struct inspection inspection = {
        .inspector = {sizeof(mc_inspector), heap->large->floor, heap->small->top, is_live,
                      take_census, list_roots, list_references, whole_bytes, unmark},
        .thread = thread,
        .marking = {.heap = heap, .from = heap->small->bottom},
    };
    mc_raise(heap, (mc_event){.kind = MC_EVENT_INSPECT, .as.inspector = &inspection.inspector});
    unmark(&inspection.inspector);
}

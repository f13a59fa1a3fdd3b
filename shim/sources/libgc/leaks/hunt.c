#include "sources/libgc/leaks/hunt.h"

#include "base/memory.h"
#include "host/message.h"
#include "leaks/schedule.h"
#include "leaks/types.h"
#include "sources/libgc/leaks/hooks.h"
#include "sources/libgc/leaks/survey.h"

/* Of the time. A table of sites needs no look at the heap, so there can be many more of those. */
enum { SURVEYS_PERCENT = 3, SITES_PERCENT = 1 };

struct libgc_hunt {
    struct libgc_instance *instance;
    struct libgc_objects objects;
    struct sampling sampling; /* it has no samples if allocations cannot be seen */
    struct schedule survey_schedule, sites_schedule;
    struct census *census;
    uint64_t live_bytes;   /* after the last collection */
    uint64_t live_objects; /* at the last census */

    /* The pause that is under way. */
    bool is_survey_due;
    struct opportunity opportunity;
    uint64_t delay_ns, end_ns;
    struct roots roots;

    struct classes classes;
    bool has_sites, has_types, has_holders; /* they wait for the end of the pause */
    struct table sites, types, holders;
};

/* ---- Beginning and end ---- */

/* Gives the name of a function that this copy lacks, or NULL. */
static const char *find_objects(const struct libgc_symbols *symbols,
                                struct libgc_objects *objects) {
#define FIND(member, name)                                                               \
    if (!(objects->member = (__typeof__(objects->member))libgc_function(symbols, name))) \
    return name
    FIND(base, "GC_base");
    FIND(is_marked, "GC_is_marked");
    FIND(kind_and_size, "GC_get_kind_and_size");
    FIND(each_marked, "GC_enumerate_reachable_objects_inner");
#undef FIND
    return NULL;
}

static struct extent find_tables(const struct libgc_symbols *symbols) {
    size_t bytes = executable_variable_bytes(&symbols->executable, "GC_arrays");
    uintptr_t start = executable_variable(&symbols->executable, "GC_arrays", bytes);
    return (struct extent){start, start ? start + bytes : 0};
}

static void on_roots(void *context, struct extent range, bool eager) {
    struct libgc_hunt *hunt = context;
    if (!libgc_is_collecting_here(hunt->instance) || !hunt->is_survey_due)
        return;
    uint64_t start_ns = clock_ns();
    roots_note_range(&hunt->roots, range, eager);
    hunt->delay_ns += clock_ns() - start_ns;
}

static struct libgc_hunt *create(bool has_samples) {
    struct libgc_hunt *hunt = memory_take(sizeof *hunt);
    if (hunt && (hunt->census = census_create()) &&
        (!has_samples || (hunt->sampling.samples = samples_create(sampler_seed()))))
        return hunt;
    message("GCTAP_LEAKS: there is no memory for it; only pauses are logged");
    libgc_hunt_end(hunt);
    return NULL;
}

struct libgc_hunt *libgc_hunt_begin(struct libgc_instance *instance,
                                    const struct libgc_symbols *symbols) {
    const struct object *library = symbols->object;
    struct libgc_objects objects;
    const char *missing = find_objects(symbols, &objects);
    if (missing) {
        message("GCTAP_LEAKS: the libgc in %s lacks %s; only pauses are logged", library->path,
                missing);
        return NULL;
    }
    struct libgc_hunt *hunt = create(!instance->is_in_executable);
    if (!hunt)
        return NULL;
    hunt->instance = instance;
    hunt->objects = objects;
    hunt->survey_schedule = (struct schedule){SURVEYS_PERCENT, .pace = PACE_OF_HEAP_WALKS};
    hunt->sites_schedule = (struct schedule){SITES_PERCENT, .pace = PACE_OF_CHEAP_TABLES};
    hunt->sampling.objects = hunt->classes.objects = hunt->roots.objects = &hunt->objects;
    hunt->sampling.finds_leaks = instance->query.finds_leaks;
    hunt->sampling.block_bytes = USUAL_BLOCK_BYTES;
    hunt->roots.libgc = object_map_at((uintptr_t)objects.base);
    hunt->roots.libgc_tables = find_tables(symbols);
    if (instance->is_in_executable)
        message("GCTAP_LEAKS: libgc is part of %s, so its allocations cannot be sampled; types and "
                "holders are logged, but no sites",
                library->path);
    else
        hooks_install((size_t)(instance - libgc_instances), library,
                      (struct hook_targets){&hunt->sampling, on_roots, hunt});
    return hunt;
}

void libgc_hunt_end(struct libgc_hunt *hunt) {
    if (!hunt)
        return;
    roots_clear(&hunt->roots);
    samples_destroy(hunt->sampling.samples);
    census_destroy(hunt->census);
    memory_return(hunt, sizeof *hunt);
}

/* ---- A pause ---- */

/* To find the cause may take a walk of the stack, so that is done only if it would matter. */
static bool is_survey_due(struct libgc_hunt *hunt) {
    struct opportunity if_asked = hunt->opportunity;
    if_asked.asked = true;
    if (!schedule_is_due(&hunt->survey_schedule, if_asked))
        return false;
    hunt->opportunity.asked = libgc_trigger(hunt->instance).cause == CAUSE_EXPLICIT;
    return schedule_is_due(&hunt->survey_schedule, hunt->opportunity);
}

void libgc_hunt_begin_pause(struct libgc_hunt *hunt, enum collection_kind kind) {
    uint64_t ns = clock_ns();
    roots_clear(&hunt->roots);
    struct libgc_statistics statistics = libgc_statistics(hunt->instance);
    hunt->opportunity = (struct opportunity){
        ns, hunt->live_bytes, .live_objects = hunt->live_objects,
        .allocated_bytes = statistics.allocated_earlier + statistics.allocated_since_collection};
    hunt->is_survey_due = kind == COLLECTION_FULL && is_survey_due(hunt);
    hunt->delay_ns = clock_ns() - ns;
}

void libgc_hunt_note_suspended(struct libgc_hunt *hunt, pthread_t thread) {
    if (hunt->is_survey_due)
        roots_note_thread(&hunt->roots, thread);
}

uint64_t libgc_hunt_delay_ns(const struct libgc_hunt *hunt) {
    return hunt->delay_ns;
}

/* Blocks in which nothing survived have been freed by now, and have no marks to ask about. */
static uintptr_t keep_if_marked(void *context, uintptr_t object) {
    const struct libgc_objects *objects = context;
    return objects->base(object) == object && objects->is_marked(object) ? object : 0;
}

static uint64_t type_of_sample(void *context, uintptr_t object) {
    struct libgc_hunt *hunt = context;
    return classes_type_of(&hunt->classes, object, shape_of(&hunt->objects, object));
}

static void fill_types(void *context) {
    struct libgc_hunt *hunt = context;
    if (hunt->sampling.samples)
        samples_classify(hunt->sampling.samples, type_of_sample, hunt);
    types_fill(hunt->census, &hunt->types, hunt->end_ns, classes_name, &hunt->classes,
               hunt->sampling.samples);
}

static void make_types_and_holders(struct libgc_hunt *hunt) {
    roots_complete(&hunt->roots, libgc_is_incremental(hunt->instance));
    classes_refresh(&hunt->classes);
    enum survey_result result =
        survey_heap((struct survey_request){&hunt->classes, &hunt->roots, hunt->census,
                                            &hunt->holders, hunt->end_ns, &hunt->live_objects});
    roots_clear(&hunt->roots);
    hunt->has_holders = result == SURVEY_DONE;
    hunt->has_types = result != SURVEY_FAILED;
    if (hunt->has_types)
        objects_hold(fill_types, hunt);
    schedule_note(&hunt->survey_schedule, hunt->opportunity,
                  hunt->delay_ns + clock_ns() - hunt->end_ns);
}

static void make_sites_if_due(struct libgc_hunt *hunt) {
    if (!schedule_is_due(&hunt->sites_schedule, hunt->opportunity) && !hunt->is_survey_due)
        return;
    uint64_t start_ns = clock_ns();
    hunt->has_sites = samples_fill_sites(hunt->sampling.samples, &hunt->sites);
    schedule_note(&hunt->sites_schedule, hunt->opportunity, clock_ns() - start_ns);
}

void libgc_hunt_end_pause(struct libgc_hunt *hunt, enum collection_kind kind, uint64_t used_bytes) {
    hunt->end_ns = clock_ns();
    if (hunt->sampling.samples && kind != COLLECTION_SLICE)
        samples_sweep(hunt->sampling.samples, keep_if_marked, &hunt->objects,
                      kind == COLLECTION_FULL ? hunt->end_ns : 0);
    if (kind != COLLECTION_SLICE)
        hunt->live_bytes = hunt->opportunity.live_bytes = used_bytes;
    if (kind == COLLECTION_FULL && hunt->is_survey_due)
        make_types_and_holders(hunt);
    if (kind == COLLECTION_FULL && hunt->sampling.samples)
        make_sites_if_due(hunt);
    sampling_wipe_stack();
}

void libgc_hunt_log_tables(struct libgc_hunt *hunt) {
    struct heap *heap = hunt->instance->heap;
    if (hunt->has_sites)
        heap_log_table(heap, &hunt->sites);
    if (hunt->has_holders)
        heap_log_table(heap, &hunt->holders);
    if (hunt->has_types)
        heap_log_table(heap, &hunt->types);
    hunt->has_sites = hunt->has_holders = hunt->has_types = false;
}

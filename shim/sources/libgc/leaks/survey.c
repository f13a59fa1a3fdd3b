#include "sources/libgc/leaks/survey.h"

#include "base/memory.h"
#include "base/text.h"
#include "hooking/object.h"
#include "leaks/holders.h"
#include "leaks/threads.h"
#include "sources/libgc/leaks/guile.h"
#include "sources/libgc/leaks/unclaimed.h"

enum { BINDINGS_MAX = 96 * 1024, WORDS_AT_A_TIME = 512, REMEMBERED_BLOCKS = 1024 };

enum { SMALLEST_BLOCK_BYTES = 4096, CACHE_LINE_BYTES = 64 };

/* Only the pages that are used cost memory. */
struct survey {
    struct survey_request request;
    struct libgc_objects objects;
    struct holders *holders;

    /* The objects that begin in a block have one shape. This saves most of the calls of libgc. */
    struct block {
        uintptr_t number;
        struct shape shape;
    } blocks[REMEMBERED_BLOCKS];

    uint64_t run_type; /* neighbours are often of one type */
    struct count run;
    uintptr_t lowest, highest; /* of the live objects' addresses */
    bool has_uncollectable;

    uintptr_t references[WORDS_AT_A_TIME]; /* of the object that is being scanned */
    struct way way;                        /* for the objects that unclaimed_each visits */
    struct unclaimed unclaimed;
    size_t binding_count;
    struct binding bindings[BINDINGS_MAX];
};

static inline struct shape shape_at(struct survey *survey, uintptr_t object) {
    uintptr_t number = object / SMALLEST_BLOCK_BYTES;
    struct block *block = &survey->blocks[number % REMEMBERED_BLOCKS];
    if (block->number != number)
        *block = (struct block){number, shape_of(&survey->objects, object)};
    return block->shape;
}

/* ---- The census ---- */

static void end_run(struct survey *survey) {
    if (survey->run.objects > 0)
        census_add(survey->request.census, survey->run_type, survey->run);
    *survey->request.live_objects += survey->run.objects;
    survey->run = (struct count){0, 0};
}

static void count_object(void *address, size_t bytes, void *context) {
    struct survey *survey = context;
    uintptr_t object = (uintptr_t)address;
    /* To wait for first words is most of a census. libgc visits its blocks from the top down. */
    __builtin_prefetch((const void *)(object - (uintptr_t)2 * SMALLEST_BLOCK_BYTES));
    struct shape shape = shape_at(survey, object);
    survey->has_uncollectable |= kind_is_uncollectable(shape.kind);
    survey->lowest = object < survey->lowest ? object : survey->lowest;
    survey->highest = object + bytes > survey->highest ? object + bytes : survey->highest;
    uint64_t type = classes_type_of(survey->request.classes, object, shape);
    if (type != survey->run_type)
        end_run(survey);
    survey->run_type = type;
    survey->run.objects++;
    survey->run.bytes += bytes;
    unclaimed_add(&survey->unclaimed, object);
    if (survey->request.classes->runtime == RUNTIME_GUILE && survey->binding_count < BINDINGS_MAX)
        survey->binding_count += guile_read_binding(&survey->objects, object, shape,
                                                    &survey->bindings[survey->binding_count]);
}

/* ---- References ---- */

static inline bool is_among_objects(const struct survey *survey, uintptr_t word) {
    return word >= survey->lowest && word < survey->highest;
}

/* The live object that a word points to or into, if nothing has claimed it before; or else 0. */
static uintptr_t claim(struct survey *survey, uintptr_t word) {
    if (!is_among_objects(survey, word))
        return 0;
    if (unclaimed_take(&survey->unclaimed, word))
        return word & -(uintptr_t)GRANULE_BYTES;
    uintptr_t object = survey->objects.base(word);
    return object && unclaimed_take(&survey->unclaimed, object) ? object : 0;
}

static struct held held_from(struct survey *survey, uintptr_t object) {
    struct shape shape = shape_at(survey, object);
    return (struct held){object, shape.bytes,
                         classes_type_of(survey->request.classes, object, shape),
                         kind_has_pointers(shape.kind)};
}

static void reach(struct survey *survey, struct way way, uintptr_t word) {
    uintptr_t object = claim(survey, word);
    if (object)
        holders_reach(survey->holders, way, held_from(survey, object));
}

static void scan(void *context, struct visit visit) {
    struct survey *survey = context;
    size_t words = shape_at(survey, visit.object).bytes / sizeof(uintptr_t);
    size_t end = words - visit.from > WORDS_AT_A_TIME ? visit.from + WORDS_AT_A_TIME : words;
    /* All that it points to is fetched at once, which saves a wait for each. */
    size_t count = 0;
    for (; visit.from < end; visit.from++) {
        uintptr_t word = word_at(visit.object, visit.from);
        if (is_among_objects(survey, word)) {
            __builtin_prefetch((const void *)word);
            __builtin_prefetch((const void *)(word + CACHE_LINE_BYTES));
            survey->references[count++] = word;
        }
    }
    for (size_t i = 0; i < count; i++)
        reach(survey, visit.way, survey->references[i]);
    if (end < words)
        holders_resume_later(survey->holders, visit);
}

/* ---- Roots ---- */

/* Any procedure leads to its module, and so to the other variables. Each is claimed before the
 * search begins, so that none takes the blame for another. */
static void offer_variables(struct survey *survey) {
    struct binding *end = survey->bindings + survey->binding_count;
    for (struct binding *binding = survey->bindings; binding < end; binding++)
        binding->variable = claim(survey, binding->variable);
    for (const struct binding *binding = survey->bindings; binding < end; binding++) {
        if (!binding->variable)
            continue;
        struct way way = holders_add_root(survey->holders, ROOT_VARIABLE, binding->symbol);
        struct held variable = held_from(survey, binding->variable);
        variable.has_references = false;
        holders_reach(survey->holders, way, variable);
        reach(survey, way, guile_value_of(binding->variable));
    }
    holders_search(survey->holders);
}

/* A global is a holder of its own, and so is each thread. The other words of an origin make one. */
static void offer_words(struct survey *survey, enum origin origin, enum root_kind kind) {
    const struct roots *roots = survey->request.roots;
    const struct root_word *previous = NULL;
    struct way way = {0};
    for (size_t i = 0; i < roots->count; i++) {
        const struct root_word *word = &roots->words[i];
        if (word->origin != origin || !unclaimed_take(&survey->unclaimed, word->object))
            continue;
        if (kind == ROOT_GLOBAL) {
            holders_add_global(survey->holders, word->address, held_from(survey, word->object));
            continue;
        }
        if (!previous || previous->thread_id != word->thread_id)
            way = holders_add_root(survey->holders, kind, word->thread_id);
        previous = word;
        holders_reach(survey->holders, way, held_from(survey, word->object));
    }
    holders_search(survey->holders);
}

static void offer_if_uncollectable(void *context, uintptr_t object) {
    struct survey *survey = context;
    if (kind_is_uncollectable(shape_at(survey, object).kind))
        reach(survey, survey->way, object);
}

static void offer_object(void *context, uintptr_t object) {
    struct survey *survey = context;
    reach(survey, survey->way, object);
}

static void offer_unclaimed(struct survey *survey, enum root_kind kind,
                            void (*offer)(void *survey, uintptr_t object)) {
    survey->way = holders_add_root(survey->holders, kind, 0);
    unclaimed_each(&survey->unclaimed, offer, survey);
    holders_search(survey->holders);
}

/* Each kind of root has the first claim over the later ones. So a local variable that points into a
 * global's list takes none of it, and nor does a stray word of libgc's. */
static void search(struct survey *survey) {
    offer_variables(survey);
    offer_words(survey, ORIGIN_GLOBAL, ROOT_GLOBAL);
    offer_words(survey, ORIGIN_REGISTERED, ROOT_ANONYMOUS);
    if (survey->has_uncollectable)
        offer_unclaimed(survey, ROOT_UNCOLLECTABLE, offer_if_uncollectable);
    offer_words(survey, ORIGIN_STACK, ROOT_STACK);
    offer_words(survey, ORIGIN_DOUBTFUL_GLOBAL, ROOT_GLOBAL);
    offer_words(survey, ORIGIN_COLLECTOR, ROOT_COLLECTOR);
    offer_unclaimed(survey, ROOT_UNKNOWN, offer_object);
}

/* ---- Names ---- */

static bool name_type(void *context, uint64_t type, struct label *label) {
    const struct survey *survey = context;
    return classes_name(survey->request.classes, type, label);
}

static void name_root(void *context, enum root_kind kind, uintptr_t key, struct label *label) {
    const struct survey *survey = context;
    if (kind == ROOT_VARIABLE)
        guile_name_symbol(&survey->objects, key, label);
    else if (kind == ROOT_STACK && key)
        threads_name(key, label);
    else if (kind == ROOT_ANONYMOUS)
        text_copy(label->name, sizeof label->name, "GC_add_roots");
}

static void fill_holders(void *context) {
    struct survey *survey = context;
    holders_fill(survey->holders, survey->request.holders, survey->request.ns);
}

enum survey_result survey_heap(struct survey_request request) {
    struct survey *survey = memory_take(sizeof *survey);
    if (!survey)
        return SURVEY_FAILED;
    survey->request = request;
    survey->objects = *request.classes->objects;
    survey->lowest = UINTPTR_MAX;
    *request.live_objects = 0;
    survey->objects.each_marked(count_object, survey);
    end_run(survey);
    if (!survey->unclaimed.is_incomplete)
        survey->holders = holders_create((struct graph){survey, scan, name_type, name_root});
    enum survey_result result = survey->holders ? SURVEY_DONE : SURVEY_ONLY_COUNTED;
    if (survey->holders) {
        search(survey);
        objects_hold(fill_holders, survey);
    }
    holders_destroy(survey->holders);
    unclaimed_end(&survey->unclaimed);
    memory_return(survey, sizeof *survey);
    return result;
}

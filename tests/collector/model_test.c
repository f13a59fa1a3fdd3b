/* Random programs, run on a real heap and on a model of it that never moves or frees anything.
 * After every pause the two graphs must match, and after a full collection the live bytes too.
 * Half of the runs have a tool that samples, follows and inspects, and it must see the same.
 * A third have plain references, a third low tags, and a third NaN boxes. */
#include "fixture.h"
#include "random.h"

#include <criterion/parameterized.h>

enum { STEPS = 30000, ROOTS = 24, GLOBALS = 16, PINS = 12, SLOTS = 5 };

enum kind { PAIR, WIDE, EMPTY, VECTOR, BLOB, UNION, WEAK, EPHEMERON, KINDS };

/* A union's first word has a bit for each of these words that is a slot at the moment. */
static size_t union_word(size_t length, size_t index) {
    return 1 + index * (length / 8 / SLOTS);
}

static void trace_union(void *object, mc_slot_fn *visit, void *context) {
    uintptr_t *words = object;
    for (size_t i = 0; i < SLOTS; i++)
        if (words[0] >> i & 1)
            visit(context, &words[union_word(mc_length(object), i)]);
}

/* A vector has one reference in its fixed part. Data words come from the object's id. */
static const mc_traced_type types[] = {
    [PAIR].type = {"pair", 24, 0, 0x5},
    [WIDE].type = {"wide", 512, 0, 0x8000000100000012},
    [EMPTY].type = {"empty", 0, 0, 0},
    [VECTOR].type = {"vector", 16, MC_REF_ELEMENTS, 0x2},
    [BLOB].type = {"blob", 3, MC_BYTE_ELEMENTS, 0},
    [UNION] = {{"union", 8, MC_BYTE_ELEMENTS | MC_TRACED, 0}, trace_union},
    [WEAK].type.name = "weak",
    [EPHEMERON].type.name = "ephemeron",
};

static const struct tagging {
    uint64_t mask, of_references[2], of_immediates[2];
} taggings[] = {
    {0, {0, 0}, {1, 6}},
    {7, {1, 5}, {0, 3}},
    {0xffff000000000000, {0xfffc000000000000, 0x7ffd000000000000}, {0, 0x7ffc000000000000}},
};

/* What a slot holds: an object's id, or a value that the collector must leave alone. */
struct value {
    size_t id;
    uintptr_t other;
};

/* Reachable from: the roots; those and the finalizers that may be queued; every finalizer. */
enum reach { STRONGLY, FROM_QUEUE, AT_ALL, UNREACHABLE };

struct object {
    enum kind kind;
    size_t bytes, contents, slot_count, slot_words[SLOTS];
    /* A weak reference has its target here, an ephemeron its key and value, and neither a count. */
    struct value slots[SLOTS];
    uint64_t hash; /* 0 until it is asked for */
    uintptr_t *address;
    size_t checked_in, shown_in, pins, frozen_in;
    enum reach reach;
    bool has_finalizer;
    const struct sample *sample; /* or NULL */
    bool may_be_queued, must_be_queued, may_be_cleared, must_be_cleared;
};

static struct model {
    uint64_t random;
    struct tagging tagging;
    struct object objects[STEPS + 1];
    size_t count, living[STEPS], living_count;
    void *real_roots[ROOTS];
    struct value roots[ROOTS];
    size_t pinned[PINS], held[2];
    size_t check, critical_depth, critical_regions;
    size_t finalized, cleared, ephemerons_cleared, moved, hashes_moved, external_bytes;
    struct sample {
        size_t id, bytes;
        const void *address;
    } samples[STEPS];
    size_t sample_count, samples_died, samples_dead_but_kept, inspections;
} model;

static size_t below(size_t bound) {
    return random_below(&model.random, bound);
}

static void *tagged(size_t id, const void *address) {
    return (void *)((uintptr_t)address | model.tagging.of_references[id % 2]);
}

/* ---- The model's own collector ---- */

static void reach_from(size_t id, enum reach reach) {
    struct object *object = &model.objects[id];
    if (!id || object->reach <= reach)
        return;
    object->reach = reach;
    for (size_t i = 0; i < object->slot_count; i++)
        reach_from(object->slots[i].id, reach);
}

/* A value is as reachable as the less reachable of its ephemeron and its key. */
static bool reach_values(void) {
    bool any = false;
    for (size_t i = 0; i < model.living_count; i++) {
        const struct object *object = &model.objects[model.living[i]];
        if (object->kind != EPHEMERON || !object->slots[0].id || !object->slots[1].id)
            continue;
        enum reach key = model.objects[object->slots[0].id].reach;
        enum reach reach = key > object->reach ? key : object->reach;
        any |= model.objects[object->slots[1].id].reach > reach;
        reach_from(object->slots[1].id, reach);
    }
    return any;
}

static void trace(void) {
    for (size_t i = 0; i < model.living_count; i++)
        model.objects[model.living[i]].reach = UNREACHABLE;
    for (size_t i = 0; i < ROOTS; i++)
        reach_from(model.roots[i].id, STRONGLY);
    for (size_t i = 0; i < PINS; i++)
        reach_from(model.pinned[i], STRONGLY);
    reach_from(model.held[0], STRONGLY);
    reach_from(model.held[1], STRONGLY);
    for (size_t i = 0; i < model.living_count; i++) {
        const struct object *object = &model.objects[model.living[i]];
        if (object->has_finalizer)
            reach_from(model.living[i], object->may_be_queued ? FROM_QUEUE : AT_ALL);
    }
    while (reach_values())
        continue;
}

/* A nursery collection may do to the unreachable what a full one must. */
static void predict(struct object *object, bool full) {
    if (object->has_finalizer) {
        object->may_be_queued |= object->reach > STRONGLY;
        object->must_be_queued |= full && object->reach == AT_ALL;
    }
    if (object->kind == WEAK && object->slots[0].id) {
        enum reach target = model.objects[object->slots[0].id].reach;
        object->may_be_cleared |= target > STRONGLY;
        object->must_be_cleared |=
            full && (target == UNREACHABLE || (target == AT_ALL && object->reach == STRONGLY));
    }
    if (object->kind == EPHEMERON && object->slots[0].id) {
        bool key_is_dead = model.objects[object->slots[0].id].reach == UNREACHABLE;
        object->may_be_cleared |= key_is_dead;
        object->must_be_cleared |= full && key_is_dead;
    }
}

static void follow_collection(void *context, const mc_event *event) {
    (void)context;
    if (event->kind != MC_EVENT_COLLECTION_END)
        return;
    bool full = !event->as.collection.nursery;
    size_t live_bytes = 0, kept = 0;
    trace();
    for (size_t i = 0; i < model.living_count; i++) {
        struct object *object = &model.objects[model.living[i]];
        predict(object, full);
        if (object->reach != UNREACHABLE)
            live_bytes += object->bytes;
        if (object->reach != UNREACHABLE || !full)
            model.living[kept++] = model.living[i];
    }
    model.living_count = kept;
    REQUIRE(full ? used_bytes(*event->usage) == live_bytes
                 : used_bytes(*event->usage) >= live_bytes);
}

/* ---- The tool ---- */

static void follow_samples(const mc_follow_event *event) {
    for (struct sample *sample = model.samples; sample < model.samples + model.sample_count;
         sample++)
        if (sample->address && !(sample->address = event->follow(event->state, sample->address)))
            model.samples_died++;
}

static void check_samples(mc_inspector *inspector) {
    bool full = !seen.last[MC_EVENT_COLLECTION_END].as.collection.nursery;
    for (size_t i = 0; i < model.sample_count; i++) {
        const struct sample *sample = &model.samples[i];
        bool live = model.objects[sample->id].reach != UNREACHABLE;
        REQUIRE(live == (sample->address && inspector->is_live(inspector, sample->address)));
        REQUIRE(live || !full || !sample->address);
        REQUIRE(!live || inspector->bytes(sample->address) == sample->bytes);
        model.samples_dead_but_kept += !live && sample->address;
    }
}

static void deduct_type(void *context, const mc_type *type, mc_count count) {
    mc_count *left = context;
    for (const mc_traced_type *known = types; strcmp(known->type.name, type->name) != 0; known++)
        left++;
    left->objects -= count.objects;
    left->bytes -= count.bytes;
}

static void check_census(mc_inspector *inspector) {
    mc_count left[KINDS] = {0};
    for (size_t i = 0; i < model.living_count; i++) {
        const struct object *object = &model.objects[model.living[i]];
        left[object->kind].objects += object->reach != UNREACHABLE;
        left[object->kind].bytes += object->reach != UNREACHABLE ? object->bytes : 0;
    }
    inspector->census(inspector, deduct_type, left);
    for (size_t kind = 0; kind < KINDS; kind++)
        REQUIRE(left[kind].objects == 0 && left[kind].bytes == 0);
}

/* A search of the real heap, with a hash set of what it has visited in this inspection. */
static struct search {
    mc_inspector *inspector;
    size_t bytes;
    struct visited {
        const void *object;
        size_t inspection;
    } visited[2 * STEPS + 1];
} search;

static void search_object(void *unused, const void *object) {
    size_t index = (uintptr_t)object * 31 % (2 * STEPS + 1);
    for (; search.visited[index].inspection == model.inspections; index = (index + 1) % (2 * STEPS))
        if (search.visited[index].object == object)
            return;
    search.visited[index] = (struct visited){object, model.inspections};
    search.bytes += search.inspector->bytes(object);
    REQUIRE((uintptr_t)object >= search.inspector->lowest &&
            (uintptr_t)object <= search.inspector->highest);
    size_t position = 0;
    do
        position =
            search.inspector->references(search.inspector, object, position, search_object, unused);
    while (position);
}

static void search_root(void *unused, const mc_root_info *root) {
    if (root->kind != MC_ROOT_FINALIZER)
        search_object(unused, root->object);
}

/* Deducts what the search should have found from this object. */
static void deduct_shown(size_t id) {
    struct object *object = &model.objects[id];
    if (!id || object->shown_in == model.inspections)
        return;
    object->shown_in = model.inspections;
    search.bytes -= object->bytes;
    for (size_t i = 0; i < object->slot_count; i++)
        deduct_shown(object->slots[i].id);
    if (object->kind == EPHEMERON && model.objects[object->slots[0].id].reach != UNREACHABLE)
        deduct_shown(object->slots[1].id);
}

static void check_roots_and_references(mc_inspector *inspector) {
    search.inspector = inspector;
    search.bytes = 0;
    inspector->roots(inspector, search_root, NULL);
    for (size_t i = 0; i < model.living_count; i++)
        if (model.objects[model.living[i]].reach == STRONGLY)
            deduct_shown(model.living[i]);
    REQUIRE(search.bytes == 0);
}

static void tool(void *context, const mc_event *event) {
    (void)context;
    if (event->kind == MC_EVENT_INITIALIZED) {
        event->wishes->sample_mean_bytes = 2 * KIB;
        event->wishes->follow = event->wishes->inspect = true;
    } else if (event->kind == MC_EVENT_SAMPLE) {
        model.samples[model.sample_count++] =
            (struct sample){model.count + 1, event->as.sample.bytes, event->as.sample.object};
    } else if (event->kind == MC_EVENT_FOLLOW) {
        follow_samples(&event->as.follow);
    } else if (event->kind == MC_EVENT_INSPECT) {
        model.inspections++;
        check_samples(event->as.inspector);
        if (model.inspections % 2)
            event->as.inspector->unmark(event->as.inspector);
        check_census(event->as.inspector);
        check_roots_and_references(event->as.inspector);
    }
}

/* ---- Comparing the graphs ---- */

static unsigned char data_byte(size_t id, size_t offset) {
    return (unsigned char)(id * 31 + offset * 7 + 1);
}

static bool is_data(const struct object *object, size_t offset) {
    if ((object->kind == VECTOR && offset >= 16) || object->kind == UNION)
        return false;
    return object->kind == BLOB || !(types[object->kind].type.refs >> offset / 8 & 1);
}

static void check_value(struct value value, void *real);

static void check_weak(struct object *object) {
    void *target = mc_weak_get((mc_weak *)object->address);
    if (object->slots[0].id && !target) {
        REQUIRE(object->may_be_cleared);
        object->slots[0].id = 0;
        model.cleared++;
    } else {
        REQUIRE(!object->must_be_cleared);
    }
    object->may_be_cleared = object->must_be_cleared = false;
    check_value(object->slots[0], target);
}

static void check_ephemeron(struct object *object) {
    const mc_ephemeron *ephemeron = (mc_ephemeron *)object->address;
    if (object->slots[0].id && !mc_ephemeron_key(ephemeron)) {
        REQUIRE(object->may_be_cleared);
        object->slots[0] = object->slots[1] = (struct value){0};
        model.ephemerons_cleared++;
    }
    REQUIRE(!object->must_be_cleared || !object->slots[0].id);
    object->may_be_cleared = object->must_be_cleared = false;
    check_value(object->slots[0], mc_ephemeron_key(ephemeron));
    check_value(object->slots[1], mc_ephemeron_value(ephemeron));
}

static void check_contents(size_t id) {
    const struct object *object = &model.objects[id];
    const mc_type *type = &types[object->kind].type;
    REQUIRE(mc_type_of(object->address) == type);
    if (type->flags)
        REQUIRE(mc_length(object->address) * (object->kind == VECTOR ? 8 : 1) ==
                object->contents - type->size);
    for (size_t offset = 0; offset < object->contents; offset += 1 + offset / 16)
        if (is_data(object, offset))
            REQUIRE(((unsigned char *)object->address)[offset] == data_byte(id, offset));
    for (size_t i = 0; i < object->slot_count; i++)
        check_value(object->slots[i], (void *)object->address[object->slot_words[i]]);
}

static void check_value(struct value value, void *real) {
    struct object *object = &model.objects[value.id];
    if (!value.id) {
        REQUIRE((uintptr_t)real == value.other);
        return;
    }
    REQUIRE(((uintptr_t)real & model.tagging.mask) == (uintptr_t)tagged(value.id, NULL));
    real = (void *)((uintptr_t)real & ~model.tagging.mask);
    bool frozen = model.critical_depth && object->frozen_in == model.critical_regions;
    if (object->checked_in == model.check || object->pins || frozen ||
        object->bytes >= MC_LARGE_BYTES)
        REQUIRE(real == object->address);
    if (object->checked_in == model.check)
        return;
    REQUIRE(!object->sample || object->sample->address == real);
    model.moved += real != object->address;
    model.hashes_moved += real != object->address && object->hash;
    REQUIRE(!object->hash || mc_identity_hash(self, real) == object->hash);
    object->address = real;
    object->checked_in = model.check;
    object->frozen_in = model.critical_depth ? model.critical_regions : 0;
    if (object->kind == WEAK)
        check_weak(object);
    else if (object->kind == EPHEMERON)
        check_ephemeron(object);
    else
        check_contents(value.id);
}

static void check_graph(void) {
    model.check++;
    for (size_t i = 0; i < ROOTS; i++)
        check_value(model.roots[i], model.real_roots[i]);
    for (size_t i = 0; i < PINS; i++)
        if (model.pinned[i])
            check_value((struct value){model.pinned[i], 0},
                        tagged(model.pinned[i], model.objects[model.pinned[i]].address));
}

static void check_if_collected(void) {
    static size_t collections;
    if (collections != seen.count[MC_EVENT_COLLECTION_END])
        check_graph();
    collections = seen.count[MC_EVENT_COLLECTION_END];
}

/* ---- The program's steps ---- */

static void *real_of(struct value value) {
    return value.id ? tagged(value.id, model.objects[value.id].address) : (void *)value.other;
}

/* A random walk from a root, which may pass through weak references and ephemerons. */
static size_t pick(void) {
    size_t id = model.roots[below(ROOTS)].id;
    while (id && below(8)) {
        const struct object *object = &model.objects[id];
        size_t count = object->kind == EPHEMERON ? 2 : object->slot_count;
        size_t next = object->slots[count ? below(count) : 0].id;
        if (!next)
            break;
        id = next;
    }
    return id;
}

static void set_root(size_t index, struct value value) {
    model.roots[index] = value;
    model.real_roots[index] = real_of(value);
}

/* Mostly looks further down for an empty slot, so that the graph grows large and still sheds
 * garbage. */
static void store_somewhere(struct value value) {
    size_t root = below(ROOTS), slot;
    struct object *holder = &model.objects[model.roots[root].id];
    if (!holder->slot_count || !below(100)) {
        set_root(root, value);
        return;
    }
    for (;;) {
        slot = below(holder->slot_count);
        struct object *next = &model.objects[holder->slots[slot].id];
        if (next->kind == EPHEMERON && next->slots[0].id && below(3)) {
            next->slots[1] = value;
            mc_ephemeron_set_value(self, (mc_ephemeron *)next->address, real_of(value));
            return;
        }
        if (!next->slot_count || !below(10))
            break;
        holder = next;
    }
    holder->slots[slot] = value;
    mc_store(self, &holder->address[holder->slot_words[slot]], real_of(value));
    if (holder->kind != UNION)
        return;
    /* The word may at once become raw data, with the very bits of the reference. */
    holder->address[0] |= (uintptr_t)1 << slot;
    if (!below(5)) {
        holder->address[0] ^= (uintptr_t)1 << slot;
        holder->slots[slot] = (struct value){0, (uintptr_t)real_of(value)};
    }
}

static void adopt(struct object object) {
    REQUIRE(object.address);
    check_if_collected();
    size_t id = ++model.count;
    if (model.sample_count && model.samples[model.sample_count - 1].id == id)
        object.sample = &model.samples[model.sample_count - 1];
    model.objects[id] = object;
    model.living[model.living_count++] = id;
    for (size_t offset = 0; offset < object.contents; offset++) {
        REQUIRE(((unsigned char *)object.address)[offset] == 0);
        if (is_data(&object, offset))
            ((unsigned char *)object.address)[offset] = data_byte(id, offset);
    }
    store_somewhere((struct value){id, 0});
}

static void step_allocate(void) {
    static const enum kind kinds[] = {PAIR,  PAIR,   PAIR,   PAIR, WIDE,
                                      EMPTY, VECTOR, VECTOR, BLOB, UNION};
    struct object object = {.kind = kinds[below(sizeof kinds / sizeof *kinds)]};
    const mc_type *type = &types[object.kind].type;
    size_t tail = below(below(12) ? 200 : below(8) ? 9000 : 2 * MC_LARGE_BYTES);
    size_t length = object.kind == BLOB ? tail : object.kind == VECTOR ? tail / 8 : 0;
    if (object.kind == UNION)
        for (length = 8 * SLOTS + tail; object.slot_count < SLOTS; object.slot_count++)
            object.slot_words[object.slot_count] = union_word(length, object.slot_count);
    object.contents = type->size + (object.kind == VECTOR ? 8 * length : length);
    object.bytes = type->flags ? MC_ARRAY_BYTES(object.contents) : MC_OBJECT_BYTES(object.contents);
    for (size_t word = 0; word < 64; word++)
        if (type->refs >> word & 1)
            object.slot_words[object.slot_count++] = word;
    for (size_t i = 0; object.kind == VECTOR && i < length && object.slot_count < SLOTS;
         i += 1 + below(length))
        object.slot_words[object.slot_count++] = 2 + length - 1 - i;
    object.address = type->flags ? mc_alloc_array(self, type, length) : mc_alloc(self, type);
    adopt(object);
}

/* Fills a new pair's first slot without the barrier. */
static void step_take(void) {
    const mc_type *type = &types[PAIR].type;
    if (!mc_buffer_fits(self, type))
        return;
    struct value first = {pick(), 0};
    uintptr_t *address = memset(mc_buffer_take(self, type), 0, type->size);
    adopt((struct object){
        PAIR, MC_OBJECT_BYTES(type->size), type->size, 2, {0, 2}, .address = address});
    model.objects[model.count].slots[0] = first;
    address[0] = (uintptr_t)real_of(first);
}

static void step_create_weak(void) {
    struct object weak = {.kind = WEAK, .bytes = MC_WEAK_BYTES, .slots = {{pick(), 0}}};
    model.held[0] = weak.slots[0].id;
    weak.address = (uintptr_t *)mc_weak_create(self, real_of(weak.slots[0]));
    model.held[0] = 0;
    model.check++;
    check_value(weak.slots[0], mc_weak_get((mc_weak *)weak.address));
    adopt(weak);
}

static void step_create_ephemeron(void) {
    struct object object = {
        .kind = EPHEMERON, .bytes = MC_EPHEMERON_BYTES, .slots = {{pick(), 0}, {pick(), 0}}};
    if (!object.slots[0].id)
        return;
    model.held[0] = object.slots[0].id;
    model.held[1] = object.slots[1].id;
    mc_ephemeron *ephemeron =
        mc_ephemeron_create(self, real_of(object.slots[0]), real_of(object.slots[1]));
    object.address = (uintptr_t *)ephemeron;
    model.held[0] = model.held[1] = 0;
    model.check++;
    check_ephemeron(&object);
    adopt(object);
}

static void step_hash(void) {
    struct object *object = &model.objects[pick()];
    if (!object->address)
        return;
    uint64_t hash = mc_identity_hash(self, object->address);
    REQUIRE(hash && (!object->hash || hash == object->hash));
    for (const struct object *other = model.objects; other <= &model.objects[model.count];
         other += 1 + below(64))
        REQUIRE(other == object || other->hash != hash);
    object->hash = hash;
}

static void step_external(void) {
    size_t bytes = below(2) ? below(seen.heap_bytes) : 0;
    if (bytes)
        mc_external_add(self, bytes);
    else
        mc_external_remove(self, model.external_bytes);
    model.external_bytes = bytes ? model.external_bytes + bytes : 0;
}

static void step_link(void) {
    store_somewhere((struct value){pick(), 0});
}

/* NULL, an address outside the heap, or an immediate that looks almost like a reference. */
static void step_unlink(void) {
    const uintptr_t others[] = {0, (uintptr_t)tagged(0, &model), UINTPTR_MAX,
                                (uintptr_t)model.objects[pick()].address |
                                    model.tagging.of_immediates[below(2)]};
    store_somewhere((struct value){0, others[below(4)]});
}

static void step_pin(void) {
    size_t *pinned = &model.pinned[below(PINS)];
    struct object *object = &model.objects[*pinned];
    if (*pinned) {
        REQUIRE(mc_unpin(self, object->address));
        object->pins--;
    }
    /* Stretches without any pin take other paths through the collector. */
    *pinned = model.count / 2000 % 2 ? pick() : 0;
    object = &model.objects[*pinned];
    if (*pinned) {
        REQUIRE(mc_pin(self, object->address));
        object->pins++;
    }
}

static void step_critical(void) {
    if (model.critical_depth && below(4)) {
        mc_critical_leave(self);
        model.critical_depth--;
    } else if (model.critical_depth || !below(6)) {
        mc_critical_enter(self);
        model.critical_regions += !model.critical_depth++;
        check_graph();
    }
}

static void finalize(mc_thread *thread, void *real, void *context) {
    struct value value = {(size_t)((struct object *)context - model.objects), 0};
    struct object *object = context;
    REQUIRE(thread == self && object->has_finalizer && object->may_be_queued);
    object->has_finalizer = object->may_be_queued = object->must_be_queued = false;
    model.finalized++;
    model.check++;
    check_value(value, tagged(value.id, real));
    if (!below(4))
        store_somewhere(value);
}

static void step_add_finalizer(void) {
    struct object *object = &model.objects[pick()];
    if (object->address && !object->has_finalizer) {
        REQUIRE(mc_finalizer_add(self, object->address, finalize, object));
        object->has_finalizer = true;
    }
}

static void step_run_finalizers(void) {
    size_t before = model.finalized, count = mc_finalizers_run(self);
    REQUIRE(count == model.finalized - before);
    for (size_t i = 0; i < model.living_count; i++)
        REQUIRE(!model.objects[model.living[i]].must_be_queued);
}

static void step_collect(void) {
    if (below(6))
        mc_collect_nursery(self);
    else
        mc_collect(self);
    check_if_collected();
}

static const struct {
    void (*run)(void);
    size_t weight; /* of 1000 */
} steps[] = {
    {step_allocate, 588},     {step_create_ephemeron, 30},
    {step_hash, 20},          {step_external, 2},
    {step_take, 60},          {step_create_weak, 40},
    {step_link, 160},         {step_unlink, 40},
    {step_pin, 20},           {step_critical, 8},
    {step_add_finalizer, 25}, {step_run_finalizers, 3},
    {step_collect, 4},
};

static void take_step(void) {
    size_t index = 0;
    for (size_t roll = below(1000); roll >= steps[index].weight; index++)
        roll -= steps[index].weight;
    steps[index].run();
}

struct run {
    uint64_t seed;
    mc_mode mode;
    size_t stress_interval;
};

HEAP_SUITE(model);

ParameterizedTestParameters(model, heap_agrees) {
    static const size_t intervals[] = {0, 0, 0, 0, 0, 97, 11, 1};
    static struct run runs[16];
    for (size_t i = 0; i < 16; i++)
        runs[i] = (struct run){i, i % 2 ? MC_MODE_FULL : MC_MODE_GENERATIONAL, intervals[i / 2]};
    return cr_make_param_array(struct run, runs, 16);
}

ParameterizedTest(struct run *run, model, heap_agrees) {
    model.tagging = taggings[run->seed % 3];
    OPEN(.tag_mask = model.tagging.mask, .reference_tags = model.tagging.of_references,
         .reference_tag_count = model.tagging.mask ? 2 : 0, .min_bytes = 32 * KIB << run->seed % 5,
         .mode = run->mode, .stress_interval = run->stress_interval, .verify = run->seed / 2 != 1);
    model.random = run->seed;
    cr_assert(mc_listener_add(heap, follow_collection, NULL));
    bool has_tool = run->seed / 2 % 2;
    if (has_tool)
        cr_assert(mc_listener_add(heap, tool, NULL));
    /* The global and the scoped roots overlap, so some slots are rooted twice. */
    mc_root scoped[ROOTS];
    mc_scope scope = mc_scope_open(self);
    cr_assert(mc_global_add(self, model.real_roots, GLOBALS));
    for (size_t i = GLOBALS / 2; i < ROOTS; i++)
        mc_root_push(self, &scoped[i], &model.real_roots[i]);

    for (size_t step = 0; step < (run->stress_interval == 1 ? STEPS / 4 : STEPS); step++)
        take_step();
    check_graph();
    mc_scope_close(self, scope);
    cr_assert(model.finalized && model.cleared && model.moved && model.critical_regions);
    cr_assert(model.ephemerons_cleared && model.hashes_moved);
    cr_assert(seen.count[MC_EVENT_ALLOCATION_FAILURE_START]);
    cr_assert_eq(seen.nursery_collections > 0, run->mode == MC_MODE_GENERATIONAL);
    if (has_tool)
        cr_assert(model.inspections && model.samples_died);
    if (has_tool && !run->stress_interval)
        cr_assert_eq(model.samples_dead_but_kept > 0, run->mode == MC_MODE_GENERATIONAL);
}

/* Tagged and NaN-boxed references, and trace functions. */
#include "fixture.h"

#include <errno.h>

HEAP_SUITE(layouts);

#define BOX UINT64_C(0xfffc000000000000)
#define HIGH_BITS(count) (UINT64_MAX << (64 - (count)))

static const mc_type number_type = {"number", 8, 0, 0};

static uintptr_t number_new(size_t value) {
    size_t *number = mc_alloc(self, &number_type);
    REQUIRE(number);
    *number = value;
    return (uintptr_t)number;
}

/* The same address goes into a root and an old array, once as a reference and once not. */
static void check_tags(uint64_t mask, uint64_t reference, uint64_t immediate) {
    OPEN(.tag_mask = mask, .reference_tags = &reference, .reference_tag_count = 1);
    uintptr_t roots[3] = {0};
    cr_assert(mc_global_add(self, roots, 3) && mc_global_add(self, &roots[1], 1));
    uintptr_t *array = (uintptr_t *)mc_alloc_refs(self, MC_LARGE_BYTES / 8);
    roots[0] = (uintptr_t)array | reference;
    make_garbage(KIB);
    uintptr_t rooted = number_new(41), stored = number_new(42);
    roots[1] = rooted | reference;
    roots[2] = rooted | immediate;
    mc_store(self, &array[0], (void *)(stored | reference));
    mc_store(self, &array[1], (void *)(stored | immediate));
    for (int round = 0; round < 2; round++) {
        (round ? mc_collect : mc_collect_nursery)(self);
        make_garbage(2 * KIB);
        cr_assert((roots[1] & mask) == reference && (array[0] & mask) == reference);
        cr_assert_lt(roots[1] & ~mask, rooted);
        cr_assert_eq(*(size_t *)(roots[1] & ~mask), 41);
        cr_assert_eq(*(size_t *)(array[0] & ~mask), 42);
        cr_assert(roots[2] == (rooted | immediate) && array[1] == (stored | immediate));
    }
}

Test(layouts, references_keep_their_tags_and_immediates_their_bits) {
    check_tags(7, 2, 1);
    check_tags(1, 1, 0);
    check_tags(BOX, BOX, 0);
    check_tags(HIGH_BITS(16), 0, HIGH_BITS(1));
    check_tags(HIGH_BITS(8) | 7, HIGH_BITS(8) | 5, 5);
#ifdef __x86_64__ /* where no address has bit 47 */
    check_tags(HIGH_BITS(17), HIGH_BITS(17), HIGH_BITS(16));
    check_tags(HIGH_BITS(16) | 7, BOX | 3, BOX | 7);
#endif
}

Test(layouts, senseless_tags_are_refused) {
    static const uint64_t zeros[MC_MOST_REFERENCE_TAGS + 1], four = 4;
    const mc_config senseless[] = {
        {.tag_mask = 7},
        {.tag_mask = 7, .reference_tag_count = 1},
        {.tag_mask = 0, .reference_tags = zeros, .reference_tag_count = 1},
        {.tag_mask = 15, .reference_tags = zeros, .reference_tag_count = 1},
        {.tag_mask = HIGH_BITS(18), .reference_tags = zeros, .reference_tag_count = 1},
        {.tag_mask = HIGH_BITS(17) | 7, .reference_tags = zeros, .reference_tag_count = 1},
        {.tag_mask = 3, .reference_tags = &four, .reference_tag_count = 1},
        {.tag_mask = 7, .reference_tags = zeros, .reference_tag_count = MC_MOST_REFERENCE_TAGS + 1},
    };
    for (size_t i = 0; i < sizeof senseless / sizeof *senseless; i++) {
        mc_config config = senseless[i];
        config.size = sizeof config;
        errno = 0;
        REQUIRE(!mc_heap_create(&config) && errno == EINVAL);
    }
}

struct variant {
    size_t is_reference;
    uintptr_t bits;
};

static size_t traces;

static void trace_variants(void *object, mc_slot_fn *visit, void *context) {
    struct variant *variants = object;
    traces++;
    for (size_t i = 0; i < mc_length(object) / sizeof *variants; i++)
        if (variants[i].is_reference)
            visit(context, &variants[i].bits);
}

static const mc_traced_type variants_type = {{"variants", 0, MC_BYTE_ELEMENTS | MC_TRACED, 0},
                                             trace_variants};

static struct variant *variants_new(size_t count) {
    struct variant *variants = mc_alloc_array(self, &variants_type.type, count * sizeof *variants);
    REQUIRE(variants);
    return variants;
}

static void variant_set(struct variant *variant, uintptr_t object) {
    variant->is_reference = true;
    mc_store(self, &variant->bits, (void *)object);
}

/* `*root` is old, and has at least two variants. */
static void check_slot_that_becomes_data(struct variant **root) {
    struct variant *last = *root + mc_length(*root) / sizeof **root - 1;
    mc_alloc_bytes(self, 8 * KIB);
    /* These are too big for a gap among old objects. */
    size_t *dropped = mc_alloc_bytes(self, 40 * KIB), *kept = mc_alloc_bytes(self, 40 * KIB);
    *kept = 7;
    variant_set(last, (uintptr_t)dropped);
    variant_set(last - 1, (uintptr_t)kept);
    last->is_reference = false;
    mc_collect_nursery(self);
    mc_collection_event event = seen.last[MC_EVENT_COLLECTION_END].as.collection;
    cr_assert(event.nursery);
    cr_assert_eq(event.kept_young.objects, 1);
    cr_assert_eq(last->bits, (uintptr_t)dropped);
    cr_assert(last[-1].bits < (uintptr_t)kept && *(size_t *)last[-1].bits == 7);
}

/* An object is old by a collection, by a critical region, by its size, or by birth in a gap. */
Test(layouts, a_remembered_slot_may_become_raw_data) {
    enum { COLLECTED, SWEPT, LARGE, BUFFERED_IN_GAP, ALONE_IN_GAP, WAYS };
    for (int way = 0; way < WAYS; way++) {
        OPEN(.mode = MC_MODE_GENERATIONAL);
        struct variant *root = NULL;
        cr_assert(mc_global_add(self, &root, 1));
        make_garbage(6 * KIB);
        if (way >= BUFFERED_IN_GAP) {
            cr_assert(mc_pin(self, cell_new(0)));
            for (int i = 0; i < 3; i++)
                mc_collect(self);
        }
        root = variants_new(way == LARGE ? 5000 : way == ALONE_IN_GAP ? 300 : 100);
        if (way == SWEPT)
            mc_critical_enter(self);
        if (way <= SWEPT)
            mc_collect(self);
        mc_critical_leave(self);
        check_slot_that_becomes_data(&root);
    }
}

Test(layouts, a_nursery_collection_traces_only_the_old_objects_that_changed) {
    OPEN(.mode = MC_MODE_GENERATIONAL);
    struct variant *roots[100] = {0};
    cr_assert(mc_global_add(self, roots, 100));
    for (size_t i = 0; i < 100; i++)
        roots[i] = variants_new(10);
    mc_collect(self);
    traces = 0;
    for (size_t i = 0; i < 10; i++)
        variant_set(&roots[50][i], number_new(i));
    mc_collect_nursery(self);
    cr_assert_eq(traces, 1);
}

/* Each small object's last slot leads on, so the others pile up on the mark stack. */
Test(layouts, wide_traced_objects_overflow_the_mark_stack_and_survive) {
    enum { WIDTH = 4000, DEPTH = 30, LARGE_WIDTH = 100000 };
    OPEN(.min_bytes = 32 * MIB, .verify = true);
    struct variant *root = NULL;
    cr_assert(mc_global_add(self, &root, 1));
    cell_new(0);
    for (size_t level = 0; level <= DEPTH; level++) {
        size_t width = level == DEPTH ? LARGE_WIDTH : WIDTH;
        struct variant *variants = variants_new(width);
        for (size_t i = 0; i + 1 < width; i++)
            variant_set(&variants[i], number_new(i));
        variant_set(&variants[width - 1], (uintptr_t)root);
        root = variants;
    }
    size_t live = used_bytes(mc_heap_usage(self)) - CELL_BYTES;
    mc_collect(self);
    cr_assert_gt(seen.overflows, 0);
    cr_assert_eq(used_bytes(mc_heap_usage(self)), live);
    for (size_t i; root; root = (struct variant *)root[i].bits)
        for (i = 0; i + 1 < mc_length(root) / sizeof *root; i++)
            REQUIRE(*(size_t *)root[i].bits == i);
}

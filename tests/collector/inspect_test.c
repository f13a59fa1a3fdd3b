/* What an inspection shows. The model test holds it to random heaps; these have known roots. */
#include "fixture.h"

#include <pthread.h>
#include <unistd.h>

HEAP_SUITE(inspect);

enum { MOST_ROOTS = 8, MANY_TYPES = 1000 };

static mc_root_info roots[MOST_ROOTS];
static size_t root_count, root_values[MOST_ROOTS], inspections;
static mc_type many_types[MANY_TYPES];
static mc_count cells, many_counts[MANY_TYPES];

static void note_root(void *unused, const mc_root_info *root) {
    (void)unused;
    REQUIRE(root_count < MOST_ROOTS);
    root_values[root_count] = ((const struct cell *)root->object)->value;
    roots[root_count++] = *root;
}

static void note_type(void *unused, const mc_type *type, mc_count count) {
    (void)unused;
    if (type != &cell_type && type->name)
        return;
    mc_count *sum = type == &cell_type ? &cells : &many_counts[type - many_types];
    sum->objects += count.objects;
    sum->bytes += count.bytes;
}

static void hear(void *unused, const mc_event *event) {
    if (event->kind == MC_EVENT_INITIALIZED)
        event->wishes->inspect = true;
    REQUIRE(event->kind != MC_EVENT_SAMPLE && event->kind != MC_EVENT_FOLLOW);
    if (event->kind != MC_EVENT_INSPECT)
        return;
    mc_inspector *inspector = event->as.inspector;
    inspections++;
    root_count = 0;
    cells = (mc_count){0};
    memset(many_counts, 0, sizeof many_counts);
    inspector->roots(inspector, note_root, unused);
    inspector->census(inspector, note_type, unused);
    REQUIRE(!inspector->is_live(inspector, &cells) && !inspector->is_live(inspector, NULL));
}

static void open_inspected(void) {
    OPEN(.mode = MC_MODE_GENERATIONAL, .verify = true);
    cr_assert(mc_listener_add(heap, hear, NULL));
}

static void finalize(mc_thread *thread, void *object, void *context) {
    (void)thread, (void)object, (void)context;
}

static void list_variables(void *context, mc_variable_fn *report, void *reporter) {
    struct cell *const *holder = context;
    report(reporter, "orders and more", strlen("orders"), (*holder)->next);
    report(reporter, "number", strlen("number"), (void *)7);
}

Test(inspect, roots_come_by_kind_and_address) {
    static struct cell *globals[3];
    open_inspected();
    cr_assert(mc_global_add(self, globals, 3));
    globals[0] = (struct cell *)&globals; /* outside the heap */
    list_grow(&globals[2], 2);
    mc_variables_set(self, list_variables, &globals[2]);
    struct cell *local = cell_new(3);
    mc_scope scope = mc_scope_open(self);
    MC_ROOT(self, local);
    cr_assert(mc_pin(self, cell_new(4)) && mc_finalizer_add(self, cell_new(5), finalize, NULL));
    mc_collect(self);

    cr_assert_eq(root_count, 5);
    for (size_t i = 0; i < root_count; i++)
        cr_assert(roots[i].kind == (mc_root_kind)i && root_values[i] == i + 1);
    cr_assert(roots[0].name_length == 6 && strncmp(roots[0].name, "orders", 6) == 0);
    cr_assert(roots[1].slots == globals && roots[1].slot == &globals[2]);
    cr_assert(roots[2].slot == &local && roots[2].object == local);
    cr_assert_eq(roots[2].thread_id, (uint64_t)gettid());

    mc_scope_close(self, scope);
    mc_variables_set(self, NULL, NULL);
    mc_finalizers_run(self);
    mc_collect_nursery(self);
    cr_assert(root_count == 2 && roots[0].kind == MC_ROOT_GLOBAL && roots[1].kind == MC_ROOT_PIN);
}

static pthread_barrier_t barrier;

static void *hold_a_cell(void *id) {
    mc_thread *thread = mc_thread_attach(heap);
    REQUIRE(thread);
    struct cell *cell = mc_alloc(thread, &cell_type);
    MC_ROOT(thread, cell);
    *(uint64_t *)id = (uint64_t)gettid();
    mc_step_out(thread);
    pthread_barrier_wait(&barrier);
    pthread_barrier_wait(&barrier);
    mc_step_in(thread);
    mc_thread_detach(thread);
    return NULL;
}

Test(inspect, a_scoped_root_names_its_thread) {
    pthread_t other;
    uint64_t id = 0;
    open_inspected();
    pthread_barrier_init(&barrier, NULL, 2);
    cr_assert_eq(pthread_create(&other, NULL, hold_a_cell, &id), 0);
    pthread_barrier_wait(&barrier);
    mc_collect(self);
    pthread_barrier_wait(&barrier);
    pthread_join(other, NULL);
    cr_assert(root_count == 1 && roots[0].thread_id == id);
}

Test(inspect, dead_old_objects_are_not_counted_and_not_collected) {
    static struct cell *kept, *dropped;
    static mc_weak *weak;
    open_inspected();
    cr_assert(mc_global_add(self, &kept, 1) && mc_global_add(self, &dropped, 1));
    list_grow(&kept, 100);
    list_grow(&dropped, 1000);
    weak = mc_weak_create(self, dropped);
    cr_assert(weak && mc_pin(self, weak));
    mc_collect(self);
    cr_assert_eq(cells.objects, 1100);
    dropped = NULL;
    mc_collect_nursery(self);
    cr_assert_str_eq(seen.trace, "EGMmCcge");
    cr_assert(cells.objects == 100 && cells.bytes == 100 * CELL_BYTES);
    cr_assert_eq(used_bytes(mc_heap_usage(self)), 1100 * CELL_BYTES + MC_WEAK_BYTES);
    list_check(mc_weak_get(weak), 1000);
}

Test(inspect, the_parts_of_many_types_add_up) {
    static void **all;
    open_inspected();
    cr_assert(mc_global_add(self, &all, 1) && (all = mc_alloc_refs(self, (size_t)3 * MANY_TYPES)));
    for (size_t i = 0; i < (size_t)3 * MANY_TYPES; i++) {
        many_types[i % MANY_TYPES].size = (uint32_t)(i % MANY_TYPES);
        void *object = mc_alloc(self, &many_types[i % MANY_TYPES]);
        mc_store(self, &all[i], object);
    }
    mc_collect(self);
    for (size_t i = 0; i < MANY_TYPES; i++)
        REQUIRE(many_counts[i].objects == 3 && many_counts[i].bytes == 3 * MC_OBJECT_BYTES(i));
}

Test(inspect, each_pause_has_one_until_the_listener_goes) {
    open_inspected();
    make_garbage(20 * MIB);
    cr_assert(inspections > 2 && inspections == seen.count[MC_EVENT_ALLOCATION_FAILURE_END]);
    cr_assert(mc_listener_remove(heap, hear, NULL));
    mc_collect(self);
    cr_assert_eq(inspections, seen.count[MC_EVENT_ALLOCATION_FAILURE_END]);
}

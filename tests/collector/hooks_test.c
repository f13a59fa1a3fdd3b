/* The events of heaps whose contents are known beforehand. */
#include "files.h"
#include "fixture.h"

#include <dlfcn.h>
#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

HEAP_SUITE(hooks);

static struct cell *list;
static struct record discovered;
static bool tool_listens;

/* Stands in for a preloaded tool. */
mc_discover_fn mc_listener_v1;
mc_listener_fn *mc_listener_v1(void **context) {
    errno = EDOM;
    *context = &discovered;
    return tool_listens ? record_event : NULL;
}

static void open_with_list(mc_mode mode, size_t bytes) {
    OPEN(.min_bytes = bytes, .max_bytes = bytes, .mode = mode);
    list = NULL;
    cr_assert(mc_global_add(self, &list, 1));
}

Test(hooks, a_tool_is_discovered_by_name) {
    tool_listens = true;
    errno = 0;
    mc_heap *own = mc_heap_create(NULL);
    REQUIRE(own && errno == 0 && !dlerror());
    mc_collect(mc_thread_attach(own));
    mc_heap_destroy(own);
    cr_assert_str_eq(discovered.trace, "EGMmSsCcgei");
    cr_assert_eq(discovered.count[MC_EVENT_INITIALIZED], 1);
    cr_assert_str_eq(discovered.last[MC_EVENT_INITIALIZED].as.initialized.version, GCTAP_VERSION);
}

Test(hooks, listeners_come_and_go) {
    static struct record second, third;
    OPEN(.verify = false);
    cr_assert(mc_listener_add(heap, record_event, &second));
    cr_assert(mc_listener_add(heap, record_event, &third));
    mc_collect(self);
    cr_assert(mc_listener_remove(heap, record_event, &second));
    cr_assert_not(mc_listener_remove(heap, record_event, &second));
    mc_collect(self);
    heap_close();
    cr_assert(second.count[MC_EVENT_EXPLICIT_END] == 1 && !second.count[MC_EVENT_DESTROYED]);
    cr_assert(third.count[MC_EVENT_EXPLICIT_END] == 2 && third.count[MC_EVENT_DESTROYED] == 1);
    cr_assert_eq(seen.count[MC_EVENT_EXPLICIT_END], 2);
    cr_assert_eq(discovered.count[MC_EVENT_INITIALIZED], 0);
}

Test(hooks, a_compaction_counts_what_moved) {
    open_with_list(MC_MODE_FULL, MIB);
    list_grow(&list, 1000);
    make_garbage(500 * CELL_BYTES);
    list_grow(&list, 1300);
    mc_collect(self);
    cr_assert_str_eq(seen.trace, "EGMmSsCcge");
    mc_compact_event compact = seen.last[MC_EVENT_COMPACT_END].as.compact;
    cr_assert_eq(compact.reason, MC_COMPACT_EXPLICIT);
    cr_assert(compact.moved.objects == 300 && compact.moved.bytes == 300 * CELL_BYTES);
    cr_assert_eq(used_bytes(seen.usage[MC_EVENT_EXPLICIT_START]), 1800 * CELL_BYTES);
    cr_assert_eq(used_bytes(seen.usage[MC_EVENT_EXPLICIT_END]), 1300 * CELL_BYTES);
    cr_assert_eq(seen.usage[MC_EVENT_EXPLICIT_END].nursery.total, 0);
    mc_collect(self);
    cr_assert_eq(seen.last[MC_EVENT_COMPACT_END].as.compact.moved.objects, 0);
}

Test(hooks, an_allocation_failure_reports_its_request_and_the_buffers) {
    open_with_list(MC_MODE_GENERATIONAL, MIB);
    cr_assert(mc_alloc_bytes(self, 40000));
    size_t cells = 0;
    for (; !seen.count[MC_EVENT_COLLECTION_END]; cells++)
        cell_new(0);
    cr_assert_str_eq(seen.trace, "AGMmCcga");
    mc_pause_event pause = seen.last[MC_EVENT_ALLOCATION_FAILURE_START].as.pause;
    cr_assert(pause.nursery && pause.requested_bytes == CELL_BYTES);
    cr_assert_eq(pause.buffer_bytes_used, (cells - 1) * CELL_BYTES);
    cr_assert(pause.buffers_taken > 1 && pause.buffers_taken < 100);
    cr_assert(pause.outside_buffers.objects == 1 && pause.outside_buffers.bytes == 40016);
    cr_assert(pause.stopped_threads == 0 && pause.last_thread_id == (uint64_t)gettid());
    cr_assert_eq(used_bytes(seen.usage[MC_EVENT_COLLECTION_END]), 0);
    cr_assert_eq(used_bytes(seen.usage[MC_EVENT_ALLOCATION_FAILURE_END]), CELL_BYTES);
}

static void expect_survivors(size_t young, size_t promoted) {
    mc_collect_nursery(self);
    mc_collection_event event = seen.last[MC_EVENT_COLLECTION_END].as.collection;
    cr_assert(event.nursery);
    cr_assert(event.kept_young.objects == young && event.kept_young.bytes == young * CELL_BYTES);
    cr_assert(event.promoted.objects == promoted && event.promoted.bytes == promoted * CELL_BYTES);
}

Test(hooks, survivors_are_promoted_the_second_time) {
    open_with_list(MC_MODE_GENERATIONAL, MIB);
    list_grow(&list, 100);
    expect_survivors(100, 0);
    list_grow(&list, 130);
    expect_survivors(30, 100);
    list = NULL;
    expect_survivors(0, 0);
    mc_area old = mc_heap_usage(self).small;
    cr_assert_eq(old.total - old.free, 100 * CELL_BYTES);
}

Test(hooks, a_full_collection_takes_over_when_old_space_fills) {
    OPEN(.min_bytes = MIB);
    cr_assert(mc_global_add(self, &list, 1));
    list_grow(&list, MIB / CELL_BYTES + 1);
    cr_assert_str_eq(seen.trace, "AGMmCcgpGMmSsCcrga");
    cr_assert_eq(seen.last[MC_EVENT_PERCOLATE].as.percolate, MC_PERCOLATE_OLD_SPACE_FULL);
    cr_assert_eq(seen.last[MC_EVENT_RESIZE].as.resize.reason, MC_EXPAND_TO_MEET_ALLOCATION);
    cr_assert_eq(seen.last[MC_EVENT_COMPACT_END].as.compact.reason, MC_COMPACT_TO_MEET_ALLOCATION);
}

Test(hooks, the_heap_grows_before_it_is_full) {
    OPEN(.min_bytes = MIB, .mode = MC_MODE_FULL);
    cr_assert(mc_global_add(self, &list, 1));
    list_grow(&list, 900 * KIB / CELL_BYTES);
    make_garbage(20 * MIB);
    cr_assert_eq(seen.count[MC_EVENT_RESIZE], 1);
    cr_assert_eq(seen.last[MC_EVENT_RESIZE].as.resize.reason, MC_EXPAND_LOW_FREE_SPACE);
}

Test(hooks, only_a_nearly_full_heap_is_excessive) {
    for (mc_mode mode = MC_MODE_FULL; mode <= MC_MODE_GENERATIONAL; mode++) {
        open_with_list(mode, MIB);
        list_grow(&list, MIB / CELL_BYTES * 80 / 100);
        make_garbage(4 * MIB);
        cr_assert_eq(seen.count[MC_EVENT_EXCESSIVE_GC], 0);
        list_grow(&list, MIB / CELL_BYTES * 98 / 100);
        make_garbage(4 * MIB);
        cr_assert_gt(seen.count[MC_EVENT_EXCESSIVE_GC], 0);
    }
}

Test(hooks, a_forked_child_goes_on_with_its_copy) {
    open_with_list(MC_MODE_GENERATIONAL, MIB);
    list_grow(&list, 1000);
    mc_collect(self);
    pid_t child = fork();
    if (child == 0) {
        list = list->next;
        make_garbage(4 * MIB);
        mc_collect(self);
        _exit(used_bytes(mc_heap_usage(self)) != 999 * CELL_BYTES ||
              seen.last[MC_EVENT_EXPLICIT_START].as.pause.last_thread_id != (uint64_t)getpid());
    }
    int status;
    cr_assert(waitpid(child, &status, 0) == child && status == 0);
    list_check(list, 1000);
}

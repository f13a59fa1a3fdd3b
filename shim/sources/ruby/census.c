/* Counts Ruby's objects by class after a major collection.
 *
 * The heap cannot be walked while Ruby collects, so the count is a postponed job, which Ruby runs
 * within a few instructions of the program. The walk first finishes the sweeping, and what is left
 * is then what the collection found live. The job must run no Ruby method: an exception that
 * another thread raised meanwhile, as Timeout does, would be swallowed. */
#include "records/census.h"
#include "host/guard.h"
#include "host/message.h"
#include "leaks/schedule.h"
#include "sources/ruby/ruby.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>

enum { PERCENT_OF_TIME = 5, SMALLEST_SLOT_BYTES = 40 };

static const struct ruby_api *api;
static struct heap *heap;
static struct census *census; /* NULL if there is to be none */
static struct schedule schedule = {.percent = PERCENT_OF_TIME};
static struct opportunity opportunity; /* for which the job was last asked for */
static unsigned job_handle;
static ruby_value ractor_class;
static atomic_flag is_taken = ATOMIC_FLAG_INIT; /* each Ractor may run the job */
static THREAD_LOCAL bool is_running;

static ruby_value class_word(ruby_value slot) {
    return ((const struct ruby_object *)slot)->its_class;
}

/* Rather than a free slot, or one of Ruby's own structures. */
static bool is_object(ruby_value slot) {
    return ((const struct ruby_object *)slot)->flags && !api->rb_objspace_internal_object_p(slot);
}

/* Follows no pointer, because other Ractors may be running. */
static int count_ractors(void *start, void *end, size_t stride, void *count) {
    for (ruby_value slot = (ruby_value)start; slot < (ruby_value)end; slot += stride)
        *(size_t *)count += class_word(slot) == ractor_class && is_object(slot);
    return 0;
}

static int count_objects(void *start, void *end, size_t stride, void *unused) {
    (void)unused;
    for (ruby_value slot = (ruby_value)start; slot < (ruby_value)end; slot += stride)
        if (is_object(slot))
            census_count(census, api->rb_class_real(class_word(slot)),
                         api->rb_obj_memsize_of(slot));
    return 0;
}

/* A class that has no name, as from Class.new or Struct.new, goes by its nearest named ancestor. */
static const char *class_name(uintptr_t its_class, void *buffer) {
    for (ruby_value ancestor = its_class; ancestor && ancestor != api->nil;
         ancestor = api->rb_class_real(api->rb_class_get_superclass(ancestor))) {
        const char *name = ruby_text(api, api->rb_mod_name(ancestor));
        if (!name)
            continue;
        if (ancestor == its_class)
            return name;
        snprintf(buffer, NAME_MAX, "(anonymous %s)", name);
        return buffer;
    }
    return "(anonymous)";
}

/* While this thread runs no Ruby code and its Ractor is the only one, no object can change. */
static void take_census(void) {
    size_t ractors = 0;
    api->rb_objspace_each_objects(count_ractors, &ractors);
    if (ractors > 1) {
        message("no more classes are counted: that is not safe in a program with Ractors");
        ruby_census_stop();
        return;
    }
    uint64_t began_ns = clock_ns(), objects;
    api->rb_objspace_each_objects(count_objects, NULL);
    char buffer[NAME_MAX];
    heap_log_table(heap, census_finish(census, class_name, buffer, began_ns, &objects));
    schedule_note(&schedule, opportunity, clock_ns() - began_ns);
}

static void run_job(void *unused) {
    (void)unused;
    if (atomic_flag_test_and_set(&is_taken))
        return;
    int saved_errno = errno;
    is_running = true;
    if (census)
        take_census();
    is_running = false;
    errno = saved_errno;
    atomic_flag_clear(&is_taken);
}

static bool has_job_handles(void) {
    return api->rb_postponed_job_preregister && api->rb_postponed_job_trigger;
}

static bool prepare_job(void) {
    if (!has_job_handles())
        return api->rb_postponed_job_register_one != NULL;
    job_handle = api->rb_postponed_job_preregister(0, run_job, NULL);
    return job_handle != UINT_MAX;
}

void ruby_census_start(const struct ruby_api *its_api, struct heap *its_heap) {
    api = its_api;
    heap = its_heap;
    if (!api->rb_objspace_each_objects || !api->rb_objspace_internal_object_p ||
        !api->rb_obj_memsize_of || !prepare_job()) {
        message("classes are not counted: this Ruby does not let gctap walk its heap");
        return;
    }
    ractor_class = api->rb_path2class("Ractor"); /* built-in classes never move */
    census = census_create();
}

void ruby_census_stop(void) {
    census_destroy(census);
    census = NULL;
}

void ruby_census_request(size_t live_slots, bool was_asked_for) {
    struct opportunity now = {clock_ns(), live_slots * SMALLEST_SLOT_BYTES, .asked = was_asked_for};
    if (!census || !schedule_is_due(&schedule, now))
        return;
    opportunity = now;
    if (has_job_handles())
        api->rb_postponed_job_trigger(job_handle);
    else
        api->rb_postponed_job_register_one(0, run_job, NULL);
}

bool ruby_census_is_running(void) {
    return is_running;
}

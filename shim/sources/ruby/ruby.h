/* What the files of the Ruby source share. Ruby raises the collector's events under its VM lock, so
 * they never overlap and the shim needs no lock of its own. Ruby aborts if anything allocates an
 * object while it collects. */
#ifndef SHIM_RUBY_H
#define SHIM_RUBY_H

#include "log/heap.h"
#include "sources/ruby/api.h"

/* events.c: from Ruby's events to pauses. */

/* Starts logging a Ruby that has started, on a thread that holds its lock. False if its collector
 * lacks the figures of the default one. */
bool ruby_events_start(const struct ruby_api *api, const struct description *description);

/* Ends the heap. Unless `api` can still be called, the last collections that the hook missed go
 * uncounted. */
void ruby_events_stop(bool can_call_ruby);

/* stack.c */

struct ruby_stack {
    struct stack stack;
    ruby_value handles[STACK_FRAMES_MAX];
    int lines[STACK_FRAMES_MAX];
    struct {
        char function[128], file[512];
    } texts[STACK_FRAMES_MAX];
};

/* Copies the running thread's Ruby frames. Safe as a collection starts, before anything moves. */
void ruby_stack_capture(const struct ruby_api *api, struct ruby_stack *into);

/* census.c: the table of live objects by class. */

/* Says so on stderr if this Ruby cannot give one. */
void ruby_census_start(const struct ruby_api *api, struct heap *heap);
void ruby_census_stop(void);

/* A major collection has marked what is live. If a census is due, Ruby is asked to run it as soon
 * as the program is at a safe point. */
void ruby_census_request(size_t live_slots, bool was_asked_for);

/* Whether a pause that comes now is one that the census brought forward. */
bool ruby_census_is_running(void);

#endif

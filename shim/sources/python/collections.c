/* Turns the two callbacks of a collection into a pause. Finalizers run in between, and may sleep,
 * fork or never return, so nothing is begun in the log until the second. */
#include "settings/settings.h"
#include "sources/python/interpreter.h"

#include <errno.h>

enum { OLDEST_GENERATION = 2 };

THREAD_LOCAL const char *python_requester;

enum collection_kind python_collection_kind(figure generation) {
    return python->is_free_threaded || generation == OLDEST_GENERATION ? COLLECTION_FULL
                                                                       : COLLECTION_PARTIAL;
}

static struct trigger take_trigger(void) {
    const char *requester = python_requester;
    python_requester = NULL;
    if (python->Py_IsFinalizing())
        return trigger_of(CAUSE_RUNTIME, "shutdown");
    return trigger_of(requester ? CAUSE_EXPLICIT : CAUSE_ALLOCATION, requester);
}

/* As Python would call them: by index, since they may change the list. */
static void call_program_callbacks(py_object *callbacks, py_object *phase, py_object *info) {
    for (ssize_t i = 0; i < python->PyList_Size(callbacks); i++) {
        py_object *function = python->PySequence_GetItem(callbacks, i);
        if (!function) { /* another thread has shortened the list */
            python->PyErr_Clear();
            return;
        }
        py_object *result = python->PyObject_CallFunctionObjArgs(function, phase, info, NULL);
        if (!result && python->minor_version >= 14 && python->PyErr_FormatUnraisable)
            python->PyErr_FormatUnraisable("Exception ignored while calling GC callback %R",
                                           function);
        else if (!result)
            python->PyErr_WriteUnraisable(function);
        python->Py_DecRef(result);
        python->Py_DecRef(function);
    }
}

/* The blocks of Python's allocator, which are most objects and some buffers. It counts those of
 * all interpreters together, without taking their locks, and none under PYTHONMALLOC=malloc. */
static figure count_live(struct interpreter *interpreter) {
    if (python->PyInterpreterState_Head() != python->PyInterpreterState_Main())
        return UNKNOWN;
    py_object *result = python_call(&interpreter->getallocatedblocks);
    figure blocks = python_figure(result);
    python->Py_DecRef(result);
    return blocks > 0 ? blocks : UNKNOWN;
}

/* By shutdown the program's functions have returned and dropped their data. A reading from then
 * would hide the growth before it, so it is taken only where there is too little else. */
static bool is_at_shutdown(const struct interpreter *interpreter) {
    return interpreter->trigger.cause == CAUSE_RUNTIME;
}

static struct occupancy occupancy_after(struct interpreter *interpreter,
                                        enum collection_kind kind) {
    struct occupancy after = NO_OCCUPANCY;
    if (kind != COLLECTION_FULL || (is_at_shutdown(interpreter) && interpreter->has_counted_live))
        return after;
    interpreter->has_counted_live = true;
    after.objects = count_live(interpreter);
    after.accuracy = after.objects == UNKNOWN ? EXACT : ESTIMATE;
    return after;
}

static const struct table *census_if_due(struct interpreter *interpreter, uint64_t now_ns,
                                         figure live_objects) {
    enum { SMALL_OBJECT_BYTES = 32 }; /* only for the schedule, which goes by bytes */
    struct opportunity opportunity = {
        now_ns, live_objects == UNKNOWN ? 0 : live_objects * SMALL_OBJECT_BYTES,
        .asked = interpreter->trigger.cause == CAUSE_EXPLICIT};
    if (!interpreter->census)
        return NULL;
    if (is_at_shutdown(interpreter) ? interpreter->census_schedule.count >= 2
                                    : !schedule_is_due(&interpreter->census_schedule, opportunity))
        return NULL;
    uint64_t began_ns = clock_ns();
    const struct table *table = python_take_census(interpreter, now_ns);
    schedule_note(&interpreter->census_schedule, opportunity, clock_ns() - began_ns);
    return table;
}

static figure figure_in(py_object *info, const char *key) {
    return python_figure(python->PyDict_GetItemString(info, key));
}

static void log_collection(struct interpreter *interpreter, py_object *info, uint64_t end_ns) {
    figure generation = figure_in(info, "generation");
    enum collection_kind kind = python_collection_kind(generation);
    if (!interpreter->is_announced) {
        interpreter->earlier[kind]++;
        return;
    }
    struct chain *chain = heap_chain(interpreter->heap);
    chain_begin_pause(chain, interpreter->trigger, interpreter->start_ns);
    chain_begin_collection(chain, interpreter->start_ns);
    struct outcome outcome = outcome_of(kind, occupancy_after(interpreter, kind));
    outcome.generation = generation;
    chain_end_collection(chain, &outcome, end_ns);
    chain_set_after(chain, outcome.after);
    chain_add_total(chain, TOTAL_FREED, (struct count){figure_in(info, "collected"), UNKNOWN});
    chain_add_total(chain, TOTAL_UNCOLLECTABLE,
                    (struct count){figure_in(info, "uncollectable"), UNKNOWN});
    bool is_written_whole = end_ns - interpreter->start_ns >= heap_min_pause_ns(interpreter->heap);
    interpreter->frames.stack.count = 0;
    if (settings->stacks && is_written_whole)
        python_capture_stack(&interpreter->frames);
    chain_set_stack(chain, &interpreter->frames.stack);
    chain_end_pause(chain, end_ns);
    /* Before the flush, which counts all time since the pause as gctap's. */
    const struct table *census =
        kind == COLLECTION_FULL ? census_if_due(interpreter, end_ns, outcome.after.objects) : NULL;
    heap_flush(interpreter->heap);
    if (census)
        heap_log_table(interpreter->heap, census);
}

/* The program's callbacks run outside the pause. */
void python_on_collection(struct interpreter *interpreter, py_object *phase, py_object *info) {
    uint64_t now_ns = clock_ns();
    const char *name = python->PyUnicode_AsUTF8(phase);
    if (!name) {
        python->PyErr_Clear();
        return;
    }
    if (strcmp(name, "start") == 0) {
        interpreter->trigger = take_trigger();
        call_program_callbacks(interpreter->program_callbacks, phase, info);
        /* These make containers. After the collection they would count towards the next one. */
        controls_check(interpreter, now_ns);
        if (settings->stacks)
            python_prepare_stack();
        interpreter->start_ns = clock_ns();
        return;
    }
    int saved_errno = errno;
    if (interpreter->start_ns)
        log_collection(interpreter, info, now_ns);
    interpreter->start_ns = 0;
    errno = saved_errno;
    call_program_callbacks(interpreter->program_callbacks, phase, info);
}

/* Each of a process's Python interpreters has a collector of its own, and is logged as a heap.
 * Python runs one collection of an interpreter at a time, callbacks included, even where it has no
 * global lock. So this state needs no lock either. */
#ifndef SHIM_PYTHON_INTERPRETER_H
#define SHIM_PYTHON_INTERPRETER_H

#include "host/guard.h"
#include "leaks/schedule.h"
#include "log/heap.h"
#include "records/census.h"
#include "sources/python/api.h"

enum { CONTROL_THRESHOLD, CONTROL_ENABLED, CONTROL_COUNT };

/* Unlike the rest, these are used outside collections too, by any thread. */
struct controls {
    struct builtin get_threshold, isenabled;
    _Atomic figure latest[CONTROL_COUNT];
    atomic_bool is_logging;
    atomic_uint changes;
    uint64_t checked_ns;
};

struct python_stack {
    struct stack stack;
    struct {
        char function[128], file[512];
    } texts[STACK_FRAMES_MAX];
    py_object *function_key, *file_key;
};

struct interpreter {
    struct heap *heap;
    struct description description;
    bool is_announced;
    uint64_t earlier[2]; /* collections until then: COLLECTION_FULL and COLLECTION_PARTIAL */

    py_object *none;
    py_object *program_callbacks; /* the list that the program knows as gc.callbacks */
    struct builtin get_objects, getallocatedblocks;
    struct controls controls;

    /* The collection under way. */
    struct trigger trigger;
    uint64_t start_ns; /* 0 if there is none */

    bool has_counted_live;
    struct census *census; /* NULL without GCTAP_LEAKS */
    struct schedule census_schedule;
    struct python_stack frames;
};

/* interpreter.c: begins to log the calling thread's interpreter, given a `gc` module that nobody
 * else has. False if that is not as expected. */
bool interpreter_attach(py_object *gc);

/* The calling thread's interpreter, or NULL if it is not logged. */
struct interpreter *interpreter_current(void);

/* controls.c: takes over the functions by which the program controls its collector. */
void controls_watch(py_object *gc);

/* Puts their present state into the description. */
void controls_describe(struct interpreter *interpreter);

/* At each collection. */
void controls_check(struct interpreter *interpreter, uint64_t now_ns);

/* Logs what has been seen and is not yet logged. This one calls nothing of Python's. */
void controls_log_changes(struct interpreter *interpreter);

/* collections.c: the function through which the program is asking for a collection, or NULL. */
extern THREAD_LOCAL const char *python_requester;

/* What Python calls with a phase and a dict, before and after each collection. */
void python_on_collection(struct interpreter *interpreter, py_object *phase, py_object *info);

/* Python's kind of collection, for one that it gives this generation. */
enum collection_kind python_collection_kind(figure generation);

/* frames.c: Python makes an object for a frame when someone first asks for it. Asking before the
 * collection keeps those objects from counting towards the next one, where gc.get_count shows it.
 */
void python_prepare_stack(void);

/* The calling thread's Python stack. */
void python_capture_stack(struct python_stack *frames);

/* classes.c: the objects that the collector tracks, by class; or NULL. */
const struct table *python_take_census(struct interpreter *interpreter, uint64_t ns);

#endif

/* An interpreter's life: the shim's callback goes into its collector's list, and the heap ends when
 * Python lets go of that callback. */
#include "sources/python/interpreter.h"

#include "base/memory.h"
#include "log/departure.h"
#include "settings/settings.h"

enum { DEFAULT_MIN_PAUSE_NS = 1000 * 1000, CENSUS_PERCENT_OF_TIME = 5 };

/* In the dict that an interpreter keeps for C code, which Python code cannot reach. */
#define STATE_KEY "gctap"

static py_object *state_dict(void) {
    return python->PyInterpreterState_GetDict(python->PyInterpreterState_Get());
}

struct interpreter *interpreter_current(void) {
    py_object *dict = state_dict();
    py_object *capsule = dict ? python->PyDict_GetItemString(dict, STATE_KEY) : NULL;
    return capsule ? python->PyCapsule_GetPointer(capsule, NULL) : NULL;
}

/* Python empties the list of callbacks when the interpreter is all but gone, and can make no more
 * objects. Nothing that is held here is part of a cycle, so it is all freed at once: a
 * subinterpreter with one object left would keep its arenas. */
static void detach(py_object *capsule) {
    struct interpreter *interpreter = python->PyCapsule_GetPointer(capsule, NULL);
    controls_log_changes(interpreter);
    heap_destroy(interpreter->heap);
    census_destroy(interpreter->census);
    py_object *held[] = {
        interpreter->none,
        interpreter->program_callbacks,
        interpreter->controls.get_threshold.self,
        interpreter->controls.isenabled.self,
        interpreter->get_objects.self,
        interpreter->getallocatedblocks.self,
        interpreter->frames.function_key,
        interpreter->frames.file_key,
    };
    memory_return(interpreter, sizeof *interpreter);
    for (size_t i = 0; i < sizeof held / sizeof(py_object *); i++)
        python->Py_DecRef(held[i]);
}

static py_object *callback(py_object *capsule, py_object *const *arguments, ssize_t count) {
    struct interpreter *interpreter = python->PyCapsule_GetPointer(capsule, NULL);
    if (count == 2)
        python_on_collection(interpreter, arguments[0], arguments[1]);
    python->Py_IncRef(interpreter->none);
    return interpreter->none;
}

static py_object *call_callback(py_object *function, py_object *const *arguments, size_t count,
                                py_object *keywords) {
    (void)keywords;
    return callback(python->PyCFunction_GetSelf(function), arguments,
                    (ssize_t)(count & SIZE_MAX >> 1)); /* the top bit is a flag */
}

/* Python's own way into a built-in function checks the recursion limit. A collection at that limit
 * would be missed, and would print a RecursionError. So the function gets another way in, at the
 * place that its type's tp_vectorcall_offset gives. */
static py_object *new_callback(py_object *capsule) {
    static struct py_method method = {"gctap", (void (*)(void))callback, METH_FASTCALL, NULL};
    py_object *function = python->PyCFunction_NewEx(&method, capsule, NULL);
    if (!function)
        return NULL;
    const size_t word = sizeof(void *), way_in = 4 * word;
    size_t offset = (size_t)*python_field(python_type_of(function), (ssize_t)(5 * word));
    if (offset == python->header_bytes + way_in)
        *(uintptr_t *)python_field(function, (ssize_t)way_in) = (uintptr_t)call_callback;
    return function;
}

static struct description describe(void) {
    struct description description = description_of("python", python->version);
    description.policy = python->is_free_threaded ? "free-threaded" : NULL;
    description.default_min_pause_ns = DEFAULT_MIN_PAUSE_NS;
    description.yields_log_name = true;
    return description;
}

static struct builtin builtin_in(py_object *dict, const char *name) {
    return python_builtin(python->PyDict_GetItemString(dict, name));
}

/* False if Python has no memory. */
static bool equip(struct interpreter *interpreter, py_object *gc_dict) {
    interpreter->controls.get_threshold = builtin_in(gc_dict, "get_threshold");
    interpreter->controls.isenabled = builtin_in(gc_dict, "isenabled");
    interpreter->get_objects = builtin_in(gc_dict, "get_objects");
    interpreter->getallocatedblocks = python_builtin(python->PySys_GetObject("getallocatedblocks"));
    interpreter->census = settings->leaks ? census_create() : NULL;
    interpreter->census_schedule.percent = CENSUS_PERCENT_OF_TIME;
    interpreter->none = python->Py_BuildValue("");
    interpreter->program_callbacks = python->PyList_New(0);
    interpreter->frames.function_key = python->PyUnicode_InternFromString("co_name");
    interpreter->frames.file_key = python->PyUnicode_InternFromString("co_filename");
    return interpreter->program_callbacks && interpreter->frames.function_key &&
           interpreter->frames.file_key;
}

static void set_threshold(py_object *gc_dict) {
    py_object *set = python->PyDict_GetItemString(gc_dict, "set_threshold");
    py_object *value = python->Py_BuildValue("i", settings->python_threshold);
    if (set && value)
        python->Py_DecRef(python->PyObject_CallFunctionObjArgs(set, value, NULL));
    python->Py_DecRef(value);
    python->PyErr_Clear();
}

/* get_stats reads its counts before it allocates, and so before it can cause a collection. */
static void count_earlier(struct interpreter *interpreter, const struct builtin *get_stats) {
    py_object *generations = python_call(get_stats);
    for (ssize_t i = 0; generations && i < python->PyList_Size(generations); i++) {
        py_object *generation = python->PyList_GetItem(generations, i);
        figure_add(&interpreter->earlier[python_collection_kind((figure)i)],
                   python_figure(python->PyDict_GetItemString(generation, "collections")));
    }
    python->Py_DecRef(generations);
}

static void announce(struct interpreter *interpreter) {
    controls_describe(interpreter);
    heap_count_earlier(interpreter->heap, interpreter->earlier[COLLECTION_FULL],
                       interpreter->earlier[COLLECTION_PARTIAL]);
    heap_watch_resident_peak(interpreter->heap);
    heap_announce(interpreter->heap, &interpreter->description);
    interpreter->is_announced = true;
    departure_watch();
}

static bool watch(struct interpreter *interpreter, py_object *capsule, py_object *gc_dict) {
    py_object *callbacks = python->PyDict_GetItemString(gc_dict, "callbacks"),
              *state = state_dict();
    if (!callbacks || !state || !equip(interpreter, gc_dict) ||
        python->PyDict_SetItemString(state, STATE_KEY, capsule) != 0)
        return false;
    if (settings->python_threshold > 0)
        set_threshold(gc_dict);
    struct builtin get_stats = builtin_in(gc_dict, "get_stats");
    py_object *function = new_callback(capsule);
    bool is_watched = function && python->PyList_Append(callbacks, function) == 0;
    if (is_watched) {
        count_earlier(interpreter, &get_stats);
        announce(interpreter);
    }
    python->Py_DecRef(function);
    python->Py_DecRef(get_stats.self);
    return is_watched;
}

bool interpreter_attach(py_object *gc) {
    struct interpreter *interpreter = memory_take(sizeof *interpreter);
    if (!interpreter)
        return false;
    interpreter->description = describe();
    interpreter->heap = heap_create(&interpreter->description);
    py_object *capsule =
        interpreter->heap ? python->PyCapsule_New(interpreter, NULL, detach) : NULL;
    if (!capsule) {
        if (interpreter->heap)
            heap_destroy(interpreter->heap);
        memory_return(interpreter, sizeof *interpreter);
        return false;
    }
    controls_watch(gc);
    bool is_watched = watch(interpreter, capsule, python->PyModule_GetDict(gc));
    python->Py_DecRef(capsule);
    return is_watched;
}

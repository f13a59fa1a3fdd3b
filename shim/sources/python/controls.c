/* The program's control of its collector: the first threshold, and whether collection is on. A
 * program that turns it off may never collect again, so the calls themselves are watched. */
#include "sources/python/interpreter.h"

/* Some programs turn collection off and on all the time, and each change is a stanza. After the
 * first few, only the state at a collection is logged, and that at intervals. */
enum { PROMPT_CHANGES_MAX = 16, INTERVAL_NS = NS_PER_SECOND / 4 };

static const char *const names[CONTROL_COUNT] = {
    [CONTROL_THRESHOLD] = "GCTAP_PYTHON_THRESHOLD",
    [CONTROL_ENABLED] = "gc.isenabled",
};

static void read_controls(struct controls *controls) {
    py_object *thresholds = python_call(&controls->get_threshold);
    py_object *enabled = python_call(&controls->isenabled);
    controls->latest[CONTROL_THRESHOLD] =
        python_figure(thresholds ? python->PyTuple_GetItem(thresholds, 0) : NULL);
    controls->latest[CONTROL_ENABLED] = python_figure(enabled);
    python->Py_DecRef(thresholds);
    python->Py_DecRef(enabled);
}

void controls_describe(struct interpreter *interpreter) {
    read_controls(&interpreter->controls);
    for (size_t i = 0; i < CONTROL_COUNT; i++)
        interpreter->description.settings[i] =
            (struct setting){names[i], NULL, interpreter->controls.latest[i]};
}

void controls_log_changes(struct interpreter *interpreter) {
    struct controls *controls = &interpreter->controls;
    if (!interpreter->is_announced || atomic_exchange(&controls->is_logging, true))
        return;
    for (size_t i = 0; i < CONTROL_COUNT; i++) {
        figure value = controls->latest[i];
        if (value == UNKNOWN || value == interpreter->description.settings[i].number)
            continue;
        struct incident incident = incident_of(INCIDENT_SETTING_CHANGED, CODE_NONE, names[i]);
        incident.setting_value = interpreter->description.settings[i].number = value;
        heap_log_incidents(interpreter->heap, &incident, 1);
        heap_describe(interpreter->heap, &interpreter->description);
        controls->changes++;
    }
    controls->is_logging = false;
}

/* This also catches C code, which has functions of its own for them. */
void controls_check(struct interpreter *interpreter, uint64_t now_ns) {
    if (now_ns - interpreter->controls.checked_ns < INTERVAL_NS)
        return;
    interpreter->controls.checked_ns = now_ns;
    read_controls(&interpreter->controls);
    controls_log_changes(interpreter);
}

enum { ENABLE, DISABLE, SET_THRESHOLD, WATCHED_COUNT };

static py_function *originals[WATCHED_COUNT];

static py_object *call_and_look(size_t function, py_object *module, py_object *arguments) {
    py_object *result = originals[function](module, arguments);
    struct interpreter *interpreter = result ? interpreter_current() : NULL;
    if (interpreter) {
        read_controls(&interpreter->controls);
        if (interpreter->controls.changes < PROMPT_CHANGES_MAX)
            controls_log_changes(interpreter);
    }
    return result;
}

static py_object *on_enable(py_object *module, py_object *unused) {
    return call_and_look(ENABLE, module, unused);
}

static py_object *on_disable(py_object *module, py_object *unused) {
    return call_and_look(DISABLE, module, unused);
}

static py_object *on_set_threshold(py_object *module, py_object *arguments) {
    return call_and_look(SET_THRESHOLD, module, arguments);
}

void controls_watch(py_object *gc) {
    static const struct {
        const char *name;
        int flags;
        py_function *replacement;
    } watched[WATCHED_COUNT] = {
        [ENABLE] = {"enable", METH_NOARGS, on_enable},
        [DISABLE] = {"disable", METH_NOARGS, on_disable},
        [SET_THRESHOLD] = {"set_threshold", METH_VARARGS, on_set_threshold},
    };
    for (size_t i = 0; i < WATCHED_COUNT; i++) {
        struct py_method *method = python_method(gc, watched[i].name, watched[i].flags);
        if (!method || (py_function *)method->function == watched[i].replacement)
            continue;
        originals[i] = (py_function *)method->function;
        method->function = (void (*)(void))watched[i].replacement;
    }
}

/* Python's own stack, as a traceback would show it. */
#include "sources/python/interpreter.h"

static void copy_attribute(char *buffer, size_t capacity, py_object *code, py_object *key) {
    py_object *text = python->PyObject_GetAttr(code, key);
    python_copy_text(buffer, capacity, text);
    python->Py_DecRef(text);
}

static void add_frame(struct python_stack *frames, py_object *frame) {
    size_t index = frames->stack.count++;
    char *function = frames->texts[index].function, *file = frames->texts[index].file;
    py_object *code = python->PyFrame_GetCode(frame);
    copy_attribute(function, sizeof frames->texts->function, code, frames->function_key);
    copy_attribute(file, sizeof frames->texts->file, code, frames->file_key);
    python->Py_DecRef(code);
    int line = python->PyFrame_GetLineNumber(frame);
    frames->stack.frames[index] =
        (struct frame){.symbol = function, .file = file, .line = line > 0 ? (unsigned)line : 0};
}

/* With no `frames`, it only asks for each one. */
static void walk(struct python_stack *frames) {
    py_object *frame = python->PyEval_GetFrame();
    python->Py_IncRef(frame);
    for (size_t depth = 0; frame && depth < STACK_FRAMES_MAX; depth++) {
        if (frames)
            add_frame(frames, frame);
        py_object *caller = python->PyFrame_GetBack(frame);
        python->Py_DecRef(frame);
        frame = caller;
    }
    python->Py_DecRef(frame);
    python->PyErr_Clear();
}

void python_prepare_stack(void) {
    walk(NULL);
}

void python_capture_stack(struct python_stack *frames) {
    frames->stack.count = 0;
    walk(frames);
}

/* CPython's functions, found in the running copy. One shim serves every version, so none of
 * Python's headers is used. Its data is never used either: an executable may hold the real copy of
 * a variable such as None, and then the library's address for it is wrong. */
#ifndef SHIM_PYTHON_API_H
#define SHIM_PYTHON_API_H

#include "hooking/object.h"

#include <sys/types.h>

typedef struct py_object py_object;

typedef py_object *py_function(py_object *self, py_object *argument);
typedef py_object *py_fast_function(py_object *self, py_object *const *arguments, ssize_t count,
                                    py_object *keywords);

/* PyMethodDef, and the values of its flags. */
struct py_method {
    const char *name;
    void (*function)(void);
    int flags;
    const char *documentation;
};

enum { METH_VARARGS = 1, METH_KEYWORDS = 2, METH_NOARGS = 4, METH_O = 8, METH_FASTCALL = 0x80 };

/* X(RESULT, NAME, PARAMETERS) for those that every version has. */
#define PYTHON_FUNCTIONS(X)                                                              \
    X(void, Py_IncRef, (py_object *))                                                    \
    X(void, Py_DecRef, (py_object *))                                                    \
    X(py_object *, Py_BuildValue, (const char *, ...))                                   \
    X(char *, PyBytes_AsString, (py_object *))                                           \
    X(py_object *, PyCapsule_New, (void *, const char *, void (*)(py_object *)))         \
    X(void *, PyCapsule_GetPointer, (py_object *, const char *))                         \
    X(py_object *, PyCFunction_NewEx, (struct py_method *, py_object *, py_object *))    \
    X(py_function *, PyCFunction_GetFunction, (py_object *))                             \
    X(int, PyCFunction_GetFlags, (py_object *))                                          \
    X(py_object *, PyCFunction_GetSelf, (py_object *))                                   \
    X(void, PyDict_Clear, (py_object *))                                                 \
    X(py_object *, PyDict_GetItemString, (py_object *, const char *))                    \
    X(int, PyDict_SetItemString, (py_object *, const char *, py_object *))               \
    X(void, PyErr_Clear, (void))                                                         \
    X(void, PyErr_WriteUnraisable, (py_object *))                                        \
    X(py_object *, PyEval_GetFrame, (void))                                              \
    X(py_object *, PyFrame_GetBack, (py_object *))                                       \
    X(py_object *, PyFrame_GetCode, (py_object *))                                       \
    X(int, PyFrame_GetLineNumber, (py_object *))                                         \
    X(ssize_t, PyGC_Collect, (void))                                                     \
    X(py_object *, PyImport_GetModuleDict, (void))                                       \
    X(void *, PyInterpreterState_Get, (void))                                            \
    X(py_object *, PyInterpreterState_GetDict, (void *))                                 \
    X(void *, PyInterpreterState_Head, (void))                                           \
    X(void *, PyInterpreterState_Main, (void))                                           \
    X(int, PyList_Append, (py_object *, py_object *))                                    \
    X(py_object *, PyList_GetItem, (py_object *, ssize_t))                               \
    X(py_object *, PyList_New, (ssize_t))                                                \
    X(ssize_t, PyList_Size, (py_object *))                                               \
    X(ssize_t, PyLong_AsSsize_t, (py_object *))                                          \
    X(int, PyModule_ExecDef, (py_object *, void *))                                      \
    X(py_object *, PyModule_FromDefAndSpec2, (void *, py_object *, int))                 \
    X(int, PyModule_AddStringConstant, (py_object *, const char *, const char *))        \
    X(py_object *, PyModule_GetDict, (py_object *))                                      \
    X(const char *, PyModule_GetName, (py_object *))                                     \
    X(py_object *, PyModule_New, (const char *))                                         \
    X(py_object *, PyObject_CallFunctionObjArgs, (py_object *, ...))                     \
    X(py_object *, PyObject_GenericGetDict, (py_object *, void *))                       \
    X(py_object *, PyObject_GetAttr, (py_object *, py_object *))                         \
    X(py_object *, PyObject_Type, (py_object *))                                         \
    X(py_object *, PySequence_GetItem, (py_object *, ssize_t))                           \
    X(py_object *, PySys_GetObject, (const char *))                                      \
    X(py_object *, PyTuple_GetItem, (py_object *, ssize_t))                              \
    X(unsigned long, PyType_GetFlags, (py_object *))                                     \
    X(py_object *, PyUnicode_AsEncodedString, (py_object *, const char *, const char *)) \
    X(const char *, PyUnicode_AsUTF8, (py_object *))                                     \
    X(py_object *, PyUnicode_InternFromString, (const char *))

struct python {
#define PYTHON_MEMBER(result, name, parameters) result(*name) parameters; /* NOLINT */
    PYTHON_FUNCTIONS(PYTHON_MEMBER)
#undef PYTHON_MEMBER
    int (*Py_IsFinalizing)(void);
    /* NULL in older versions. */
    void (*PyErr_FormatUnraisable)(const char *, ...);
    void (*PyUnstable_GC_VisitObjects)(int (*)(py_object *, void *), void *);

    char version[32];
    unsigned minor_version;
    bool is_free_threaded;
    size_t header_bytes; /* of every object; 0 until python_measure_header */
};

/* The one copy of Python that is logged. */
extern struct python *python;

/* Fills in `python`. Returns NULL, or why this version or build cannot be logged. */
const char *python_find(const struct object *library);

/* The rest needs the calling thread to be in an interpreter, and leaves no exception set. */

/* Learns the header's size from any module. False if objects are not laid out as expected. */
bool python_measure_header(py_object *module);

/* The word at this offset behind an object's header. */
static inline void **python_field(py_object *object, ssize_t offset) {
    return (void **)((char *)object + python->header_bytes + offset);
}

static inline py_object *python_type_of(py_object *object) {
    return *python_field(object, -(ssize_t)sizeof(void *));
}

static inline const char *python_type_name(py_object *type) {
    return *python_field(type, sizeof(ssize_t));
}

/* The writable definition of a module's built-in function, if it is called as `flags` say. */
struct py_method *python_method(py_object *module, const char *name, int flags);

/* A built-in function, for calls without arguments that go straight to its code. A call through the
 * interpreter would count against the recursion limit, and a collection can begin at that limit. */
struct builtin {
    py_function *function; /* NULL if there is no such function */
    py_object *self;       /* a reference that the holder owns */
    int flags;
};

struct builtin python_builtin(py_object *function);

/* A new reference, or NULL. */
py_object *python_call(const struct builtin *builtin);

/* The value of an int that is not negative. UNKNOWN for anything else, and for NULL. */
uint64_t python_figure(py_object *number);

/* Copies a str as UTF-8, or "" for anything else, and for NULL. */
void python_copy_text(char *buffer, size_t capacity, py_object *text);

#endif

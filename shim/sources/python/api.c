#include "sources/python/api.h"

#include "base/figure.h"
#include "base/memory.h"
#include "base/text.h"
#include "hooking/redirect.h"

#include <stdio.h>
#include <stdlib.h>

struct python *python;

enum { OLDEST_MINOR_VERSION = 9 };

static uintptr_t address_of(const struct object *library, const char *name) {
    const elf_symbol *symbol = object_find(library, name, NULL);
    return symbol ? redirect_target(library, symbol) : 0;
}

#define FIND(member, name) (python->member = (__typeof__(python->member))address_of(library, name))

/* The name of one that is missing, or NULL. */
static const char *find_functions(const struct object *library) {
#define REQUIRE(result, name, parameters) {#name, offsetof(struct python, name)},
    static const struct {
        const char *name;
        size_t offset;
    } required[] = {PYTHON_FUNCTIONS(REQUIRE)};
#undef REQUIRE
    for (size_t i = 0; i < sizeof required / sizeof *required; i++) {
        uintptr_t address = address_of(library, required[i].name);
        if (!address)
            return required[i].name;
        memcpy((char *)python + required[i].offset, &address, sizeof address);
    }
    FIND(PyErr_FormatUnraisable, "PyErr_FormatUnraisable");
    FIND(PyUnstable_GC_VisitObjects, "PyUnstable_GC_VisitObjects");
    if (!FIND(Py_IsFinalizing, "Py_IsFinalizing"))
        FIND(Py_IsFinalizing, "_Py_IsFinalizing");
    return python->Py_IsFinalizing ? NULL : "Py_IsFinalizing";
}

const char *python_find(const struct object *library) {
    static char reason[80];
    if (!python && !(python = memory_take(sizeof *python)))
        return "there is no memory";
    *python = (struct python){.is_free_threaded = address_of(library, "_Py_DecRefShared") != 0};
    const char *(*get_version)(void) = (const char *(*)(void))address_of(library, "Py_GetVersion");
    const char *banner = get_version ? get_version() : "unknown";
    snprintf(python->version, sizeof python->version, "%.*s", (int)strcspn(banner, " "), banner);
    if (strncmp(banner, "3.", 2) == 0)
        python->minor_version = (unsigned)strtoul(banner + 2, NULL, 10);
    if (python->minor_version < OLDEST_MINOR_VERSION) {
        snprintf(reason, sizeof reason, "it is version %s, and gctap needs 3.%d or later",
                 python->version, OLDEST_MINOR_VERSION);
        return reason;
    }
    const char *missing = find_functions(library);
    if (missing)
        snprintf(reason, sizeof reason, "it does not export %s", missing);
    return missing ? reason : NULL;
}

/* The header ends in the object's type. It has two words, or four in a free-threaded build and in
 * one that traces references. */
bool python_measure_header(py_object *module) {
    py_object *type = python->PyObject_Type(module);
    for (size_t words = 2; words <= 4 && !python->header_bytes; words += 2)
        if (((py_object **)module)[words - 1] == type)
            python->header_bytes = words * sizeof(void *);
    python->Py_DecRef(type);
    return python->header_bytes > 0;
}

struct py_method *python_method(py_object *module, const char *name, int flags) {
    py_object *function = python->PyDict_GetItemString(python->PyModule_GetDict(module), name);
    if (!function || python->PyCFunction_GetFlags(function) != flags) {
        python->PyErr_Clear();
        return NULL;
    }
    struct py_method *method = *python_field(function, 0);
    bool as_expected = *python_field(function, sizeof(void *)) == module &&
                       (py_function *)method->function == python->PyCFunction_GetFunction(function);
    return as_expected ? method : NULL;
}

struct builtin python_builtin(py_object *function) {
    int flags = function ? python->PyCFunction_GetFlags(function) : 0;
    if (flags != METH_NOARGS && flags != (METH_FASTCALL | METH_KEYWORDS)) {
        python->PyErr_Clear();
        return (struct builtin){0};
    }
    py_object *self = python->PyCFunction_GetSelf(function);
    python->Py_IncRef(self);
    return (struct builtin){python->PyCFunction_GetFunction(function), self, flags};
}

py_object *python_call(const struct builtin *builtin) {
    if (!builtin->function)
        return NULL;
    py_fast_function *fast = (py_fast_function *)(void (*)(void))builtin->function;
    py_object *result = builtin->flags == METH_NOARGS ? builtin->function(builtin->self, NULL)
                                                      : fast(builtin->self, NULL, 0, NULL);
    if (!result)
        python->PyErr_Clear();
    return result;
}

uint64_t python_figure(py_object *number) {
    ssize_t value = number ? python->PyLong_AsSsize_t(number) : -1;
    if (value >= 0)
        return (uint64_t)value;
    python->PyErr_Clear();
    return UNKNOWN;
}

void python_copy_text(char *buffer, size_t capacity, py_object *text) {
    /* Encoding leaves no cached copy in the str, and takes the surrogates of odd file names. */
    py_object *bytes = text ? python->PyUnicode_AsEncodedString(text, "utf-8", "replace") : NULL;
    text_copy(buffer, capacity, bytes ? python->PyBytes_AsString(bytes) : NULL);
    python->Py_DecRef(bytes);
    python->PyErr_Clear();
}

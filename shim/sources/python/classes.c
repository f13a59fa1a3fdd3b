/* The census of an interpreter's objects. A class is always part of a cycle, so only a collection
 * can free it, and none can begin before the callback that takes the census has returned. */
#include "sources/python/interpreter.h"

#include <stdio.h>

enum { TPFLAGS_HEAPTYPE = 1 << 9, NAME_BYTES = 256 };

static int count_object(py_object *object, void *census) {
    census_count(census, (uintptr_t)python_type_of(object), UNKNOWN);
    return 1; /* go on */
}

static bool count_objects(struct interpreter *interpreter) {
    if (python->PyUnstable_GC_VisitObjects) {
        python->PyUnstable_GC_VisitObjects(count_object, interpreter->census);
        return true;
    }
    py_object *objects = python_call(&interpreter->get_objects);
    for (ssize_t i = objects ? python->PyList_Size(objects) : 0; i-- > 0;)
        count_object(python->PyList_GetItem(objects, i), interpreter->census);
    python->Py_DecRef(objects);
    return objects != NULL;
}

/* The name of a class that is written in C includes its module. For the others that is read from
 * the class's dict, because asking for the attribute could run the code of a metaclass. */
static const char *name_of(uintptr_t class_id, void *buffer) {
    py_object *type = (py_object *)class_id;
    const char *name = python_type_name(type);
    if (!(python->PyType_GetFlags(type) & TPFLAGS_HEAPTYPE) || strchr(name, '.'))
        return name;
    char module[NAME_BYTES / 4];
    py_object *dict = python->PyObject_GenericGetDict(type, NULL);
    python_copy_text(module, sizeof module,
                     dict ? python->PyDict_GetItemString(dict, "__module__") : NULL);
    python->Py_DecRef(dict);
    if (!*module || strcmp(module, "builtins") == 0 || strcmp(module, "__main__") == 0)
        return name;
    snprintf(buffer, NAME_BYTES, "%s.%s", module, name);
    return buffer;
}

const struct table *python_take_census(struct interpreter *interpreter, uint64_t ns) {
    if (!count_objects(interpreter))
        return NULL;
    char name[NAME_BYTES];
    uint64_t objects;
    return census_finish(interpreter->census, name_of, name, ns, &objects);
}

/* Finds CPython, and gets control inside each of its interpreters as that starts.
 *
 * Python makes its built-in modules from a writable table of functions. The shim takes the place of
 * the one for `posix`, which the import system itself needs. From there it takes the place of
 * `_imp.exec_builtin`, which then shows it every built-in module of every interpreter. An audit
 * hook would serve too, but it slows each audited call of the program, such as id(). */
#include "hooking/redirect.h"
#include "host/message.h"
#include "sources/python/interpreter.h"
#include "sources/sources.h"

#include <errno.h>

typedef py_object *module_maker(void);

/* A row of PyImport_Inittab. */
struct built_in_module {
    const char *name;
    module_maker *make;
};

static struct {
    struct redirect landmark; /* its symbol is NULL until a copy of Python is hooked */
    const char *path;
    module_maker *make_posix, *make_gc;
    py_function *exec_builtin;
    py_fast_function *collect;
} hooked;

/* Says so only once, because each later search or interpreter would say the same. */
static void refuse(const char *path, const char *reason) {
    static atomic_bool said;
    if (!atomic_exchange(&said, true))
        message("cannot log the Python in %s: %s", path, reason);
}

static void refuse_build(const char *path) {
    refuse(path, "gctap does not recognise this build");
}

static py_object *on_collect(py_object *module, py_object *const *arguments, ssize_t count,
                             py_object *keywords) {
    python_requester = "gc.collect";
    py_object *result = hooked.collect(module, arguments, count, keywords);
    python_requester = NULL;
    return result;
}

static ssize_t on_collect_from_c(void) {
    python_requester = "PyGC_Collect";
    ssize_t collected = python->PyGC_Collect();
    python_requester = NULL;
    return collected;
}

/* All interpreters share a function's definition, so only the first finds it untouched. */
static bool take_over_collect(py_object *gc) {
    struct py_method *method = python_method(gc, "collect", METH_FASTCALL | METH_KEYWORDS);
    if (method && !hooked.collect) {
        hooked.collect = (py_fast_function *)method->function;
        method->function = (void (*)(void))on_collect;
    }
    return method != NULL;
}

/* Importing `gc` would leave it in sys.modules. Its maker gives a module in 3.9, and later the
 * definition of one. */
static py_object *new_gc_module(void) {
    py_object *made = hooked.make_gc();
    if (!made || strcmp(python_type_name(python_type_of(made)), "moduledef") != 0)
        return made;
    enum { STABLE_ABI_VERSION = 3 };
    py_object *spec = python->PyModule_New("spec"), *module = NULL; /* it needs only a name */
    if (spec && python->PyModule_AddStringConstant(spec, "name", "gc") == 0)
        module = python->PyModule_FromDefAndSpec2(made, spec, STABLE_ABI_VERSION);
    python->Py_DecRef(spec);
    if (module && python->PyModule_ExecDef(module, made) == 0)
        return module;
    python->Py_DecRef(module);
    return NULL;
}

static void enter_interpreter(void) {
    py_object *gc = new_gc_module();
    if (!gc || !take_over_collect(gc) || !interpreter_attach(gc))
        refuse_build(hooked.path);
    python->PyErr_Clear();
    if (gc) /* or it would keep the list of callbacks, and so the heap, for ever */
        python->PyDict_Clear(python->PyModule_GetDict(gc));
    python->Py_DecRef(gc);
}

static void see_module(py_object *module) {
    const char *name = python->PyModule_GetName(module);
    if (name && strcmp(name, "posix") == 0 && !interpreter_current()) {
        enter_interpreter();
    } else if (name && strcmp(name, "gc") == 0) {
        /* The program gets a list without the shim's callback, so it can neither see nor drop it.
         */
        const struct interpreter *interpreter = interpreter_current();
        if (interpreter && interpreter->is_announced)
            python->PyDict_SetItemString(python->PyModule_GetDict(module), "callbacks",
                                         interpreter->program_callbacks);
    }
    python->PyErr_Clear();
}

static py_object *on_exec_builtin(py_object *imp, py_object *module) {
    py_object *result = hooked.exec_builtin(imp, module);
    int saved_errno = errno;
    if (result)
        see_module(module);
    errno = saved_errno;
    return result;
}

static void take_over_exec_builtin(void) {
    py_object *imp = python->PyDict_GetItemString(python->PyImport_GetModuleDict(), "_imp");
    struct py_method *method =
        imp && python_measure_header(imp) ? python_method(imp, "exec_builtin", METH_O) : NULL;
    if (!method) {
        refuse_build(hooked.path);
        return;
    }
    hooked.exec_builtin = (py_function *)method->function;
    method->function = (void (*)(void))on_exec_builtin;
}

static py_object *on_make_posix(void) {
    if (!hooked.exec_builtin)
        take_over_exec_builtin();
    return hooked.make_posix();
}

static struct built_in_module *module_named(struct built_in_module *table, const char *name) {
    for (; table && table->name; table++)
        if (strcmp(table->name, name) == 0 && table->make)
            return table;
    return NULL;
}

static void hook(const struct object *library, struct built_in_module *posix,
                 const struct built_in_module *gc) {
    hooked.path = library->path;
    hooked.make_gc = gc->make;
    hooked.make_posix = posix->make;
    posix->make = on_make_posix;
    hooked.landmark =
        (struct redirect){"PyGC_Collect", object_find(library, "PyGC_Collect", NULL),
                          (uintptr_t)python->PyGC_Collect, (uintptr_t)on_collect_from_c, false};
    redirect_calls(library, &hooked.landmark, 1);
}

static void examine(const struct object *object, void *unused) {
    (void)unused;
    const elf_symbol *variable = object_find(object, "PyImport_Inittab", NULL);
    if (!variable || !object_find(object, "Py_GetVersion", NULL))
        return;
    if (hooked.landmark.symbol &&
        hooked.landmark.symbol == object_find(object, "PyGC_Collect", NULL))
        return;
    struct built_in_module *table = *(struct built_in_module **)(object->base + variable->st_value);
    struct built_in_module *posix = module_named(table, "posix"), *gc = module_named(table, "gc");
    /* The loader may bind a second copy's variables to the first, and then it never runs. */
    if (posix && posix->make == on_make_posix)
        return;
    const char *reason = hooked.landmark.symbol ? "another copy is loaded" : python_find(object);
    if (reason)
        refuse(object->path, reason);
    else if (!posix || !gc)
        refuse_build(object->path);
    else
        hook(object, posix, gc);
}

static void forget_unloaded(void) {
    if (hooked.landmark.symbol && redirect_is_gone(&hooked.landmark))
        memset(&hooked, 0, sizeof hooked);
}

const struct source python_source = {
    .use = ON_REQUEST, .forget_unloaded = forget_unloaded, .examine = examine};

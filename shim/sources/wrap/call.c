#include "sources/wrap/call.h"

#include "base/memory.h"
#include "host/guard.h"
#include "host/usage.h"
#include "log/log.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

static ffi_type *ffi_type_of(enum value_type type) {
    ffi_type *const types[TYPE_COUNT] = {
        [TYPE_VOID] = &ffi_type_void,     [TYPE_INT] = &ffi_type_sint,
        [TYPE_UINT] = &ffi_type_uint,     [TYPE_LONG] = &ffi_type_slong,
        [TYPE_SIZE] = &ffi_type_ulong,    [TYPE_BOOL] = &ffi_type_uint8,
        [TYPE_PTR] = &ffi_type_pointer,   [TYPE_FLOAT] = &ffi_type_float,
        [TYPE_DOUBLE] = &ffi_type_double,
    };
    return types[type];
}

/* Enough digits to give the same number back. The host's locale may put any bytes for the point. */
static void show_real(char *text, size_t size, double number, int digits) {
    static const char plain[] = "0123456789+-einfa";
    snprintf(text, size, "%.*g", digits, number);
    char *point = text + strspn(text, plain);
    if (*point) {
        const char *rest = point + strcspn(point, plain);
        *point = '.';
        memmove(point + 1, rest, strlen(rest) + 1);
    }
}

/* libffi widens a small result, which on a little-endian machine leaves it where it was. */
static struct call_value show(enum value_type type, const void *value) {
    struct call_value shown = {.type = value_type_name(type)};
    char *text = shown.text;
    const size_t size = sizeof shown.text;
    switch (type) {
    case TYPE_INT:
        snprintf(text, size, "%d", *(const int *)value);
        break;
    case TYPE_UINT:
        snprintf(text, size, "%u", *(const unsigned *)value);
        break;
    case TYPE_LONG:
        snprintf(text, size, "%ld", *(const long *)value);
        break;
    case TYPE_SIZE:
        snprintf(text, size, "%zu", *(const size_t *)value);
        break;
    case TYPE_BOOL:
        snprintf(text, size, "%s", *(const uint8_t *)value ? "true" : "false");
        break;
    case TYPE_PTR:
        snprintf(text, size, "0x%" PRIxPTR, *(const uintptr_t *)value);
        break;
    case TYPE_FLOAT:
        show_real(text, size, *(const float *)value, 9);
        break;
    case TYPE_DOUBLE:
        show_real(text, size, *(const double *)value, 17);
        break;
    default:
        break;
    }
    return shown;
}

/* These two work inside the guard, so that the host sees no errno or cancellation from them, and so
 * that a wrapped function which the C library calls meanwhile is passed straight through. */

static figure resident_bytes(void) {
    struct guard guard;
    log_enter(&guard);
    figure bytes = usage_resident_bytes();
    guard_leave(&guard);
    return bytes;
}

static void describe_call(struct call *call, const struct signature *signature, void **arguments,
                          const void *result) {
    struct guard guard;
    log_enter(&guard);
    call->resident_after = usage_resident_bytes();
    call->result = show(signature->result, result);
    call->argument_count = signature->argument_count;
    for (size_t i = 0; i < signature->argument_count; i++)
        call->arguments[i] = show(signature->arguments[i], arguments[i]);
    guard_leave(&guard);
}

/* All of a call's state is on its own stack, so threads and recursion need nothing more, and a
 * callee that never returns leaves nothing behind. */
static void on_call(ffi_cif *interface, void *result, void **arguments, void *context) {
    const struct definition *definition = context;
    const struct wrapped *wrapped = definition->wrapped;
    const struct signature *signature = wrapped->signature;
    void (*original)(void) = (void (*)(void))definition->redirect.original;
    if (guard_is_inside()) {
        ffi_call(interface, original, result, arguments);
        return;
    }
    /* Any call may turn out short, and must then have cost no system call. */
    uint64_t min_pause_ns = heap_min_pause_ns(wrapped->heap), entered_ns = clock_ns();
    struct call call = {.resident_before = min_pause_ns > 0 ? UNKNOWN : resident_bytes(),
                        .resident_after = UNKNOWN};
    struct pause pause;
    pause_start(&pause, trigger_of(CAUSE_CALL, signature->name), 0);
    pause.call = &call;
    pause.start_ns = clock_ns();
    uint64_t own_ns = log_thread_own_ns += pause.start_ns - entered_ns;
    ffi_call(interface, original, result, arguments);
    pause.end_ns = clock_ns();
    pause.own_ns = log_thread_own_ns - own_ns; /* the callee may have been logged in its turn */
    if ((uint64_t)pause_duration_ns(&pause) >= min_pause_ns)
        describe_call(&call, signature, arguments, result);
    heap_log_pause(wrapped->heap, &pause);
}

/* The closures get a page of our own. ffi_closure_alloc would allocate, and in some builds keeps a
 * low descriptor open for good. */
bool wrapped_prepare(struct wrapped *wrapped) {
    const struct signature *signature = wrapped->signature;
    for (size_t i = 0; i < signature->argument_count; i++)
        wrapped->argument_types[i] = ffi_type_of(signature->arguments[i]);
    if (ffi_prep_cif(&wrapped->interface, FFI_DEFAULT_ABI, (unsigned)signature->argument_count,
                     ffi_type_of(signature->result), wrapped->argument_types) != FFI_OK)
        return false;
    const size_t bytes = DEFINITIONS_MAX * sizeof(ffi_closure);
    ffi_closure *closures = memory_take(bytes);
    if (!closures)
        return false;
    for (size_t i = 0; i < DEFINITIONS_MAX; i++) {
        struct definition *definition = &wrapped->definitions[i];
        ffi_closure *code = &closures[i];
        if (ffi_prep_closure_loc(code, &wrapped->interface, on_call, definition, code) != FFI_OK)
            return false;
        definition->wrapped = wrapped;
        definition->redirect =
            (struct redirect){.name = signature->name, .replacement = (uintptr_t)code};
    }
    return mprotect(closures, bytes, PROT_READ | PROT_EXEC) == 0;
}

#include "host/stack.h"

#include "host/redirect.h"

#include <dlfcn.h>
#include <unwind.h>

/* Where the unwinder finds no frame description it reads the code at the return address, and the
 * last address on a fiber's stack can be anything. So for an address outside every object it is
 * given a harmless description, and the walk stops before that is used. */
const void *__real__Unwind_Find_FDE(void *address, void *bases);
const void *__wrap__Unwind_Find_FDE(void *address, void *bases);

const void *__wrap__Unwind_Find_FDE(void *address, void *bases) {
    struct dl_find_object found;
    bool mapped = _dl_find_object(address, &found) == 0;
    return __real__Unwind_Find_FDE(mapped ? address : (void *)(uintptr_t)stack_capture, bases);
}

struct walk {
    bool (*visit)(const struct object *object, uintptr_t return_address, void *context);
    void *context;
    size_t steps_left; /* the shim's frames count too, so a loop of frames ends */
};

static _Unwind_Reason_Code step(struct _Unwind_Context *frame, void *data) {
    struct walk *walk = data;
    uintptr_t address = _Unwind_GetIP(frame);
    struct object object;
    bool go_on = walk->steps_left-- > 0 && object_at(address - 1, &object) &&
                 (object_is_shim(address - 1) || walk->visit(&object, address, walk->context));
    return go_on ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static bool add_frame(const struct object *object, uintptr_t return_address, void *context) {
    struct stack *stack = context;
    const char *symbol = object_function_at(object, return_address - 1);
    stack->frames[stack->count++] = (struct frame){
        .object = object->path,
        .symbol = symbol ? symbol : redirect_function_at(object, return_address - 1),
        .offset = return_address - object->base,
    };
    return stack->count < STACK_FRAMES_MAX;
}

void stack_capture(struct stack *stack) {
    stack->count = 0;
    _Unwind_Backtrace(step, &(struct walk){add_frame, stack, 2 * STACK_FRAMES_MAX});
}

struct search {
    uintptr_t start;
    size_t size;
    bool found;
};

static bool look_at_frame(const struct object *object, uintptr_t return_address, void *context) {
    (void)object;
    struct search *search = context;
    search->found = return_address - 1 - search->start < search->size;
    return !search->found;
}

bool stack_passes_through(uintptr_t start, size_t size) {
    enum { NEAREST = 10 };
    struct search search = {start, size, false};
    _Unwind_Backtrace(step, &(struct walk){look_at_frame, &search, NEAREST});
    return search.found;
}

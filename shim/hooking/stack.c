#include "hooking/stack.h"

#include "hooking/redirect.h"

#include <unwind.h>

struct description_bases {
    uintptr_t text, data, function;
};

/* Takes the place of the unwinder's own search for a frame description, which in many builds takes
 * the loader's lock. Where there is none, the unwinder reads the code at the return address, and
 * the last address on a fiber's stack can be anything. So for an address outside every object it is
 * given a harmless description, and the walk stops before that is used. */
const void *__wrap__Unwind_Find_FDE(uintptr_t address, struct description_bases *bases);

const void *__wrap__Unwind_Find_FDE(uintptr_t address, struct description_bases *bases) {
    struct image image = {0};
    if (!image_at(address, &image)) {
        address = (uintptr_t)stack_capture;
        image_at(address, &image);
    }
    struct function_extent function = image_function_at(&image, address);
    *bases = (struct description_bases){.function = function.start};
    return function.description;
}

/* The unwinder aborts the process if it cannot find the description of its own frame. */
static void unwind(_Unwind_Trace_Fn step, void *context) {
    if (__wrap__Unwind_Find_FDE((uintptr_t)_Unwind_Backtrace, &(struct description_bases){0}))
        _Unwind_Backtrace(step, context);
}

/* The shim's frames count as steps too, so that a loop of frames ends. */
enum { STEPS_MAX = 2 * STACK_FRAMES_MAX };

struct capture {
    struct stack *stack;
    size_t steps;
};

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *frame, void *context) {
    struct capture *capture = context;
    struct stack *stack = capture->stack;
    uintptr_t return_address = _Unwind_GetIP(frame), call = return_address - 1;
    struct object object;
    if (capture->steps++ == STEPS_MAX || !object_at(call, &object))
        return _URC_END_OF_STACK;
    if (object_is_shim(call))
        return _URC_NO_REASON;
    const char *symbol = object_function_at(&object, call);
    stack->frames[stack->count++] = (struct frame){
        .object = object.path,
        .symbol = symbol ? symbol : redirect_function_at(&object, call),
        .offset = return_address - object.base,
        .binary = location_of(call).binary,
    };
    return stack->count < STACK_FRAMES_MAX ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void stack_capture(struct stack *stack) {
    stack->count = 0;
    unwind(add_frame, &(struct capture){.stack = stack});
}

struct site_capture {
    struct site *site;
    const struct link_map *shim, *collector, *previous;
    const struct binary *previous_binary;
    uintptr_t first_return_address; /* of the first frame to keep, until it is met; or 0 */
    size_t steps, most_frames;
};

static _Unwind_Reason_Code add_site_frame(struct _Unwind_Context *frame, void *context) {
    struct site_capture *capture = context;
    struct site *site = capture->site;
    uintptr_t return_address = _Unwind_GetIP(frame);
    if (capture->first_return_address && return_address != capture->first_return_address)
        return capture->steps++ < STEPS_MAX ? _URC_NO_REASON : _URC_END_OF_STACK;
    capture->first_return_address = 0;
    const struct link_map *map = object_map_at(return_address - 1);
    if (capture->steps++ == STEPS_MAX || !map)
        return _URC_END_OF_STACK;
    if (map == capture->shim || (map == capture->collector && site->count == 0))
        return _URC_NO_REASON;
    if (map != capture->previous)
        capture->previous_binary = location_of(return_address - 1).binary;
    capture->previous = map;
    if (!capture->previous_binary)
        return _URC_END_OF_STACK;
    site->frames[site->count++] =
        (struct location){capture->previous_binary, return_address - map->l_addr};
    return site->count < capture->most_frames ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void stack_capture_site(struct site *site, uintptr_t collector) {
    const struct link_map *library = object_map_at(collector);
    struct site_capture capture = {.site = site,
                                   .most_frames = SITE_FRAMES_MAX,
                                   .shim = object_map_at((uintptr_t)stack_capture_site),
                                   .collector = library && *library->l_name ? library : NULL};
    site->count = 0;
    unwind(add_site_frame, &capture);
}

void stack_capture_site_from(struct site *site, uintptr_t return_address, size_t most_frames) {
    struct site_capture capture = {.site = site,
                                   .shim = object_map_at((uintptr_t)stack_capture_site),
                                   .first_return_address = return_address,
                                   .most_frames = most_frames};
    site->count = 0;
    unwind(add_site_frame, &capture);
}

static _Unwind_Reason_Code add_caller(struct _Unwind_Context *frame, void *context) {
    struct callers *callers = context;
    uintptr_t call = _Unwind_GetIP(frame) - 1;
    if (!object_map_at(call))
        return _URC_END_OF_STACK;
    if (object_is_shim(call))
        return callers->count == 0 ? _URC_NO_REASON : _URC_END_OF_STACK;
    callers->functions[callers->count++] = _Unwind_GetRegionStart(frame);
    return callers->count < CALLERS_MAX ? _URC_NO_REASON : _URC_END_OF_STACK;
}

struct callers stack_callers(void) {
    struct callers callers = {0};
    unwind(add_caller, &callers);
    return callers;
}

struct call_search {
    uintptr_t return_address;
    const struct link_map *shim, *library;
    size_t steps;
    bool found;
};

static _Unwind_Reason_Code look_for_call(struct _Unwind_Context *frame, void *context) {
    struct call_search *search = context;
    uintptr_t return_address = _Unwind_GetIP(frame);
    search->found = return_address == search->return_address;
    const struct link_map *map = object_map_at(return_address - 1);
    bool goes_on = !search->found && (map == search->shim || map == search->library);
    return goes_on && search->steps++ < STEPS_MAX ? _URC_NO_REASON : _URC_END_OF_STACK;
}

bool stack_is_in_call(uintptr_t library, uintptr_t return_address) {
    struct call_search search = {return_address, object_map_at((uintptr_t)stack_is_in_call),
                                 .library = object_map_at(library)};
    unwind(look_for_call, &search);
    return search.found;
}

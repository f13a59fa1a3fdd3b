/* Walks the calling thread's stack with a statically linked unwinder: glibc's backtrace would load
 * libgcc_s into the host and allocate. */
#ifndef SHIM_STACK_H
#define SHIM_STACK_H

#include "hooking/location.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { STACK_FRAMES_MAX = 64 };

/* The strings belong to objects that are on the stack, and so stay loaded until the caller
 * returns. */
struct stack {
    size_t count;
    struct frame {
        const char *object, *symbol;
        uintptr_t offset;
        const struct binary *binary; /* which build of the object, or NULL */
        /* A frame of an interpreted language has these, and no object. The line may be 0. */
        const char *file;
        unsigned line;
    } frames[STACK_FRAMES_MAX];
};

/* The shim's own frames are left out. */
void stack_capture(struct stack *stack);

/* Where an object was allocated: return addresses, innermost first. It outlasts the objects that
 * it passes through. Deeper frames would split one site into many, and cost time to unwind. */
enum { SITE_FRAMES_MAX = 24 };
struct site {
    size_t count;
    struct location frames[SITE_FRAMES_MAX];
};

/* Leaves out the shim's frames, and those at the top that are in the library which holds the
 * address `collector`. That may be 0, or in the executable: then none are. */
void stack_capture_site(struct site *site, uintptr_t collector);

/* Begins at the frame with this return address, and takes from 1 to SITE_FRAMES_MAX frames. */
void stack_capture_site_from(struct site *site, uintptr_t return_address, size_t most_frames);

/* The nearest callers, innermost first, from the frame that called the shim up to the next frame of
 * the shim's. So within a redirected function, they are the calls that it has under way. */
enum { CALLERS_MAX = 10 };
struct callers {
    size_t count;
    uintptr_t functions[CALLERS_MAX]; /* where the code of each starts */
};

struct callers stack_callers(void);

/* Whether the call that returns to `return_address` is under way, and has led here through nothing
 * but the shim and the library which holds the address `library`. */
bool stack_is_in_call(uintptr_t library, uintptr_t return_address);

#endif

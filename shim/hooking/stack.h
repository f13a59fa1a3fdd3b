/* Walks the calling thread's stack with a statically linked unwinder: glibc's backtrace would load
 * libgcc_s into the host and allocate. */
#ifndef SHIM_STACK_H
#define SHIM_STACK_H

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
        /* A frame of an interpreted language has these, and no object. The line may be 0. */
        const char *file;
        unsigned line;
    } frames[STACK_FRAMES_MAX];
};

/* The shim's own frames are left out. */
void stack_capture(struct stack *stack);

/* The nearest callers, innermost first, from the frame that called the shim up to the next frame of
 * the shim's. So within a redirected function, they are the calls that it has under way. */
enum { CALLERS_MAX = 10 };
struct callers {
    size_t count;
    uintptr_t functions[CALLERS_MAX]; /* where the code of each starts */
};

struct callers stack_callers(void);

#endif

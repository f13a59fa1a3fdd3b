/* A stack is a string: its frames, innermost first. Once it is named, each is "function FILE:LINE",
 * "function" or "object+0xOFFSET". Until then, they are places: see place.h. */
#ifndef CLI_STACK_H
#define CLI_STACK_H

#include <stdbool.h>
#include <stddef.h>

#define FRAME_SEPARATOR '\n'

/* "inner < outer < ...", in at most `columns`, for the caller to free. */
char *stack_outline(const char *stack, size_t columns);

/* The same for a holder's chain of types: "first > next > ...". */
char *chain_outline(const char *chain, size_t columns);

/* The length of the first frame without its file and line. */
int stack_function_length(const char *stack);

/* Whether a frame is of the containers and strings of C++ or Crystal, which allocate for others. */
bool is_container_frame(const char *frame);

#endif

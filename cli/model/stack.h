/* A stack is a string: its frames, innermost first, each "symbol" or "object+0xOFFSET". */
#ifndef CLI_STACK_H
#define CLI_STACK_H

#include <stddef.h>

#define FRAME_SEPARATOR '\n'

/* "inner < outer < ...", in at most `columns`, for the caller to free. */
char *stack_outline(const char *stack, size_t columns);

#endif

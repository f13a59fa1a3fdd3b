/* What an executable file says about whether, and how, the shim can enter it. */
#ifndef CLI_PROGRAM_H
#define CLI_PROGRAM_H

#include <stdbool.h>

/* The file that a shell would run for this name, or NULL. For the caller to free. */
char *program_find(const char *name);

bool program_is_elf(const char *path);

/* The AddressSanitizer runtime that a program, a script's interpreter or a library needs, or NULL.
 * For the caller to free. */
char *program_asan_runtime(const char *path);

/* Says why running this command left no log. */
void program_explain_silence(const char *name);

#endif

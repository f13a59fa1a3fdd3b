/* From the name of a command to the file that runs. Results are the caller's to free. */
#ifndef CLI_PROGRAM_H
#define CLI_PROGRAM_H

#include <stdbool.h>

/* The file that a shell would run for this name, or NULL. */
char *program_find(const char *name);

/* The file that the kernel loads for a program: itself, or the interpreter on its #! line. */
char *program_loaded_file(const char *program);

/* The kernel's limit on interpreters that are themselves scripts. */
enum { MOST_INTERPRETERS = 4 };

/* The interpreter on a script's #! line, or the one that `env` would find for that line; or NULL.
 */
char *program_interpreter(const char *script);

/* Whether a file starts as an ELF file does, whole or not. */
bool program_is_binary(const char *path);

#endif

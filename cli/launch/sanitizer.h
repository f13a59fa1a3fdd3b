/* AddressSanitizer ends a program whose first library is not its runtime, lest that library replace
 * the functions that it watches. The shim replaces none. */
#ifndef CLI_SANITIZER_H
#define CLI_SANITIZER_H

/* Lets sanitized programs, and a sanitized shim, start. It changes the environment of this process,
 * in which LD_PRELOAD must already name the shim. */
void sanitizer_admit_shim(const char *shim);

#endif

/* Exports what CPython is known by, and nothing else of it. */
#include <stdio.h>
#include <stdlib.h>

#pragma GCC visibility push(default)

void *PyImport_Inittab;

const char *Py_GetVersion(void);
const char *Py_GetVersion(void) {
    return getenv("VERSION");
}

int main(void) {
    return puts("ran") < 0;
}

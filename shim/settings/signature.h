/* The value of GCTAP_WRAP: NAME:RESULT(ARG,...), several joined by ';'. */
#ifndef SHIM_SIGNATURE_H
#define SHIM_SIGNATURE_H

#include <stdbool.h>
#include <stddef.h>

enum value_type {
    TYPE_VOID,
    TYPE_INT,
    TYPE_UINT,
    TYPE_LONG,
    TYPE_SIZE,
    TYPE_BOOL,
    TYPE_PTR,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_COUNT
};

enum { SIGNATURES_MAX = 16, CALL_ARGUMENTS_MAX = 12 };

struct signature {
    char name[256];
    enum value_type result, arguments[CALL_ARGUMENTS_MAX];
    size_t argument_count;
};

struct signatures {
    size_t count;
    struct signature items[SIGNATURES_MAX];
};

const char *value_type_name(enum value_type type);

/* On failure no signature is kept, and `problem` says what is wrong and where. */
bool signatures_parse(struct signatures *signatures, const char *text, char *problem,
                      size_t problem_size);

#endif

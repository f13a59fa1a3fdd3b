/* The parts of the interpreter. */
#ifndef LISP_H
#define LISP_H

#include "value.h"

#include <stdio.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* main.c. An error ends the script. `culprit` is shown after the message, unless it is NOTHING. */
_Noreturn void fail(const char *message, value culprit);
_Noreturn void fail_expecting(const char *kind, value culprit);
/* Every recursive function calls this, so that depth gives an error and not a crash. */
void check_stack(void);

/* read.c */
struct script {
    const char *name;
    const char *next;
    size_t line;
    size_t form_line; /* where the current top-level form began */
};
/* NOTHING at the end of the script. */
value read_form(struct script *script);

/* print.c. An abridged value is short, and its strings are quoted. */
void print(FILE *output, value any, bool abridged);

/* eval.c */
void define_special_forms(void);
value eval(value expression, value frame);
value force(value any);

/* table.c. Of these, only new_table and table_put allocate. */
value new_table(void);
value table_get(value table, value key, value otherwise);
void table_put(value any, value key, value content);
size_t table_count(value table);

/* builtins.c */
void define_builtins(void);
value call_builtin(value builtin, value arguments);

#endif

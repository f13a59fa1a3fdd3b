/* Looks places up in the files that they name. All questions are asked before any is answered, so
 * that each file is read once, and each address in it looked up once. */
#ifndef CLI_LOOKUP_H
#define CLI_LOOKUP_H

#include "model/place.h"

enum question_kind {
    ASK_FRAMES, /* of a return address; the answer is a stack */
    ASK_SYMBOL, /* of an address in data */
};

/* It starts zeroed. */
struct lookup {
    void *tree;
    struct question **questions;
    size_t count;
};

/* A place that does not identify its object is passed over: the file may have changed. */
void lookup_ask(struct lookup *lookup, const struct place *place, enum question_kind kind);

/* Warns of each file that is missing, has changed, or gives no answer within so many seconds. */
void lookup_run(struct lookup *lookup, unsigned patience_seconds);

/* NULL if it is unknown. */
const char *lookup_answer(const struct lookup *lookup, const struct place *place,
                          enum question_kind kind);

void lookup_free(struct lookup *lookup);

#endif

/* Lisp values on mcheap. Start here: this file and value.c hold all that the collector must know.
 *
 * The rest of the interpreter follows one rule. A function that allocates may move every object, so
 * a value that is needed after such a call is made a root first. Callees root their own parameters.
 * No argument list mixes a call that allocates with another value, since C may read that value
 * first. */
#ifndef LISP_VALUE_H
#define LISP_VALUE_H

#include <mcheap.h>

/* The three low bits of a value are its tag. A pair is its address plus PAIR_TAG, so the commonest
 * test of a type reads no memory. Any other object is its plain address, and NULL is the empty
 * list. The remaining tags are those of immediates, which mcheap leaves alone. */
typedef void *value;

enum { OBJECT_TAG, INTEGER_TAG, CONSTANT_TAG, PAIR_TAG, BUILTIN_TAG, TAG_BITS = 3 };

#define IMMEDIATE(tag, payload) ((value)((uintptr_t)(payload) << TAG_BITS | (tag)))
#define FALSE IMMEDIATE(CONSTANT_TAG, 0)
#define TRUE IMMEDIATE(CONSTANT_TAG, 1)
#define UNSPECIFIED IMMEDIATE(CONSTANT_TAG, 2)
#define NOTHING IMMEDIATE(CONSTANT_TAG, 3) /* stands for no value; scripts never see it */

#define LEAST_INTEGER (INTPTR_MIN >> TAG_BITS)
#define MOST_INTEGER (INTPTR_MAX >> TAG_BITS)

struct pair {
    value head, tail;
};

struct symbol {
    value name;   /* a string */
    value global; /* NOTHING while unbound */
    value next;   /* in its bucket of the symbol table */
    const struct special_form *form;
};

struct closure {
    value parameters, body, frame;
};

/* The global frame is NULL. */
struct frame {
    value bindings; /* a list of (symbol . value) */
    value outer;
};

/* Its keys are weak: an entry lasts only while its key is reachable from elsewhere. */
struct table {
    value buckets; /* a vector of lists of ephemerons */
    size_t count;  /* of the ephemerons, some of which may be cleared */
};

/* The value of (delay EXPRESSION). Its layout changes when it is forced, so it has a trace
 * function.
 */
struct promise {
    bool is_forced;
    union {
        struct {
            value expression, frame;
        } delayed;
        value result;
    };
};

/* Its bytes are outside the heap, where a C library could keep their address. */
struct buffer {
    unsigned char *bytes;
    size_t length;
};

/* A string is an array of bytes, and a vector an array of values. */
extern const mc_type pair_type, symbol_type, closure_type, frame_type, string_type, vector_type,
    table_type, buffer_type;
extern const mc_traced_type promise_type;

/* The interpreter has one heap and one thread. */
extern mc_thread *thread;

void values_open(void);
void values_close(void);

static inline uintptr_t tag_of(value any) {
    return (uintptr_t)any & ((1 << TAG_BITS) - 1);
}

static inline intptr_t payload_of(value immediate) {
    return (intptr_t)immediate >> TAG_BITS;
}

static inline bool is(value any, const mc_type *type) {
    if (type == &pair_type)
        return tag_of(any) == PAIR_TAG;
    return any && tag_of(any) == OBJECT_TAG && mc_type_of(any) == type;
}

/* The plain address of an object, or NULL for any other value. */
static inline void *object_of(value any) {
    bool is_object = tag_of(any) == OBJECT_TAG || tag_of(any) == PAIR_TAG;
    return is_object ? (void *)((uintptr_t)any - tag_of(any)) : NULL;
}

/* For a value that is known to be a pair. */
static inline struct pair *pair_of(value pair) {
    return (struct pair *)((uintptr_t)pair - PAIR_TAG);
}

/* Each of these fails unless its argument has the right type. `expect` gives the plain address. */
void *expect(value any, const mc_type *type);
intptr_t integer_of(value any);
size_t list_length(value list);

static inline value head(value pair) {
    return ((struct pair *)expect(pair, &pair_type))->head;
}

static inline value tail(value pair) {
    return ((struct pair *)expect(pair, &pair_type))->tail;
}

/* Turns a list round in place, and ends it in `end`. */
value list_reverse(value list, value end);

/* These allocate. `bytes` must not point into the heap. */
value cons(value first, value rest);
value new_closure(value parameters, value body, value frame);
value new_frame(value outer);
value new_array(const mc_type *type, size_t length);
value new_string(const char *bytes, size_t length);
value intern(const char *bytes, size_t length);
value new_promise(value expression, value frame);
value new_buffer(size_t length);

/* Ends the script if an allocation has failed. */
void *allocated(void *object);

#endif

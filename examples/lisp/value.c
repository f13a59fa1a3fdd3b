#include "value.h"

#include "lisp.h"

#include <stdlib.h>

enum { MOST_HEAP_BYTES = 1 << 30, SYMBOL_BUCKETS = 256 };

const mc_type pair_type = {.name = "pair",
                           .size = sizeof(struct pair),
                           .refs = MC_REF(struct pair, head) | MC_REF(struct pair, tail)};
const mc_type symbol_type = {.name = "symbol",
                             .size = sizeof(struct symbol),
                             .refs = MC_REF(struct symbol, name) | MC_REF(struct symbol, global) |
                                     MC_REF(struct symbol, next)};
const mc_type closure_type = {.name = "procedure",
                              .size = sizeof(struct closure),
                              .refs = MC_REF(struct closure, parameters) |
                                      MC_REF(struct closure, body) | MC_REF(struct closure, frame)};
const mc_type frame_type = {.name = "frame",
                            .size = sizeof(struct frame),
                            .refs = MC_REF(struct frame, bindings) | MC_REF(struct frame, outer)};
const mc_type string_type = {.name = "string", .flags = MC_BYTE_ELEMENTS};
const mc_type vector_type = {.name = "vector", .flags = MC_REF_ELEMENTS};
const mc_type table_type = {
    .name = "table", .size = sizeof(struct table), .refs = MC_REF(struct table, buckets)};
const mc_type buffer_type = {.name = "buffer", .size = sizeof(struct buffer)};

static void trace_promise(void *object, mc_slot_fn *visit, void *context) {
    struct promise *promise = object;
    if (promise->is_forced) {
        visit(context, &promise->result);
    } else {
        visit(context, &promise->delayed.expression);
        visit(context, &promise->delayed.frame);
    }
}

const mc_traced_type promise_type = {
    {.name = "promise", .size = sizeof(struct promise), .flags = MC_TRACED}, trace_promise};

mc_thread *thread;
static mc_heap *heap;
static mc_scope outermost_scope;
static size_t buffer_count;

/* Global roots. Symbols hold the global variables, so all else hangs from here or from the stack.
 */
static value symbols[SYMBOL_BUCKETS];

void *allocated(void *object) {
    if (!object)
        fail("out of memory; MCHEAP_MAX sets the limit", NOTHING);
    return object;
}

/* Lets a leak hunt blame the script's variable, rather than `symbols`. */
static void list_variables(void *unused, mc_variable_fn *report, void *reporter) {
    (void)unused;
    for (size_t i = 0; i < SYMBOL_BUCKETS; i++)
        for (const struct symbol *symbol = symbols[i]; symbol; symbol = symbol->next)
            report(reporter, symbol->name, mc_length(symbol->name), symbol->global);
}

void values_open(void) {
    static const uint64_t reference_tags[] = {OBJECT_TAG, PAIR_TAG};
    mc_config config = {.size = sizeof config,
                        .max_bytes = MOST_HEAP_BYTES,
                        .tag_mask = (1 << TAG_BITS) - 1,
                        .reference_tags = reference_tags,
                        .reference_tag_count = COUNT(reference_tags)};
    heap = allocated(mc_heap_create(&config));
    thread = allocated(mc_thread_attach(heap));
    outermost_scope = mc_scope_open(thread);
    allocated(mc_global_add(thread, symbols, SYMBOL_BUCKETS) ? symbols : NULL);
    mc_variables_set(thread, list_variables, NULL);
}

/* Destroying a heap runs no finalizer, so the buffers are first made garbage. */
void values_close(void) {
    if (buffer_count > 0) {
        mc_scope_close(thread, outermost_scope);
        memset(symbols, 0, sizeof symbols);
        mc_collect(thread);
        mc_finalizers_run(thread);
    }
    mc_heap_destroy(heap);
}

void *expect(value any, const mc_type *type) {
    if (!is(any, type))
        fail_expecting(type->name, any);
    return object_of(any);
}

intptr_t integer_of(value any) {
    if (tag_of(any) != INTEGER_TAG)
        fail_expecting("number", any);
    return payload_of(any);
}

size_t list_length(value list) {
    size_t length = 0;
    for (value rest = list; rest; rest = tail(rest), length++)
        if (!is(rest, &pair_type))
            fail_expecting("list", list);
    return length;
}

value list_reverse(value list, value end) {
    while (list) {
        struct pair *pair = pair_of(list);
        value rest = pair->tail;
        mc_store(thread, &pair->tail, end);
        end = list;
        list = rest;
    }
    return end;
}

value cons(value first, value rest) {
    mc_scope scope = mc_scope_open(thread);
    MC_ROOT(thread, first);
    MC_ROOT(thread, rest);
    struct pair *pair = allocated(mc_alloc(thread, &pair_type));
    mc_store(thread, &pair->head, first);
    mc_store(thread, &pair->tail, rest);
    mc_scope_close(thread, scope);
    return (value)((uintptr_t)pair | PAIR_TAG);
}

value new_closure(value parameters, value body, value frame) {
    mc_scope scope = mc_scope_open(thread);
    MC_ROOT(thread, parameters);
    MC_ROOT(thread, body);
    MC_ROOT(thread, frame);
    struct closure *closure = allocated(mc_alloc(thread, &closure_type));
    mc_store(thread, &closure->parameters, parameters);
    mc_store(thread, &closure->body, body);
    mc_store(thread, &closure->frame, frame);
    mc_scope_close(thread, scope);
    return closure;
}

value new_frame(value outer) {
    mc_scope scope = mc_scope_open(thread);
    MC_ROOT(thread, outer);
    struct frame *frame = allocated(mc_alloc(thread, &frame_type));
    mc_store(thread, &frame->outer, outer);
    mc_scope_close(thread, scope);
    return frame;
}

value new_array(const mc_type *type, size_t length) {
    return allocated(mc_alloc_array(thread, type, length));
}

value new_string(const char *bytes, size_t length) {
    return memcpy(new_array(&string_type, length), bytes, length);
}

value intern(const char *bytes, size_t length) {
    size_t hash = 0;
    for (size_t i = 0; i < length; i++)
        hash = hash * 31 + (unsigned char)bytes[i];
    value *bucket = &symbols[hash % SYMBOL_BUCKETS];
    for (struct symbol *symbol = *bucket; symbol; symbol = symbol->next)
        if (mc_length(symbol->name) == length && memcmp(symbol->name, bytes, length) == 0)
            return symbol;

    mc_scope scope = mc_scope_open(thread);
    value name = new_string(bytes, length);
    MC_ROOT(thread, name);
    struct symbol *symbol = allocated(mc_alloc(thread, &symbol_type));
    mc_store(thread, &symbol->name, name);
    mc_store(thread, &symbol->global, NOTHING);
    mc_store(thread, &symbol->next, *bucket);
    *bucket = symbol;
    mc_scope_close(thread, scope);
    return symbol;
}

value new_promise(value expression, value frame) {
    mc_scope scope = mc_scope_open(thread);
    MC_ROOT(thread, expression);
    MC_ROOT(thread, frame);
    struct promise *promise = allocated(mc_alloc(thread, &promise_type.type));
    mc_store(thread, &promise->delayed.expression, expression);
    mc_store(thread, &promise->delayed.frame, frame);
    mc_scope_close(thread, scope);
    return promise;
}

static void free_buffer(mc_thread *self, void *object, void *unused) {
    const struct buffer *buffer = object;
    (void)unused;
    free(buffer->bytes);
    mc_external_remove(self, buffer->length);
    buffer_count--;
}

/* The object is tiny. Unless the collector heard of its bytes, dead ones would pile up unseen. */
value new_buffer(size_t length) {
    mc_finalizers_run(thread);
    struct buffer *buffer = allocated(mc_alloc(thread, &buffer_type));
    allocated(mc_finalizer_add(thread, buffer, free_buffer, NULL) ? buffer : NULL);
    buffer_count++;
    buffer->bytes = allocated(calloc(length + 1, 1));
    buffer->length = length;
    mc_external_add(thread, length);
    return buffer;
}

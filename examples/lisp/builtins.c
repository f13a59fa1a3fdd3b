/* The procedures that are written in C. Each takes a list of the right length. One that looks at
 * its arguments after it allocates roots them, like any other function. */
#include "lisp.h"

#include <inttypes.h>

static value second(value list) {
    return head(tail(list));
}

static value boolean(bool truth) {
    return truth ? TRUE : FALSE;
}

static value integer(intptr_t number) {
    if (number < LEAST_INTEGER || number > MOST_INTEGER)
        fail("integer overflow", NOTHING);
    return IMMEDIATE(INTEGER_TAG, number);
}

static value add(value arguments) {
    value sum = integer(0);
    for (; arguments; arguments = tail(arguments))
        sum = integer(payload_of(sum) + integer_of(head(arguments)));
    return sum;
}

static value subtract(value arguments) {
    intptr_t first = integer_of(head(arguments));
    return integer(tail(arguments) ? first - payload_of(add(tail(arguments))) : -first);
}

static value multiply(value arguments) {
    intptr_t product = 1;
    for (; arguments; arguments = tail(arguments))
        if (__builtin_mul_overflow(product, integer_of(head(arguments)), &product))
            fail("integer overflow", NOTHING);
    return integer(product);
}

static intptr_t divisor(value arguments) {
    intptr_t number = integer_of(second(arguments));
    if (number == 0)
        fail("division by zero", NOTHING);
    return number;
}

static value quotient(value arguments) {
    return integer(integer_of(head(arguments)) / divisor(arguments));
}

static value remainder_of(value arguments) {
    return integer(integer_of(head(arguments)) % divisor(arguments));
}

static intptr_t difference(value arguments) {
    return integer_of(head(arguments)) - integer_of(second(arguments));
}

static value is_equal(value arguments) {
    return boolean(difference(arguments) == 0);
}

static value is_less(value arguments) {
    return boolean(difference(arguments) < 0);
}

static value is_greater(value arguments) {
    return boolean(difference(arguments) > 0);
}

static value is_same(value arguments) {
    return boolean(head(arguments) == second(arguments));
}

static value is_false(value arguments) {
    return boolean(head(arguments) == FALSE);
}

static value is_null(value arguments) {
    return boolean(!head(arguments));
}

static value is_pair(value arguments) {
    return boolean(is(head(arguments), &pair_type));
}

static value make_pair(value arguments) {
    return cons(head(arguments), second(arguments));
}

static value car(value arguments) {
    return head(head(arguments));
}

static value cdr(value arguments) {
    return tail(head(arguments));
}

static value set_car(value arguments) {
    struct pair *pair = expect(head(arguments), &pair_type);
    mc_store(thread, &pair->head, second(arguments));
    return UNSPECIFIED;
}

static value make_list(value arguments) {
    return arguments;
}

static value length_of_list(value arguments) {
    return integer((intptr_t)list_length(head(arguments)));
}

static value string_length(value arguments) {
    return integer((intptr_t)mc_length(expect(head(arguments), &string_type)));
}

static value is_same_string(value arguments) {
    value one = expect(head(arguments), &string_type);
    value other = expect(second(arguments), &string_type);
    return boolean(mc_length(one) == mc_length(other) && memcmp(one, other, mc_length(one)) == 0);
}

static value string_append(value arguments) {
    size_t length = 0;
    for (value rest = arguments; rest; rest = tail(rest))
        length += mc_length(expect(head(rest), &string_type));
    mc_scope scope = mc_scope_open(thread);
    MC_ROOT(thread, arguments);
    char *string = new_array(&string_type, length);
    mc_scope_close(thread, scope);
    for (char *end = string; arguments; arguments = tail(arguments))
        end = mempcpy(end, head(arguments), mc_length(head(arguments)));
    return string;
}

static value number_to_string(value arguments) {
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRIdPTR, integer_of(head(arguments)));
    return new_string(digits, (size_t)length);
}

static size_t length_of(value any) {
    if (integer_of(any) < 0)
        fail_expecting("length", any);
    return (size_t)integer_of(any);
}

static size_t index_of(value any, size_t length) {
    if ((size_t)integer_of(any) >= length)
        fail("index out of range", any);
    return (size_t)integer_of(any);
}

static value make_vector(value arguments) {
    size_t length = length_of(head(arguments));
    mc_scope scope = mc_scope_open(thread);
    value fill = second(arguments);
    MC_ROOT(thread, fill);
    value *vector = new_array(&vector_type, length);
    mc_scope_close(thread, scope);
    for (size_t i = 0; i < length; i++)
        mc_store(thread, &vector[i], fill);
    return vector;
}

static value vector_length(value arguments) {
    return integer((intptr_t)mc_length(expect(head(arguments), &vector_type)));
}

static value *vector_slot(value arguments) {
    value *vector = expect(head(arguments), &vector_type);
    return &vector[index_of(second(arguments), mc_length(vector))];
}

static value vector_ref(value arguments) {
    return *vector_slot(arguments);
}

static value vector_set(value arguments) {
    mc_store(thread, vector_slot(arguments), second(tail(arguments)));
    return UNSPECIFIED;
}

static value make_table(value arguments) {
    (void)arguments;
    return new_table();
}

static value table_ref(value arguments) {
    return table_get(head(arguments), second(arguments), second(tail(arguments)));
}

static value table_set(value arguments) {
    table_put(head(arguments), second(arguments), second(tail(arguments)));
    return UNSPECIFIED;
}

static value count_entries(value arguments) {
    return integer((intptr_t)table_count(head(arguments)));
}

static value force_promise(value arguments) {
    return force(head(arguments));
}

static value make_buffer(value arguments) {
    return new_buffer(length_of(head(arguments)));
}

static unsigned char *buffer_byte(value arguments) {
    const struct buffer *buffer = expect(head(arguments), &buffer_type);
    return &buffer->bytes[index_of(second(arguments), buffer->length)];
}

static value buffer_ref(value arguments) {
    return integer(*buffer_byte(arguments));
}

static value buffer_set(value arguments) {
    value byte = second(tail(arguments));
    if ((size_t)integer_of(byte) > UINT8_MAX)
        fail_expecting("byte", byte);
    *buffer_byte(arguments) = (unsigned char)integer_of(byte);
    return UNSPECIFIED;
}

static value display(value arguments) {
    for (; arguments; arguments = tail(arguments))
        print(stdout, head(arguments), false);
    return UNSPECIFIED;
}

static value newline(value arguments) {
    (void)arguments;
    putchar('\n');
    return UNSPECIFIED;
}

static value raise_error(value arguments) {
    fail("error", tail(arguments) ? arguments : head(arguments));
}

/* Returns the bytes that are live. */
static value collect_garbage(value arguments) {
    (void)arguments;
    mc_collect(thread);
    mc_usage usage = mc_heap_usage(thread);
    size_t total = usage.nursery.total + usage.small.total + usage.large.total;
    return integer((intptr_t)(total - usage.nursery.free - usage.small.free - usage.large.free));
}

static const struct builtin {
    const char *name;
    size_t least_arguments, most_arguments;
    value (*run)(value arguments);
} builtins[] = {
    {"+", 0, SIZE_MAX, add},
    {"-", 1, SIZE_MAX, subtract},
    {"*", 0, SIZE_MAX, multiply},
    {"quotient", 2, 2, quotient},
    {"remainder", 2, 2, remainder_of},
    {"=", 2, 2, is_equal},
    {"<", 2, 2, is_less},
    {">", 2, 2, is_greater},
    {"eq?", 2, 2, is_same},
    {"not", 1, 1, is_false},
    {"null?", 1, 1, is_null},
    {"pair?", 1, 1, is_pair},
    {"cons", 2, 2, make_pair},
    {"car", 1, 1, car},
    {"cdr", 1, 1, cdr},
    {"set-car!", 2, 2, set_car},
    {"list", 0, SIZE_MAX, make_list},
    {"length", 1, 1, length_of_list},
    {"string-length", 1, 1, string_length},
    {"string=?", 2, 2, is_same_string},
    {"string-append", 0, SIZE_MAX, string_append},
    {"number->string", 1, 1, number_to_string},
    {"make-vector", 2, 2, make_vector},
    {"vector-length", 1, 1, vector_length},
    {"vector-ref", 2, 2, vector_ref},
    {"vector-set!", 3, 3, vector_set},
    {"make-weak-table", 0, 0, make_table},
    {"table-ref", 3, 3, table_ref},
    {"table-set!", 3, 3, table_set},
    {"table-count", 1, 1, count_entries},
    {"force", 1, 1, force_promise},
    {"make-buffer", 1, 1, make_buffer},
    {"buffer-ref", 2, 2, buffer_ref},
    {"buffer-set!", 3, 3, buffer_set},
    {"display", 1, SIZE_MAX, display},
    {"newline", 0, 0, newline},
    {"error", 1, SIZE_MAX, raise_error},
    {"gc", 0, 0, collect_garbage},
};

static struct symbol *name_of(const struct builtin *builtin) {
    return intern(builtin->name, strlen(builtin->name));
}

void define_builtins(void) {
    for (size_t i = 0; i < COUNT(builtins); i++) {
        struct symbol *symbol = name_of(&builtins[i]);
        mc_store(thread, &symbol->global, IMMEDIATE(BUILTIN_TAG, i));
    }
}

value call_builtin(value builtin, value arguments) {
    const struct builtin *entry = &builtins[payload_of(builtin)];
    size_t count = list_length(arguments);
    if (count < entry->least_arguments || count > entry->most_arguments)
        fail("wrong number of arguments", name_of(entry));
    return entry->run(arguments);
}

#include "settings/signature.h"

#include <stdio.h>
#include <string.h>

const char *value_type_name(enum value_type type) {
    static const char names[TYPE_COUNT][8] = {"void", "int", "uint",  "long",  "size",
                                              "bool", "ptr", "float", "double"};
    return names[type];
}

static void skip_space(const char **at) {
    *at += strspn(*at, " \t\r\n");
}

static bool take(const char **at, char expected) {
    skip_space(at);
    bool found = **at == expected;
    *at += found;
    return found;
}

static size_t word_length(const char **at) {
    skip_space(at);
    return strspn(*at, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.$");
}

static bool take_type(const char **at, enum value_type *type) {
    size_t length = word_length(at);
    for (*type = 0; *type < TYPE_COUNT; ++*type) {
        const char *name = value_type_name(*type);
        if (strlen(name) == length && strncmp(*at, name, length) == 0) {
            *at += length;
            return true;
        }
    }
    return false;
}

/* These return what is wrong at `*at`, or NULL. */

static const char *take_arguments(const char **at, struct signature *signature) {
    if (take(at, ')'))
        return NULL;
    do {
        const char *start = *at;
        enum value_type type;
        if (!take_type(at, &type))
            return strncmp(*at, "...", 3) == 0
                       ? "list the variadic arguments' types in place of ..."
                       : "an unknown argument type";
        if (type == TYPE_VOID && signature->argument_count == 0 && take(at, ')'))
            return NULL;
        if (type == TYPE_VOID || signature->argument_count == CALL_ARGUMENTS_MAX) {
            *at = start;
            return type == TYPE_VOID ? "a void argument" : "more than 12 arguments";
        }
        signature->arguments[signature->argument_count++] = type;
    } while (take(at, ','));
    return take(at, ')') ? NULL : "no ',' or ')'";
}

static const char *take_signature(const char **at, struct signatures *signatures) {
    size_t length = word_length(at);
    if (signatures->count == SIGNATURES_MAX)
        return "more than 16 functions";
    struct signature *signature = &signatures->items[signatures->count];
    if (length == 0 || length >= sizeof signature->name)
        return length == 0 ? "no function name" : "a name of over 255 bytes";
    *signature = (struct signature){0};
    memcpy(signature->name, *at, length);
    for (const struct signature *other = signatures->items; other < signature; other++)
        if (strcmp(other->name, signature->name) == 0)
            return "a name given twice";
    *at += length;
    if (!take(at, ':'))
        return "no ':'";
    if (!take_type(at, &signature->result))
        return "an unknown result type";
    if (!take(at, '('))
        return "no '('";
    signatures->count++;
    return take_arguments(at, signature);
}

bool signatures_parse(struct signatures *signatures, const char *text, char *problem,
                      size_t problem_size) {
    const char *at = text;
    const char *wrong = NULL;
    signatures->count = 0;
    for (skip_space(&at); *at && !wrong; skip_space(&at)) {
        wrong = take_signature(&at, signatures);
        if (!wrong && !take(&at, ';') && *at)
            wrong = "no ';'";
        if (wrong)
            snprintf(problem, problem_size, "%s at column %zu", wrong, (size_t)(at - text) + 1);
    }
    if (wrong)
        signatures->count = 0;
    return !wrong;
}

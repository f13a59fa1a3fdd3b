#include "naming/spelling.h"

#include "common/memory.h"
#include "common/text.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* From the C++ ABI, whose header is not for C. */
char *__cxa_demangle(const char *mangled, char *buffer, size_t *length, int *status);

/* A method is "*Owner@Ancestor#name<Arguments>:Result", or has "::" for "#" if it is the class's.
 * The name may be an operator such as "<<", and types in parentheses may hold anything. */
static void shorten_crystal_method(char *symbol) {
    char *out = symbol, *ancestor = NULL, *separator = NULL;
    int depth = 0;
    for (const char *each = symbol + 1; *each; each++) {
        depth += (*each == '(') - (*each == ')');
        if (depth == 0 && *each == '<' &&
            (isalpha((unsigned char)each[1]) || each[1] == '(' || each[1] == '&'))
            break;
        if (depth == 0 && *each == ':' && each[1] != ':')
            break;
        if (depth == 0 && *each == '@' && !ancestor)
            ancestor = out;
        if (depth == 0 && (*each == '#' || *each == ':'))
            separator = out;
        if (depth == 0 && *each == ':')
            *out++ = *each++;
        *out++ = *each;
    }
    *out = '\0';
    if (ancestor && separator && separator > ancestor)
        memmove(ancestor, separator, strlen(separator) + 1);
}

/* What C and C++ compilers append to an identifier: ".cold", ".0", "@@GLIBC_2.34". */
static void drop_suffix(char *symbol) {
    char *end = symbol;
    while (isalnum((unsigned char)*end) || *end == '_' || *end == '$')
        end++;
    if (end > symbol && (*end == '.' || *end == '@'))
        *end = '\0';
}

char *spell_symbol(const char *symbol) {
    char *plain = checked(strdup(symbol));
    if (*plain == '*' && plain[1])
        shorten_crystal_method(plain);
    else
        drop_suffix(plain);
    /* Without the prefix, a global named "i" would be taken for the type int. */
    char *demangled = strncmp(plain, "_Z", 2) == 0 ? __cxa_demangle(plain, NULL, NULL, NULL) : NULL;
    char *spelt = terminal_safe(demangled ? demangled : plain);
    free(demangled);
    free(plain);
    return spelt;
}

/* The length of "operator<<" and the like, whose signs are no brackets; or 0. */
static size_t operator_length(const char *text) {
    size_t word = strlen("operator");
    return strncmp(text, "operator", word) == 0 ? word + strspn(text + word, "<>=-") : 0;
}

static void shorten_template_arguments(char *name) {
    enum { LONGEST_ARGUMENTS = 24 };
    char *out = name, *opening = NULL;
    int depth = 0;
    size_t operator_left = 0;
    for (const char *each = name; *each; each++) {
        operator_left = operator_left > 1 ? operator_left - 1 : operator_length(each);
        if (!operator_left && *each == '<' && depth++ == 0)
            opening = out;
        if (!operator_left && *each == '>' && depth > 0 && --depth == 0 &&
            out - opening > LONGEST_ARGUMENTS)
            out = mempcpy(opening, "<...", strlen("<..."));
        *out++ = *each;
    }
    *out = '\0';
}

/* It ends at the last space before the parameters that is within no brackets. */
static void drop_result_type(char *name) {
    const char *start = name;
    int depth = 0;
    for (const char *each = name; *each && !operator_length(each); each++) {
        if (depth == 0 && *each == '(' && each > name && each[-1] != ' ' && each[-1] != ':')
            break;
        depth += (*each == '(' || *each == '<') - (*each == ')' || *each == '>');
        if (depth == 0 && *each == ' ')
            start = each + 1;
    }
    memmove(name, start, strlen(start) + 1);
}

char *spell_function(const char *symbol) {
    char *name = spell_symbol(symbol);
    if (strncmp(symbol, "_Z", 2) == 0 && strchr(name, '<')) {
        shorten_template_arguments(name);
        drop_result_type(name);
    }
    return name;
}

char *spell_frame(const char *function, const char *path, long line) {
    if (!path || !*path || line <= 0)
        return checked(strdup(function));
    /* "<internal:/usr/lib/ruby/gems.rb>" and the like are not paths. */
    char *file = terminal_safe(*path == '<' ? path : basename(path));
    char *frame = string_format("%s %s:%ld", function, file, line);
    free(file);
    return frame;
}

const char *class_of_vtable(const char *spelt) {
    static const char prefix[] = "vtable for ";
    return strncmp(spelt, prefix, strlen(prefix)) == 0 ? spelt + strlen(prefix) : NULL;
}

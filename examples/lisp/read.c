/* Turns text into values. The text lies outside the heap, and ends in its only NUL. */
#include "lisp.h"

#include <ctype.h>
#include <stdlib.h>

static value read_value(struct script *script);

static char advance(struct script *script) {
    script->line += *script->next == '\n';
    return *script->next++;
}

/* Returns the next character that matters, without taking it. */
static char skip_blanks(struct script *script) {
    for (;; advance(script)) {
        if (*script->next == ';')
            script->next += strcspn(script->next, "\n");
        if (!isspace((unsigned char)*script->next))
            return *script->next;
    }
}

static size_t word_length(const char *text) {
    return strcspn(text, " \t\n\v\f\r()\";'");
}

static value read_word(struct script *script) {
    const char *word = script->next;
    size_t length = word_length(word);
    script->next += length;
    if (length == 2 && word[0] == '#' && strchr("tf", word[1]))
        return word[1] == 't' ? TRUE : FALSE;
    char *end;
    long long number = strtoll(word, &end, 10);
    if (end == word)
        return intern(word, length);
    if (end != script->next || number < LEAST_INTEGER || number > MOST_INTEGER)
        fail("numbers are integers of 61 bits", intern(word, length));
    return IMMEDIATE(INTEGER_TAG, number);
}

static char unescape(char letter) {
    if (!letter || !strchr("nt\\\"", letter))
        fail("the escapes in a string are \\n, \\t, \\\\ and \\\"", NOTHING);
    return (char)(letter == 'n' ? '\n' : letter == 't' ? '\t' : letter);
}

/* Takes the rest of a string, and returns its length. `bytes` is NULL to measure only. */
static size_t scan_string(struct script *script, char *bytes) {
    for (size_t length = 0;;) {
        char next = advance(script);
        if (next == '\0')
            fail("a string is not closed", NOTHING);
        if (next == '"')
            return length;
        if (next == '\r' && *script->next == '\n')
            continue;
        if (next == '\\')
            next = unescape(advance(script));
        if (bytes)
            bytes[length] = next;
        length++;
    }
}

static value read_string(struct script *script) {
    struct script ahead = *script;
    char *string = new_array(&string_type, scan_string(&ahead, NULL));
    scan_string(script, string);
    return string;
}

static value read_list(struct script *script) {
    mc_scope scope = mc_scope_open(thread);
    value reversed = NULL, end = NULL;
    MC_ROOT(thread, reversed);
    while (skip_blanks(script) != ')') {
        if (reversed && *script->next == '.' && word_length(script->next) == 1) {
            advance(script);
            end = read_value(script);
            if (skip_blanks(script) != ')')
                fail("a dot takes one value after it", NOTHING);
            break;
        }
        value element = read_value(script);
        reversed = cons(element, reversed);
    }
    advance(script);
    mc_scope_close(thread, scope);
    return list_reverse(reversed, end);
}

static value read_quoted(struct script *script) {
    mc_scope scope = mc_scope_open(thread);
    value operands = cons(read_value(script), NULL);
    MC_ROOT(thread, operands);
    value quote = intern("quote", strlen("quote"));
    mc_scope_close(thread, scope);
    return cons(quote, operands);
}

static value read_value(struct script *script) {
    check_stack();
    switch (skip_blanks(script)) {
    case '\0':
        fail("the script ends inside this form", NOTHING);
    case ')':
        fail("unexpected )", NOTHING);
    case '(':
        advance(script);
        return read_list(script);
    case '"':
        advance(script);
        return read_string(script);
    case '\'':
        advance(script);
        return read_quoted(script);
    default:
        return read_word(script);
    }
}

value read_form(struct script *script) {
    if (skip_blanks(script) == '\0')
        return NOTHING;
    script->form_line = script->line;
    return read_value(script);
}

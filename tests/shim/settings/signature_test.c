/* Properties of the GCTAP_WRAP parser. */
#include "files.h"
#include "random.h"
#include "settings/signature.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

static const char *space(uint64_t *state) {
    static const char *const spaces[] = {"", "", "", " ", "\t ", "\n"};
    return spaces[random_below(state, sizeof spaces / sizeof spaces[0])];
}

static const char *invent(uint64_t *state, struct signatures *all) {
    char *spelling = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&spelling, &size);
    *all = (struct signatures){.count = 1 + random_below(state, SIGNATURES_MAX)};
    for (size_t i = 0; i < all->count; i++) {
        struct signature *one = &all->items[i];
        snprintf(one->name, sizeof one->name, "f%zu_%zx", i, random_below(state, 1 << 20));
        one->result = (enum value_type)random_below(state, TYPE_COUNT);
        one->argument_count = random_below(state, CALL_ARGUMENTS_MAX + 1);
        fprintf(out, "%s%s%s:%s%s(", i ? ";" : "", space(state), one->name, space(state),
                value_type_name(one->result));
        for (size_t j = 0; j < one->argument_count; j++) {
            one->arguments[j] = (enum value_type)(1 + random_below(state, TYPE_COUNT - 1));
            fprintf(out, "%s%s%s", j ? "," : "", space(state), value_type_name(one->arguments[j]));
        }
        fprintf(out, "%s)%s", !one->argument_count && random_below(state, 2) ? "void" : "",
                space(state));
    }
    fclose(out);
    return kept(spelling);
}

static struct signatures invented, parsed;
static char problem[160];

Test(signature, any_spelling_parses_to_what_was_meant) {
    for (uint64_t state = 1, i = 0; i < 500; i++) {
        const char *spelling = invent(&state, &invented);
        cr_assert(signatures_parse(&parsed, spelling, problem, sizeof problem), "%s", problem);
        cr_assert_eq(parsed.count, invented.count);
        for (size_t j = 0; j < parsed.count; j++) {
            const struct signature *got = &parsed.items[j], *meant = &invented.items[j];
            cr_assert(strcmp(got->name, meant->name) == 0 && got->result == meant->result &&
                          got->argument_count == meant->argument_count &&
                          memcmp(got->arguments, meant->arguments, sizeof got->arguments) == 0,
                      "%s", spelling);
        }
    }
}

Test(signature, a_stray_byte_anywhere_is_refused_at_or_before_its_column) {
    static const char strays[] = "*&[]<>\"-=\x01\xff";
    for (uint64_t state = 2, i = 0; i < 2000; i++) {
        char *spelling = (char *)invent(&state, &invented);
        size_t place = random_below(&state, strlen(spelling));
        spelling[place] = strays[random_below(&state, sizeof strays - 1)];
        cr_assert(!signatures_parse(&parsed, spelling, problem, sizeof problem), "%s", spelling);
        size_t column = strtoul(strrchr(problem, ' '), NULL, 10);
        cr_assert(parsed.count == 0 && column <= place + 1 && column + 16 > place, "%s: %s",
                  spelling, problem);
    }
}

Test(signature, each_mistake_is_named) {
    const char *seventeen = "";
    for (int i = 0; i < 17; i++)
        seventeen = text("%sf%d:int();", seventeen, i);
    const char *const cases[][2] = {
        {":int()", "no function name"},
        {"f int()", "no ':'"},
        {"f:integer()", "unknown result"},
        {"f:int", "no '('"},
        {"f:int(int", "no ',' or ')'"},
        {"f:int(int,)", "unknown argument"},
        {"f:int(int,void)", "void argument"},
        {"f:int(int, ...)", "variadic"},
        {"f:int() g:int()", "no ';'"},
        {"f:int();f:int()", "twice"},
        {"f:int(int,int,int,int,int,int,int,int,int,int,int,int,int)", "more than 12"},
        {seventeen, "more than 16"},
        {text("%0256d:int()", 0), "255 bytes"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        cr_expect(!signatures_parse(&parsed, cases[i][0], problem, sizeof problem));
        cr_expect(strstr(problem, cases[i][1]), "%s: %s", cases[i][0], problem);
    }
}

#include "analyse/condition.h"

#include "common/memory.h"
#include "common/message.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *symbol;
    bool if_below, if_equal, if_above;
} comparisons[] = {
    {">=", false, true, true}, {"<=", true, true, false}, {"==", false, true, false},
    {"!=", true, false, true}, {">", false, false, true}, {"<", true, false, false},
    {"=", false, true, false},
};

static enum figure figure_named(const char *name, size_t length) {
    enum figure each = 0;
    while (each < FIGURE_COUNT &&
           !(strlen(figures[each].name) == length && !strncmp(figures[each].name, name, length)))
        each++;
    return each;
}

bool parse_condition(const char *text, struct condition *condition) {
    const char *name = text + strspn(text, " ");
    size_t length = strcspn(name, " <>=!");
    enum figure figure = figure_named(name, length);
    if (figure == FIGURE_COUNT) {
        message("--fail-if '%s': there is no figure '%.*s'; 'gctap report --help' lists them", text,
                (int)length, name);
        return false;
    }
    const char *rest = name + length + strspn(name + length, " ");
    for (size_t i = 0; i < COUNT_OF(comparisons); i++) {
        size_t width = strlen(comparisons[i].symbol);
        if (strncmp(rest, comparisons[i].symbol, width) != 0)
            continue;
        *condition = (struct condition){
            text, figure, comparisons[i].if_below, comparisons[i].if_equal, comparisons[i].if_above,
            0};
        if (parse_quantity(figures[figure].unit, rest + width, &condition->threshold))
            return true;
        message("--fail-if '%s': %s takes %s", text, figures[figure].name,
                unit_forms(figures[figure].unit));
        return false;
    }
    message("--fail-if '%s' compares nothing; write it like 'p99>5ms', in quotes for the shell",
            text);
    return false;
}

static bool holds(const struct condition *condition, double value) {
    return (condition->if_below && value < condition->threshold) ||
           (condition->if_equal && value == condition->threshold) ||
           (condition->if_above && value > condition->threshold);
}

/* With no pause, none was too long. Any other unknown figure could be anything. */
static bool can_judge(const struct summary *summary, enum figure figure) {
    bool is_length = figure >= FIGURE_MEAN && figure <= FIGURE_MAX;
    return is_length || !isnan(summary->figure[figure]);
}

int check_condition(const struct condition *condition, const struct summary *summaries,
                    size_t count) {
    enum figure figure = condition->figure;
    bool judged = false, held = false;
    for (const struct summary *summary = summaries; summary < summaries + count; summary++) {
        judged |= can_judge(summary, figure);
        if (!holds(condition, summary->figure[figure]))
            continue;
        char *title = heap_title(summary->heap);
        message("--fail-if '%s' holds: %s is %s for %s", condition->text, figures[figure].name,
                format_figure(summary, figure).text, title);
        free(title);
        held = true;
    }
    if (!judged)
        message("--fail-if '%s' cannot be checked: the log does not give %s", condition->text,
                figures[figure].name);
    return held ? EXIT_CONDITION_HOLDS : judged ? EXIT_OK : EXIT_TROUBLE;
}

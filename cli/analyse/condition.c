#include "analyse/condition.h"

#include "common/memory.h"
#include "common/message.h"

#include <stdio.h>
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

static enum figure figure_named(const char *name) {
    enum figure each = 0;
    while (each < FIGURE_COUNT && strcmp(figures[each].name, name) != 0)
        each++;
    return each;
}

static bool names_phase(const struct condition *condition) {
    return strncmp(condition->name, PHASE_PREFIX, strlen(PHASE_PREFIX)) == 0;
}

static enum unit unit_of(const struct condition *condition) {
    return names_phase(condition) ? UNIT_NS : figures[condition->figure].unit;
}

bool parse_condition(const char *text, struct condition *condition) {
    const char *name = text + strspn(text, " ");
    size_t length = strcspn(name, "<>=!");
    while (length > 0 && name[length - 1] == ' ')
        length--;
    *condition = (struct condition){.text = text};
    snprintf(condition->name, sizeof condition->name, "%.*s", (int)length, name);
    condition->figure = figure_named(condition->name);
    if (condition->figure == FIGURE_COUNT && !names_phase(condition)) {
        message("--fail-if '%s': there is no figure '%s'; 'gctap report --help' lists them", text,
                condition->name);
        return false;
    }
    const char *rest = name + length + strspn(name + length, " ");
    for (size_t i = 0; i < COUNT_OF(comparisons); i++) {
        size_t width = strlen(comparisons[i].symbol);
        if (strncmp(rest, comparisons[i].symbol, width) != 0)
            continue;
        condition->if_below = comparisons[i].if_below;
        condition->if_equal = comparisons[i].if_equal;
        condition->if_above = comparisons[i].if_above;
        if (parse_quantity(unit_of(condition), rest + width, &condition->threshold))
            return true;
        message("--fail-if '%s': %s takes %s", text, condition->name,
                unit_forms(unit_of(condition)));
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

static double value_in(const struct summary *summary, const struct condition *condition) {
    return names_phase(condition)
               ? summary_phase_ns(summary, condition->name + strlen(PHASE_PREFIX))
               : summary->figure[condition->figure];
}

/* With no pause, none was too long. Any other unknown figure could be anything. */
static bool can_judge(const struct summary *summary, const struct condition *condition) {
    bool is_length = condition->figure >= FIGURE_MEAN && condition->figure <= FIGURE_STOPPING_MAX;
    return (is_length && summary->figure[FIGURE_PAUSES] == 0) ||
           !isnan(value_in(summary, condition));
}

int check_condition(const struct condition *condition, const struct summary *summaries,
                    size_t count) {
    bool judged = false, held = false;
    for (const struct summary *summary = summaries; summary < summaries + count; summary++) {
        double value = value_in(summary, condition);
        judged |= can_judge(summary, condition);
        if (!holds(condition, value))
            continue;
        enum accuracy accuracy =
            names_phase(condition) ? ACCURACY_EXACT : summary->accuracy[condition->figure];
        char *title = heap_title(summary->heap);
        message("--fail-if '%s' holds: %s is %s for %s", condition->text, condition->name,
                format_marked(unit_of(condition), value, accuracy).text, title);
        free(title);
        held = true;
    }
    if (!judged)
        message("--fail-if '%s' cannot be checked: the log does not give %s", condition->text,
                condition->name);
    return held ? EXIT_CONDITION_HOLDS : judged ? EXIT_OK : EXIT_TROUBLE;
}

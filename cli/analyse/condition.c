#include "analyse/condition.h"

#include "analyse/change.h"
#include "analyse/findings/findings.h"
#include "common/memory.h"
#include "common/message.h"
#include "common/text.h"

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

bool check_finding_id(const char *option, const char *id) {
    for (size_t i = 0; finding_id_at(i); i++)
        if (strcmp(finding_id_at(i), id) == 0)
            return true;
    char *ids;
    size_t length;
    FILE *out = checked(open_memstream(&ids, &length));
    for (size_t i = 0; finding_id_at(i); i++)
        fprintf(out, "%s%s", i > 0 ? ", " : "", finding_id_at(i));
    fclose(out);
    message("%s: there is no finding '%s', only %s", option, id, ids);
    free(ids);
    return false;
}

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " ");
}

static void take_name(struct condition *condition, const char *name, size_t length) {
    while (length > 0 && name[length - 1] == ' ')
        length--;
    snprintf(condition->name, sizeof condition->name, "%.*s", (int)length, name);
}

/* Returns what follows the comparison, or NULL if there is none. */
static const char *parse_comparison(struct condition *condition, const char *text) {
    for (size_t i = 0; i < COUNT_OF(comparisons); i++) {
        size_t width = strlen(comparisons[i].symbol);
        if (strncmp(text, comparisons[i].symbol, width) != 0)
            continue;
        condition->if_below = comparisons[i].if_below;
        condition->if_equal = comparisons[i].if_equal;
        condition->if_above = comparisons[i].if_above;
        return skip_spaces(text + width);
    }
    return NULL;
}

static bool parse_finding(struct condition *condition, const char *id) {
    if (!id || condition->if_below || condition->if_above) {
        message("--fail-if '%s': write finding=ID, or finding=" ANY_FINDING, condition->text);
        return false;
    }
    condition->about = ABOUT_FINDING;
    take_name(condition, id, strlen(id));
    return strcmp(condition->name, ANY_FINDING) == 0 ||
           check_finding_id("--fail-if", condition->name);
}

/* "%" is always relative, so the absolute change in a share is in points. */
static bool parse_change(struct condition *condition, const char *amount) {
    enum unit unit = unit_of(condition);
    const char *points = unit == UNIT_PERCENT ? strstr(amount, "pt") : NULL;
    condition->about = strchr(amount, '%') ? ABOUT_RELATIVE_CHANGE : ABOUT_CHANGE;
    if (condition->about == ABOUT_RELATIVE_CHANGE)
        return parse_quantity(UNIT_PERCENT, amount, &condition->threshold);
    if (unit != UNIT_PERCENT)
        return parse_quantity(unit, amount, &condition->threshold);
    if (!points || strcmp(points, "pt") != 0)
        return strcmp(amount, "0") == 0;
    char *number = checked(strndup(amount, (size_t)(points - amount)));
    bool parsed = parse_quantity(UNIT_COUNT, number, &condition->threshold);
    free(number);
    return parsed;
}

static bool parse_threshold(struct condition *condition, const char *value, bool may_be_change) {
    enum unit unit = unit_of(condition);
    bool is_change = *value == '+' || *value == '-';
    if (is_change && !may_be_change) {
        message("--fail-if '%s': %s takes %s; a change is for 'gctap compare'", condition->text,
                condition->name, unit_forms(unit));
        return false;
    }
    if (is_change ? parse_change(condition, value + 1)
                  : parse_quantity(unit, value, &condition->threshold)) {
        condition->threshold *= *value == '-' ? -1 : 1;
        return true;
    }
    const char *change = unit == UNIT_PERCENT
                             ? "; a change has a sign, as in +10% or +2pt"
                             : "; a change has a sign, and may be relative, as in +10%";
    message("--fail-if '%s': %s takes %s%s", condition->text, condition->name, unit_forms(unit),
            may_be_change ? change : "");
    return false;
}

bool parse_condition(const char *text, bool may_be_change, struct condition *condition) {
    const char *name = skip_spaces(text);
    size_t length = strcspn(name, "<>=!");
    *condition = (struct condition){.text = text};
    take_name(condition, name, length);
    condition->figure = figure_named(condition->name);
    const char *value = parse_comparison(condition, name + length);
    if (strcmp(condition->name, "finding") == 0)
        return parse_finding(condition, value);
    if (condition->figure == FIGURE_COUNT && !names_phase(condition)) {
        message("--fail-if '%s': there is no figure '%s'; 'gctap report --help' lists them", text,
                condition->name);
        return false;
    }
    if (!value)
        message("--fail-if '%s' compares nothing; write it like 'p99>5ms', in quotes for the shell",
                text);
    return value && parse_threshold(condition, value, may_be_change);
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
static bool is_length_of_nothing(const struct summary *summary, const struct condition *condition) {
    return condition->figure >= FIGURE_MEAN && condition->figure <= FIGURE_STOPPING_MAX &&
           summary->figure[FIGURE_PAUSES] == 0;
}

static struct label format_value(const struct summary *summary, const struct condition *condition,
                                 double value) {
    return format_marked(unit_of(condition), value,
                         names_phase(condition) ? ACCURACY_EXACT
                                                : summary->accuracy[condition->figure]);
}

/* Takes over the reason. */
static enum truth announce(const struct condition *condition, const struct summary *summary,
                           char *reason) {
    char *title = heap_title(summary->heap);
    message("--fail-if '%s' holds: %s for %s", condition->text, reason, title);
    free(title);
    free(reason);
    return TRUTH_TRUE;
}

/* How much a time may have lost to a log that rounds down to milliseconds. The length of a partial
 * collection is the sum of three such times. */
static double most_rounded_off(const struct summary *summary, const struct condition *condition) {
    if (!summary->heap->cpu_timed || unit_of(condition) != UNIT_NS)
        return 0;
    double each = (summary->figure[FIGURE_PARTIAL] > 0 ? 3.0 : 1.0) * NS_PER_MS;
    if (condition->figure >= FIGURE_MEAN && condition->figure <= FIGURE_MAX)
        return each;
    return condition->figure == FIGURE_ELAPSED ? 0 : each * summary->figure[FIGURE_PAUSES];
}

static enum truth check_value(const struct condition *condition, const struct summary *summary) {
    double value = value_in(summary, condition);
    if (holds(condition, value))
        return announce(condition, summary,
                        string_format("%s is %s", condition->name,
                                      format_value(summary, condition, value).text));
    double lost = most_rounded_off(summary, condition);
    if (condition->if_above && condition->threshold < value + lost) {
        message("this libgc rounds its times down to milliseconds, so %s is known only to be "
                "below %s",
                condition->name, format_marked(UNIT_NS, value + lost, ACCURACY_EXACT).text);
        return TRUTH_UNKNOWN;
    }
    return !isnan(value) || is_length_of_nothing(summary, condition) ? TRUTH_FALSE : TRUTH_UNKNOWN;
}

static enum truth check_change(const struct condition *condition, const struct summary *before,
                               const struct summary *after) {
    double from = is_length_of_nothing(before, condition) ? 0 : value_in(before, condition);
    double to = is_length_of_nothing(after, condition) ? 0 : value_in(after, condition);
    if (isnan(from) || isnan(to) ||
        (!names_phase(condition) && !are_comparable(before, after, condition->figure)))
        return TRUTH_UNKNOWN;
    double percent = relative_change(from, to);
    if (!holds(condition, condition->about == ABOUT_CHANGE ? to - from : percent))
        return TRUTH_FALSE;
    struct label relative = {""};
    enum accuracy accuracy =
        names_phase(condition) ? ACCURACY_EXACT : change_accuracy(before, after, condition->figure);
    if (isfinite(percent))
        snprintf(relative.text, sizeof relative.text, " (%s%+.1f%%)", change_mark(accuracy),
                 percent);
    return announce(condition, after,
                    string_format("%s went from %s to %s%s", condition->name,
                                  format_value(before, condition, from).text,
                                  format_value(after, condition, to).text, relative.text));
}

static enum truth check_findings(const struct condition *condition, const struct summary *before,
                                 const struct summary *summary) {
    enum truth truth = TRUTH_FALSE;
    for (size_t i = 0; i < summary->finding_count; i++) {
        const char *id = summary->findings[i].id;
        bool is_meant =
            strcmp(condition->name, id) == 0 || strcmp(condition->name, ANY_FINDING) == 0;
        if (is_meant && !(before && has_finding(before, id)))
            truth = announce(condition, summary,
                             string_format("%s %s", id, before ? "came" : "was found"));
    }
    return truth;
}

enum truth check_condition(const struct condition *condition, const struct summary *before,
                           const struct summary *summary) {
    if (condition->about == ABOUT_FINDING)
        return check_findings(condition, before, summary);
    return condition->about == ABOUT_VALUE ? check_value(condition, summary)
                                           : check_change(condition, before, summary);
}

#include "commands/gates.h"

#include "common/memory.h"
#include "common/message.h"

#include <stdlib.h>
#include <string.h>

static bool is_ignored(const struct gates *gates, const char *id) {
    for (size_t i = 0; i < gates->ignored_count; i++)
        if (strcmp(gates->ignored[i], id) == 0)
            return true;
    return false;
}

static bool can_all_hold(const struct gates *gates) {
    for (size_t i = 0; i < gates->condition_count; i++) {
        const struct condition *condition = &gates->conditions[i];
        if (condition->about == ABOUT_FINDING && is_ignored(gates, condition->name)) {
            message("--fail-if '%s' could never hold with --ignore %s", condition->text,
                    condition->name);
            return false;
        }
    }
    return true;
}

bool gates_add(struct gates *gates, int option, const char *value) {
    if (option == OPTION_IGNORE) {
        APPEND(gates->ignored, gates->ignored_count, value);
        return check_finding_id("--ignore", value) && can_all_hold(gates);
    }
    struct condition condition;
    if (!parse_condition(value, gates->compares, &condition))
        return false;
    APPEND(gates->conditions, gates->condition_count, condition);
    return can_all_hold(gates);
}

void gates_free(struct gates *gates) {
    free(gates->conditions);
    free(gates->ignored);
}

static bool drop_finding(struct summary *summary, const char *id) {
    size_t count = summary->finding_count;
    summary->finding_count = 0;
    for (size_t i = 0; i < count; i++) {
        struct finding finding = summary->findings[i];
        if (strcmp(finding.id, id) != 0) {
            summary->findings[summary->finding_count++] = finding;
            continue;
        }
        free(finding.evidence);
        free(finding.advice);
    }
    summary->figure[FIGURE_FINDINGS] = (double)summary->finding_count;
    return summary->finding_count < count;
}

void gates_ignore(const struct gates *gates, struct inputs *inputs) {
    for (size_t i = 0; i < gates->ignored_count; i++) {
        bool dropped = false;
        for (size_t j = 0; j < inputs->count; j++)
            dropped |= drop_finding(&inputs->summaries[j], gates->ignored[i]);
        if (dropped)
            message("ignoring the finding %s", gates->ignored[i]);
    }
}

static bool is_judged(const struct inputs *inputs, const struct summary *summary) {
    return inputs->heap_was_chosen || !inputs_outdate(inputs, summary->heap);
}

static enum truth check_heaps(const struct condition *condition, const struct summary *before,
                              const struct inputs *inputs) {
    enum truth overall = TRUTH_UNKNOWN;
    size_t unchecked = 0;
    for (size_t i = 0; i < inputs->count; i++) {
        if (!is_judged(inputs, &inputs->summaries[i]))
            continue;
        enum truth truth = check_condition(condition, before, &inputs->summaries[i]);
        overall = truth > overall ? truth : overall;
        unchecked += truth == TRUTH_UNKNOWN;
    }
    if (overall == TRUTH_FALSE && unchecked > 0)
        message("warning: --fail-if '%s' was not checked for %zu heap%s whose log does not give %s",
                condition->text, unchecked, unchecked == 1 ? "" : "s", condition->name);
    if (overall == TRUTH_UNKNOWN && before && condition->about != ABOUT_VALUE)
        message("--fail-if '%s' cannot be checked: the logs do not both give %s, or one gives only "
                "an upper bound",
                condition->text, condition->name);
    else if (overall == TRUTH_UNKNOWN)
        message("--fail-if '%s' cannot be checked: the log does not give %s", condition->text,
                condition->name);
    return overall;
}

static bool has_current_heap(const struct inputs *inputs) {
    for (size_t i = 0; i < inputs->log->heap_count; i++)
        if (!inputs_outdate(inputs, inputs->log->heaps[i]))
            return true;
    return false;
}

static bool lacks_stanzas(const struct inputs *inputs) {
    for (const struct summary *each = inputs->summaries; each < inputs->summaries + inputs->count;
         each++)
        if (is_judged(inputs, each) && (each->gaps > 0 || each->figure[FIGURE_LOST] > 0))
            return true;
    return inputs->log->damaged > 0;
}

static bool asks_for_leaks(const struct gates *gates) {
    const char *id = "live-set-growing";
    for (size_t i = 0; i < gates->condition_count; i++) {
        const struct condition *condition = &gates->conditions[i];
        if (condition->about == ABOUT_FINDING
                ? strcmp(condition->name, id) == 0 || strcmp(condition->name, ANY_FINDING) == 0
                : condition->figure == FIGURE_FINDINGS)
            return !is_ignored(gates, id);
    }
    return false;
}

static void warn_of_unseen_leaks(const struct inputs *inputs) {
    size_t judged = 0, in_doubt = 0;
    for (const struct summary *each = inputs->summaries; each < inputs->summaries + inputs->count;
         each++) {
        judged += is_judged(inputs, each);
        in_doubt += is_judged(inputs, each) && is_in_doubt(&each->live);
    }
    if (in_doubt > 0 && in_doubt == judged)
        message("warning: no --fail-if holds, but the log is too short to show a leak");
    else if (in_doubt > 0)
        message("warning: no --fail-if holds, but the log is too short to show a leak in %zu of "
                "the %zu heaps",
                in_doubt, judged);
}

/* `status` is what other heaps have given so far. */
static int check_all(const struct gates *gates, const struct summary *before,
                     const struct inputs *inputs, int status) {
    if (gates->condition_count == 0)
        return EXIT_OK;
    if (!has_current_heap(inputs)) {
        message("--fail-if cannot be checked: %s", inputs->log->heap_count == 0
                                                       ? "nothing was logged"
                                                       : "every heap is of an earlier run");
        return EXIT_TROUBLE;
    }
    for (size_t i = 0; i < gates->condition_count; i++) {
        enum truth truth = check_heaps(&gates->conditions[i], before, inputs);
        if (truth == TRUTH_TRUE)
            status = EXIT_CONDITION_HOLDS;
        else if (truth == TRUTH_UNKNOWN && status == EXIT_OK)
            status = EXIT_TROUBLE;
    }
    if (status == EXIT_OK && lacks_stanzas(inputs))
        message("warning: no --fail-if holds, but the log lacks part of the run");
    if (status == EXIT_OK && asks_for_leaks(gates))
        warn_of_unseen_leaks(inputs);
    return status;
}

int gates_check(const struct gates *gates, const struct inputs *inputs) {
    return check_all(gates, NULL, inputs, EXIT_OK);
}

/* The findings of all current heaps as those of one. They are borrowed, but the list is to be
 * freed. */
static struct summary all_findings(const struct side *side) {
    struct summary all = {0};
    for (size_t i = side->first_current; i < side->inputs.count; i++)
        for (size_t j = 0; j < side->inputs.summaries[i].finding_count; j++)
            APPEND(all.findings, all.finding_count, side->inputs.summaries[i].findings[j]);
    return all;
}

/* The heap that paused longest is seldom the one whose collection is off. */
static bool came_in_another_heap(const struct gates *gates, const struct side *before,
                                 const struct side *after) {
    struct summary known = all_findings(before);
    bool came = false;
    for (size_t i = after->first_current; i < after->inputs.count; i++) {
        const struct summary *heap = &after->inputs.summaries[i];
        if (heap == after->shown || !is_judged(&after->inputs, heap))
            continue;
        for (size_t j = 0; j < gates->condition_count; j++)
            if (gates->conditions[j].about == ABOUT_FINDING)
                came |= check_condition(&gates->conditions[j], &known, heap) == TRUTH_TRUE;
    }
    free(known.findings);
    return came;
}

int gates_compare(const struct gates *gates, const struct side *before, const struct side *after) {
    struct inputs shown = after->inputs;
    shown.summaries = after->shown;
    shown.count = 1;
    return check_all(gates, before->shown, &shown,
                     came_in_another_heap(gates, before, after) ? EXIT_CONDITION_HOLDS : EXIT_OK);
}

#include "collectors/plan.h"

#include "common/memory.h"

#include <assert.h>
#include <stdio.h>

bool cause_is_paced(enum cause cause) {
    return cause == CAUSE_ALLOCATION || cause == CAUSE_NURSERY || cause == CAUSE_CONCURRENT ||
           cause == CAUSE_UNKNOWN; /* it may be, and a trial will show */
}

double plan_paced_ns(const struct plan *plan) {
    double ns = 0;
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++)
        ns += cause_is_paced(cause) ? plan->paused_ns[cause] : 0;
    return ns;
}

bool plan_is_worth(const struct plan *plan, double ns) {
    return ns >= LEAST_GAIN * plan->wall_ns;
}

struct assignment assign_number(const char *name, double value, const char *suffix) {
    struct assignment assignment = {.name = name};
    snprintf(assignment.value.text, sizeof assignment.value.text, "%.0f%s", floor(value), suffix);
    return assignment;
}

void propose(struct plan *plan, struct assignment setting) {
    APPEND(plan->proposals, plan->proposal_count, (struct proposal){0});
    propose_also(plan, setting);
}

void propose_also(struct plan *plan, struct assignment setting) {
    struct proposal *latest = &plan->proposals[plan->proposal_count - 1];
    assert(latest->setting_count < MOST_ASSIGNMENTS);
    latest->settings[latest->setting_count++] = setting;
}

void propose_caution(struct plan *plan, const char *caution) {
    plan->proposals[plan->proposal_count - 1].caution = caution;
}

char *proposal_variables(const struct proposal *proposal) {
    char *words;
    size_t length;
    FILE *out = checked(open_memstream(&words, &length));
    for (size_t i = 0; i < proposal->setting_count; i++)
        fprintf(out, "%s%s=%s", i > 0 ? " " : "", proposal->settings[i].name,
                proposal->settings[i].value.text);
    fclose(out);
    return words;
}

#include "collectors/plan.h"

#include "common/memory.h"

#include <stdio.h>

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
    latest->settings[latest->setting_count++] = setting;
}

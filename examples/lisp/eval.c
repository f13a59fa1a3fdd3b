/* Evaluation. `eval` owns a few roots, its registers, and lends them to the special forms, which
 * therefore need none of their own. */
#include "lisp.h"

struct registers {
    value code; /* the expression; then, in a special form, what is left of its operands */
    value frame;
    value held, list;
};

/* Returns a result, or NOTHING to have `code` evaluated in `frame` as a tail call. */
struct special_form {
    const char *name;
    size_t least_operands, most_operands;
    value (*run)(struct registers *r);
};

/* The slot lies in an object, so it is good only until the next allocation. */
static value *find_variable(value name, value frame) {
    for (const struct frame *scope = frame; scope; scope = scope->outer) {
        for (value link = scope->bindings; link; link = pair_of(link)->tail) {
            struct pair *binding = pair_of(pair_of(link)->head);
            if (binding->head == name)
                return &binding->tail;
        }
    }
    struct symbol *symbol = expect(name, &symbol_type);
    if (symbol->global == NOTHING)
        fail("unbound variable", name);
    return &symbol->global;
}

static void define(struct registers *r, value name, value content) {
    struct symbol *symbol = expect(name, &symbol_type);
    if (!r->frame) {
        mc_store(thread, &symbol->global, content);
        return;
    }
    value binding = cons(name, content);
    value bindings = cons(binding, ((struct frame *)r->frame)->bindings);
    mc_store(thread, &((struct frame *)r->frame)->bindings, bindings);
}

static value pop(value *list) {
    value first = head(*list);
    *list = tail(*list);
    return first;
}

static value eval_next(struct registers *r) {
    return eval(pop(&r->code), r->frame);
}

static value tail_call_next(struct registers *r) {
    r->code = head(r->code);
    return NOTHING;
}

static value run_begin(struct registers *r) {
    while (tail(r->code))
        eval_next(r);
    return tail_call_next(r);
}

/* Calls the closure in `held` with the arguments in `list`. */
static value enter_closure(struct registers *r) {
    r->frame = new_frame(((struct closure *)expect(r->held, &closure_type))->frame);
    r->code = ((struct closure *)r->held)->parameters;
    while (is(r->code, &pair_type) && r->list) {
        value name = pop(&r->code);
        define(r, name, pop(&r->list));
    }
    if (is(r->code, &symbol_type))
        define(r, r->code, r->list);
    else if (r->code || r->list)
        fail("wrong number of arguments for the parameters",
             ((struct closure *)r->held)->parameters);
    r->code = ((struct closure *)r->held)->body;
    return run_begin(r);
}

static value run_call(struct registers *r) {
    r->held = eval_next(r);
    r->list = NULL;
    while (r->code) {
        value argument = eval_next(r);
        r->list = cons(argument, r->list);
    }
    r->list = list_reverse(r->list, NULL);
    return tag_of(r->held) == BUILTIN_TAG ? call_builtin(r->held, r->list) : enter_closure(r);
}

static value run_quote(struct registers *r) {
    return head(r->code);
}

static value run_if(struct registers *r) {
    if (eval_next(r) == FALSE)
        pop(&r->code);
    return r->code ? tail_call_next(r) : UNSPECIFIED;
}

static value run_cond(struct registers *r) {
    for (r->list = r->code; r->list;) {
        r->code = pop(&r->list);
        value test = eval_next(r);
        if (test != FALSE)
            return r->code ? run_begin(r) : test;
    }
    return UNSPECIFIED;
}

static value run_until(struct registers *r, bool truth) {
    while (tail(r->code)) {
        value result = eval_next(r);
        if ((result != FALSE) == truth)
            return result;
    }
    return tail_call_next(r);
}

static value run_and(struct registers *r) {
    return r->code ? run_until(r, false) : TRUE;
}

static value run_or(struct registers *r) {
    return r->code ? run_until(r, true) : FALSE;
}

static value run_lambda(struct registers *r) {
    return new_closure(head(r->code), tail(r->code), r->frame);
}

static value run_delay(struct registers *r) {
    return new_promise(head(r->code), r->frame);
}

static value run_define(struct registers *r) {
    value content;
    r->held = pop(&r->code);
    if (is(r->held, &pair_type)) {
        content = new_closure(tail(r->held), r->code, r->frame);
        r->held = head(r->held);
    } else if (tail(r->code)) {
        fail("a variable takes one value", r->held);
    } else {
        content = eval_next(r);
    }
    define(r, r->held, content);
    return UNSPECIFIED;
}

static value run_set(struct registers *r) {
    r->held = pop(&r->code);
    value content = eval_next(r);
    mc_store(thread, find_variable(r->held, r->frame), content);
    return UNSPECIFIED;
}

/* (let [NAME] ((VARIABLE VALUE)...) BODY...) makes a closure and calls it. */
static value run_let(struct registers *r) {
    mc_scope scope = mc_scope_open(thread);
    value name = is(head(r->code), &symbol_type) ? pop(&r->code) : NULL;
    MC_ROOT(thread, name);
    value variables = NULL;
    MC_ROOT(thread, variables);
    r->list = NULL;
    for (r->held = pop(&r->code); r->held; pop(&r->held)) {
        if (list_length(head(r->held)) != 2)
            fail_expecting("variable and a value", head(r->held));
        variables = cons(head(head(r->held)), variables);
        value argument = eval(head(tail(head(r->held))), r->frame);
        r->list = cons(argument, r->list);
    }
    r->list = list_reverse(r->list, NULL);
    if (name)
        r->frame = new_frame(r->frame);
    r->held = new_closure(list_reverse(variables, NULL), r->code, r->frame);
    if (name)
        define(r, name, r->held);
    mc_scope_close(thread, scope);
    return enter_closure(r);
}

static const struct special_form special_forms[] = {
    {"and", 0, SIZE_MAX, run_and},
    {"begin", 1, SIZE_MAX, run_begin},
    {"cond", 0, SIZE_MAX, run_cond},
    {"define", 2, SIZE_MAX, run_define},
    {"delay", 1, 1, run_delay},
    {"if", 2, 3, run_if},
    {"lambda", 2, SIZE_MAX, run_lambda},
    {"let", 2, SIZE_MAX, run_let},
    {"or", 0, SIZE_MAX, run_or},
    {"quote", 1, 1, run_quote},
    {"set!", 2, 2, run_set},
};

void define_special_forms(void) {
    for (size_t i = 0; i < COUNT(special_forms); i++) {
        struct symbol *symbol = intern(special_forms[i].name, strlen(special_forms[i].name));
        symbol->form = &special_forms[i];
    }
    struct symbol *otherwise = intern("else", strlen("else"));
    mc_store(thread, &otherwise->global, TRUE);
}

static value step(struct registers *r) {
    if (is(r->code, &symbol_type))
        return *find_variable(r->code, r->frame);
    if (!is(r->code, &pair_type))
        return r->code;
    const struct symbol *keyword = object_of(head(r->code));
    if (!is(head(r->code), &symbol_type) || !keyword->form)
        return run_call(r);
    size_t operands = list_length(r->code) - 1;
    if (operands < keyword->form->least_operands || operands > keyword->form->most_operands)
        fail("wrong number of operands", r->code);
    pop(&r->code);
    return keyword->form->run(r);
}

value eval(value expression, value frame) {
    check_stack();
    struct registers r = {.code = expression, .frame = frame};
    value *const slots[] = {&r.code, &r.frame, &r.held, &r.list};
    mc_root roots[COUNT(slots)];
    mc_scope scope = mc_scope_open(thread);
    for (size_t i = 0; i < COUNT(slots); i++)
        mc_root_push(thread, &roots[i], slots[i]);
    value result;
    do
        result = step(&r);
    while (result == NOTHING);
    mc_scope_close(thread, scope);
    return result;
}

/* The expression may force its own promise, and then the first result stands. */
value force(value any) {
    struct promise *promise = expect(any, &promise_type.type);
    if (promise->is_forced)
        return promise->result;
    mc_scope scope = mc_scope_open(thread);
    MC_ROOT(thread, promise);
    value result = eval(promise->delayed.expression, promise->delayed.frame);
    mc_scope_close(thread, scope);
    if (!promise->is_forced) {
        *promise = (struct promise){.is_forced = true};
        mc_store(thread, &promise->result, result);
    }
    return promise->result;
}

/* Finds CRuby, in a library or in the executable, and starts to log it once it has started. */
#include "base/memory.h"
#include "hooking/redirect.h"
#include "host/message.h"
#include "log/departure.h"
#include "sources/ruby/ruby.h"
#include "sources/sources.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

/* A program starts Ruby with either. */
enum { INIT, SETUP, STARTER_COUNT };

struct runtime {
    enum { ABSENT, FOUND, LOGGED, LEFT_ALONE } state;
    struct ruby_api api;
    struct redirect starters[STARTER_COUNT];
    struct description description;
    struct {
        char name[80], value[32];
    } variables[DESCRIPTION_SETTINGS_MAX];
};

/* A process has one Ruby at a time. */
static struct runtime *runtime;

/* Ruby reads these as it starts, and has no way to ask for them. */
static void note_variables(void) {
    static const char prefix[] = "RUBY_GC_";
    size_t count = 0;
    for (char **entry = environ; entry && *entry && count < DESCRIPTION_SETTINGS_MAX; entry++) {
        const char *equals = strchr(*entry, '=');
        if (!equals || strncmp(*entry, prefix, sizeof prefix - 1) != 0)
            continue;
        __typeof__(*runtime->variables) *variable = &runtime->variables[count];
        snprintf(variable->name, sizeof variable->name, "%.*s", (int)(equals - *entry), *entry);
        text_copy(variable->value, sizeof variable->value, equals + 1);
        runtime->description.settings[count++] =
            (struct setting){variable->name, variable->value, UNKNOWN};
    }
}

/* Ruby calls this even when it goes on to die of a signal, which runs no exit handler. */
static void on_vm_exit(void *vm) {
    (void)vm;
    ruby_events_stop(true);
}

static void start_logging(void) {
    if (runtime->state != FOUND)
        return;
    int saved_errno = errno;
    struct ruby_api *api = &runtime->api;
    runtime->state = LOGGED;
    api->nil = api->rb_ary_entry(api->rb_ary_new(), 0);
    note_variables();
    if (ruby_events_start(api, &runtime->description)) {
        api->ruby_vm_at_exit(on_vm_exit);
        departure_watch();
    } else {
        message("Ruby %s is not logged: it does not use its default collector",
                runtime->description.version);
    }
    errno = saved_errno;
}

static void on_init(void) {
    ((void (*)(void))runtime->starters[INIT].original)();
    start_logging();
}

static int on_setup(void) {
    int failure = ((int (*)(void))runtime->starters[SETUP].original)();
    if (!failure)
        start_logging();
    return failure;
}

/* The events and figures are those of CRuby from 3.1 on. A new major version may change them. */
static bool is_known(const char *engine, const int *version) {
    return engine && version && strcmp(engine, "ruby") == 0 &&
           (version[0] == 4 || (version[0] == 3 && version[1] >= 1));
}

static void describe(const char *version) {
    runtime->description = description_of("ruby", version);
    runtime->description.policy = "generational incremental mark-sweep";
    runtime->description.threads = 1;
    runtime->description.default_min_pause_ns = NS_PER_SECOND / 1000;
    runtime->description.yields_log_name = true;
}

static void take_on(const struct object *object, elf_symbol *init, const char *version) {
    runtime->state = LEFT_ALONE;
    runtime->starters[INIT] = (struct redirect){"ruby_init", init, redirect_target(object, init),
                                                (uintptr_t)on_init, false};
    if (!is_known(ruby_variable(object, "ruby_engine"),
                  ruby_variable(object, "ruby_api_version"))) {
        message("Ruby %.20s is not logged: gctap knows CRuby 3.1 to 4.x", version);
        return;
    }
    elf_symbol *setup = object_find(object, "ruby_setup", NULL);
    const char *missing = setup ? ruby_api_find(&runtime->api, object) : "ruby_setup";
    if (missing) {
        message("Ruby %.20s is not logged: %s does not export %s", version, object->path, missing);
        return;
    }
    runtime->starters[SETUP] = (struct redirect){
        "ruby_setup", setup, redirect_target(object, setup), (uintptr_t)on_setup, false};
    describe(version);
    runtime->state = FOUND;
    redirect_calls(object, runtime->starters, STARTER_COUNT);
}

/* Ruby's extension NAME.so defines Init_NAME. */
static bool is_extension(const struct object *object) {
    const char *slash = strrchr(object->path, '/'), *name = slash ? slash + 1 : object->path;
    char function[64];
    snprintf(function, sizeof function, "Init_%.*s", (int)strcspn(name, "."), name);
    return object_find(object, function, NULL) != NULL;
}

static void examine(const struct object *object, void *unused) {
    (void)unused;
    if (!runtime || runtime->state == ABSENT) {
        elf_symbol *init = object_find(object, "ruby_init", NULL);
        const char *version = init ? ruby_variable(object, "ruby_version") : NULL;
        if (version && (runtime || (runtime = memory_take(sizeof *runtime))))
            take_on(object, init, version);
    } else if (runtime->state == FOUND && runtime->api.ruby_thread_has_gvl_p() &&
               is_extension(object) && !runtime->api.rb_during_gc()) {
        /* An executable that contains Ruby starts it by a direct call, which cannot be redirected.
         * It loads its encodings as an extension, before it reads the script. */
        start_logging();
    }
}

static void forget_unloaded(void) {
    if (runtime && runtime->state != ABSENT && redirect_is_gone(&runtime->starters[INIT])) {
        ruby_events_stop(false);
        runtime->state = ABSENT;
    }
}

const struct source ruby_source = {
    .use = ON_REQUEST,
    .forget_unloaded = forget_unloaded,
    .examine = examine,
    .finish = forget_unloaded,
};

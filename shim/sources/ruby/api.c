#include "sources/ruby/api.h"

static uintptr_t address_of(const struct object *runtime, const char *name) {
    const elf_symbol *symbol = object_find(runtime, name, NULL);
    return symbol ? runtime->base + symbol->st_value : 0;
}

const char *ruby_api_find(struct ruby_api *api, const struct object *runtime) {
#define FIND(result, name, parameters) \
    api->name = (__typeof__(api->name))address_of(runtime, #name);
    RUBY_REQUIRED_FUNCTIONS(FIND)
    RUBY_CENSUS_FUNCTIONS(FIND)
#undef FIND
#define NAME(result, name, parameters) #name,
    static const char *const required[] = {RUBY_REQUIRED_FUNCTIONS(NAME)};
#undef NAME
    for (size_t i = 0; i < sizeof required / sizeof *required; i++)
        if (!address_of(runtime, required[i]))
            return required[i];
    return NULL;
}

const void *ruby_variable(const struct object *runtime, const char *name) {
    return (const void *)address_of(runtime, name);
}

const char *ruby_text(const struct ruby_api *api, ruby_value string) {
    return string == api->nil || !string ? NULL : api->rb_string_value_ptr(&string);
}

/* The part of CRuby's C interface that the shim calls. It is declared here and looked up by name,
 * so one shim serves every version and is built without Ruby's headers. */
#ifndef SHIM_RUBY_API_H
#define SHIM_RUBY_API_H

#include "hooking/object.h"

#include <stddef.h>

/* A reference to an object, or an immediate such as nil or a symbol. */
typedef uintptr_t ruby_value;

/* Every slot of the heap begins so. */
struct ruby_object {
    uintptr_t flags; /* 0 in a free slot */
    ruby_value its_class;
};

typedef void ruby_event_hook(uint32_t event, ruby_value data, ruby_value self, uintptr_t method,
                             ruby_value its_class);
typedef int ruby_page_visitor(void *start, void *end, size_t stride, void *context);
typedef void ruby_job(void *context);

#define RUBY_REQUIRED_FUNCTIONS(X)                                            \
    X(void, rb_add_event_hook, (ruby_event_hook *, uint32_t, ruby_value))     \
    X(void, ruby_vm_at_exit, (void (*)(void *)))                              \
    X(void, rb_set_end_proc, (void (*)(ruby_value), ruby_value))              \
    X(ruby_value, rb_gc_enable, (void))                                       \
    X(ruby_value, rb_gc_disable, (void))                                      \
    X(int, ruby_thread_has_gvl_p, (void))                                     \
    X(int, rb_during_gc, (void))                                              \
    X(size_t, rb_gc_count, (void))                                            \
    X(size_t, rb_gc_stat, (ruby_value))                                       \
    X(ruby_value, rb_gc_latest_gc_info, (ruby_value))                         \
    X(ruby_value, rb_protect, (ruby_value(*)(ruby_value), ruby_value, int *)) \
    X(void, rb_set_errinfo, (ruby_value))                                     \
    X(ruby_value, rb_ary_new, (void))                                         \
    X(ruby_value, rb_ary_entry, (ruby_value, long))                           \
    X(uintptr_t, rb_intern, (const char *))                                   \
    X(ruby_value, rb_id2sym, (uintptr_t))                                     \
    X(const char *, rb_string_value_ptr, (volatile ruby_value *))             \
    X(int, rb_profile_frames, (int, int, ruby_value *, int *))                \
    X(ruby_value, rb_profile_frame_label, (ruby_value))                       \
    X(ruby_value, rb_profile_frame_method_name, (ruby_value))                 \
    X(ruby_value, rb_profile_frame_path, (ruby_value))                        \
    X(ruby_value, rb_path2class, (const char *))                              \
    X(ruby_value, rb_class_real, (ruby_value))                                \
    X(ruby_value, rb_class_get_superclass, (ruby_value))                      \
    X(ruby_value, rb_mod_name, (ruby_value))

/* Ruby exports the first three for its own extensions and makes no promise about them. Of the
 * others, 3.3 replaced the first by the last two. */
#define RUBY_CENSUS_FUNCTIONS(X)                                              \
    X(void, rb_objspace_each_objects, (ruby_page_visitor *, void *))          \
    X(int, rb_objspace_internal_object_p, (ruby_value))                       \
    X(size_t, rb_obj_memsize_of, (ruby_value))                                \
    X(int, rb_postponed_job_register_one, (unsigned, ruby_job *, void *))     \
    X(unsigned, rb_postponed_job_preregister, (unsigned, ruby_job *, void *)) \
    X(void, rb_postponed_job_trigger, (unsigned))

struct ruby_api {
// NOLINTNEXTLINE(bugprone-macro-parentheses): these are parts of a declaration
#define MEMBER(result, name, parameters) result(*name) parameters;
    RUBY_REQUIRED_FUNCTIONS(MEMBER)
    RUBY_CENSUS_FUNCTIONS(MEMBER) /* NULL where they are missing */
#undef MEMBER
    ruby_value nil; /* its bits differ between versions; known once Ruby has started */
};

/* NULL, or the name of a required function that `runtime` lacks. */
const char *ruby_api_find(struct ruby_api *api, const struct object *runtime);

/* The address of an exported variable, or NULL. */
const void *ruby_variable(const struct object *runtime, const char *name);

/* The text of a String, or NULL for nil. It lasts until Ruby next runs. Allocates nothing. */
const char *ruby_text(const struct ruby_api *api, ruby_value string);

#endif

/* The stack in Ruby's own terms, as its backtraces give it. */
#include "sources/ruby/ruby.h"

/* The label with the class in it is left alone, because Ruby would allocate it. */
static const char *function_of(const struct ruby_api *api, ruby_value frame) {
    const char *label = ruby_text(api, api->rb_profile_frame_label(frame));
    return label ? label : ruby_text(api, api->rb_profile_frame_method_name(frame));
}

void ruby_stack_capture(const struct ruby_api *api, struct ruby_stack *into) {
    int count = api->rb_profile_frames(0, STACK_FRAMES_MAX, into->handles, into->lines);
    if (count > 0 && into->lines[count - 1] == 0 && count < STACK_FRAMES_MAX &&
        ruby_text(api, api->rb_profile_frame_path(into->handles[count - 1])))
        count--; /* the placeholder that Ruby 3.1 has under a script's main frame */
    into->stack.count = (size_t)count;
    /* A method that is written in C has no place of its own, and takes its caller's. */
    struct frame frame = {0};
    for (int i = count - 1; i >= 0; i--) {
        const char *file = ruby_text(api, api->rb_profile_frame_path(into->handles[i]));
        if (file) {
            text_copy(into->texts[i].file, sizeof into->texts[i].file, file);
            frame.file = into->texts[i].file;
            frame.line = into->lines[i] > 0 ? (unsigned)into->lines[i] : 0;
        }
        text_copy(into->texts[i].function, sizeof into->texts[i].function,
                  function_of(api, into->handles[i]));
        frame.symbol = into->texts[i].function;
        into->stack.frames[i] = frame;
    }
}

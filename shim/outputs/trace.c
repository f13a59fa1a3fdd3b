/* Each line goes to the USDT probe gctap:line, whose argument is the line, ended by a NUL. */
#include "outputs/output.h"

#include <string.h>
#include <sys/sdt.h>

#ifdef __clang__ /* the probe's macros use this extension */
#pragma clang diagnostic ignored "-Wgnu-zero-variadic-macro-arguments"
#endif

static const char *name(void) {
    return "trace";
}

static enum output_state open_trace(int *error) {
    (void)error;
    return OUTPUT_OPEN;
}

/* Not inlined, so that a tracer has one place to attach to. */
static __attribute__((noinline)) void fire(const char *line) {
    __asm__ volatile("" ::: "memory"); /* the tracer reads the line behind the compiler's back */
    STAP_PROBE1(gctap, line, line);
}

/* The text is the formatter's scratch buffer, so a line can be ended in place. */
static size_t write_lines(const char *text, size_t size, bool is_pause, int *error) {
    (void)is_pause, (void)error;
    char *line = (char *)text;
    for (char *end; (end = memchr(line, '\n', size - (size_t)(line - text))); line = end + 1) {
        *end = '\0';
        if (*line)
            fire(line);
    }
    return size;
}

const struct output trace_output = {.name = name, .open = open_trace, .write = write_lines};

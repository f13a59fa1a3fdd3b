/* A small Scheme-like Lisp, as the model of how to embed mcheap. */
#include "lisp.h"

#include <err.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { EXIT_USAGE = 2, MOST_STACK_BYTES = 256 << 20, MOST_SCRIPT_BYTES = 16 << 20 };

static struct script script;
static uintptr_t stack_floor;

void fail(const char *message, value culprit) {
    fflush(stdout);
    fprintf(stderr, "lisp: %s:%zu: %s", script.name, script.form_line, message);
    if (culprit != NOTHING) {
        stack_floor = 0; /* an abridged value is shallow */
        fputs(": ", stderr);
        print(stderr, culprit, true);
    }
    fputc('\n', stderr);
    values_close();
    exit(EXIT_FAILURE);
}

void fail_expecting(const char *kind, value culprit) {
    char message[64];
    snprintf(message, sizeof message, "expected a %s", kind);
    fail(message, culprit);
}

void check_stack(void) {
    if ((uintptr_t)__builtin_frame_address(0) < stack_floor)
        fail("recursion too deep", NOTHING);
}

/* Half of the stack is left for the environment, the collector and whoever listens to it. */
static void find_stack_floor(void) {
    struct rlimit stack = {MOST_STACK_BYTES, 0};
    getrlimit(RLIMIT_STACK, &stack);
    size_t bytes = stack.rlim_cur < MOST_STACK_BYTES ? stack.rlim_cur : MOST_STACK_BYTES;
    stack_floor = (uintptr_t)__builtin_frame_address(0) - bytes / 2;
}

static void load_script(const char *path) {
    static char source[MOST_SCRIPT_BYTES];
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "re");
    size_t length = file ? fread(source, 1, sizeof source, file) : 0;
    if (!file || ferror(file))
        err(EXIT_USAGE, "%s", path);
    if (length == sizeof source)
        errx(EXIT_USAGE, "%s: a script must be smaller than %d MiB", path, MOST_SCRIPT_BYTES >> 20);
    if (memchr(source, '\0', length))
        errx(EXIT_USAGE, "%s: holds NUL bytes, so it is not UTF-8 text", path);
    fclose(file);
    size_t byte_order_mark = strncmp(source, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    script = (struct script){path, source + byte_order_mark, 1, 1};
}

int main(int argc, char **argv) {
    if (argc != 2 || (argv[1][0] == '-' && argv[1][1])) {
        fputs("usage: lisp SCRIPT\n  SCRIPT: a file to run, or - for standard input\n", stderr);
        return EXIT_USAGE;
    }
    load_script(argv[1]);
    find_stack_floor();
    values_open();
    define_special_forms();
    define_builtins();
    for (value form; (form = read_form(&script)) != NOTHING;)
        eval(form, NULL);
    values_close();
    if (fflush(stdout) != 0 || ferror(stdout))
        errx(EXIT_FAILURE, "cannot write the output");
    return EXIT_SUCCESS;
}

#include "launch/unsupported.h"

#include "common/memory.h"
#include "launch/elf_file.h"
#include "launch/program.h"

#include <stdlib.h>
#include <string.h>

#define ON_A_JVM                                                                                 \
    "on OpenJ9, add the JVM option -Xverbosegclog:gc.xml and read that with 'gctap report'; on " \
    "HotSpot, -Xlog:gc prints the collections"
#define USE_CPYTHON "gctap logs CPython 3.9 and later"
#define USE_CRUBY "gctap logs CRuby 3.1 and later"

static const struct unsupported_runtime runtimes[] = {
    {"Node.js", "node --trace-gc prints its collections", "node nodejs", .library = "libnode.so"},
    {"Deno", .programs = "deno"},
    {"Bun", .programs = "bun"},
    {"Java", ON_A_JVM, "java mvn gradle", .library = "libjli.so"},
    {"GraalVM Native Image", .section = ".svm_heap"},
    {"Go", "GODEBUG=gctrace=1 prints its collections", .section = ".go.buildinfo"},
    {".NET", .programs = "dotnet"},
    {"Mono", .programs = "mono-sgen"},
    {"Erlang", .programs = "erl escript elixir beam.smp"},
    {"Julia", .programs = "julia", .library = "libjulia.so"},
    {"PHP", .programs = "php php-fpm php-cgi"},
    {"Lua", .programs = "lua luajit"},
    {"SBCL", .programs = "sbcl"},
    {"Python 2", USE_CPYTHON, "python2", .library = "libpython2"},
    {"PyPy", USE_CPYTHON, "pypy", .library = "libpypy"},
    {"GraalPy", USE_CPYTHON, .programs = "graalpy"},
    {"Jython", ON_A_JVM, .programs = "jython"},
    {"JRuby", ON_A_JVM, .programs = "jruby"},
    {"TruffleRuby", USE_CRUBY, .programs = "truffleruby"},
};

static bool is_among(const char *path, const char *programs) {
    const char *file = basename(path);
    for (size_t length; programs && *programs; programs += length + (programs[length] == ' ')) {
        length = strcspn(programs, " ");
        if (strncmp(file, programs, length) == 0 &&
            !file[length + strspn(file + length, "0123456789.-")])
            return true;
    }
    return false;
}

/* Both names count: `python` may be a link to pypy, and `jruby` one to jruby.sh. */
static const struct unsupported_runtime *runtime_in_file(const char *path) {
    char *real = realpath(path, NULL);
    struct elf_file *file = elf_file_open(path);
    const struct unsupported_runtime *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(runtimes); i++) {
        const struct unsupported_runtime *runtime = &runtimes[i];
        if (is_among(path, runtime->programs) || (real && is_among(real, runtime->programs)) ||
            (file && runtime->library && elf_file_needs(file, runtime->library)) ||
            (file && runtime->section && elf_file_has_section(file, runtime->section)))
            found = runtime;
    }
    elf_file_close(file);
    free(real);
    return found;
}

const struct unsupported_runtime *unsupported_runtime_of(const char *program) {
    const struct unsupported_runtime *found = NULL;
    char *path = checked(strdup(program));
    for (int depth = 0; path && !found && depth <= MOST_INTERPRETERS; depth++) {
        found = runtime_in_file(path);
        char *interpreter = program_interpreter(path);
        free(path);
        path = interpreter;
    }
    free(path);
    return found;
}

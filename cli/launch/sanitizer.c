#include "launch/sanitizer.h"

#include "common/text.h"
#include "launch/elf_file.h"

#include <stdlib.h>

static void set_joined(const char *variable, const char *first, const char *second) {
    char *value = string_format("%s%s%s", first ? first : "", first ? ":" : "", second);
    setenv(variable, value, 1);
    free(value);
}

void sanitizer_admit_shim(const char *shim) {
    /* The shim's __asan_default_options says the same, but a program's own replaces that. The last
     * value of an option wins. Preloading a program's runtime instead would also put it into that
     * program's children, and end them for their leaks. */
    set_joined("ASAN_OPTIONS", getenv("ASAN_OPTIONS"), "verify_asan_link_order=0");

    /* A shim that is itself sanitized does need its runtime ahead of the C library. */
    struct elf_file *file = elf_file_open(shim);
    const char *runtime = file ? elf_file_needs(file, "libasan.so") : NULL;
    if (file && !runtime)
        runtime = elf_file_needs(file, "libclang_rt.asan");
    if (runtime)
        set_joined("LD_PRELOAD", runtime, getenv("LD_PRELOAD"));
    elf_file_close(file);
}

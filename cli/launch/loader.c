#include "launch/loader.h"

#include "common/memory.h"
#include "common/text.h"
#include "launch/elf_file.h"
#include "launch/program.h"

#include <stdlib.h>
#include <string.h>

/* glibc's loader works only with the C library that was built with it, which lies beside it. */
static struct elf_file *libc_of(const char *loader) {
    char *real = realpath(loader, NULL);
    if (!real)
        return NULL;
    char *path = string_format("%.*slibc.so.6", (int)(basename(real) - real), real);
    struct elf_file *libc = elf_file_open(path);
    free(path);
    free(real);
    return libc;
}

static const char *newest_lacking_version(const struct elf_file *libc,
                                          const struct elf_file *shim) {
    const char *lacking = NULL, *version;
    for (size_t i = 0; (version = elf_file_needed_version(shim, "libc.so.6", i)); i++)
        if (!elf_file_has_string(libc, version) && (!lacking || strverscmp(version, lacking) > 0))
            lacking = version;
    return lacking;
}

static const char *lacking_function(const struct elf_file *libc, const struct elf_file *shim) {
    const char *name;
    size_t i = 0;
    do
        name = elf_file_weak_import(shim, i++);
    while (name && elf_file_has_string(libc, name));
    return name;
}

/* The loader ends a program if a preloaded library needs a version that its C library lacks. If
 * only a weak import is missing, the program runs and the shim stays off. */
static struct misfit glibc_misfit(const char *loader, const char *shim_path) {
    struct elf_file *libc = libc_of(loader), *shim = elf_file_open(shim_path);
    const char *lacking = libc && shim ? newest_lacking_version(libc, shim) : NULL;
    struct misfit misfit = {.is_harmful = !libc || lacking};
    if (libc && shim && !lacking)
        lacking = lacking_function(libc, shim);
    if (!libc)
        misfit.reason =
            string_format("has a loader of its own, %s, with no glibc beside it", loader);
    else if (lacking)
        misfit.reason = string_format("has an older glibc of its own, which lacks the %s that this "
                                      "build of gctap needs",
                                      lacking);
    elf_file_close(shim);
    elf_file_close(libc);
    return misfit;
}

static bool is_our_loader(const char *loader) {
    struct elf_file *self = elf_file_open("/proc/self/exe");
    const char *ours = self ? elf_file_loader(self) : NULL;
    bool same = ours && strcmp(ours, loader) == 0;
    elf_file_close(self);
    return same;
}

static struct misfit misfit_of_file(const char *path, const struct elf_file *file,
                                    const char *shim) {
    struct misfit misfit = {0};
    /* A file that names no loader and is not static is a loader itself, run as a command. */
    const char *loader = elf_file_loader(file) ? elf_file_loader(file) : path;
    if (!elf_file_is_native(file)) {
        misfit.reason = string_format("is built for another architecture than this gctap");
        misfit.is_harmful = !elf_file_is_static(file);
    } else if (strstr(basename(loader), "ld-musl")) {
        misfit.reason = string_format("is built for musl, and gctap works only within glibc");
    } else if (elf_file_is_static(file)) {
        misfit.reason =
            string_format("is statically linked, so no library can be preloaded into it");
    } else if (!is_our_loader(loader)) {
        misfit = glibc_misfit(loader, shim);
    }
    misfit.file = misfit.reason ? checked(strdup(path)) : NULL;
    return misfit;
}

struct misfit loader_misfit(const char *command, const char *shim) {
    char *path = program_find(command);
    struct misfit misfit = {0};
    for (int depth = 0; path && depth <= MOST_INTERPRETERS; depth++) {
        struct elf_file *file = elf_file_open(path);
        if (file)
            misfit = misfit_of_file(path, file, shim);
        elf_file_close(file);
        char *interpreter = program_interpreter(path);
        free(path);
        path = interpreter;
    }
    free(path);
    return misfit;
}

void misfit_free(struct misfit *misfit) {
    free(misfit->file);
    free(misfit->reason);
}

/* What an ELF file says about how it is loaded. Only program headers are read, as by the loader, so
 * a file without sections gives the same answers. */
#ifndef CLI_ELF_FILE_H
#define CLI_ELF_FILE_H

#include <stdbool.h>
#include <stddef.h>

struct elf_file;

/* NULL if the file cannot be read, or is no ELF file. */
struct elf_file *elf_file_open(const char *path);
void elf_file_close(struct elf_file *file);

/* Whether it has the machine, word size and byte order of this program. */
bool elf_file_is_native(const struct elf_file *file);

/* Whether it runs without the dynamic loader. */
bool elf_file_is_static(const struct elf_file *file);

/* The path of the dynamic loader that it names, or NULL. It lasts until the file is closed. */
const char *elf_file_loader(const struct elf_file *file);

/* The first library that it needs whose name starts with `prefix`, or NULL. The name lasts until
 * the file is closed. */
const char *elf_file_needs(const struct elf_file *file, const char *prefix);

/* These three alone need the section headers. The second gives each symbol version that it needs
 * of a library, such as "GLIBC_2.14", and the third each function that it imports weakly. Both give
 * NULL after the last. */
bool elf_file_has_section(const struct elf_file *file, const char *name);
const char *elf_file_needed_version(const struct elf_file *file, const char *library, size_t index);
const char *elf_file_weak_import(const struct elf_file *file, size_t index);

/* Whether these characters, and the NUL after them, are anywhere in it. */
bool elf_file_has_string(const struct elf_file *file, const char *string);

#endif

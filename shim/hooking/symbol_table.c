#include "hooking/symbol_table.h"

#include <elf.h>
#include <string.h>

/* Structures are copied out, because a damaged offset need not be aligned. */
struct file {
    const unsigned char *bytes;
    size_t size;
};

static bool holds(struct file file, uint64_t offset, uint64_t size) {
    return offset <= file.size && size <= file.size - offset;
}

static bool read_section(struct file file, const Elf64_Ehdr *header, uint32_t index,
                         Elf64_Shdr *section) {
    if (!holds(file, header->e_shoff, ((uint64_t)index + 1) * sizeof *section))
        return false;
    memcpy(section, file.bytes + header->e_shoff + index * sizeof *section, sizeof *section);
    return true;
}

static bool describe(struct file file, const Elf64_Ehdr *header, const Elf64_Shdr *symbols,
                     struct symbol_table *table) {
    Elf64_Shdr names;
    if (symbols->sh_entsize != sizeof(Elf64_Sym) ||
        !holds(file, symbols->sh_offset, symbols->sh_size) ||
        !read_section(file, header, symbols->sh_link, &names) || names.sh_type != SHT_STRTAB ||
        !holds(file, names.sh_offset, names.sh_size) || names.sh_size == 0 ||
        file.bytes[names.sh_offset + names.sh_size - 1] != '\0')
        return false;
    *table =
        (struct symbol_table){file.bytes + symbols->sh_offset, symbols->sh_size / sizeof(Elf64_Sym),
                              (const char *)file.bytes + names.sh_offset, names.sh_size};
    return true;
}

bool symbol_table_find(const void *bytes, size_t file_bytes, struct symbol_table *table) {
    struct file file = {bytes, file_bytes};
    Elf64_Ehdr header;
    Elf64_Shdr section;
    if (!holds(file, 0, sizeof header))
        return false;
    memcpy(&header, file.bytes, sizeof header);
    if (memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_ident[EI_CLASS] != ELFCLASS64 ||
        header.e_shentsize != sizeof section)
        return false;
    for (uint32_t i = 0; i < header.e_shnum && read_section(file, &header, i, &section); i++)
        if (section.sh_type == SHT_SYMTAB)
            return describe(file, &header, &section, table);
    return false;
}

size_t symbol_table_list(const struct symbol_table *table, const char *prefix, uint64_t least_bytes,
                         struct listed_symbol *list, size_t capacity) {
    size_t count = 0, prefix_length = strlen(prefix);
    for (size_t i = 0; i < table->count && count < capacity; i++) {
        Elf64_Sym symbol;
        memcpy(&symbol, table->symbols + i * sizeof symbol, sizeof symbol);
        if (symbol.st_size < least_bytes)
            continue;
        int type = ELF64_ST_TYPE(symbol.st_info);
        if ((type != STT_FUNC && type != STT_OBJECT) || symbol.st_shndx == SHN_UNDEF ||
            symbol.st_name >= table->names_bytes)
            continue;
        const char *name = table->names + symbol.st_name;
        if (strncmp(name, prefix, prefix_length) == 0)
            list[count++] =
                (struct listed_symbol){name, symbol.st_value, symbol.st_size, type == STT_FUNC};
    }
    return count;
}

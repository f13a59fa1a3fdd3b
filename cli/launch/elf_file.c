#include "launch/elf_file.h"

#include "common/memory.h"

#include <fcntl.h>
#include <gelf.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct elf_file {
    int fd;
    Elf *elf;
};

struct elf_file *elf_file_open(const char *path) {
    struct elf_file *file = zeroed(1, sizeof *file);
    elf_version(EV_CURRENT);
    file->fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* it may be a named pipe */
    file->elf = elf_begin(file->fd, ELF_C_READ_MMAP, NULL);
    if (elf_kind(file->elf) == ELF_K_ELF)
        return file;
    elf_file_close(file);
    return NULL;
}

void elf_file_close(struct elf_file *file) {
    if (!file)
        return;
    elf_end(file->elf);
    if (file->fd >= 0)
        close(file->fd);
    free(file);
}

bool elf_file_is_native(const struct elf_file *file) {
    extern const ElfW(Ehdr) __ehdr_start; /* this program's own header, from the linker */
    GElf_Ehdr header;
    return gelf_getehdr(file->elf, &header) && header.e_machine == __ehdr_start.e_machine &&
           header.e_ident[EI_CLASS] == __ehdr_start.e_ident[EI_CLASS] &&
           header.e_ident[EI_DATA] == __ehdr_start.e_ident[EI_DATA];
}

static bool find_segment(Elf *elf, GElf_Word type, GElf_Phdr *segment) {
    for (int i = 0; gelf_getphdr(elf, i, segment); i++)
        if (segment->p_type == type)
            return true;
    return false;
}

/* The string that the loader would map at this address, or NULL. */
static const char *string_at(Elf *elf, GElf_Addr address) {
    size_t size;
    const char *bytes = elf_rawfile(elf, &size);
    GElf_Phdr segment;
    for (int i = 0; bytes && gelf_getphdr(elf, i, &segment); i++) {
        GElf_Off offset = address - segment.p_vaddr + segment.p_offset;
        if (segment.p_type == PT_LOAD && address - segment.p_vaddr < segment.p_filesz &&
            offset < size && memchr(bytes + offset, '\0', size - offset))
            return bytes + offset;
    }
    return NULL;
}

/* NULL if there is none, which libelf takes for an empty table. */
static Elf_Data *dynamic_table(Elf *elf) {
    GElf_Phdr segment;
    if (!find_segment(elf, PT_DYNAMIC, &segment))
        return NULL;
    return elf_getdata_rawchunk(elf, (int64_t)segment.p_offset, segment.p_filesz, ELF_T_DYN);
}

/* Looks for a tag from index `from` on. Returns the index after the entry found, or 0. */
static int find_entry(Elf_Data *table, int from, GElf_Sxword tag, GElf_Dyn *entry) {
    for (int i = from; gelf_getdyn(table, i, entry) && entry->d_tag != DT_NULL; i++)
        if (entry->d_tag == tag)
            return i + 1;
    return 0;
}

/* The loader, run as a command, names no interpreter either, but it has a soname. */
bool elf_file_is_static(const struct elf_file *file) {
    GElf_Phdr interpreter;
    GElf_Dyn soname;
    return !find_segment(file->elf, PT_INTERP, &interpreter) &&
           !find_entry(dynamic_table(file->elf), 0, DT_SONAME, &soname);
}

const char *elf_file_loader(const struct elf_file *file) {
    GElf_Phdr segment;
    size_t size;
    const char *bytes = elf_rawfile(file->elf, &size);
    bool is_named = bytes && find_segment(file->elf, PT_INTERP, &segment) &&
                    segment.p_offset < size &&
                    memchr(bytes + segment.p_offset, '\0', size - segment.p_offset);
    return is_named ? bytes + segment.p_offset : NULL;
}

const char *elf_file_needs(const struct elf_file *file, const char *prefix) {
    Elf_Data *table = dynamic_table(file->elf);
    GElf_Dyn strings, needed;
    if (!find_entry(table, 0, DT_STRTAB, &strings))
        return NULL;
    for (int next = 0; (next = find_entry(table, next, DT_NEEDED, &needed));) {
        const char *name = string_at(file->elf, strings.d_un.d_ptr + needed.d_un.d_val);
        if (name && strncmp(name, prefix, strlen(prefix)) == 0)
            return name;
    }
    return NULL;
}

bool elf_file_has_section(const struct elf_file *file, const char *name) {
    size_t names;
    if (elf_getshdrstrndx(file->elf, &names) != 0)
        return false;
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
        const char *its_name =
            gelf_getshdr(section, &header) ? elf_strptr(file->elf, names, header.sh_name) : NULL;
        if (its_name && strcmp(its_name, name) == 0)
            return true;
    }
    return false;
}

static Elf_Data *section_of_type(Elf *elf, GElf_Word type, GElf_Shdr *header) {
    Elf_Scn *section = NULL;
    do
        section = elf_nextscn(elf, section);
    while (gelf_getshdr(section, header) && header->sh_type != type);
    return elf_getdata(section, NULL);
}

const char *elf_file_weak_import(const struct elf_file *file, size_t index) {
    GElf_Shdr header = {0};
    Elf_Data *data = section_of_type(file->elf, SHT_DYNSYM, &header);
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(data, i, &symbol); i++)
        if (symbol.st_shndx == SHN_UNDEF && symbol.st_info == GELF_ST_INFO(STB_WEAK, STT_FUNC) &&
            index-- == 0)
            return elf_strptr(file->elf, header.sh_link, symbol.st_name);
    return NULL;
}

const char *elf_file_needed_version(const struct elf_file *file, const char *library,
                                    size_t index) {
    GElf_Shdr header = {0};
    Elf_Data *data = section_of_type(file->elf, SHT_GNU_verneed, &header);
    GElf_Verneed need;
    for (size_t i = 0, offset = 0; i < header.sh_info && gelf_getverneed(data, (int)offset, &need);
         i++, offset += need.vn_next) {
        const char *name = elf_strptr(file->elf, header.sh_link, need.vn_file);
        if (!name || strcmp(name, library) != 0 || index >= need.vn_cnt)
            continue;
        GElf_Vernaux version;
        for (offset += need.vn_aux; gelf_getvernaux(data, (int)offset, &version);
             offset += version.vna_next)
            if (index-- == 0)
                return elf_strptr(file->elf, header.sh_link, version.vna_name);
        break;
    }
    return NULL;
}

bool elf_file_has_string(const struct elf_file *file, const char *string) {
    size_t size;
    const char *bytes = elf_rawfile(file->elf, &size);
    return bytes && memmem(bytes, size, string, strlen(string) + 1);
}

#include "launch/program.h"

#include "common/memory.h"
#include "common/text.h"

#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

enum { MOST_INTERPRETERS = 4, SHEBANG_BYTES = 256 };

/* Empty if the file cannot be read. */
struct image {
    const char *bytes;
    size_t size;
};

static bool is_regular(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode);
}

char *program_find(const char *name) {
    if (strchr(name, '/'))
        return checked(strdup(name));
    const char *search = getenv("PATH");
    char *folders = checked(strdup(search ? search : "/bin:/usr/bin")), *found = NULL;
    for (char *rest = folders, *folder; (folder = strsep(&rest, ":"));) {
        char *path = string_format("%s/%s", *folder ? folder : ".", name);
        /* A file that may not be run is the answer only if no other is. */
        bool better =
            is_regular(path) && (!found || (access(found, X_OK) != 0 && access(path, X_OK) == 0));
        free(better ? found : path);
        if (better)
            found = path;
    }
    free(folders);
    return found;
}

static struct image image_open(const char *path) {
    struct image image = {"", 0};
    struct stat file;
    int fd = is_regular(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (fd < 0)
        return image;
    if (fstat(fd, &file) == 0) {
        void *bytes = mmap(NULL, (size_t)file.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
        if (bytes != MAP_FAILED)
            image = (struct image){bytes, (size_t)file.st_size};
    }
    close(fd);
    return image;
}

static void image_close(struct image image) {
    if (image.size > 0)
        munmap((void *)image.bytes, image.size);
}

static bool image_read(struct image image, size_t offset, void *out, size_t size) {
    if (offset > image.size || size > image.size - offset)
        return false;
    memcpy(out, image.bytes + offset, size);
    return true;
}

static bool elf_header(struct image image, ElfW(Ehdr) * header) {
    return image_read(image, 0, header, sizeof *header) &&
           memcmp(header->e_ident, ELFMAG, SELFMAG) == 0;
}

static bool elf_is_native(struct image image) {
    extern const ElfW(Ehdr) __ehdr_start; /* this program's own, from the linker */
    ElfW(Ehdr) header;
    return elf_header(image, &header) && header.e_machine == __ehdr_start.e_machine &&
           memcmp(header.e_ident, __ehdr_start.e_ident, EI_DATA + 1) == 0;
}

/* The first segment of a type; for PT_LOAD, the one that holds `address`. */
static bool elf_segment(struct image image, uint32_t type, size_t address, ElfW(Phdr) * segment) {
    ElfW(Ehdr) header;
    if (!elf_is_native(image) || !elf_header(image, &header))
        return false;
    for (size_t i = 0; i < header.e_phnum; i++)
        if (image_read(image, header.e_phoff + i * sizeof *segment, segment, sizeof *segment) &&
            segment->p_type == type &&
            (type != PT_LOAD || address - segment->p_vaddr < segment->p_filesz))
            return true;
    return false;
}

/* The value of the `nth` dynamic entry with this tag. */
static bool elf_dynamic(struct image image, long tag, size_t nth, size_t *value) {
    ElfW(Phdr) table;
    ElfW(Dyn) entry;
    if (!elf_segment(image, PT_DYNAMIC, 0, &table))
        return false;
    for (size_t offset = table.p_offset;
         image_read(image, offset, &entry, sizeof entry) && entry.d_tag != DT_NULL;
         offset += sizeof entry) {
        if (entry.d_tag == tag && nth-- == 0) {
            *value = entry.d_un.d_val;
            return true;
        }
    }
    return false;
}

/* A copy of the name of the first needed library that starts with `prefix`, or NULL. */
static char *elf_needed(struct image image, const char *prefix) {
    size_t strings, name;
    ElfW(Phdr) segment;
    if (!elf_dynamic(image, DT_STRTAB, 0, &strings) ||
        !elf_segment(image, PT_LOAD, strings, &segment))
        return NULL;
    for (size_t i = 0; elf_dynamic(image, DT_NEEDED, i, &name); i++) {
        size_t offset = strings - segment.p_vaddr + segment.p_offset + name;
        if (offset < image.size && image.size - offset > strlen(prefix) &&
            memcmp(image.bytes + offset, prefix, strlen(prefix)) == 0)
            return checked(strndup(image.bytes + offset, image.size - offset));
    }
    return NULL;
}

bool program_is_elf(const char *path) {
    struct image image = image_open(path);
    ElfW(Ehdr) header;
    bool is_elf = elf_header(image, &header);
    image_close(image);
    return is_elf;
}

/* The file that the kernel loads: the program itself, or the interpreter on its #! line. */
static char *loaded_file(const char *program) {
    char *path = checked(strdup(program));
    for (int depth = 0; depth < MOST_INTERPRETERS; depth++) {
        struct image image = image_open(path);
        char line[SHEBANG_BYTES] = "", interpreter[SHEBANG_BYTES];
        memcpy(line, image.bytes, image.size < sizeof line ? image.size : sizeof line - 1);
        image_close(image);
        if (sscanf(line, "#!%255s", interpreter) != 1)
            break;
        free(path);
        path = checked(strdup(interpreter));
    }
    return path;
}

char *program_asan_runtime(const char *path) {
    char *file = loaded_file(path);
    struct image image = image_open(file);
    char *runtime = elf_needed(image, "libasan.so");
    if (!runtime)
        runtime = elf_needed(image, "libclang_rt.asan");
    image_close(image);
    free(file);
    return runtime;
}

/* The loader ignores LD_PRELOAD when a program gains privileges. */
static const char *privilege_obstacle(const char *path) {
    struct stat file;
    if (stat(path, &file) != 0)
        return NULL;
    if ((file.st_mode & S_ISUID) && file.st_uid != getuid())
        return "is setuid, so the loader ignores LD_PRELOAD; run a copy without that bit";
    if ((file.st_mode & S_ISGID) && file.st_gid != getgid())
        return "is setgid, so the loader ignores LD_PRELOAD; run a copy without that bit";
    if (getuid() != 0 && getxattr(path, "security.capability", NULL, 0) > 0)
        return "has file capabilities, so the loader ignores LD_PRELOAD; run a copy without them";
    return NULL;
}

static const char *linking_obstacle(struct image image) {
    ElfW(Ehdr) header;
    ElfW(Phdr) interpreter;
    size_t soname;
    if (!elf_header(image, &header))
        return NULL;
    if (!elf_is_native(image))
        return "is built for another architecture than this gctap";
    /* The loader, run as a command, has no interpreter either, but it has a soname. */
    if (!elf_segment(image, PT_INTERP, 0, &interpreter) &&
        !elf_dynamic(image, DT_SONAME, 0, &soname))
        return "is statically linked, so no library can be preloaded into it";
    char *libgc = elf_needed(image, "libgc.so");
    bool links_libgc = libgc != NULL;
    free(libgc);
    if (links_libgc)
        return "links libgc, but never started it";
    /* The name of a variable that libgc reads survives stripping. */
    static const char mark[] = "GC_FULL_FREQUENCY";
    if (memmem(image.bytes, image.size, mark, sizeof mark))
        return "has libgc linked in statically, where it cannot be reached; link it with "
               "libgc.so or with -rdynamic, or use GC_PRINT_STATS=1";
    return NULL;
}

void program_explain_silence(const char *name) {
    char *program = program_find(name), *path = loaded_file(program ? program : name);
    struct image image = image_open(path);
    const char *obstacle = privilege_obstacle(path);
    if (!obstacle)
        obstacle = linking_obstacle(image);
    if (obstacle) {
        message("nothing was hooked: %s %s", path, obstacle);
    } else {
        message("nothing was hooked: no known collector (libgc, mcheap or gctap.h) started in %s "
                "or its children",
                name);
        message("a child that is static or setuid, or whose environment is cleared, is not seen; "
                "GCTAP_WRAP logs calls to other allocators");
    }
    image_close(image);
    free(path);
    free(program);
}

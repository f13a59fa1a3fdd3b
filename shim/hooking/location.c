#include "hooking/location.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "hooking/image.h"
#include "host/process.h"

#include <errno.h>
#include <stdatomic.h>

enum { BINARIES_MAX = 2048 };

/* Entries are only added. Two threads that race may each add the same one. */
static struct known {
    _Atomic size_t count;
    _Atomic uint64_t hashes[BINARIES_MAX]; /* 0 until the entry is whole */
    struct binary binaries[BINARIES_MAX];
} * _Atomic known;

static enum mapping mapping_in(const struct image *image, uintptr_t address, size_t bytes) {
    enum mapping mapping = MAPPED_ELSEWHERE;
    bool sealed = false;
    struct segments segments = image_segments(image);
    for (size_t i = 0; i < segments.count; i++) {
        const ElfW(Phdr) *segment = &segments.items[i];
        uintptr_t offset = address - image->map->l_addr - segment->p_vaddr;
        if (offset >= segment->p_memsz || bytes > segment->p_memsz - offset)
            continue;
        sealed |= segment->p_type == PT_GNU_RELRO;
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_R)
            mapping = segment->p_flags & PF_W   ? MAPPED_VARIABLE
                      : segment->p_flags & PF_X ? MAPPED_CODE
                                                : MAPPED_CONSTANT;
    }
    return mapping == MAPPED_VARIABLE && sealed ? MAPPED_CONSTANT : mapping;
}

enum mapping location_mapping(uintptr_t address, size_t bytes) {
    struct image image;
    return image_at(address, &image) ? mapping_in(&image, address, bytes) : MAPPED_ELSEWHERE;
}

struct bytes {
    const unsigned char *start;
    size_t count;
};

static struct bytes build_id_among(uintptr_t at, uintptr_t end, uintptr_t alignment) {
    while (at + sizeof(ElfW(Nhdr)) <= end) {
        const ElfW(Nhdr) *note = (const ElfW(Nhdr) *)at;
        uintptr_t name = at + sizeof *note;
        uintptr_t value = (name + note->n_namesz + alignment - 1) & -alignment;
        at = (value + note->n_descsz + alignment - 1) & -alignment;
        if (value + note->n_descsz <= end && note->n_type == NT_GNU_BUILD_ID &&
            note->n_namesz == sizeof ELF_NOTE_GNU && note->n_descsz <= BUILD_ID_BYTES_MAX &&
            memcmp((const void *)name, ELF_NOTE_GNU, sizeof ELF_NOTE_GNU) == 0)
            return (struct bytes){(const unsigned char *)value, note->n_descsz};
    }
    return (struct bytes){0};
}

static struct bytes build_id_of(const struct image *image) {
    struct bytes id = {0};
    struct segments segments = image_segments(image);
    for (size_t i = 0; i < segments.count && !id.count; i++) {
        const ElfW(Phdr) *segment = &segments.items[i];
        uintptr_t start = image->map->l_addr + segment->p_vaddr;
        if (segment->p_type == PT_NOTE && start % 4 == 0 &&
            mapping_in(image, start, segment->p_memsz) != MAPPED_ELSEWHERE)
            id = build_id_among(start, start + segment->p_memsz, segment->p_align == 8 ? 8 : 4);
    }
    return id;
}

static uint64_t hash_onto(uint64_t hash, const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3;
    return hash;
}

static uint64_t nanoseconds(struct timespec time) {
    return (uint64_t)time.tv_sec * NS_PER_SECOND + (uint64_t)time.tv_nsec;
}

/* A library's file that has changed since the launch may not be the one that was loaded. */
static void describe_file(struct binary *binary, bool executable) {
    struct stat status;
    int saved_errno = errno;
    if (stat(executable ? "/proc/self/exe" : binary->path, &status) == 0 &&
        (executable || nanoseconds(status.st_ctim) <= process->launch_epoch_ns)) {
        binary->file_bytes = (figure)status.st_size;
        binary->modified_ns = nanoseconds(status.st_mtim);
    }
    errno = saved_errno;
}

static void describe(struct binary *binary, const struct link_map *map, struct bytes id) {
    const char *path = image_is_executable(map) ? process->executable : map->l_name;
    size_t folder = *path != '/' && strchr(path, '/') ? strlen(process->folder) : 0;
    if (folder > 0 && folder < sizeof binary->path / 2) {
        memcpy(binary->path, process->folder, folder);
        binary->path[folder++] = '/';
    } else {
        folder = 0;
    }
    text_copy(binary->path + folder, sizeof binary->path - folder, path);
    for (size_t i = 0; i < 2 * id.count; i++)
        binary->build_id[i] = "0123456789abcdef"[id.start[i / 2] >> (i % 2 ? 0 : 4) & 15];
    binary->file_bytes = binary->modified_ns = UNKNOWN;
    if (id.count == 0)
        describe_file(binary, image_is_executable(map));
}

static struct known *all_known(void) {
    struct known *all = known, *fresh = all ? NULL : memory_take(sizeof *fresh);
    if (fresh && !atomic_compare_exchange_strong(&known, &all, fresh))
        memory_return(fresh, sizeof *fresh);
    return known;
}

/* By name and build id, because another object may since have been loaded at the same address. */
static const struct binary *binary_of(const struct image *image) {
    struct known *all = all_known();
    if (!all)
        return NULL;
    struct bytes id = build_id_of(image);
    const char *name = image->map->l_name;
    uint64_t hash = hash_onto(hash_onto(1, name, strlen(name)), id.start, id.count) | 1;
    for (size_t i = 0, count = all->count; i < count && i < BINARIES_MAX; i++)
        if (all->hashes[i] == hash)
            return &all->binaries[i];
    size_t index = all->count++;
    if (index >= BINARIES_MAX)
        return NULL;
    describe(&all->binaries[index], image->map, id);
    all->hashes[index] = hash;
    return &all->binaries[index];
}

struct location location_of(uintptr_t address) {
    struct image image;
    if (!image_at(address, &image))
        return (struct location){0};
    return (struct location){binary_of(&image), address - image.map->l_addr};
}

#include "hooking/image.h"

#include <string.h>
#include <sys/auxv.h>

enum { SMALLEST_PAGE_BYTES = 4096 };

static bool belong_to(struct segments segments, const struct link_map *map) {
    for (size_t i = 0; i < segments.count; i++)
        if (segments.items[i].p_type == PT_DYNAMIC)
            return map->l_addr + segments.items[i].p_vaddr == (uintptr_t)map->l_ld;
    return false;
}

struct segments image_segments(const struct image *image) {
    if (image_is_executable(image->map))
        return (struct segments){(const ElfW(Phdr) *)getauxval(AT_PHDR), getauxval(AT_PHNUM)};
    const ElfW(Ehdr) *header = (const ElfW(Ehdr) *)image->start;
    if (!header || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 ||
        header->e_phoff + header->e_phnum * sizeof(ElfW(Phdr)) > SMALLEST_PAGE_BYTES)
        return (struct segments){0};
    struct segments segments = {(const ElfW(Phdr) *)(image->start + header->e_phoff),
                                header->e_phnum};
    return belong_to(segments, image->map) ? segments : (struct segments){0};
}

struct inquiry {
    const struct link_map *map;
    struct segments segments;
};

static int take_if_its_own(struct dl_phdr_info *info, size_t size, void *context) {
    (void)size;
    struct inquiry *inquiry = context;
    struct segments segments = {info->dlpi_phdr, info->dlpi_phnum};
    if (info->dlpi_addr == inquiry->map->l_addr && belong_to(segments, inquiry->map))
        inquiry->segments = segments;
    return inquiry->segments.count > 0;
}

struct segments image_segments_surely(const struct image *image) {
    struct inquiry inquiry = {image->map, image_segments(image)};
    if (inquiry.segments.count == 0)
        dl_iterate_phdr(take_if_its_own, &inquiry);
    return inquiry.segments;
}

/* The index as every linker writes it: rows that are sorted by function, whose offsets count from
 * the start of the index. */
struct frame_index {
    unsigned char version_and_encodings[4];
    int32_t frames;
    uint32_t count;
    struct {
        int32_t function, description;
    } rows[];
};

/* The start of an FDE, whose function's offset counts from that member. */
struct description_start {
    uint32_t length, common_part;
    int32_t function;
    uint32_t bytes;
};

struct function_extent image_function_at(const struct image *image, uintptr_t address) {
    static const unsigned char usual_form[] = {1, 0x1b, 0x03, 0x3b};
    const struct frame_index *index = (const void *)image->frame_index;
    if (!index || memcmp(index, usual_form, sizeof usual_form) != 0)
        return (struct function_extent){0};
    intptr_t offset = (intptr_t)(address - (uintptr_t)index);
    size_t low = 0, high = index->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (index->rows[middle].function <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0)
        return (struct function_extent){0};
    uintptr_t start = (uintptr_t)index + (uintptr_t)index->rows[low - 1].function;
    const struct description_start *found =
        (const void *)((uintptr_t)index + (uintptr_t)index->rows[low - 1].description);
    if ((uintptr_t)&found->function + (uintptr_t)found->function != start ||
        address - start >= found->bytes)
        return (struct function_extent){0};
    return (struct function_extent){start, found->bytes, found};
}

/* Before glibc 2.35 the loader cannot find an object by address without a lock, so the shim keeps a
 * table of those that it has been told of. Nothing tells it of an unloading: an object that may go
 * is checked each time that it is found. */
#include "base/memory.h"
#include "hooking/image.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { ROWS_MAX = 8192, PAGE_BYTES = 4096 };

/* A stretch of an object with no hole in it. Another object may lie in a hole. */
struct row {
    _Atomic uintptr_t start, end; /* `end` is 0 while the row is free, and is written last */
    struct image image;
    uintptr_t base;
    const ElfW(Dyn) * dynamic;
    bool stays;
};

static struct row *rows;
static _Atomic size_t row_count;

/* The kernel reads the set before it refuses the operation, so this changes no signal mask. */
static bool is_readable(uintptr_t address) {
    enum { NO_SUCH_OPERATION = -1, KERNEL_SET_BYTES = 8 };
    int saved_errno = errno;
    bool readable =
        address != 0 &&
        syscall(SYS_rt_sigprocmask, NO_SUCH_OPERATION, address, NULL, KERNEL_SET_BYTES) != 0 &&
        errno == EINVAL;
    errno = saved_errno;
    return readable;
}

/* An unloaded object is unmapped, and the loader's record of it is freed: we may read that. */
__attribute__((no_sanitize_address)) static bool is_still_loaded(const struct row *row) {
    const struct link_map *map = row->image.map;
    if (row->stays)
        return true;
    if (!is_readable(row->image.start) || !is_readable((uintptr_t)map))
        return false;
    return memcmp((const void *)row->image.start, ELFMAG, SELFMAG) == 0 &&
           map->l_addr == row->base && map->l_ld == row->dynamic;
}

bool image_at(uintptr_t address, struct image *image) {
    for (size_t i = 0, count = row_count; i < count; i++) {
        const struct row *row = &rows[i];
        if (address < row->end && address >= row->start) {
            *image = row->image;
            return is_still_loaded(row);
        }
    }
    return false;
}

/* Frees the rows of objects that were where the new one is, and gives a free row, or NULL. */
static struct row *make_room(const struct row *fresh) {
    struct row *vacant = NULL;
    for (size_t i = 0; i < row_count; i++) {
        struct row *row = &rows[i];
        if ((row->start < fresh->end && fresh->start < row->end) ||
            (row_count == ROWS_MAX && !is_still_loaded(row)))
            row->end = 0;
        if (row->end == 0)
            vacant = row;
    }
    return vacant || row_count == ROWS_MAX ? vacant : &rows[row_count++];
}

/* Another thread may be using such a row, so it must not be written afresh. */
static bool is_listed(const struct row *fresh) {
    for (size_t i = 0; i < row_count; i++)
        if (rows[i].end == fresh->end && rows[i].base == fresh->base &&
            rows[i].dynamic == fresh->dynamic &&
            memcmp(&rows[i].image, &fresh->image, sizeof fresh->image) == 0)
            return true;
    return false;
}

static void add_row(const struct row *fresh) {
    struct row *row = is_listed(fresh) ? NULL : make_room(fresh);
    if (!row)
        return;
    row->image = fresh->image;
    row->base = fresh->base;
    row->dynamic = fresh->dynamic;
    row->stays = fresh->stays;
    row->start = fresh->start;
    row->end = fresh->end;
}

void image_admit(const struct link_map *map, bool stays) {
    if (!rows && !(rows = memory_take(ROWS_MAX * sizeof *rows)))
        return;
    /* A library's file nearly always begins at its base. */
    struct image image = {map, is_readable(map->l_addr) ? map->l_addr : 0, NULL};
    struct segments segments = image_segments_surely(&image);
    for (size_t i = segments.count; i-- > 0;) { /* those to load are in order of address */
        uintptr_t address = map->l_addr + segments.items[i].p_vaddr;
        if (segments.items[i].p_type == PT_GNU_EH_FRAME)
            image.frame_index = (const unsigned char *)address;
        else if (segments.items[i].p_type == PT_LOAD)
            image.start = address;
    }
    struct row row = {image.start, image.start, image, map->l_addr, map->l_ld, stays};
    for (size_t i = 0; i < segments.count; i++) {
        uintptr_t address = map->l_addr + segments.items[i].p_vaddr;
        if (segments.items[i].p_type != PT_LOAD)
            continue;
        if (address / PAGE_BYTES > (row.end + PAGE_BYTES - 1) / PAGE_BYTES) {
            add_row(&row);
            row.start = address;
        }
        row.end = address + segments.items[i].p_memsz;
    }
    add_row(&row);
}

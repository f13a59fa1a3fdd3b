/* The host may close any descriptor and reuse its number, so the shim knows each by what it leads
 * to, and checks before every use. */
#ifndef SHIM_DESCRIPTOR_H
#define SHIM_DESCRIPTOR_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>

/* All zero is none. */
struct descriptor {
    bool valid;
    int number;
    dev_t device;
    ino_t inode;
};

/* Notes what `number` leads to now. */
struct descriptor descriptor_note(int number, struct stat *status);

/* Whether it still leads there. Fills in the type, the size and the number of links. */
bool descriptor_check(const struct descriptor *descriptor, struct stat *status);

static inline bool descriptor_leads_to(const struct descriptor *descriptor,
                                       const struct stat *status) {
    return descriptor->device == status->st_dev && descriptor->inode == status->st_ino;
}

/* Has the kernel make room for high numbers. That takes microseconds while the process has one
 * thread, and about 10 ms once it has more, so call it at start-up. */
void descriptor_grow_table(void);

/* Never blocks, is not inherited by programs, and stays clear of the low numbers that the host
 * expects to get. Sets errno if the result is not valid. */
struct descriptor descriptor_open(const char *path, int flags, struct stat *status);

/* Closes it only if it is still the one that descriptor_open gave. */
void descriptor_close(struct descriptor *descriptor);

/* Writes until all is written, there is no room (`*error` stays 0), or the write fails. Call it
 * inside the guard. */
size_t descriptor_write(int number, const char *text, size_t size, int *error);

bool descriptor_has_room(int number);

/* Reads the start of a file, and ends it with a NUL. Empty if it cannot be read. */
size_t descriptor_read_file(const char *path, char *buffer, size_t capacity);

#endif

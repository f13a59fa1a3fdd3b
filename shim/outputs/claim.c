#include "outputs/claim.h"

#include "base/memory.h"
#include "format/format.h"
#include "settings/settings.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>

enum {
    ATTEMPTS_MAX = 1000,
    OPENING_BYTES = 64 * 1024 /* holds the longest header and `initialized` */
};

static char *opening;

bool claim_start(void) {
    opening = memory_take(OPENING_BYTES);
    return opening != NULL;
}

static void make_folders(char *path) {
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
}

struct descriptor claim_open(struct name_parts parts, int flags, struct stat *status) {
    char *path = name_expand(parts);
    if (!path)
        return (struct descriptor){0};
    struct descriptor file = descriptor_open(path, flags | O_WRONLY, status);
    if (!file.valid && errno == ENOENT && (flags & O_CREAT)) {
        make_folders(path);
        file = descriptor_open(path, flags | O_WRONLY, status);
    }
    if (file.valid && !S_ISREG(status->st_mode)) {
        descriptor_close(&file);
        errno = EINVAL;
    }
    return file;
}

static unsigned first_sequence(void) {
    return settings->rotate_files > 0 ? 1 : 0;
}

static bool belongs_to_this_run(unsigned attempt) {
    for (unsigned sequence = first_sequence(); sequence <= settings->rotate_files; sequence++) {
        const char *path = name_expand((struct name_parts){sequence, attempt});
        size_t size = path ? descriptor_read_file(path, opening, OPENING_BYTES) : 0;
        if (format_is_of_this_run(opening, size))
            return true;
    }
    return false;
}

/* 0 if there is no log there. */
static uint64_t modified_ns(struct name_parts parts) {
    const char *path = name_expand(parts);
    struct stat status;
    if (!path || stat(path, &status) != 0 || status.st_size == 0)
        return 0;
    return (uint64_t)status.st_mtim.tv_sec * NS_PER_SECOND + (uint64_t)status.st_mtim.tv_nsec;
}

/* File times are coarse: of several with the same time, the oldest follows a newer one. */
static unsigned oldest_sequence(unsigned attempt) {
    unsigned oldest = first_sequence();
    uint64_t oldest_ns = UINT64_MAX;
    uint64_t previous_ns = modified_ns((struct name_parts){settings->rotate_files, attempt});
    for (unsigned sequence = 1; sequence <= settings->rotate_files; sequence++) {
        uint64_t ns = modified_ns((struct name_parts){sequence, attempt});
        if (ns == 0)
            return sequence;
        if (ns < oldest_ns || (ns == oldest_ns && ns < previous_ns)) {
            oldest = sequence;
            oldest_ns = ns;
        }
        previous_ns = ns;
    }
    return oldest;
}

bool claim_take(struct claim *claim, unsigned attempt) {
    for (; attempt < ATTEMPTS_MAX; attempt++) {
        struct stat status;
        claim->lock = claim_open((struct name_parts){first_sequence(), attempt}, O_CREAT, &status);
        if (!claim->lock.valid)
            return false;
        /* Whoever holds the lock is taking this name, so there is no need to wait. */
        bool contended = flock(claim->lock.number, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        if (!contended && !belongs_to_this_run(attempt)) {
            claim->parts = (struct name_parts){oldest_sequence(attempt), attempt};
            return true;
        }
        claim_unlock(claim);
    }
    errno = EEXIST;
    return false;
}

/* Closing is not enough: a child that is forked meanwhile would hold the lock. */
void claim_unlock(struct claim *claim) {
    struct stat status;
    if (descriptor_check(&claim->lock, &status))
        flock(claim->lock.number, LOCK_UN);
    descriptor_close(&claim->lock);
}

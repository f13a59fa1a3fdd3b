#include "outputs/claim.h"

#include "base/memory.h"
#include "format/format.h"
#include "host/process.h"
#include "settings/settings.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>

enum {
    ATTEMPTS_MAX = 1000,
    OPENING_BYTES = 64 * 1024 /* holds the longest header and `initialized` */
};

static struct { char opening[OPENING_BYTES], path[PATH_MAX]; } * scratch;

bool claim_start(void) {
    scratch = memory_take(sizeof *scratch);
    return scratch != NULL;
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

/* Leaves the start of the file in the scratch `opening`. */
static bool is_of_this_run(struct name_parts parts) {
    const char *path = name_expand(parts);
    size_t size = path ? descriptor_read_file(path, scratch->opening, OPENING_BYTES) : 0;
    return format_is_of_this_run(scratch->opening, size);
}

static bool belongs_to_this_run(unsigned attempt, pid_t pid) {
    for (unsigned sequence = first_sequence(); sequence <= settings->rotate_files; sequence++)
        if (is_of_this_run((struct name_parts){sequence, attempt, pid}))
            return true;
    return false;
}

static bool move_file(struct name_parts from, struct name_parts to) {
    const char *path = name_expand(from);
    if (!path)
        return false;
    text_copy(scratch->path, sizeof scratch->path, path);
    path = name_expand(to);
    return path && rename(scratch->path, path) == 0;
}

/* If the name as given is held by a process that yields it, gives that one's files the names that
 * they would have had if it had come second. Its open descriptor is not disturbed. */
static bool move_yielding_files(void) {
    pid_t writer = 0;
    for (unsigned sequence = first_sequence(); sequence <= settings->rotate_files; sequence++)
        if (is_of_this_run((struct name_parts){sequence, 0, 0}) &&
            !(writer = format_yielding_writer(scratch->opening)))
            return false;
    unsigned attempt = 1;
    while (attempt < ATTEMPTS_MAX && belongs_to_this_run(attempt, writer))
        attempt++;
    bool moved = false;
    for (unsigned sequence = first_sequence(); sequence <= settings->rotate_files; sequence++)
        if (is_of_this_run((struct name_parts){sequence, 0, 0}))
            moved |= move_file((struct name_parts){sequence, 0, 0},
                               (struct name_parts){sequence, attempt, writer});
    return moved;
}

static bool leads_to(struct name_parts parts, const struct descriptor *file) {
    const char *path = name_expand(parts);
    struct stat status;
    return path && stat(path, &status) == 0 && descriptor_leads_to(file, &status);
}

void claim_follow_move(struct claim *claim, const struct descriptor *file) {
    if (claim->parts.attempt == 0 &&
        leads_to((struct name_parts){claim->parts.sequence, 1, 0}, file))
        claim->parts.attempt = 1;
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
    uint64_t previous_ns = modified_ns((struct name_parts){settings->rotate_files, attempt, 0});
    for (unsigned sequence = 1; sequence <= settings->rotate_files; sequence++) {
        uint64_t ns = modified_ns((struct name_parts){sequence, attempt, 0});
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
    for (unsigned tries = 0; tries < ATTEMPTS_MAX; tries++) {
        struct stat status;
        struct name_parts first = {first_sequence(), attempt, 0};
        claim->lock = claim_open(first, O_CREAT, &status);
        if (!claim->lock.valid)
            return false;
        /* Whoever holds the lock is taking this name, so there is no need to wait. */
        bool contended = flock(claim->lock.number, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        /* A file that has been moved away locks nothing, so the same name is then tried again. */
        bool moved = !contended && !leads_to(first, &claim->lock);
        if (!contended && !moved && !belongs_to_this_run(attempt, 0)) {
            claim->parts = (struct name_parts){oldest_sequence(attempt), attempt, 0};
            return true;
        }
        if (!contended && !moved && attempt == 0 && process->wants_log_name)
            moved = move_yielding_files();
        claim_unlock(claim);
        attempt += !moved;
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

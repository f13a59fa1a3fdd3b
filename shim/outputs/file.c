#include "outputs/file.h"

#include "outputs/claim.h"
#include "outputs/output.h"
#include "settings/settings.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static struct file {
    bool claimed;
    struct claim claim;
    bool begun; /* the claim's current file has been emptied for us */
    struct descriptor descriptor;
    off_t size; /* any other size means that someone else has touched the file */
    uint64_t writes, pauses;
} file;

bool file_start(void) {
    return claim_start();
}

static const char *name(void) {
    const char *path = name_expand(file.claim.parts);
    return path ? path : settings->log;
}

static enum output_state begin(struct descriptor descriptor) {
    file.descriptor = descriptor;
    file.begun = true;
    file.size = 0;
    file.writes = file.pauses = 0;
    return OUTPUT_NEW;
}

static enum output_state replace(unsigned attempt, int *error) {
    struct stat status;
    struct descriptor descriptor = {0};
    file.begun = false;
    if (file.claimed || claim_take(&file.claim, attempt))
        descriptor = claim_open(file.claim.parts, O_CREAT | O_TRUNC, &status);
    if (!descriptor.valid) {
        *error = errno;
        claim_unlock(&file.claim);
        return OUTPUT_FAILED;
    }
    file.claimed = true;
    return begin(descriptor);
}

/* The host closed our descriptor, or the file was deleted, emptied or taken by a later run. */
static enum output_state reopen(int *error) {
    claim_follow_move(&file.claim, &file.descriptor);
    descriptor_close(&file.descriptor);
    struct stat status;
    struct descriptor descriptor = claim_open(file.claim.parts, O_CREAT, &status);
    if (!descriptor.valid) {
        *error = errno;
        return OUTPUT_FAILED;
    }
    if (status.st_size == 0)
        return begin(descriptor);
    if (status.st_size == file.size && descriptor_leads_to(&file.descriptor, &status)) {
        file.descriptor = descriptor;
        return OUTPUT_OPEN;
    }
    descriptor_close(&descriptor);
    file.claimed = false;
    return replace(++file.claim.parts.attempt, error);
}

static enum output_state open_file(int *error) {
    struct stat status;
    if (descriptor_check(&file.descriptor, &status) && status.st_size == file.size &&
        status.st_nlink > 0)
        return OUTPUT_OPEN;
    return file.begun ? reopen(error) : replace(file.claim.parts.attempt, error);
}

static size_t write_file(const char *text, size_t size, bool is_pause, int *error) {
    size_t written = descriptor_write(file.descriptor.number, text, size, error);
    if (written == size) {
        file.size += (off_t)size;
        file.writes++;
        file.pauses += is_pause;
    } else if (written > 0 && ftruncate(file.descriptor.number, file.size) == 0) {
        written = 0;
    } else {
        file.size += (off_t)written;
    }
    if (file.claim.lock.valid)
        claim_unlock(&file.claim);
    return written;
}

static bool is_full(size_t size, bool is_pause) {
    enum { OTHER_STANZAS_PER_PAUSE = 100 }; /* or a flood of warnings would fill the disk */
    if (settings->rotate_pauses > 0)
        return (is_pause && file.pauses >= settings->rotate_pauses) ||
               (file.writes - file.pauses) / OTHER_STANZAS_PER_PAUSE >= settings->rotate_pauses;
    bool has_stanzas = file.pauses > 0 || file.writes > 1;
    return settings->rotate_bytes > 0 && has_stanzas &&
           (uint64_t)file.size + size > settings->rotate_bytes;
}

static void rotate(void) {
    claim_follow_move(&file.claim, &file.descriptor);
    descriptor_close(&file.descriptor);
    file.begun = false;
    file.claim.parts.sequence = file.claim.parts.sequence % settings->rotate_files + 1;
}

/* The parent's name is the parent's, even if it could not write the log that would show it. */
static void forget(void) {
    descriptor_close(&file.descriptor);
    descriptor_close(&file.claim.lock);
    bool taken = !name_has_pid() && (file.claimed || file.claim.parts.attempt > 0);
    file = (struct file){.claim.parts.attempt = taken};
}

const struct output file_output = {
    .framed = true,
    .name = name,
    .open = open_file,
    .write = write_file,
    .is_full = is_full,
    .rotate = rotate,
    .forget = forget,
};

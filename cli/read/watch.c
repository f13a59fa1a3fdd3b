#include "read/watch.h"

#include "common/memory.h"
#include "common/text.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file that was emptied may have outgrown our place in it by the time we look. The bytes before
 * that place then differ, because they hold a stanza's time or id. */
enum { FINGERPRINT_BYTES = 4096, CHUNK_BYTES = 64 * 1024 };

struct member {
    char *path;
    int descriptor; /* -1 until the file exists */
    off_t offset;
    struct stream *stream;
    char fingerprint[FINGERPRINT_BYTES];
};

struct watch {
    char *prefix, *suffix;  /* around the number in the names of a set */
    struct member *members; /* the plain name, then the set from 001 */
    size_t count;
    struct log *log;
    event_fn *receive;
    void *context;
};

static char *member_path(const struct watch *watch, size_t number) {
    return string_format("%s%03zu%s", watch->prefix, number, watch->suffix);
}

static void add_member(struct watch *watch, char *path) {
    APPEND(watch->members, watch->count, ((struct member){.path = path, .descriptor = -1}));
}

/* Where the name has its number: a token, or three digits from 001 to 099. */
static const char *number_in(const char *path, size_t *length) {
    static const char *const tokens[] = {"%seq", "%#", "#"};
    const char *name = basename(path), *found = NULL;
    for (size_t i = 0; i < COUNT_OF(tokens); i++) {
        *length = strlen(tokens[i]);
        if ((found = strstr(name, tokens[i])) && access(path, F_OK) != 0)
            return found;
    }
    found = NULL;
    *length = 3;
    for (const char *each = name; *each; each++)
        if (*each == '0' && strspn(each, "0123456789") == 3 &&
            (each == name || !isdigit((unsigned char)each[-1])))
            found = each;
    return found;
}

struct watch *watch_open(const char *path, struct log *log, event_fn *receive, void *context) {
    struct watch *watch = zeroed(1, sizeof *watch);
    *watch = (struct watch){.log = log, .receive = receive, .context = context};
    size_t length;
    const char *number = number_in(path, &length);
    watch->prefix =
        number ? checked(strndup(path, (size_t)(number - path))) : string_format("%s.", path);
    watch->suffix = checked(strdup(number ? number + length : ""));
    add_member(watch, number ? NULL : checked(strdup(path)));
    /* The oldest files of the set may have been removed. */
    for (long last = number ? strtol(number, NULL, 10) : 0; (long)watch->count <= last;)
        add_member(watch, member_path(watch, watch->count));
    return watch;
}

static void member_close(struct member *member) {
    if (member->descriptor < 0)
        return;
    stream_close(member->stream);
    close(member->descriptor);
    member->descriptor = -1;
}

static size_t read_fingerprint(const struct member *member, char *bytes) {
    off_t length = member->offset < FINGERPRINT_BYTES ? member->offset : FINGERPRINT_BYTES;
    ssize_t got = pread(member->descriptor, bytes, (size_t)length, member->offset - length);
    return got == length ? (size_t)length : SIZE_MAX;
}

static bool was_rewritten(const struct member *member) {
    char now[FINGERPRINT_BYTES];
    size_t length = read_fingerprint(member, now);
    return length == SIZE_MAX || memcmp(now, member->fingerprint, length) != 0;
}

static bool was_replaced(const struct member *member) {
    struct stat named, held;
    return stat(member->path, &named) == 0 && fstat(member->descriptor, &held) == 0 &&
           (named.st_ino != held.st_ino || named.st_dev != held.st_dev);
}

static enum watch_result drain(struct member *member) {
    /* The fingerprint is kept in front of the chunk, so that it is of the bytes that we saw. */
    static char bytes[FINGERPRINT_BYTES + CHUNK_BYTES];
    enum watch_result result = WATCH_IDLE;
    for (;;) {
        size_t kept =
            (size_t)(member->offset < FINGERPRINT_BYTES ? member->offset : FINGERPRINT_BYTES);
        ssize_t got = pread(member->descriptor, bytes + kept, CHUNK_BYTES, member->offset);
        if (got < 0)
            message("cannot read %s: %s", member->path, strerror(errno));
        if (got <= 0)
            return got < 0 ? WATCH_FAILED : result;
        if (!stream_feed(member->stream, bytes + kept, (size_t)got) ||
            stream_is_foreign(member->stream, false))
            return WATCH_FAILED;
        member->offset += got;
        memcpy(bytes, member->fingerprint, kept);
        size_t all = kept + (size_t)got, length = all < FINGERPRINT_BYTES ? all : FINGERPRINT_BYTES;
        memcpy(member->fingerprint, bytes + all - length, length);
        result = WATCH_GREW;
    }
}

static enum watch_result member_poll(const struct watch *watch, struct member *member) {
    if (member->descriptor >= 0 && !was_rewritten(member)) {
        enum watch_result result = drain(member);
        if (result != WATCH_IDLE || !was_replaced(member))
            return result;
    }
    member_close(member);
    member->descriptor = open(member->path, O_RDONLY | O_CLOEXEC);
    if (member->descriptor < 0 && errno == ENOENT)
        return WATCH_ABSENT;
    if (member->descriptor < 0) {
        message("cannot open %s: %s", member->path, strerror(errno));
        return WATCH_FAILED;
    }
    member->offset = 0;
    member->stream = stream_open(member->path, watch->log, watch->receive, watch->context);
    return drain(member);
}

static void find_new_members(struct watch *watch) {
    for (;;) {
        char *path = member_path(watch, watch->count);
        if (access(path, F_OK) != 0) {
            free(path);
            return;
        }
        add_member(watch, path);
    }
}

enum watch_result watch_poll(struct watch *watch) {
    find_new_members(watch);
    enum watch_result overall = WATCH_ABSENT;
    for (size_t i = 0; i < watch->count && overall != WATCH_FAILED; i++) {
        enum watch_result result =
            watch->members[i].path ? member_poll(watch, &watch->members[i]) : WATCH_ABSENT;
        overall = result > overall ? result : overall;
    }
    return overall;
}

size_t watch_file_count(const struct watch *watch) {
    size_t open_files = 0;
    for (size_t i = 0; i < watch->count; i++)
        open_files += watch->members[i].descriptor >= 0;
    return open_files;
}

void watch_close(struct watch *watch) {
    for (size_t i = 0; i < watch->count; i++) {
        member_close(&watch->members[i]);
        free(watch->members[i].path);
    }
    free(watch->members);
    free(watch->prefix);
    free(watch->suffix);
    free(watch);
}

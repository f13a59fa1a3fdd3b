#include "read/watch.h"

#include "common/memory.h"
#include "common/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file that was emptied may have outgrown our place in it by the time we look. The bytes before
 * that place then differ, because they hold a stanza's time or id. */
enum { FINGERPRINT_BYTES = 4096, CHUNK_BYTES = 64 * 1024 };

enum { NUMBER_DIGITS = 3, MOST_IN_SET = 999, POLLS_BETWEEN_SEARCHES = 200 };

struct member {
    char *path;
    int descriptor; /* -1 until the file exists */
    off_t offset;
    struct stream *stream;
    char fingerprint[FINGERPRINT_BYTES];
};

/* The files of a rotated set, whose names differ only in three digits. */
struct set {
    char *prefix, *suffix;
    bool is_member[MOST_IN_SET + 1];
};

struct watch {
    struct set sets[2]; /* with the number after the name, and perhaps within it */
    size_t set_count;
    struct member *members;
    size_t count, current, polls;
    struct log *log;
    event_fn *receive;
    void *context;
};

static void add_member(struct watch *watch, char *path) {
    APPEND(watch->members, watch->count, ((struct member){.path = path, .descriptor = -1}));
}

static struct set *add_set(struct watch *watch, char *prefix, const char *suffix) {
    struct set *set = &watch->sets[watch->set_count++];
    set->prefix = prefix;
    set->suffix = checked(strdup(suffix));
    return set;
}

/* A file may really have such a name. */
static const char *token_in(const char *path, size_t *length) {
    static const char *const tokens[] = {"%seq", "%#", "#"};
    for (size_t i = 0; i < COUNT_OF(tokens) && access(path, F_OK) != 0; i++) {
        const char *found = strstr(basename(path), tokens[i]);
        *length = strlen(tokens[i]);
        if (found)
            return found;
    }
    return NULL;
}

/* The last three digits that stand alone in the name, and could number a file of a set. */
static const char *number_in(const char *path) {
    const char *found = NULL;
    for (const char *each = basename(path); *each;) {
        size_t digits = strspn(each, "0123456789");
        if (digits == NUMBER_DIGITS && strtol(each, NULL, 10) > 0)
            found = each;
        each += digits > 0 ? digits : 1;
    }
    return found;
}

struct watch *watch_open(const char *path, struct log *log, event_fn *receive, void *context) {
    struct watch *watch = zeroed(1, sizeof *watch);
    *watch = (struct watch){.log = log, .receive = receive, .context = context};
    size_t length;
    const char *token = token_in(path, &length), *number = number_in(path);
    add_member(watch, checked(strdup(path)));
    add_set(watch, string_format("%s.", path), "");
    if (token)
        add_set(watch, checked(strndup(path, (size_t)(token - path))), token + length);
    else if (number)
        add_set(watch, checked(strndup(path, (size_t)(number - path))), number + NUMBER_DIGITS)
            ->is_member[strtol(number, NULL, 10)] = true;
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

/* A set grows by the number after one that it has. Since its oldest files may have been removed,
 * every number is tried now and then. */
static void find_new_members(struct watch *watch, struct set *set, bool thoroughly) {
    for (size_t number = 1; number <= MOST_IN_SET; number++) {
        if (set->is_member[number] || !(thoroughly || number == 1 || set->is_member[number - 1]))
            continue;
        char *path = string_format("%s%03zu%s", set->prefix, number, set->suffix);
        set->is_member[number] = access(path, F_OK) == 0;
        if (set->is_member[number])
            add_member(watch, path);
        else
            free(path);
    }
}

enum watch_result watch_poll(struct watch *watch) {
    for (size_t i = 0; i < watch->set_count; i++)
        find_new_members(watch, &watch->sets[i], watch->polls % POLLS_BETWEEN_SEARCHES == 0);
    watch->polls++;
    enum watch_result overall = WATCH_ABSENT;
    for (size_t i = 0; i < watch->count && overall != WATCH_FAILED; i++) {
        watch->current = i;
        enum watch_result result = member_poll(watch, &watch->members[i]);
        overall = result > overall ? result : overall;
    }
    return overall;
}

size_t watch_current_file(const struct watch *watch) {
    return watch->current;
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
    for (size_t i = 0; i < watch->set_count; i++) {
        free(watch->sets[i].prefix);
        free(watch->sets[i].suffix);
    }
    free(watch);
}

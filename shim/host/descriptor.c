#include "host/descriptor.h"

#include "host/guard.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/sysmacros.h>
#include <unistd.h>

enum {
    ATTEMPTS_MAX = 100, /* in a row without progress; the host must not hang on a sick file */
    HIGH_NUMBERS = 24,
    SELECT_LIMIT = 1024 /* going higher would make the kernel grow the host's table further */
};

struct descriptor descriptor_note(int number, struct stat *status) {
    if (fstat(number, status) != 0)
        return (struct descriptor){0};
    return (struct descriptor){true, number, status->st_dev, status->st_ino};
}

/* Not fstat: asking for a file's times makes the kernel stamp the next write precisely, which costs
 * as much as the check itself. */
bool descriptor_check(const struct descriptor *descriptor, struct stat *status) {
    const unsigned wanted = STATX_TYPE | STATX_INO | STATX_SIZE | STATX_NLINK;
    struct statx found;
    if (!descriptor->valid || statx(descriptor->number, "", AT_EMPTY_PATH, wanted, &found) != 0)
        return false;
    status->st_dev = makedev(found.stx_dev_major, found.stx_dev_minor);
    status->st_ino = found.stx_ino;
    status->st_mode = found.stx_mode;
    status->st_size = (off_t)found.stx_size;
    status->st_nlink = found.stx_nlink;
    return descriptor_leads_to(descriptor, status);
}

static int open_patiently(const char *path, int flags) {
    int number = -1;
    for (int attempt = 0; attempt < ATTEMPTS_MAX; attempt++) {
        number = open(path, flags | O_CLOEXEC | O_NOCTTY | O_NONBLOCK, 0666);
        if (number >= 0 || errno != EINTR)
            break;
    }
    return number;
}

static int move_high(int number) {
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    int ceiling = limit.rlim_cur < SELECT_LIMIT ? (int)limit.rlim_cur : SELECT_LIMIT;
    int floor = ceiling > 2 * HIGH_NUMBERS ? ceiling - HIGH_NUMBERS : ceiling / 2 + 2;
    int high = fcntl(number, F_DUPFD_CLOEXEC, floor);
    if (high < 0 && number > STDERR_FILENO)
        return number;
    close(number);
    errno = EMFILE;
    return high;
}

/* O_PATH, because closing any other descriptor would drop the host's locks on its file. */
void descriptor_grow_table(void) {
    int number = open_patiently("/", O_PATH);
    if (number >= 0 && (number = move_high(number)) >= 0)
        close(number);
}

struct descriptor descriptor_open(const char *path, int flags, struct stat *status) {
    int number = open_patiently(path, flags | O_APPEND);
    if (number >= 0)
        number = move_high(number);
    return number < 0 ? (struct descriptor){0} : descriptor_note(number, status);
}

void descriptor_close(struct descriptor *descriptor) {
    /* Inode numbers are reused too, so look for our own unusual flags as well. */
    const int ours = O_APPEND | O_NONBLOCK;
    struct stat status;
    if (descriptor_check(descriptor, &status) &&
        (fcntl(descriptor->number, F_GETFL) & ours) == ours)
        close(descriptor->number);
    descriptor->valid = false;
}

size_t descriptor_write(int number, const char *text, size_t size, int *error) {
    size_t done = 0;
    for (int attempts = 0; done < size;) {
        ssize_t written = write(number, text + done, size - done);
        if (written > 0) {
            done += (size_t)written;
            attempts = 0;
        } else if (written < 0 && errno == EAGAIN) {
            break;
        } else if ((written < 0 && errno != EINTR) || ++attempts == ATTEMPTS_MAX) {
            *error = written < 0 ? errno : EIO;
            guard_take_back_signal(*error);
            break;
        }
    }
    return done;
}

/* An error counts as room: the write that follows will name it. */
bool descriptor_has_room(int number) {
    return poll(&(struct pollfd){number, POLLOUT, 0}, 1, 0) != 0;
}

size_t descriptor_read_file(const char *path, char *buffer, size_t capacity) {
    int number = open_patiently(path, O_RDONLY);
    ssize_t size = number < 0 ? 0 : read(number, buffer, capacity - 1);
    if (number >= 0)
        close(number);
    size = size < 0 ? 0 : size;
    buffer[size] = '\0';
    return (size_t)size;
}

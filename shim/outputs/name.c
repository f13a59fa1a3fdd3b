#include "outputs/name.h"

#include "base/memory.h"
#include "base/text.h"
#include "host/calendar.h"
#include "host/process.h"
#include "settings/settings.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

struct name {
    char user[64];
    size_t length;
    char path[PATH_MAX];
};

static struct name *name;

/* Not getpwuid, which would load name-service libraries into the host, nor anything else that calls
 * the host's malloc. A line is NAME:PASSWORD:NUMBER:... */
static void find_user(void) {
    enum { USERS_BYTES = 4 * 1024 * 1024 };
    snprintf(name->user, sizeof name->user, "%u", (unsigned)getuid());
    char *users = memory_take(USERS_BYTES);
    if (!users)
        return;
    descriptor_read_file("/etc/passwd", users, USERS_BYTES);
    for (char *rest = users, *line; (line = strsep(&rest, "\n"));) {
        const char *user = strsep(&line, ":");
        strsep(&line, ":");
        if (line && strcmp(strsep(&line, ":"), name->user) == 0) {
            text_copy(name->user, sizeof name->user, user);
            break;
        }
    }
    memory_return(users, USERS_BYTES);
}

bool name_start(void) {
    name = memory_take(sizeof *name);
    if (name && strstr(settings->log, "%uid"))
        find_user();
    return name != NULL;
}

static __attribute__((format(printf, 1, 2))) void append(const char *format, ...) {
    if (name->length >= sizeof name->path)
        return;
    va_list arguments;
    va_start(arguments, format);
    name->length += (size_t)vsnprintf(name->path + name->length, sizeof name->path - name->length,
                                      format, arguments);
    va_end(arguments);
}

struct token {
    const char *name;
    const char *text; /* or NULL, and then the number */
    uint64_t number;
    int digits;
    bool is_sequence;
};

/* Expands the pattern up to `stop`. Returns whether that has a place for the sequence number. */
static bool append_part(const char *pattern, const char *stop, unsigned sequence) {
    int64_t second = (int64_t)(process->launch_epoch_ns / NS_PER_SECOND);
    struct date date = calendar_date(second + zone_offset(&process->zone, second));
    /* A token comes before any that is a prefix of it. Without rotation, '#' is itself. */
    const struct token tokens[] = {
        {"%prog", .text = process->program},
        {"%pid", .number = (uint64_t)process->pid},
        {"%p", .number = (uint64_t)process->pid},
        {"%uid", .text = name->user},
        {"%tick", .number = process->launch_ns},
        {"%seq", .number = sequence, .digits = sequence ? 3 : 4, .is_sequence = true},
        {"%#", sequence ? NULL : "%#", sequence, 3, true},
        {"#", sequence ? NULL : "#", sequence, 3, true},
        {"%Y", .number = (uint64_t)date.year},
        {"%y", .number = (uint64_t)date.year % 100, .digits = 2},
        {"%m", .number = (uint64_t)date.month, .digits = 2},
        {"%b", .text = calendar_month_name(date.month)},
        {"%d", .number = (uint64_t)date.day, .digits = 2},
        {"%H", .number = (uint64_t)date.hour, .digits = 2},
        {"%M", .number = (uint64_t)date.minute, .digits = 2},
        {"%S", .number = (uint64_t)date.second, .digits = 2},
        {"%%", .text = "%"},
    };
    const struct token *const end = tokens + sizeof tokens / sizeof *tokens;
    bool has_sequence = false;
    while (pattern < stop) {
        const struct token *token = tokens;
        while (token < end && strncmp(pattern, token->name, strlen(token->name)) != 0)
            token++;
        if (token == end) {
            append("%c", *pattern++);
            continue;
        }
        if (token->text)
            append("%s", token->text);
        else
            append("%0*" PRIu64, token->digits, token->number);
        has_sequence |= token->is_sequence;
        pattern += strlen(token->name);
    }
    return has_sequence;
}

/* A folder such as C# means itself if it is there, or else a log could not be kept below it. */
static bool append_existing_folder(const char *pattern, const char *stop) {
    if (*stop != '/' || !memchr(pattern, '#', (size_t)(stop - pattern)))
        return false;
    size_t length = name->length;
    append_part(pattern, stop, 0);
    if (name->length < sizeof name->path && access(name->path, F_OK) == 0)
        return true;
    name->length = length;
    return false;
}

static bool append_pattern(const char *pattern, unsigned sequence) {
    bool has_sequence = false;
    for (;;) {
        const char *stop = strchrnul(pattern, '/');
        if (!sequence || !append_existing_folder(pattern, stop))
            has_sequence |= append_part(pattern, stop, sequence);
        if (!*stop)
            return has_sequence;
        append("/");
        pattern = stop + 1;
    }
}

bool name_has_pid(void) {
    for (const char *at = settings->log; (at = strchr(at, '%')) && at[1]; at += 2)
        if (at[1] == 'p' && strncmp(at, "%prog", strlen("%prog")) != 0)
            return true;
    return false;
}

char *name_expand(struct name_parts parts) {
    name->length = 0;
    if (*settings->log != '/') {
        if (!*process->folder) {
            errno = ENOENT;
            return NULL;
        }
        append("%s/", process->folder);
    }
    bool has_sequence = append_pattern(settings->log, parts.sequence);
    if (parts.attempt > 0)
        append(".%d", (int)(parts.pid ? parts.pid : process->pid));
    if (parts.attempt > 1)
        append(".%u", parts.attempt);
    if (parts.sequence && !has_sequence)
        append(".%03u", parts.sequence);
    if (name->length < sizeof name->path)
        return name->path;
    errno = ENAMETOOLONG;
    return NULL;
}

#include "naming/object_file.h"

#include "common/memory.h"
#include "common/text.h"
#include "common/units.h"

#include <ctype.h>
#include <elfutils/libdwelf.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct build_id {
    unsigned char bytes[64];
    size_t length;
};

static struct build_id parse_build_id(const char *hex) {
    struct build_id id = {0};
    for (; id.length < sizeof id.bytes && isxdigit((unsigned char)hex[0]) && hex[1]; hex += 2)
        id.bytes[id.length++] = (unsigned char)strtol((char[]){hex[0], hex[1], '\0'}, NULL, 16);
    return id;
}

/* libdw looks for separate debug files by build id and by debuglink, checks that they match, and
 * asks a server only if DEBUGINFOD_URLS names one. */
static Dwfl *begin_session(void) {
    static char *folders;
    static const Dwfl_Callbacks callbacks = {.find_elf = dwfl_build_id_find_elf,
                                             .find_debuginfo = dwfl_standard_find_debuginfo,
                                             .debuginfo_path = &folders};
    const char *own = getenv("GCTAP_DEBUG_DIRS");
    if (!folders)
        folders = string_format(":.debug:%s:/usr/lib/debug", own ? own : "");
    return checked(dwfl_begin(&callbacks));
}

static bool has_build_id(Elf *elf, const struct build_id *id) {
    const void *bytes;
    return id->length > 0 && dwelf_elf_gnu_build_id(elf, &bytes) == (ssize_t)id->length &&
           memcmp(bytes, id->bytes, id->length) == 0;
}

static bool has_size_and_time(const struct stat *status, const struct object_identity *identity) {
    long long mtime_ns = strtoll(identity->mtime_ns, NULL, 10);
    return status->st_size == strtoll(identity->size, NULL, 10) &&
           status->st_mtim.tv_sec == mtime_ns / NS_PER_SECOND &&
           status->st_mtim.tv_nsec == mtime_ns % NS_PER_SECOND;
}

static enum object_state open_original(const struct object_identity *identity,
                                       const struct build_id *id, int *descriptor) {
    struct stat status;
    if (stat(identity->path, &status) != 0)
        return errno == ENOENT ? OBJECT_MISSING : OBJECT_UNREADABLE;
    /* Merely opening a device can have effects. */
    if (!S_ISREG(status.st_mode))
        return OBJECT_CHANGED;
    *descriptor = open(identity->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (*descriptor < 0 || fstat(*descriptor, &status) != 0)
        return OBJECT_UNREADABLE;
    bool same = *identity->build_id
                    ? has_build_id(elf_begin(*descriptor, ELF_C_READ_MMAP, NULL), id)
                    : has_size_and_time(&status, identity);
    return same ? OBJECT_FOUND : OBJECT_CHANGED;
}

static int open_debug_file(const struct build_id *id) {
    Dwfl_Module *stand_in = dwfl_report_module(begin_session(), "", 0, 1);
    char *path = NULL;
    if (id->length == 0 || dwfl_module_report_build_id(stand_in, id->bytes, id->length, 0) != 0)
        return -1;
    int descriptor = dwfl_standard_find_debuginfo(stand_in, NULL, "", 0, NULL, NULL, 0, &path);
    return has_build_id(elf_begin(descriptor, ELF_C_READ_MMAP, NULL), id) ? descriptor : -1;
}

enum object_state object_file_open(const struct object_identity *identity, Dwfl_Module **module) {
    elf_version(EV_CURRENT);
    struct build_id id = parse_build_id(identity->build_id);
    int descriptor = -1;
    enum object_state state = open_original(identity, &id, &descriptor);
    if (state != OBJECT_FOUND && (descriptor = open_debug_file(&id)) < 0)
        return state;
    Dwfl *session = begin_session();
    *module = dwfl_report_elf(session, identity->path, identity->path, descriptor, 0, true);
    dwfl_report_end(session, NULL, NULL);
    return *module ? OBJECT_FOUND : OBJECT_UNREADABLE;
}

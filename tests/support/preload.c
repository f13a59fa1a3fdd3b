#include "preload.h"

#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct source source_named(const char *name) {
    return (struct source){
        .name = name,
        .host = text("%s%s", HOST("host-"), name),
        .library = text("libsource-%s.so", name),
        .setting = strcmp(name, "wrap") == 0 ? "GCTAP_WRAP=malloc_trim:int(size)" : "GCTAP_WRAP=",
    };
}

long explicit_pauses(const char *path) {
    return log_count(log_open(path), "/verbosegc/sys");
}

long stanzas_lost(xmlDoc *log) {
    return (long)log_number(log, "sum(//lost/@stanzas)");
}

const char *make_french_locale(void) {
    run_ok(NULL, LIST("localedef", "-i", "fr_FR", "-f", "ISO-8859-1", "./fr_FR"));
    return "LOCPATH=.";
}

int pipe_make(const char *path) {
    cr_assert(mkfifo(path, 0600) == 0);
    int reader = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    cr_assert(reader >= 0);
    return reader;
}

const char *pipe_drain(int reader) {
    char *content = NULL;
    size_t size = 0;
    FILE *copy = open_memstream(&content, &size);
    char block[1000];
    ssize_t got = 0;
    while (poll(&(struct pollfd){reader, POLLIN, 0}, 1, 120 * 1000) == 1 &&
           (got = read(reader, block, sizeof block)) != 0)
        fwrite(block, 1, got > 0 ? (size_t)got : 0, copy);
    fclose(copy);
    return kept(content);
}

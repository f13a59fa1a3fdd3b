/* Logs with invented tables of sites, types and holders. */
#ifndef TESTS_INVENT_TABLES_H
#define TESTS_INVENT_TABLES_H

#include "command.h"
#include "invent.h"

#include <math.h>

#define MB 1000000.0

static inline const char *frame(const char *function, int line) {
    return text("<frame symbol=\"%s\" file=\"/src/shop.py\" line=\"%d\" />", function, line);
}

static inline const char *site(double bytes, const char *frames) {
    return text("<row bytes=\"%.0f\" errorbytes=\"%.0f\"><stack>%s</stack></row>\n", bytes,
                sqrt(bytes * 512 * 1024), frames);
}

static inline const char *counted(const char *attributes, double bytes) {
    return text("<row %s objects=\"%.0f\" bytes=\"%.0f\" />\n", attributes, bytes / 48, bytes);
}

static inline const char *table(const char *name, int second, const char *rows) {
    struct invented at = {.start_us = second * INT64_C(1000000), .extra = rows};
    return invent_stanza(at, "table", text("name=\"%s\"", name));
}

/* A table a second from the first on, each with the rows that the function gives. */
static inline const char *tables(const char *name, int count, const char *(*rows)(int second)) {
    const char *all = "";
    for (int second = 1; second <= count; second++)
        all = text("%s%s", all, table(name, second, rows(second)));
    return all;
}

static inline json_t *leaks_in(const char *stanzas) {
    write_file("log", text("%s%s", invent_log((struct invented){0}, 1, 1), stanzas));
    return at(REPORT("log"), "heaps.0.leaks");
}

static inline const char *shop_types(int second) {
    return text("%s%s", counted("name=\"Price\"", 400 * MB),
                counted("name=\"Order\"", second * 6 * MB));
}

#endif

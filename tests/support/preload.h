/* Runs the programs of tests/shim/programs under the real preload, logging to gc.xml in a scratch
 * folder. */
#ifndef TESTS_PRELOAD_H
#define TESTS_PRELOAD_H

#include "files.h"
#include "process.h"
#include "xml_log.h"

#include <criterion/criterion.h>

#define HOST(name) (BUILD_DIR "/tests/shim/programs/" name)
#define FAULTS_LIBRARY BUILD_DIR "/tests/shim/programs/libfaults.so"

/* Later settings override earlier ones. */
#define LOGGED LIST(PRELOAD, "GCTAP_LOG=gc.xml")
#define LOGGED_WITH(...) LIST(PRELOAD, "GCTAP_LOG=gc.xml", __VA_ARGS__)

struct source {
    const char *name;
    const char *host;    /* the program of programs/host.c */
    const char *library; /* of programs/source.h */
    const char *setting; /* what it needs in the environment */
};

struct source source_named(const char *name);

/* One test for each source, in which `source` is that source. */
#define SOURCE_CASE(suite, name, which) \
    Test(suite, name##_on_##which) {    \
        name(source_named(#which));     \
    }
#define EACH_SOURCE(suite, name)            \
    static void name(struct source source); \
    SOURCE_CASE(suite, name, mcheap)        \
    SOURCE_CASE(suite, name, libgc)         \
    SOURCE_CASE(suite, name, reporter)      \
    SOURCE_CASE(suite, name, wrap)          \
    static void name(struct source source)

/* Within EACH_SOURCE. Hosts fork and die on purpose, so their leaks are no finding. */
#define ON_SOURCE LOGGED_WITH(source.setting, FOREIGN)
#define ON_SOURCE_WITH(...) LOGGED_WITH(source.setting, FOREIGN, __VA_ARGS__)

long explicit_pauses(const char *path);
long stanzas_lost(xmlDoc *log);

/* Makes a locale with decimal commas and other month names. Returns the setting that finds it. */
const char *make_french_locale(void);

/* A pipe that is open for reading, and that nobody reads until pipe_drain. */
int pipe_make(const char *path);

/* Reads until every writer has gone. */
const char *pipe_drain(int reader);

#endif

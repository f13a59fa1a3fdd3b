/* Runs scripts on the `ruby` that comes first in PATH, so the same tests serve every version. */
#ifndef TESTS_RUBY_H
#define TESTS_RUBY_H

#include "preload.h"

/* Meson has malloc fill memory with a random byte. Some bytes crash Ruby 3.1's compaction, with or
 * without gctap. */
#define ON_RUBY_WITH(...) \
    LOGGED_WITH("GCTAP_SOURCES=ruby", "MALLOC_PERTURB_=0", FOREIGN, __VA_ARGS__)
#define ON_RUBY ON_RUBY_WITH("GCTAP_ROTATE=")
#define EVERY_PAUSE "GCTAP_MIN_PAUSE=0"
#define NO_WHOLE_PAUSE "GCTAP_MIN_PAUSE=100s"

#define HELPERS SOURCE_DIR "/tests/shim/sources/ruby/programs/helpers.rb"
#define RUBY_HOST(name) (BUILD_DIR "/tests/shim/sources/ruby/" name)

/* The script may use what HELPERS defines. */
#define RUBY_COMMAND "ruby", "--disable-gems", "-W0", "-r", (HELPERS)
#define RUBY(...) RUBY_SCRIPT(__VA_ARGS__, NULL)
/* The brackets tell clang-tidy that a script of several literals lacks no comma. */
#define RUBY_SCRIPT(script, ...) LIST(RUBY_COMMAND, "-e", (script), __VA_ARGS__)

/* Pauses, whether whole or added up, whose attributes pass an XPath test. */
static inline long pauses_where(xmlDoc *log, const char *test) {
    return (long)log_number(log, "count(//pause[%s]) + sum(//sum[%s]/@count)", test, test);
}

static inline long explicit_collections(xmlDoc *log) {
    return pauses_where(log, "@reason='method' and @collections='full'");
}

/* In the form of the script's print_counts. */
static inline const char *logged_counts(xmlDoc *log) {
    long full = pauses_where(log, "@collections='full'") +
                (long)log_number(log, "sum(//earlier/@full) + sum(//finished/@unfinished)");
    long partial = pauses_where(log, "@collections='partial'") +
                   (long)log_number(log, "sum(//earlier/@partial)");
    return text("%ld major, %ld minor\n", full, partial);
}

#endif

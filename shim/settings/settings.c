#include "settings/settings.h"

#include "base/clock.h"
#include "base/memory.h"
#include "host/message.h"

#include <stdlib.h>
#include <string.h>

struct settings *settings;

static bool read_log(const char *value) {
    if (strlen(value) >= sizeof settings->log)
        return false;
    memcpy(settings->log, value, strlen(value) + 1);
    return true;
}

/* 0 if there is no number, or an absurd one. */
static uint64_t take_number(const char **text) {
    size_t digits = strspn(*text, "0123456789");
    uint64_t number = digits > 0 && digits <= 15 ? strtoull(*text, NULL, 10) : 0;
    *text += digits;
    return number;
}

static bool read_rotate(const char *value) {
    static const char units[] = "kmg";
    uint64_t files = take_number(&value);
    if (files == 0 || files > 999 || *value++ != ',')
        return false;
    uint64_t limit = take_number(&value);
    const char *unit = *value ? strchr(units, *value | ('a' - 'A')) : NULL;
    int shift = unit ? 10 * (int)(unit - units + 1) : 0;
    if (limit == 0 || value[unit != NULL] != '\0' || limit > (uint64_t)INT64_MAX >> shift)
        return false;
    settings->rotate_files = (unsigned)files;
    *(unit ? &settings->rotate_bytes : &settings->rotate_pauses) = limit << shift;
    return true;
}

static bool read_live(const char *value) {
    settings->live_in_blocks = strcmp(value, "blocks") == 0;
    return settings->live_in_blocks || strcmp(value, "exact") == 0;
}

static bool read_switch(bool *setting, const char *value) {
    *setting = strcmp(value, "1") == 0;
    return *setting || strcmp(value, "0") == 0;
}

static bool read_stacks(const char *value) {
    return read_switch(&settings->stacks, value);
}

static bool read_leaks(const char *value) {
    return read_switch(&settings->leaks, value);
}

static bool read_leaks_seed(const char *value) {
    uint64_t seed = take_number(&value);
    settings->leaks_seed = *value ? 0 : seed;
    return settings->leaks_seed > 0;
}

static bool read_python_threshold(const char *value) {
    uint64_t threshold = take_number(&value);
    if (threshold == 0 || threshold > INT_MAX || *value)
        return false;
    settings->python_threshold = (int)threshold;
    return true;
}

/* The build defines SOURCES as SOURCE(NAME) for each source. */
#define SOURCE(name) #name,
static const char *const source_names[] = {SOURCES "all"};
#undef SOURCE

static bool read_sources(const char *value) {
    enum { ALL = sizeof source_names / sizeof *source_names - 1 };
    uint32_t sources = 0;
    for (size_t length; *(value += strspn(value, ", ")); value += length) {
        length = strcspn(value, ", ");
        size_t row = 0;
        while (row <= ALL && (strlen(source_names[row]) != length ||
                              memcmp(value, source_names[row], length) != 0))
            row++;
        if (row > ALL)
            return false;
        sources |= row == ALL ? UINT32_MAX : 1U << row;
    }
    settings->sources = sources;
    return sources != 0;
}

/* By hand, because strtod's decimal point depends on the host's locale. */
static bool read_min_pause(const char *value) {
    static const struct {
        const char *name;
        uint64_t ns;
    } units[] = {{"ns", 1}, {"us", 1000}, {"µs", 1000}, {"ms", 1000000}, {"s", NS_PER_SECOND}};
    enum { DIGITS_MAX = 9 }; /* on each side of the point, so that nothing overflows */
    size_t whole_digits = strspn(value, "0123456789");
    uint64_t whole = take_number(&value), billionths = 0, place = NS_PER_SECOND;
    if (*value == '.')
        for (value++; *value >= '0' && *value <= '9' && place > 1; value++)
            billionths += (uint64_t)(*value - '0') * (place /= 10);
    if (whole_digits > DIGITS_MAX || (whole_digits == 0 && place == NS_PER_SECOND))
        return false;
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        if (strcmp(value, units[i].name) == 0) {
            settings->min_pause_ns = whole * units[i].ns + billionths * units[i].ns / NS_PER_SECOND;
            return true;
        }
    }
    if (*value || whole + billionths > 0)
        return false;
    settings->min_pause_ns = 0;
    return true;
}

/* What a reader found wrong, where it can say more than the accepted forms do. */
static char detail[160];

static bool read_wrap(const char *value) {
    return signatures_parse(&settings->wrapped, value, detail, sizeof detail);
}

static const struct {
    const char *name;
    bool (*read)(const char *value);
    const char *forms;
} table[] = {
    {"GCTAP_LOG", read_log, "stderr, stdout, trace or a file name of under 4096 bytes"},
    {"GCTAP_ROTATE", read_rotate,
     "FILES,PAUSES or FILES,SIZE with K, M or G, such as 5,1000 or 5,10M; at most 999 files"},
    {"GCTAP_LIVE", read_live, "exact or blocks"},
    {"GCTAP_STACKS", read_stacks, "0 or 1"},
    {"GCTAP_LEAKS", read_leaks, "0 or 1"},
    {"GCTAP_LEAKS_SEED", read_leaks_seed, "a number above 0, of up to 15 digits"},
#define SOURCE(name) #name ", "
    {"GCTAP_SOURCES", read_sources, "some of " SOURCES "joined by commas; or all"},
#undef SOURCE
    {"GCTAP_MIN_PAUSE", read_min_pause, "0, or a time in ns, us, ms or s, such as 1ms or 0.5ms"},
    {"GCTAP_PYTHON_THRESHOLD", read_python_threshold, "a whole number from 1 to 2147483647"},
    {"GCTAP_WRAP", read_wrap,
     "NAME:RESULT(ARG,...), joined by ';', with the types void int uint long size bool ptr float "
     "double"},
};

_Static_assert(sizeof table / sizeof *table <= SETTINGS_MAX, "each may be rejected");

static const char *value_of(const char *name) {
    const char *value = secure_getenv(name);
    return value && *value ? value : NULL;
}

bool settings_ask_for_log(void) {
    return value_of("GCTAP_LOG") != NULL;
}

bool settings_read(void) {
    settings = memory_take(sizeof *settings);
    if (!settings)
        return false;
    read_log("stderr");
    settings->min_pause_ns = UNKNOWN;
    const char **rejected = settings->rejected;
    for (size_t i = 0; i < sizeof table / sizeof *table; i++) {
        const char *value = value_of(table[i].name);
        if (!value || table[i].read(value))
            continue;
        *rejected++ = table[i].name;
        message("ignoring %s=%.200s: %s%sexpected %s", table[i].name, value, detail,
                *detail ? "; " : "", table[i].forms);
        *detail = '\0';
    }
    return true;
}

/* Invariant: afterwards the mode is decided, and page <= min_bytes <= max_bytes in whole pages. A
 * bad variable costs one line on stderr, and nothing else. */
#include "settings.h"

#include <cgroup.h>
#include <ctype.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { DEFAULT_MIN_BYTES = 4 * MIB };

/* Beyond any machine, and far from overflow. */
static const size_t GREATEST_BYTES = (size_t)1 << 44;

/* Returns what follows the digits, or NULL if there are none or they overflow. */
static const char *parse_digits(const char *text, size_t *value) {
    const char *at = text;
    for (*value = 0; isdigit((unsigned char)*at); at++)
        if (__builtin_mul_overflow(*value, 10, value) ||
            __builtin_add_overflow(*value, *at - '0', value))
            return NULL;
    return at > text ? at : NULL;
}

static bool parse_size(const char *text, size_t *bytes) {
    static const char units[] = "KkMmGg";
    const char *rest = parse_digits(text, bytes);
    if (!rest || !*bytes)
        return false;
    if (!*rest)
        return true;
    const char *unit = strchr(units, *rest);
    return unit && !rest[1] &&
           !__builtin_mul_overflow(*bytes, (size_t)KIB << (unit - units) / 2 * 10, bytes);
}

static bool parse_min(const char *text, mc_config *config) {
    return parse_size(text, &config->min_bytes);
}

static bool parse_max(const char *text, mc_config *config) {
    return parse_size(text, &config->max_bytes);
}

static bool parse_mode(const char *text, mc_config *config) {
    config->mode = strcmp(text, "full") == 0 ? MC_MODE_FULL : MC_MODE_GENERATIONAL;
    return config->mode == MC_MODE_FULL || strcmp(text, "generational") == 0;
}

static bool parse_stress(const char *text, mc_config *config) {
    const char *rest = parse_digits(text, &config->stress_interval);
    return rest && !*rest;
}

static bool parse_verify(const char *text, mc_config *config) {
    config->verify = strcmp(text, "1") == 0;
    return config->verify || strcmp(text, "0") == 0;
}

#define SIZE_FORMS "a size above 0, in bytes or with K, M or G, such as 64M"

enum { MIN_ROW, MAX_ROW };
static const struct setting {
    const char *variable;
    bool (*parse)(const char *text, mc_config *config);
    const char *forms;
} settings[] = {
    [MIN_ROW] = {"MCHEAP_MIN", parse_min, SIZE_FORMS},
    [MAX_ROW] = {"MCHEAP_MAX", parse_max, SIZE_FORMS},
    {"MCHEAP_MODE", parse_mode, "full or generational"},
    {"MCHEAP_STRESS", parse_stress, "a number N, to collect at every Nth allocation, or 0"},
    {"MCHEAP_VERIFY", parse_verify, "0 or 1"},
};
enum { SETTING_COUNT = sizeof settings / sizeof *settings };

/* Once in a process, however many heaps it makes. */
static void complain(size_t row, const char *forms) {
    static atomic_bool said[SETTING_COUNT];
    if (!atomic_exchange(&said[row], true))
        fprintf(stderr, "mcheap: ignoring %s: expected %s\n", settings[row].variable, forms);
}

static bool apply(size_t row, mc_config *config) {
    const char *text = secure_getenv(settings[row].variable);
    mc_config changed = *config;
    if (!text || !*text)
        return false;
    if (!settings[row].parse(text, &changed)) {
        complain(row, settings[row].forms);
        return false;
    }
    *config = changed;
    return true;
}

static void apply_environment(mc_config *config) {
    size_t own_min = config->min_bytes;
    bool applied[SETTING_COUNT];
    for (size_t row = 0; row < SETTING_COUNT; row++)
        applied[row] = apply(row, config);
    if (!config->max_bytes || config->min_bytes <= config->max_bytes || !applied[MIN_ROW])
        return;
    if (applied[MAX_ROW]) {
        complain(MIN_ROW, "a size no greater than MCHEAP_MAX");
        config->min_bytes = own_min;
    } else {
        config->max_bytes = config->min_bytes;
    }
}

/* A process that passes its cgroup's limit is killed, where a full heap only returns NULL. A
 * quarter is left for the side tables and the rest of the program. */
static size_t default_max_bytes(size_t page) {
    return smaller((size_t)sysconf(_SC_PHYS_PAGES) * page, mc_cgroup_memory_limit("") / 4 * 3);
}

bool mc_settings_resolve(mc_config *config, const mc_config *given, size_t page) {
    *config = (mc_config){0};
    if (given)
        memcpy(config, given, smaller(given->size, sizeof *config));
    if ((given && given->size < sizeof given->size) || config->mode > MC_MODE_GENERATIONAL ||
        (config->max_bytes && config->min_bytes > config->max_bytes))
        return false;
    apply_environment(config);

    if (config->mode == MC_MODE_DEFAULT)
        config->mode = MC_MODE_GENERATIONAL;
    if (!config->min_bytes)
        config->min_bytes = DEFAULT_MIN_BYTES;
    if (!config->max_bytes)
        config->max_bytes = larger(default_max_bytes(page), config->min_bytes);
    config->max_bytes = round_up(smaller(config->max_bytes, GREATEST_BYTES), page);
    config->min_bytes = round_up(smaller(config->min_bytes, config->max_bytes), page);
    return true;
}

#include "common/units.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct scale {
    const char *name;
    double factor;
};

static const struct scale no_scales[] = {{"", 1}, {0}};
static const struct scale percent_scales[] = {{"%", 1}, {"", 1}, {0}};
static const struct scale time_scales[] = {{"ns", 1},     {"us", 1e3},   {"ms", 1e6}, {"s", 1e9},
                                           {"min", 60e9}, {"h", 3600e9}, {0}};
static const struct scale size_scales[] = {{"B", 1},     {"KiB", KIB},        {"MiB", MIB},
                                           {"GiB", GIB}, {"TiB", 1024 * GIB}, {0}};

static const struct {
    const struct scale *scales;
    const char *suffix, *forms;
} units[] = {
    [UNIT_COUNT] = {no_scales, "", "a number"},
    [UNIT_NS] = {time_scales, "", "a time such as 500us, 5ms or 2s"},
    [UNIT_BYTES] = {size_scales, "", "a size such as 4096, 512K, 64M or 2G"},
    [UNIT_BYTES_PER_SECOND] = {size_scales, "/s", "a rate such as 500M/s"},
    [UNIT_PERCENT] = {percent_scales, "", "a share such as 5%"},
};

static struct label format_scaled(enum unit unit, double value) {
    const struct scale *scale = units[unit].scales;
    while (scale[1].name && fabs(value) >= scale[1].factor * 0.9995)
        scale++;
    if (unit == UNIT_NS && value == 0)
        scale++; /* "0 us", for the same reason as below */
    double scaled = value / scale->factor;
    int decimals = scale->factor == 1 || fabs(scaled) >= 99.95 ? 0 : fabs(scaled) >= 9.995 ? 1 : 2;
    /* Many logs give whole microseconds, so "12.0 us" would claim a digit that they lack. */
    if (unit == UNIT_NS && scale->factor == NS_PER_US)
        while (decimals > 0 && fmod(round(scaled * pow(10, decimals)), 10) == 0)
            decimals--;
    struct label label;
    snprintf(label.text, sizeof label.text, "%.*f %s%s", decimals, scaled, scale->name,
             units[unit].suffix);
    return label;
}

struct label format_quantity(enum unit unit, double value) {
    struct label label = {"unknown"};
    if (isnan(value))
        return label;
    if (unit == UNIT_COUNT)
        snprintf(label.text, sizeof label.text, "%.0f", value);
    else if (unit == UNIT_PERCENT)
        snprintf(label.text, sizeof label.text, "%.*f%%", value > 0 && value < 0.1 ? 3 : 1, value);
    else
        label = format_scaled(unit, value);
    return label;
}

struct label format_size_setting(double bytes) {
    /* A power of two, or one and a half times one. */
    double mib = 1;
    while (mib * 1.5 * MIB < bytes)
        mib *= 2;
    if (mib * MIB < bytes)
        mib = ceil(mib * 1.5);
    struct label label;
    bool in_gib = fmod(mib, 1024) == 0;
    snprintf(label.text, sizeof label.text, "%.0f%c", in_gib ? mib / 1024 : mib,
             in_gib ? 'G' : 'M');
    return label;
}

/* Sizes may be shortened: "MiB", "MB" and "M" are the same, and no unit means bytes. */
static bool names_scale(const char *name, const struct scale *scales, const struct scale *scale) {
    if (strcasecmp(name, scale->name) == 0)
        return true;
    if (scales != size_scales)
        return false;
    if (scale->factor == 1)
        return !*name;
    return strncasecmp(name, scale->name, 1) == 0 && (!name[1] || strcasecmp(name + 1, "B") == 0);
}

bool parse_quantity(enum unit unit, const char *text, double *value) {
    text += strspn(text, " ");
    char *end, name[8] = "";
    double number = strtod(text, &end);
    if (end == text || strspn(text, "0123456789.") != (size_t)(end - text) || !isfinite(number))
        return false;
    int length = 0;
    if (sscanf(end, " %7s %n", name, &length) == 1 && end[length])
        return false;
    char *suffix = strchr(name, '/');
    if (suffix && strcmp(suffix, units[unit].suffix) == 0)
        *suffix = '\0';
    for (const struct scale *scale = units[unit].scales; scale->name; scale++) {
        if (names_scale(name, units[unit].scales, scale) || (number == 0 && !*name)) {
            /* 1.1 ms must equal 1100 us exactly. */
            *value = unit == UNIT_NS ? round(number * scale->factor)
                                     : round(number * scale->factor * 1e3) / 1e3;
            return true;
        }
    }
    return false;
}

const char *unit_forms(enum unit unit) {
    return units[unit].forms;
}

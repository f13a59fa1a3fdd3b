/* Quantities, as people read and type them. NAN is an unknown quantity. */
#ifndef CLI_UNITS_H
#define CLI_UNITS_H

#include <stdbool.h>
#include <stdint.h>

enum unit { UNIT_COUNT, UNIT_NS, UNIT_BYTES, UNIT_BYTES_PER_SECOND, UNIT_PERCENT };

#define KIB 1024.0
#define MIB (1024 * KIB)
#define GIB (1024 * MIB)
#define NS_PER_US INT64_C(1000)
#define NS_PER_MS INT64_C(1000000)
#define NS_PER_SECOND INT64_C(1000000000)

struct label {
    char text[40];
};

/* "89", "640 ns", "1.6 us", "1.25 ms", "12.0 MiB", "310 MiB/s", "4.1%", or "unknown". */
struct label format_quantity(enum unit unit, double value);

/* The smallest round size that is at least `bytes`, as a setting takes it: "48M". */
struct label format_size_setting(double bytes);

/* These last until the end of the full expression, which suits printf. */
#define AS_TIME(ns) (format_quantity(UNIT_NS, (double)(ns)).text)
#define AS_SIZE(bytes) (format_quantity(UNIT_BYTES, (double)(bytes)).text)
#define AS_PERCENT(percent) (format_quantity(UNIT_PERCENT, (double)(percent)).text)

/* "5ms", "1.5 s", "64M", "2GiB", "100M/s", "10%". A time other than 0 needs its unit. */
bool parse_quantity(enum unit unit, const char *text, double *value);

/* What parse_quantity accepts, for a message: "a time such as 500us, 5ms or 2s". */
const char *unit_forms(enum unit unit);

#endif

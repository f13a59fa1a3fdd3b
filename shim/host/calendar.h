/* The Gregorian calendar. Even gmtime_r would take the lock that zone.h avoids. */
#ifndef SHIM_CALENDAR_H
#define SHIM_CALENDAR_H

#include <stdint.h>

enum { SECONDS_PER_DAY = 24 * 60 * 60 };

struct date {
    int year, month, day; /* from 1 */
    int hour, minute, second;
};

/* For times since 1970. */
struct date calendar_date(int64_t seconds);

/* Days from 1970 to the first of a month; month 13 is the next January. */
int64_t calendar_days(int year, int month);

const char *calendar_month_name(int month);

#endif

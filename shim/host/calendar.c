#include "host/calendar.h"

static int leap_days_before(int year) {
    return (year - 1) / 4 - (year - 1) / 100 + (year - 1) / 400;
}

int64_t calendar_days(int year, int month) {
    static const int before[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    int leap_days = leap_days_before(month > 2 ? year + 1 : year) - leap_days_before(1970);
    return (int64_t)(year - 1970) * 365 + leap_days + before[month - 1];
}

struct date calendar_date(int64_t seconds) {
    seconds = seconds < 0 ? 0 : seconds;
    int64_t days = seconds / SECONDS_PER_DAY;
    int time = (int)(seconds % SECONDS_PER_DAY);
    struct date date = {1970 + (int)(days / 366), 1, 1, time / 3600, time / 60 % 60, time % 60};
    while (calendar_days(date.year, 13) <= days)
        date.year++;
    while (calendar_days(date.year, date.month + 1) <= days)
        date.month++;
    date.day += (int)(days - calendar_days(date.year, date.month));
    return date;
}

const char *calendar_month_name(int month) {
    static const char names[][4] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                    "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    return names[month - 1];
}

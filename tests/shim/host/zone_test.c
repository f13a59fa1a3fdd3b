/* The shim's local time against the C library's. */
#include "host/calendar.h"
#include "host/zone.h"
#include "random.h"

#include <criterion/criterion.h>
#include <time.h>

static void compare_at(const struct zone *zone, const char *name, time_t time) {
    struct tm expected;
    localtime_r(&time, &expected);
    struct date date = calendar_date(time + zone_offset(zone, time));
    if (date.year != expected.tm_year + 1900 || date.month != expected.tm_mon + 1 ||
        date.day != expected.tm_mday || date.hour != expected.tm_hour ||
        date.minute != expected.tm_min || date.second != expected.tm_sec)
        cr_assert_fail("%s at %lld", name, (long long)time);
}

Test(zone, agrees_with_the_c_library) {
    static const char *const names[] = {"",
                                        "UTC",
                                        "Europe/Berlin",
                                        ":America/New_York",
                                        "Australia/Lord_Howe",
                                        "Europe/Dublin",
                                        "America/Nuuk",
                                        "Africa/Casablanca",
                                        "/usr/share/zoneinfo/Asia/Kathmandu",
                                        "No/Such_Zone",
                                        "JST-9",
                                        "<+0330>-3:30",
                                        "AAA5BBB,M3.2.0,M11.1.0",
                                        "AAA-12BBB-13:15,M9.5.0/2:45,M4.1.0/3",
                                        "AAA3BBB,J60/1,300/25"};
    static struct zone zone;
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        setenv("TZ", names[i], 1);
        tzset();
        zone_load(&zone);
        uint64_t state = i;
        for (int sample = 0; sample < 5000; sample++)
            compare_at(&zone, names[i], 100000 + (time_t)random_below(&state, 5000000000));
        /* Each quarter of an hour of a leap year, for the moments of change. */
        for (time_t time = 2208988800; time < 2208988800 + 366 * SECONDS_PER_DAY; time += 900)
            compare_at(&zone, names[i], time);
    }
}

Test(zone, an_offset_of_many_days_counts_as_utc) {
    static struct zone zone;
    setenv("TZ", "AAA-999", 1);
    zone_load(&zone);
    cr_expect_eq(zone_offset(&zone, 0), 0);
}

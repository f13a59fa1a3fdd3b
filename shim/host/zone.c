#include "host/zone.h"

#include "host/calendar.h"
#include "host/descriptor.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int64_t big_endian(const unsigned char *bytes, size_t count) {
    int64_t value = *bytes < 128 ? *bytes : *bytes - 256;
    for (size_t i = 1; i < count; i++)
        value = value * 256 + bytes[i];
    return value;
}

/* One block of a zone file (RFC 8536). Returns its end, or 0 if it is not all there. */
static size_t read_block(struct zone *zone, size_t start, size_t size, size_t time_size) {
    enum { HEADER = 44, TYPE = 6 };
    const unsigned char *header = (const unsigned char *)zone->data + start;
    if (start + HEADER > size || memcmp(header, "TZif", 4) != 0)
        return 0;
    const size_t item_sizes[] = {1, 1, time_size + 4, time_size + 1, TYPE, 1};
    size_t counts[6];
    size_t end = start + HEADER;
    for (size_t i = 0; i < 6; i++) {
        counts[i] = (uint32_t)big_endian(header + 20 + 4 * i, 4);
        end += counts[i] * item_sizes[i];
    }
    zone->change_count = counts[3];
    zone->type_count = counts[4];
    if (end >= size)
        return 0;
    zone->change_times = header + HEADER;
    zone->change_types = zone->change_times + zone->change_count * time_size;
    zone->types = zone->change_types + zone->change_count;
    return end;
}

void zone_load(struct zone *zone) {
    const char *name = secure_getenv("TZ");
    const char *folder = secure_getenv("TZDIR");
    name = !name ? "/etc/localtime" : name + (*name == ':');
    folder = *name == '/' ? "" : folder && *folder ? folder : "/usr/share/zoneinfo";
    char path[512];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    size_t size = descriptor_read_file(path, zone->data, sizeof zone->data);
    size_t narrow_end = read_block(zone, 0, size, 4);
    size_t end = narrow_end ? read_block(zone, narrow_end, size, 8) : 0;
    zone->rule = zone->data + (end ? end + 1 : 0);
    if (!end) {
        zone->change_count = zone->type_count = 0;
        snprintf(zone->data, sizeof zone->data, "%s", name);
    }
}

static bool take(const char **text, char expected) {
    bool found = **text == expected;
    *text += found;
    return found;
}

static int take_number(const char **text) {
    int number = 0;
    while (**text >= '0' && **text <= '9' && number < 1000)
        number = number * 10 + *(*text)++ - '0';
    return number;
}

static bool take_name(const char **text) {
    const char *start = *text;
    if (take(text, '<')) {
        *text += strcspn(*text, ">");
        return take(text, '>');
    }
    while ((**text | 32) >= 'a' && (**text | 32) <= 'z')
        ++*text;
    return *text - start >= 3;
}

static int take_time(const char **text, int otherwise) {
    int sign = take(text, '-') ? -1 : 1;
    take(text, '+');
    if (**text < '0' || **text > '9')
        return otherwise;
    int seconds = take_number(text) * 3600;
    if (take(text, ':'))
        seconds += take_number(text) * 60;
    if (take(text, ':'))
        seconds += take_number(text);
    return sign * seconds;
}

/* "M3.5.0": the last Sunday of March. */
static int64_t take_weekday_of_month(const char **text, int year) {
    int month = (take_number(text) + 11) % 12 + 1;
    int week = take(text, '.') ? take_number(text) : 1;
    int weekday = take(text, '.') ? take_number(text) : 0;
    int64_t first = calendar_days(year, month);
    int64_t day = first + (weekday + 7 - (first + 4) % 7) % 7 + 7 * (week - 1);
    return day < calendar_days(year, month + 1) ? day : day - 7;
}

/* The local time at which the clocks change in a year. */
static int64_t take_change(const char **text, int year) {
    int64_t day = calendar_days(year, 1);
    take(text, ',');
    if (take(text, 'M')) {
        day = take_weekday_of_month(text, year);
    } else if (take(text, 'J')) { /* from 1, never counting 29 February */
        int ordinal = take_number(text);
        day = ordinal < 60 ? day + ordinal - 1 : calendar_days(year, 3) + ordinal - 60;
    } else {
        day += take_number(text);
    }
    return day * SECONDS_PER_DAY + (take(text, '/') ? take_time(text, 0) : 2 * 3600);
}

/* A rule counts hours west of UTC. */
static int64_t rule_offset(const char *rule, int64_t time) {
    int standard = take_name(&rule) ? -take_time(&rule, 0) : 0;
    if (!take_name(&rule))
        return standard;
    int summer = -take_time(&rule, -standard - 3600);
    rule = *rule == ',' ? rule : ",M3.2.0,M11.1.0";
    int year = calendar_date(time).year;
    int64_t start = take_change(&rule, year) - standard;
    int64_t end = take_change(&rule, year) - summer;
    bool is_summer = start < end ? time >= start && time < end : time >= start || time < end;
    return is_summer ? summer : standard;
}

static int64_t stated_offset(const struct zone *zone, int64_t time) {
    size_t passed = zone->change_count;
    while (passed > 0 && big_endian(zone->change_times + 8 * (passed - 1), 8) > time)
        passed--;
    size_t type = passed > 0 ? zone->change_types[passed - 1] : 0;
    if (type >= zone->type_count || (passed == zone->change_count && *zone->rule > ' '))
        return rule_offset(zone->rule, time);
    return big_endian(zone->types + 6 * type, 4);
}

/* No zone is further from UTC than RFC 8536 allows, so one that says so is damaged. */
int64_t zone_offset(const struct zone *zone, int64_t time) {
    int64_t offset = stated_offset(zone, time);
    return offset > -25 * 3600 && offset < 26 * 3600 ? offset : 0;
}

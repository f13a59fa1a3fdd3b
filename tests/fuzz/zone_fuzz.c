/* The shim's reader of time zones: the input is a zone file, and also a value of TZ. */
#include "fuzz.h"

#include "host/calendar.h"
#include "host/descriptor.h"
#include "host/zone.h"

#include <stdlib.h>
#include <string.h>

static const uint8_t *file_bytes;
static size_t file_size;

/* Stands in for the shim's own, so that every path holds the input. */
size_t descriptor_read_file(const char *path, char *buffer, size_t capacity) {
    (void)path;
    size_t size = file_size < capacity ? file_size : capacity - 1;
    *(char *)mempcpy(buffer, file_bytes, size) = '\0';
    return size;
}

/* The file lies in a larger buffer, in which the sanitizer would not see an overrun. */
static void check_bounds(const struct zone *zone) {
    const unsigned char *end = (const unsigned char *)zone->data + file_size;
    assert(zone->rule >= zone->data && zone->rule <= (const char *)end);
    assert(zone->change_count == 0 || zone->change_types + zone->change_count <= end);
    assert(zone->type_count == 0 || zone->types + 6 * zone->type_count <= end);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    enum { LONGEST_OFFSET = 26 * 3600 };
    static char variable[256] = "TZ=";
    static struct zone zone;
    size_t length = size < sizeof variable - 4 ? size : sizeof variable - 4;
    *(char *)mempcpy(variable + 3, bytes, length) = '\0';
    putenv(variable);
    file_bytes = bytes;
    file_size = size;
    zone_load(&zone);
    check_bounds(&zone);
    for (int64_t time = 0; time < INT64_C(9000000000); time += 777777777) {
        int64_t offset = zone_offset(&zone, time);
        assert(llabs(offset) <= LONGEST_OFFSET);
        struct date date = calendar_date(time + offset);
        assert(date.month >= 1 && date.month <= 12 && date.day >= 1 && date.day <= 31);
    }
    return 0;
}

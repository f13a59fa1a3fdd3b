#include "files.h"
#include "format/xml.h"
#include "random.h"

#include <inttypes.h>
#include <stdio.h>

static const char *attribute_of(const char *value, size_t capacity, struct xml *xml) {
    char *buffer = kept(calloc(1, capacity + 1));
    xml_start(xml, buffer, capacity);
    xml_text(xml, "reason", value);
    return buffer;
}

static const char *repeated(char character, size_t count) {
    return memset(kept(calloc(1, count + 1)), character, count);
}

Test(xml, a_sources_word_is_escaped) {
    struct xml xml;
    cr_expect_str_eq(attribute_of("new<obj>\"&", 1000, &xml),
                     " reason=\"new&lt;obj&gt;&quot;&amp;\"");
}

Test(xml, a_sources_word_is_bounded) {
    struct xml xml;
    cr_expect_str_eq(attribute_of(repeated('a', 100000), 1000, &xml),
                     text(" reason=\"%s...\"", repeated('a', XML_TEXT_MAX)));
    const char *buffer = attribute_of(repeated('a', 500), 200, &xml);
    cr_expect(xml.overflowed && buffer[200] == '\0');
}

static void check_number(uint64_t number) {
    char written[XML_NUMBER_MAX], wanted[XML_NUMBER_MAX];
    *xml_put_decimal(written, number) = '\0';
    snprintf(wanted, sizeof wanted, "%" PRIu64, number);
    if (strcmp(written, wanted) == 0) {
        *xml_put_milliseconds(written, number) = '\0';
        snprintf(wanted, sizeof wanted, "%" PRIu64 ".%03" PRIu64, number / 1000000,
                 number / 1000 % 1000);
    }
    if (strcmp(written, wanted) != 0)
        cr_assert_fail("%s, not %s", written, wanted);
}

Test(xml, numbers_read_as_printf_writes_them) {
    for (uint64_t four_digits = 0; four_digits < 10000; four_digits++) {
        check_number(four_digits);
        check_number(four_digits * 10001);
    }
    uint64_t power = 1, seed = 14;
    for (int zeros = 1; zeros < 20; zeros++) {
        power *= 10;
        check_number(power - 1);
        check_number(power);
    }
    check_number(UINT64_MAX);
    for (int i = 0; i < 20000; i++)
        check_number(random_next(&seed) >> i % 64);
}

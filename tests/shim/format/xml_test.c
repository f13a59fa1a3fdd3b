#include "files.h"
#include "format/xml.h"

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

/* Parses stanzas with libxml2's SAX2 push parser. They are fed as children of a root of our own, so
 * the parser never sees a document type and there is no entity or address that it could load. */
#ifndef CLI_XML_H
#define CLI_XML_H

#include <stdbool.h>
#include <stddef.h>

enum { NESTING_LIMIT = 32 };

struct element {
    const char *name;
    int depth; /* 0 for the stanza itself */
    int attribute_count;
    const unsigned char **attributes;
};

struct slice {
    const char *bytes; /* NULL if there is none */
    size_t length;
};

struct slice attribute(const struct element *element, const char *name);

typedef void element_fn(void *context, const struct element *element);

enum xml_result { XML_WHOLE, XML_INCOMPLETE, XML_MALFORMED, XML_TOO_DEEP };

struct xml {
    element_fn *on_element;
    void *context;

    /* What was wrong with the latest text, and after how many of its lines. */
    char complaint[160];
    size_t complaint_line;

    struct _xmlParserCtxt *parser;
    enum xml_result result;
    int depth, first_line;
    long fed;
};

/* Starts zeroed but for the callback and its context. `has_end`: the stanza's end tag is there. */
enum xml_result xml_parse(struct xml *xml, const char *bytes, size_t length, bool has_end);

/* Parses one start tag as though it were an empty element. */
enum xml_result xml_parse_tag(struct xml *xml, const char *bytes, size_t length);

/* From the callback: the text is well-formed, but makes no sense. */
void xml_reject(struct xml *xml, const char *complaint);

void xml_free(struct xml *xml);

#endif

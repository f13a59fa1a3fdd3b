#include "read/verbosegc/xml.h"

#include "common/memory.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <string.h>

/* A parser keeps every name that it has met, and counts lines in an int. */
enum { MOST_NAMES = 2000, MOST_BYTES = 1 << 30 };

/* SAX2 gives five pointers for each attribute. */
enum { ATTRIBUTE_NAME = 0, ATTRIBUTE_VALUE = 3, ATTRIBUTE_END = 4, ATTRIBUTE_FIELDS = 5 };

struct slice attribute(const struct element *element, const char *name) {
    const xmlChar **fields = element->attributes;
    for (int i = 0; i < element->attribute_count; i++, fields += ATTRIBUTE_FIELDS) {
        const char *candidate = (const char *)fields[ATTRIBUTE_NAME];
        if (*candidate == *name && strcmp(candidate, name) == 0)
            return (struct slice){(const char *)fields[ATTRIBUTE_VALUE],
                                  (size_t)(fields[ATTRIBUTE_END] - fields[ATTRIBUTE_VALUE])};
    }
    return (struct slice){0};
}

void xml_reject(struct xml *xml, const char *complaint) {
    if (xml->result != XML_WHOLE)
        return;
    xml->result = XML_MALFORMED;
    xml->complaint_line = (size_t)(xmlSAX2GetLineNumber(xml->parser) - xml->first_line);
    /* libxml2 goes on to quote the input, and to count lines from our own root. */
    size_t length = strcspn(complaint, "\n");
    const char *line = strstr(complaint, " line ");
    if (line && line < complaint + length)
        length = (size_t)(line - complaint);
    snprintf(xml->complaint, sizeof xml->complaint, "%.*s", (int)length, complaint);
}

static void on_error(void *context, const xmlError *error) {
    if (error->level == XML_ERR_FATAL)
        xml_reject(context, error->message ? error->message : "not well-formed");
}

static void on_start(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int attribute_count,
                     int defaulted_count, const xmlChar **attributes) {
    (void)prefix, (void)uri, (void)namespace_count, (void)namespaces, (void)defaulted_count;
    struct xml *xml = context;
    struct element element = {(const char *)name, xml->depth++, attribute_count, attributes};
    if (element.depth >= NESTING_LIMIT) {
        xml_reject(xml, "");
        xml->result = XML_TOO_DEEP;
        xmlStopParser(xml->parser);
    } else if (element.depth >= 0) {
        xml->on_element(xml->context, &element);
    }
}

static void on_end(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
    (void)name, (void)prefix, (void)uri;
    struct xml *xml = context;
    xml->depth--;
}

static void feed(struct xml *xml, const char *bytes, size_t length) {
    xml->fed += (long)length;
    if (xmlParseChunk(xml->parser, bytes, (int)length, 0) != 0 && !xml->parser->wellFormed)
        xml_reject(xml, "not well-formed");
}

static void begin(struct xml *xml) {
    xml->result = XML_WHOLE;
    if (!xml->parser) {
        /* The error's pointer became const in libxml2 2.12. */
        xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                                 .startElementNs = on_start,
                                 .endElementNs = on_end,
                                 .serror = (xmlStructuredErrorFunc)on_error};
        xml->parser = checked(xmlCreatePushParserCtxt(&handler, xml, NULL, 0, NULL));
        /* NOENT only makes "&amp;" arrive as "&". */
        xmlCtxtUseOptions(xml->parser, XML_PARSE_NONET | XML_PARSE_NOENT);
        xml->depth = -1;
        xml->fed = 0;
        feed(xml, "<stanzas>", strlen("<stanzas>"));
    }
    xml->first_line = xmlSAX2GetLineNumber(xml->parser);
}

/* The parser holds back what it cannot make sense of yet. */
static bool awaits_more(const struct xml *xml) {
    return xml->parser->input->cur < xml->parser->input->end;
}

static enum xml_result end(struct xml *xml) {
    if (xml->result == XML_WHOLE && (xml->depth != 0 || awaits_more(xml)))
        xml->result = XML_INCOMPLETE;
    if (xml->result != XML_WHOLE || xml->fed > MOST_BYTES ||
        xmlDictSize(xml->parser->dict) > MOST_NAMES)
        xml_free(xml);
    return xml->result;
}

enum xml_result xml_parse(struct xml *xml, const char *bytes, size_t length, bool has_end) {
    begin(xml);
    feed(xml, bytes, length);
    /* After a stray '&' or quote the parser waits for more. Only an end makes it say where. */
    if (has_end && xml->result == XML_WHOLE && awaits_more(xml)) {
        xmlParseChunk(xml->parser, NULL, 0, 1);
        xml_reject(xml, "not well-formed");
    }
    return end(xml);
}

enum xml_result xml_parse_tag(struct xml *xml, const char *bytes, size_t length) {
    while (length > 0 && (bytes[length - 1] == '>' || bytes[length - 1] == '/'))
        length--;
    begin(xml);
    feed(xml, bytes, length);
    feed(xml, "/>", 2);
    return end(xml);
}

void xml_free(struct xml *xml) {
    if (xml->parser)
        xmlFreeParserCtxt(xml->parser);
    xml->parser = NULL;
}

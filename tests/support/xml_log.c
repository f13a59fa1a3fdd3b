#include "xml_log.h"

#include "files.h"
#include "paths.h"

#include <criterion/criterion.h>
#include <libxml/parser.h>
#include <libxml/xmlschemas.h>
#include <libxml/xpath.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

static bool passes_schema(xmlDoc *log) {
    static xmlSchemaValidCtxt *validator;
    if (!validator) {
        xmlSchemaParserCtxt *parser = xmlSchemaNewParserCtxt(SOURCE_DIR "/docs/gctap.xsd");
        validator = xmlSchemaNewValidCtxt(xmlSchemaParse(parser));
        xmlSchemaFreeParserCtxt(parser);
    }
    return xmlSchemaValidateDoc(validator, log) == 0;
}

xmlDoc *log_parse(const char *content) {
    xmlDoc *log = xmlReadMemory(content, (int)strlen(content), "log", NULL, XML_PARSE_NONET);
    cr_assert(log, "not well-formed: %.1000s", content);
    cr_assert(passes_schema(log), "fails the schema: %.1000s", content);
    return kept(log);
}

xmlDoc *log_open(const char *path) {
    return log_parse(read_file(path));
}

xmlDoc *log_open_unfinished(const char *path) {
    return log_parse(text("%s</verbosegc>\n", read_file(path)));
}

static __attribute__((format(printf, 3, 0))) const char *
evaluate(xmlDoc *log, const char *function, const char *format, va_list arguments) {
    char xpath[1024];
    vsnprintf(xpath, sizeof xpath, format, arguments);
    xmlXPathContext *context = xmlXPathNewContext(log);
    xmlXPathObject *result = xmlXPathEval(BAD_CAST text("%s(%s)", function, xpath), context);
    cr_assert(result, "bad XPath: %s", xpath);
    cr_assert(result->type != XPATH_NUMBER || !isnan(result->floatval), "no number at %s", xpath);
    const char *value = result->type == XPATH_NUMBER ? text("%.17g", result->floatval)
                                                     : text("%s", (char *)result->stringval);
    xmlXPathFreeObject(result);
    xmlXPathFreeContext(context);
    return value;
}

double log_number(xmlDoc *log, const char *xpath, ...) {
    va_list arguments;
    va_start(arguments, xpath);
    double number = strtod(evaluate(log, "number", xpath, arguments), NULL);
    va_end(arguments);
    return number;
}

long log_count(xmlDoc *log, const char *xpath, ...) {
    va_list arguments;
    va_start(arguments, xpath);
    long count = strtol(evaluate(log, "count", xpath, arguments), NULL, 10);
    va_end(arguments);
    return count;
}

const char *log_text(xmlDoc *log, const char *xpath, ...) {
    va_list arguments;
    va_start(arguments, xpath);
    const char *string = evaluate(log, "string", xpath, arguments);
    va_end(arguments);
    return string;
}

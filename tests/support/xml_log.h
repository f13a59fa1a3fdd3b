/* Asks XPath questions of a log, which must be well-formed and pass the project's schema. */
#ifndef TESTS_XML_LOG_H
#define TESTS_XML_LOG_H

#include <libxml/tree.h>

xmlDoc *log_parse(const char *content);
xmlDoc *log_open(const char *path);

/* For the log of a process that died: it must lack only its footer. */
xmlDoc *log_open_unfinished(const char *path);

/* The expression is a printf format. A number that is absent fails the test. */
double log_number(xmlDoc *log, const char *xpath, ...) __attribute__((format(printf, 2, 3)));
long log_count(xmlDoc *log, const char *xpath, ...) __attribute__((format(printf, 2, 3)));
const char *log_text(xmlDoc *log, const char *xpath, ...) __attribute__((format(printf, 2, 3)));

#endif

/* The report as one page that needs no other file and no network. */
#ifndef CLI_HTML_H
#define CLI_HTML_H

#include "analyse/summary.h"

/* There is at least one summary. A path of "-" is stdout. Returns false after a message. */
bool html_write(const char *path, const struct summary *summaries, size_t count);

#endif

#include "read/head.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* A log's first `initialized`, which names the run, ends within the larger size. */
enum { USUAL_HEAD_BYTES = 4 * 1024, LONGEST_HEAD_BYTES = 128 * 1024, HEADER_BYTES = 100 };

/* A quote in a value is escaped, so the name of an attribute is found nowhere else. */
static const char *value_after(const char *text, const char *opening) {
    const char *found = strstr(text, opening);
    return found ? found + strlen(opening) : "";
}

static int64_t number_after(const char *text, const char *opening) {
    const char *digits = value_after(text, opening);
    return *digits >= '0' && *digits <= '9' ? strtoll(digits, NULL, 10) : UNKNOWN;
}

bool log_head_read(const char *path, struct log_head *head) {
    static char text[LONGEST_HEAD_BYTES + 1];
    struct stat status;
    FILE *in = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
    if (!in)
        return false;
    size_t length = fread(text, 1, USUAL_HEAD_BYTES, in);
    text[length] = '\0';
    bool is_log = memmem(text, strnlen(text, HEADER_BYTES), "<verbosegc", strlen("<verbosegc"));
    if (is_log && !strstr(text, "</initialized>"))
        text[length + fread(text + length, 1, LONGEST_HEAD_BYTES - length, in)] = '\0';
    fclose(in);
    *head = (struct log_head){.pid = number_after(text, " pid=\""),
                              .epoch_us = number_after(text, " epochus=\""),
                              .file_bytes = status.st_size};
    const char *run = value_after(text, " run=\"");
    snprintf(head->run, sizeof head->run, "%.*s", (int)strcspn(run, "\""), run);
    return is_log;
}

bool placeholder_write(const char *path, int64_t epoch_us) {
    FILE *out = fopen(path, "we");
    if (!out)
        return false;
    fprintf(out,
            "<?xml version=\"1.0\" ?>\n\n<verbosegc version=\"gctap-" GCTAP_VERSION "\">\n\n"
            "<!-- The run that began at epochus=\"%" PRId64 "\" has logged nothing here. -->\n\n"
            "</verbosegc>\n",
            epoch_us);
    return fclose(out) == 0;
}

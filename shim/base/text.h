#ifndef SHIM_TEXT_H
#define SHIM_TEXT_H

#include <string.h>

/* Copies a string, or "" for NULL. One that does not fit is cut between UTF-8 characters and ends
 * in "...". */
void text_copy(char *buffer, size_t capacity, const char *text);

#endif

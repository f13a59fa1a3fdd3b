#ifndef SHIM_MESSAGE_H
#define SHIM_MESSAGE_H

/* One line on stderr, unless that would block or the host has put a file of its own there. */
void message(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Like strerror, but it neither allocates nor translates. */
const char *error_text(int error);

#endif

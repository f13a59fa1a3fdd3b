/* Reads a log as it grows: a file, which may be replaced or emptied, or a rotated set. */
#ifndef CLI_WATCH_H
#define CLI_WATCH_H

#include "read/stream.h"

/* `path` is the file, one member of the set, or the set's name as GCTAP_LOG had it. */
struct watch *watch_open(const char *path, struct log *log, event_fn *receive, void *context);

enum watch_result { WATCH_ABSENT, WATCH_IDLE, WATCH_GREW, WATCH_FAILED };

/* Reads what is new in each file. WATCH_FAILED comes after a message. */
enum watch_result watch_poll(struct watch *watch);

/* For the receiver: a number for the file that its event comes from. */
size_t watch_current_file(const struct watch *watch);

size_t watch_file_count(const struct watch *watch);
void watch_close(struct watch *watch);

#endif

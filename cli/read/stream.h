/* One input, in any format that has a reader: bytes go in, and events and warnings about damage
 * come out. */
#ifndef CLI_STREAM_H
#define CLI_STREAM_H

#include "read/event.h"

/* The log holds the events' strings and counts the damage. The name is for messages. */
struct stream *stream_open(const char *name, struct log *log, event_fn *receive, void *context);

/* False, after a message, if the input is past a limit. */
bool stream_feed(struct stream *stream, const char *bytes, size_t length);
bool stream_finish(struct stream *stream, bool cut_is_expected);

/* True, after a message, if the input so far is some other kind of file. Until it has ended, plain
 * text could still be a program's output ahead of its log. */
bool stream_is_foreign(const struct stream *stream, bool ended);

void stream_close(struct stream *stream);

#endif

/* One source of events behind three functions, so that each host scenario runs on all of them. */
#ifndef HOSTS_SOURCE_H
#define HOSTS_SOURCE_H

/* For the calling thread; a heap of its own where the collector has several. */
void *source_open(void);

/* Causes exactly one `sys` stanza, and leaves errno alone if the collector does. */
void source_collect(void *handle);

void source_close(void *handle);

#endif

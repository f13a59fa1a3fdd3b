/* libgc's text has no clock. `gctap run` adds this line to it, when it knows how long the process
 * that wrote the text ran. */
#ifndef CLI_LIBGC_STATS_RUN_TIME_H
#define CLI_LIBGC_STATS_RUN_TIME_H

#define RUN_TIME_WORDS "gctap: this process ran for "
#define RUN_TIME_FORMAT RUN_TIME_WORDS "%lld ms %lld ns\n"

#endif

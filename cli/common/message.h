/* Messages for people. They go to stderr, as one line that starts with "gctap: ". */
#ifndef CLI_MESSAGE_H
#define CLI_MESSAGE_H

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

enum exit_status { EXIT_OK = 0, EXIT_CONDITION_HOLDS = 1, EXIT_TROUBLE = 2 };

/* The whole line is made safe for a terminal, so arguments may hold anybody's text. */
void message(const char *format, ...) PRINTF_LIKE(1);

/* A line that the next message or progress replaces. Both do nothing unless stderr is a
 * terminal. */
void progress_show(const char *format, ...) PRINTF_LIKE(1);
void progress_clear(void);

#endif

/* Why a command left no log. */
#ifndef CLI_SILENCE_H
#define CLI_SILENCE_H

#include <stdbool.h>

/* Says so in a message, with the reason if the command's file shows one. */
void explain_silence(const char *command, bool libgc_stats);

#endif

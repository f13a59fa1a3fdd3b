/* Why a command that was given the shim left no log. */
#ifndef CLI_SILENCE_H
#define CLI_SILENCE_H

/* Says so in a message, with the reason if the command's file shows one. */
void explain_silence(const char *command);

#endif

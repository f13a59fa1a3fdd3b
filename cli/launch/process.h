/* Starts a command, and takes signals one at a time instead of dying of them. */
#ifndef CLI_PROCESS_H
#define CLI_PROCESS_H

#include <signal.h>

/* Blocks SIGCHLD and every signal that is sent to end a process, and returns that set, for
 * sigwaitinfo. Commands still start with the mask and the dispositions that gctap was given. */
sigset_t signals_hold(void);

/* Ends this process by a signal, as its parent expects after the command died of it. */
_Noreturn void signals_die_of(int number);

/* Forks, calls `prepare` in the child, and runs the command as a shell would. The child dies if
 * this process is killed. Returns its pid or, after a message, the shell's status negated: -126
 * if it cannot be run, -127 if it is not found. */
pid_t command_start(char *const *command, void (*prepare)(const void *), const void *context);

#endif

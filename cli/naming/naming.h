/* Turns the places in a log into names. */
#ifndef CLI_NAMING_H
#define CLI_NAMING_H

#include "model/log.h"

/* Names every stack and row, and merges the rows that then are one. It is done once, after all has
 * been read, so its cost follows the distinct addresses and not the length of the log. */
void name_log(struct log *log);

#endif

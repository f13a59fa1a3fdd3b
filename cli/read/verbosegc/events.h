/* Turns decoded stanzas into events. gctap's carry their heap and their time in `origin`; those
 * without one are J9's. */
#ifndef CLI_VERBOSEGC_EVENTS_H
#define CLI_VERBOSEGC_EVENTS_H

#include "read/verbosegc/j9_run.h"

/* The run is that of the log's latest header, and knows where events go. */
void yield_stanza(struct j9_run *run, struct stanza *stanza);

#endif

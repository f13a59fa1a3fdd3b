/* A run is a process tree. GCTAP_RUN holds its id, then, if the log's name is relative, a colon
 * and the path that the name meant to the first process. */
#ifndef SHIM_RUN_H
#define SHIM_RUN_H

/* Joins the run of the parent or begins one. Sets the process's run id and log folder. */
void run_join(const char *log_name);

#endif

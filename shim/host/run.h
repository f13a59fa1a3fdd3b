/* A run is a process tree. GCTAP_RUN holds its id. The first preloaded process adds a colon and,
 * if the log's name is relative, the path that the name meant to it. */
#ifndef SHIM_RUN_H
#define SHIM_RUN_H

/* Joins the run of the parent or begins one. Sets the process's run id and log folder. The
 * variables in `withheld`, which ends in NULL, are not passed on. */
void run_join(const char *log_name, const char *const *withheld);

#endif

/* Each export can shadow a symbol of the host, so a test holds the list. */
#ifndef SHIM_EXPORT_H
#define SHIM_EXPORT_H

#define EXPORT __attribute__((visibility("default")))

#endif

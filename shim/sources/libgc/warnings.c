/* Turns libgc's complaints into incidents. This is the only place that reads its prose. */
#include "sources/libgc/libgc.h"

#include <errno.h>
#include <stdio.h>

static enum incident_code code_of(const char *format) {
    static const struct {
        const char *words;
        enum incident_code code;
    } warnings[] = {
        {"Finalization cycle", CODE_FINALIZATION_CYCLE},
        {"very large block", CODE_LARGE_BLOCK},
        {"Failed to expand heap", CODE_GROWTH_FAILED},
        {"Returning NULL", CODE_OUT_OF_MEMORY},
    };
    for (size_t i = 0; i < sizeof warnings / sizeof *warnings; i++)
        if (strstr(format, warnings[i].words))
            return warnings[i].code;
    return CODE_NONE;
}

/* One line, without the prefix that all of libgc's warnings have. */
static const char *format_warning(char *text, size_t size, const char *format, uintptr_t argument) {
    static const char prefix[] = "GC Warning: ";
    int saved_errno = errno;
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral" /* libgc's contract: a format and one word */
    snprintf(text, size, format, argument);
#pragma GCC diagnostic pop
    errno = saved_errno;
    size_t length = 0;
    for (const char *at = text; *at; at++) {
        if (*at != '\n' && *at != '\t')
            text[length++] = *at;
        else if (at[1] != '\t' && at[1] != '\0')
            text[length++] = ' ';
    }
    text[length] = '\0';
    return strncmp(text, prefix, sizeof prefix - 1) == 0 ? text + sizeof prefix - 1 : text;
}

void libgc_on_warning(struct libgc_instance *instance, const char *format, uintptr_t argument) {
    char buffer[256];
    struct incident incidents[2] = {
        incident_of(INCIDENT_WARNING, code_of(format),
                    format_warning(buffer, sizeof buffer, format, argument))};
    size_t count = 1;
    /* libgc says this just before it gives up on a request. Its out-of-memory hook would be no
     * better, and libgc and programs both call that through the same getter. */
    if (incidents->code == CODE_OUT_OF_MEMORY) {
        incidents[count++] =
            incident_out_of_memory(CODE_NONE, libgc_allocation_under_way(instance).requested_bytes);
        libgc_request = (struct libgc_request){0}; /* that hook often leaves by longjmp */
    } else if (incidents->code == CODE_GROWTH_FAILED && !instance->announced) {
        instance->refused_bytes = argument;
    }
    /* A warning may come without libgc's lock, and then the chain may be another thread's. It is
     * this thread's within a pause, and while libgc starts. */
    if (!libgc_is_collecting_here(instance) && instance->announced) {
        heap_log_incidents(instance->heap, incidents, count);
        return;
    }
    for (size_t i = 0; i < count; i++)
        chain_add_incident(heap_chain(instance->heap), &incidents[i]);
}

/* GC_init calls exit only when it cannot get memory: for the heap, which may also be larger than
 * its own maximum, or for its tables. Another thread's exit is no such case. */
void libgc_on_exit(struct libgc_instance *instance) {
    if (instance->is_in_executable)
        libgc_note_unseen_collections(instance);
    if (instance->announced && libgc_is_loaded(instance))
        libgc_note_if_disabled(instance);
    if (instance->announced || !instance->starting || libgc_request.purpose != PURPOSE_START)
        return;
    struct incident incident = incident_out_of_memory(
        CODE_START_UP, instance->refused_bytes > 0 ? instance->refused_bytes : UNKNOWN);
    chain_add_incident(heap_chain(instance->heap), &incident);
    libgc_announce(instance);
}

#include "outputs/output.h"

#include "host/process.h"
#include "host/run.h"
#include "outputs/file.h"
#include "outputs/name.h"
#include "outputs/pipe.h"
#include "settings/settings.h"

#include <string.h>

static const struct output *named_output(void) {
    static const struct output *const named[] = {&stderr_output, &stdout_output, &trace_output};
    for (size_t i = 0; i < sizeof named / sizeof named[0]; i++)
        if (strcmp(settings->log, named[i]->name()) == 0)
            return named[i];
    return NULL;
}

bool output_start(void) {
    run_join(named_output() ? NULL : settings->log, settings->rejected);
    return named_output() || (name_start() && file_start());
}

static bool is_stream(const struct descriptor *stream, const struct stat *status) {
    return stream->valid && descriptor_leads_to(stream, status);
}

const struct output *output_choose(void) {
    const struct output *named = named_output();
    if (named)
        return named;
    const char *path = name_expand((struct name_parts){0});
    struct stat status;
    if (!path || stat(path, &status) != 0)
        return &file_output;
    /* Such as /dev/stderr: opening it afresh could truncate what the host has written. */
    if (is_stream(&process->standard_error, &status))
        return &stderr_output;
    if (is_stream(&process->standard_output, &status))
        return &stdout_output;
    if (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode))
        return &file_output;
    pipe_aim_at(&status);
    return &pipe_output;
}

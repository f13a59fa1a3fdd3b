#include "html/data.h"

#include "common/memory.h"

/* Only "<" can end a script element, and in JSON it occurs only within strings. */
static int write_without_markup(const char *json, size_t size, void *out) {
    for (size_t i = 0; i < size; i++) {
        if (json[i] == '<')
            fputs("\\u003c", out);
        else
            fputc(json[i], out);
    }
    return 0;
}

void write_script_json(FILE *out, json_t *value, size_t flags) {
    json_dump_callback(checked(value), write_without_markup, out, JSON_COMPACT | flags);
    json_decref(value);
}

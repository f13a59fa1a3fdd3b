/* The table of collectors, and the only code that compares their names. */
#include "collectors/collector.h"

#include "common/memory.h"
#include "common/text.h"

#include <assert.h>
#include <string.h>

#define COLLECTOR(name) &name##_collector,
static const struct collector *const collectors[] = {COLLECTORS};

const struct collector *collector_at(size_t index) {
    return index < COUNT_OF(collectors) ? collectors[index] : NULL;
}

const struct collector *collector_of(const struct heap *heap) {
    for (size_t i = 0; heap->collector && i < COUNT_OF(collectors); i++)
        if (strcmp(heap->collector, collectors[i]->name) == 0)
            return collectors[i];
    return &any_collector;
}

bool collector_is_tunable(const struct collector *collector) {
    return collector->least_size || collector->vary_policy;
}

char *tunable_collector_names(void) {
    char *names;
    size_t length;
    FILE *out = checked(open_memstream(&names, &length));
    for (size_t i = 0; i < COUNT_OF(collectors); i++)
        if (collector_is_tunable(collectors[i]))
            fprintf(out, "%s%s", ftell(out) > 0 ? ", " : "", collectors[i]->name);
    fclose(out);
    return names;
}

static bool begins_with(const char *name, size_t length, const char *beginning) {
    return beginning && length >= strlen(beginning) && !memcmp(name, beginning, strlen(beginning));
}

bool is_collector_library(const char *file_name, size_t length) {
    for (size_t i = 0; i < COUNT_OF(collectors); i++)
        if (begins_with(file_name, length, collectors[i]->library))
            return true;
    return begins_with(file_name, length, "libgctap.so");
}

static const char *text_on(const struct collector *collector, enum advice topic) {
    for (const struct advice_row *row = collector->advice; row && row->text; row++)
        if (row->topic == topic)
            return row->text;
    return NULL;
}

char *advice_for(const struct heap *heap, enum advice topic, double bytes) {
    const char *text = text_on(collector_of(heap), topic);
    if (!text)
        text = text_on(&any_collector, topic);
    assert(text);
    /* SIZE is also the tail of some variables' names. */
    const char *place = strstr(text, "SIZE");
    while (place && place > text && place[-1] == '_')
        place = strstr(place + 1, "SIZE");
    if (!place)
        return checked(strdup(text));
    double mib = fmax(1, ceil(bytes / MIB));
    bool in_gib = fmod(mib, 1024) == 0;
    return string_format("%.*s%.0f%c%s", (int)(place - text), text, in_gib ? mib / 1024 : mib,
                         in_gib ? 'G' : 'M', place + strlen("SIZE"));
}

#include "read/parts.h"

#include "collectors/collector.h"
#include "common/memory.h"
#include "common/message.h"
#include "common/units.h"

#include <inttypes.h>
#include <libxml/hash.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The current dialect also numbers what happens between pauses. */
enum { CURRENT_SERIAL_SLACK = 10 };

/* A disagreement between J9's two clocks that drift cannot explain, such as summer time. */
#define CLOCK_CHANGE_NS (INT64_C(600) * NS_PER_SECOND)

struct key {
    xmlChar text[48];
};

static struct key origin_key(const struct stanza *stanza) {
    struct key key;
    snprintf((char *)key.text, sizeof key.text, "%" PRId64 " %" PRId64, stanza->pid, stanza->heap);
    return key;
}

static void set_origin(struct parts *parts, struct part *part, const struct stanza *stanza) {
    part->heap->clock = HEAP_CLOCK_UPTIME;
    part->heap->pid = stanza->pid;
    part->heap->number = stanza->heap;
    part->heap->from_ns = part->heap->until_ns = 0;
    part->last_serial = UNKNOWN;
    if (!parts->by_origin)
        parts->by_origin = checked(xmlHashCreate(0));
    if (xmlHashUpdateEntry(parts->by_origin, origin_key(stanza).text, part, NULL) != 0)
        checked(NULL);
}

static bool header_is_ours(const struct parts *parts) {
    return parts->version && strncmp(parts->version, "gctap", strlen("gctap")) == 0;
}

static void describe_j9(struct parts *parts, struct part *part, const struct stanza *stanza) {
    struct heap *heap = part->heap;
    heap->clock = HEAP_CLOCK_WALL;
    if (!heap->collector && !header_is_ours(parts)) {
        heap->collector = "j9";
        heap->version = parts->version;
    }
    if (heap->policy && strstr(heap->policy, "metronome"))
        message("warning: the metronome policy logs summaries, not pauses; they are not read");
    int64_t wall_ns = stanza_wall_ns(stanza);
    heap->from_ns = heap->until_ns = wall_ns;
    /* The first intervals count from the start of the run, not from that of a rotated file. */
    bool starts_run = stanza->kind == STANZA_INITIALIZED && stanza->first_serial <= 1;
    for (int i = 0; i < COUNTER_COUNT; i++)
        part->interval_base[i] = starts_run ? wall_ns : UNKNOWN;
    if (stanza->kind == STANZA_INITIALIZED)
        part->opening_serial = part->last_serial =
            stanza->first_serial > 0 ? stanza->first_serial : 0;
}

static struct part *begin_part(struct parts *parts, struct stanza *stanza) {
    struct part *part = zeroed(1, sizeof *part);
    part->heap = stanza->description ? stanza->description : heap_new();
    stanza->description = NULL;
    part->arrival = parts->count;
    part->first_end_ns = part->first_serial = part->last_serial = UNKNOWN;
    part->opening_serial = UNKNOWN;
    APPEND(parts->all, parts->count, part);
    if (stanza->pid != UNKNOWN)
        set_origin(parts, part, stanza);
    else
        describe_j9(parts, part, stanza);
    return part;
}

static struct part *part_of(struct parts *parts, struct stanza *stanza) {
    struct part *latest = parts->latest, *part = NULL;
    if (latest && latest->heap->pid == stanza->pid && latest->heap->number == stanza->heap)
        return latest;
    if (stanza->pid != UNKNOWN && parts->by_origin)
        part = xmlHashLookup(parts->by_origin, origin_key(stanza).text);
    if (part)
        return part;
    /* An `initialized` whose origin was deleted describes the heap that speaks next. */
    if (latest && latest->heap->pid == UNKNOWN && latest->first_end_ns == UNKNOWN) {
        if (collector_of(latest->heap) == &j9_collector)
            latest->heap->collector = latest->heap->version = NULL;
        set_origin(parts, latest, stanza);
        return latest;
    }
    return begin_part(parts, stanza);
}

bool part_would_skip(const struct part *part, int64_t serial) {
    return part->last_serial != UNKNOWN && serial > part->last_serial + 1 + part->serial_slack;
}

/* J9's timestamps are coarse and its intervals precise. So a pause starts where its interval says,
 * moved if need be into the second or millisecond that its timestamp names. */
static int64_t j9_start(struct part *part, const struct stanza *stanza) {
    bool classic = stanza->counter != COUNTER_EXCLUSIVE;
    int64_t *base = &part->interval_base[stanza->counter];
    int64_t earliest = stanza_wall_ns(stanza) - part->clock_change_ns, start = earliest;
    if (*base != UNKNOWN && stanza->interval_ns > 0 && !stanza->pause.follows_gap) {
        start = *base + stanza->interval_ns;
        if (part->heap->pause_count > 0 && llabs(earliest - start) > CLOCK_CHANGE_NS &&
            stanza->counter == part->latest_counter) {
            part->clock_change_ns += earliest - start;
            earliest = start;
        }
    }
    int64_t latest = earliest + (classic ? NS_PER_SECOND : NS_PER_MS) - NS_PER_US;
    start = start < earliest ? earliest : start > latest ? latest : start;
    start = start < 0 ? 0 : start > TIME_LIMIT_NS ? TIME_LIMIT_NS : start;
    *base = start + (classic ? stanza->pause.duration_ns : 0);
    *base = *base < TIME_LIMIT_NS ? *base : TIME_LIMIT_NS;
    part->latest_counter = stanza->counter;
    part->heap->coarse_starts = classic;
    return start;
}

static void cover(struct part *part, int64_t start_ns, int64_t end_ns) {
    if (part->first_end_ns == UNKNOWN)
        part->first_end_ns = end_ns;
    if (part->heap->from_ns == UNKNOWN)
        part->heap->from_ns = start_ns;
    if (end_ns > part->heap->until_ns)
        part->heap->until_ns = end_ns;
}

static void add_pause(struct log *log, struct part *part, struct stanza *stanza) {
    struct heap *heap = part->heap;
    struct pause *pause = &stanza->pause;
    part->serial_slack = stanza->counter == COUNTER_EXCLUSIVE ? CURRENT_SERIAL_SLACK : 0;
    pause->follows_gap = part_would_skip(part, stanza->first_serial);
    pause->start_ns = stanza->pid != UNKNOWN ? stanza->uptime_ns : j9_start(part, stanza);
    if (part->first_serial == UNKNOWN)
        part->first_serial = stanza->first_serial;
    if (pause->serial != UNKNOWN)
        part->last_serial = pause->serial;
    APPEND(heap->pauses, heap->pause_count, log_keep_pause(log, pause));
    cover(part, pause->start_ns, pause_end_ns(pause));

    /* gctap has a stanza for this. */
    if (stanza->unsatisfied && stanza->pid == UNKNOWN) {
        struct incident failure = incident_unknown(INCIDENT_OUT_OF_MEMORY);
        failure.time_ns = pause_end_ns(pause);
        failure.bytes = pause->requested_bytes;
        APPEND(heap->incidents, heap->incident_count, failure);
    }
}

static void add_incident(struct part *part, struct stanza *stanza) {
    struct incident *incident = &stanza->incident;
    incident->time_ns = stanza->pid != UNKNOWN ? stanza->uptime_ns : stanza_wall_ns(stanza);
    if (incident->time_ns == UNKNOWN)
        return;
    APPEND(part->heap->incidents, part->heap->incident_count, *incident);
    cover(part, incident->time_ns, incident->time_ns);
}

static void change_setting(struct heap *heap, struct setting setting) {
    size_t kept = 0;
    for (size_t i = 0; i < heap->setting_count; i++)
        if (heap->settings[i].name != setting.name)
            heap->settings[kept++] = heap->settings[i];
    heap->setting_count = kept;
    if (setting.value)
        APPEND(heap->settings, heap->setting_count, setting);
    const char *limit = collector_of(heap)->most_size;
    if (limit && strcmp(setting.name, limit) == 0) {
        int64_t bytes = setting.value ? strtoll(setting.value, NULL, 10) : 0;
        heap->max_bytes = bytes > 0 && bytes < NUMBER_LIMIT ? bytes : UNKNOWN;
    }
}

void parts_add(void *context, struct stanza *stanza) {
    struct parts *parts = context;
    if (stanza->kind == STANZA_HEADER) {
        parts->version = stanza->version;
        parts->latest = NULL;
        return;
    }
    struct part *part = parts->latest =
        stanza->kind == STANZA_INITIALIZED ? begin_part(parts, stanza) : part_of(parts, stanza);
    struct heap *heap = part->heap;
    keep_latest(&heap->cpu_ns, stanza->cpu_ns);
    keep_latest(&heap->gctap_ns, stanza->gctap_ns);
    keep_latest(&heap->unmapped_bytes, stanza->unmapped_bytes);
    if (stanza->kind == STANZA_PAUSE) {
        add_pause(parts->log, part, stanza);
    } else if (stanza->kind == STANZA_INCIDENT) {
        add_incident(part, stanza);
    } else if (stanza->kind == STANZA_SETTING && stanza->setting.name) {
        change_setting(heap, stanza->setting);
    } else if (stanza->kind == STANZA_FINISHED && stanza->pid != UNKNOWN) {
        heap->finished = true;
        heap->final_resident_bytes = stanza->pause.resident_bytes;
        cover(part, stanza->uptime_ns, stanza->uptime_ns);
    }
}

void parts_end_file(struct parts *parts) {
    xmlHashFree(parts->by_origin, NULL);
    parts->by_origin = NULL;
    parts->latest = NULL;
    parts->version = NULL;
}

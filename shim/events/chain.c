#include "events/chain.h"

#include "host/text.h"

void counters_start(struct counters *counters, uint64_t ns) {
    for (size_t series = 0; series < SERIES_COUNT; series++) {
        counters->last_id[series] = 0;
        counters->last_end_ns[series] = ns;
    }
}

struct pause_start *chain_start_pause(struct chain *chain, enum series series, uint64_t ns) {
    struct pause_start *start = &chain_add(chain, RECORD_PAUSE_START, ns)->pause_start;
    start->opening.series = series;
    start->requested_bytes = start->buffer_bytes_used = UNKNOWN;
    start->stop_ns = start->mean_idle_ns = UNKNOWN;
    start->stopped_threads = start->last_thread_id = UNKNOWN;
    start->last_thread_name[0] = '\0';
    start->heap = NO_READING;
    start->buffers = start->outside_buffers = (struct count){UNKNOWN, UNKNOWN};
    return start;
}

struct pause_end *chain_end_pause(struct chain *chain, uint64_t ns) {
    struct pause_end *end = &chain_add(chain, RECORD_PAUSE_END, ns)->pause_end;
    *end = (struct pause_end){.heap = NO_READING,
                              .allocated_bytes = UNKNOWN,
                              .stopped_ns = UNKNOWN,
                              .unmapped_bytes = UNKNOWN};
    return end;
}

void chain_start_collection(struct chain *chain, enum series series, uint64_t ns) {
    chain_add(chain, RECORD_COLLECTION_START, ns)->collection_start.series = series;
}

struct collection_end *chain_end_collection(struct chain *chain, uint64_t ns) {
    struct collection_end *end = &chain_add(chain, RECORD_COLLECTION_END, ns)->collection_end;
    end->heap = NO_READING;
    end->kept_young = end->promoted = (struct count){UNKNOWN, UNKNOWN};
    end->weak_cleared = end->finalizers_queued = end->mark_stack_overflows = 0;
    end->can_compact = false;
    return end;
}

struct notice *chain_add_notice(struct chain *chain, enum notice_kind kind, const char *text) {
    struct notice *notice = &chain_add(chain, RECORD_NOTICE, clock_ns())->notice;
    notice->kind = kind;
    notice->first = notice->second = UNKNOWN;
    text_copy(notice->text, sizeof notice->text, text);
    return notice;
}

void chain_add_resize(struct chain *chain, uint64_t old_bytes, uint64_t new_bytes,
                      figure duration_ns, const char *reason) {
    if (old_bytes == new_bytes)
        return;
    if (!chain_in_pause(chain)) {
        struct notice *notice = chain_add_notice(chain, NOTICE_RESIZED, reason);
        notice->first = old_bytes;
        notice->second = new_bytes;
        return;
    }
    bool grew = new_bytes > old_bytes;
    uint64_t amount = grew ? new_bytes - old_bytes : old_bytes - new_bytes;
    chain_add(chain, RECORD_RESIZE, clock_ns())->resize =
        (struct resize){grew, amount, new_bytes, duration_ns, reason};
}

size_t chain_stanza_count(const struct chain *chain) {
    size_t stanzas = 0;
    for (size_t i = 0; i < chain->count; i++) {
        enum record_kind kind = chain->records[i].kind;
        stanzas += kind == RECORD_PAUSE_START || kind == RECORD_NOTICE;
    }
    return stanzas;
}

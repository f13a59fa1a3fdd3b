/* Translates libgc's callbacks into records.
 *
 * A collection is the world being stopped, a mark, the restart, and a reclaim. START and END come
 * round it only in some modes, and END never comes after a cancel, so a pause closes at
 * RECLAIM_END. Until the restart this is as good as a signal handler: it only reads clocks and
 * counters. */
#include "events/log.h"
#include "host/stack.h"
#include "sources/libgc/copy.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

THREAD_LOCAL struct libgc_request libgc_request;

/* When this thread's full collection began, or went on after a stanza; otherwise 0. */
static THREAD_LOCAL uint64_t started_ns;
static THREAD_LOCAL const struct libgc_copy *collecting;

static void begin_pause(struct libgc_copy *copy) {
    libgc_announce(copy);
    struct chain *chain = &copy->heap->chain;
    heap_abandon_open_pause(copy->heap);
    copy->stop_requested_ns = clock_ns();
    copy->stopped_ns = UNKNOWN;
    copy->marked = false;
    collecting = copy;
    uint64_t start_ns = started_ns ? started_ns : copy->stop_requested_ns;
    struct pause_start *start = chain_start_pause(chain, SERIES_TENURED_FAILURE, start_ns);
    start->heap = libgc_reading_before(copy);
    start->stopped_threads = 0;
    chain_start_collection(chain, SERIES_GLOBAL, start_ns);
}

/* A program that contains libgc calls it directly, and then only the stack tells. */
static bool is_explicit(const struct libgc_copy *copy) {
    if (libgc_request.kind == LIBGC_UNSEEN)
        return stack_passes_through(copy->collect_start, copy->collect_size);
    return libgc_request.kind == LIBGC_COLLECT;
}

static void end_pause(struct libgc_copy *copy, uint64_t now) {
    struct chain *chain = &copy->heap->chain;
    struct pause_start *start = &chain->records[0].pause_start;
    libgc_note_changed_settings(copy);
    struct collection_end *collection = chain_end_collection(chain, now);
    struct pause_end *end = chain_end_pause(chain, now);
    libgc_measure_after(copy, end);
    collection->heap = end->heap;
    end->stopped_ns = copy->stopped_ns;
    if (is_explicit(copy)) {
        start->opening.series = SERIES_EXPLICIT;
    } else if (libgc_request.kind == LIBGC_ALLOCATE) {
        start->requested_bytes = libgc_request.bytes;
        end->requested = libgc_request.rounded ? UPPER_BOUND : EXACT;
    }
    collecting = NULL;
    heap_flush(copy->heap);
    if (started_ns) /* an explicit collection first finishes an incremental one */
        started_ns = clock_ns();
}

static void add_abandoned(struct chain *chain, uint64_t start_ns) {
    struct notice *notice = chain_add_notice(chain, NOTICE_ABANDONED, NULL);
    struct record *record = &chain->records[chain->count - 1];
    notice->first = (record->ns - start_ns) / 1000;
    record->ns = start_ns;
    started_ns = 0;
}

static void abandon_pause(struct libgc_copy *copy) {
    struct chain *chain = &copy->heap->chain;
    uint64_t start_ns = chain->records[0].ns;
    size_t kept = 0;
    for (size_t i = 1; i < chain->count; i++)
        if (chain->records[i].kind == RECORD_NOTICE)
            chain->records[kept++] = chain->records[i];
    chain->count = kept;
    add_abandoned(chain, start_ns);
    collecting = NULL;
    heap_flush(copy->heap);
}

static void within_pause(struct libgc_copy *copy, int event, uint64_t now) {
    struct chain *chain = &copy->heap->chain;
    switch (event) {
    case LIBGC_POST_STOP_WORLD:
        chain->records[0].pause_start.stop_ns = now - copy->stop_requested_ns;
        break;
    case LIBGC_MARK_START:
        chain_add(chain, RECORD_PHASE_START, now)->phase = PHASE_MARK;
        break;
    case LIBGC_MARK_END:
        chain_add(chain, RECORD_PHASE_END, now)->phase = PHASE_MARK;
        copy->marked = true;
        break;
    case LIBGC_POST_START_WORLD:
        copy->stopped_ns = now - copy->stop_requested_ns;
        if (!copy->marked)
            abandon_pause(copy);
        break;
    case LIBGC_RECLAIM_START:
        chain_add(chain, RECORD_PHASE_START, now)->phase = PHASE_SWEEP;
        break;
    case LIBGC_RECLAIM_END:
        chain_add(chain, RECORD_PHASE_END, now)->phase = PHASE_SWEEP;
        end_pause(copy, now);
        break;
    default:
        break;
    }
}

void libgc_on_collection(struct libgc_copy *copy, int event) {
    if (event == LIBGC_START) {
        libgc_announce(copy);
        started_ns = clock_ns();
        collecting = NULL;
    } else if (event == LIBGC_END) {
        started_ns = 0;
    } else if (event == LIBGC_PRE_STOP_WORLD) {
        begin_pause(copy);
    } else if (event != LIBGC_PRE_START_WORLD) {
        if (event == LIBGC_MARK_START && collecting != copy) /* built without threads */
            begin_pause(copy);
        if (collecting == copy)
            within_pause(copy, event, clock_ns());
    }
}

void libgc_on_thread(struct libgc_copy *copy, int event) {
    if (event == LIBGC_THREAD_SUSPENDED && collecting == copy)
        copy->heap->records[0].pause_start.stopped_threads++;
}

/* A cancel before the world is stopped raises no event at all. */
void libgc_on_return(struct libgc_copy *copy) {
    if (!started_ns)
        return;
    struct record record[1];
    struct chain chain = CHAIN_OVER(record);
    add_abandoned(&chain, started_ns);
    log_write(copy->heap, &chain);
}

void libgc_on_growth(struct libgc_copy *copy, uintptr_t heap_with_unmapped) {
    if (!copy->announced)
        return;
    uint64_t unmapped = libgc_statistics(copy).unmapped;
    chain_add_resize(&copy->heap->chain, copy->heap_with_unmapped - unmapped,
                     heap_with_unmapped - unmapped, UNKNOWN, NULL);
    copy->heap_with_unmapped = heap_with_unmapped;
    heap_flush(copy->heap);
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

/* This may come with or without libgc's lock, so only the collecting thread uses the heap's chain,
 * and the one that is starting libgc.
 */
void libgc_on_warning(struct libgc_copy *copy, const char *format, uintptr_t argument) {
    struct record records[2];
    struct chain own = CHAIN_OVER(records);
    struct chain *chain = collecting == copy || !copy->announced ? &copy->heap->chain : &own;
    char buffer[256];
    const char *text = format_warning(buffer, sizeof buffer, format, argument);
    chain_add_notice(chain, NOTICE_WARNING, text);
    /* libgc says this just before it gives up on a request. Its out-of-memory hook would be no
     * better, and libgc and programs both call that through the same getter. */
    if (strstr(text, "Returning NULL")) {
        chain_add_notice(chain, NOTICE_OUT_OF_MEMORY, NULL)->first =
            libgc_request.kind == LIBGC_ALLOCATE ? libgc_request.bytes : UNKNOWN;
        libgc_request = (struct libgc_request){0}; /* that hook often leaves by longjmp */
    }
    if (chain == &own)
        log_write(copy->heap, chain);
}

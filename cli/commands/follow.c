#include "commands/commands.h"

#include "analyse/figures.h"
#include "common/memory.h"
#include "common/order.h"
#include "common/text.h"
#include "read/misses.h"
#include "read/watch.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* A program that was started alongside gets GRACE_POLLS to make its log. */
enum { POLL_MS = 50, GRACE_POLLS = 40, MOST_SWEEPS = 4 };

/* A busy log may rotate a file away within a poll, so the wait starts short after each growth. */
enum { BUSY_POLL_MS = 2 };

#define LINE_FORMAT "%-8s %7s %4s  %-10s %9s %10s %11s %9s %9s  %-7s %6s\n"

/* A stanza of sums is dated by its first pause, in whole seconds. This dates the others. */
struct heap_calendar {
    int64_t pid, heap;
    int64_t lead_ns;          /* how far into a second of wall time the heap's clock began */
    int64_t sums_id, zero_ns; /* the latest such stanza, and the date of the clock's 0 by it */
};

/* Pauses wait here until all the files of a set have been looked at. */
struct queue {
    struct line {
        int64_t wall_ns, pid, heap;
        size_t arrival;
        int64_t pauses;
        bool is_sum;
        struct pause pause; /* without its phases and sum, which the reader reuses */
    } * lines;
    size_t count;
    bool headed;
    int64_t printed_wall_ns;
    struct heap_calendar *calendars;
    size_t calendar_count;
    struct misses *misses;
    const struct watch *watch; /* NULL for a pipe */
};

static void print_help(void) {
    puts("  --wait               wait for a log that does not exist yet\n\n"
         "LOG is a file, a rotated set as GCTAP_LOG named it or by any of its files, or - for a\n"
         "pipe. The pauses that are there already come first, and a message counts any that were\n"
         "missed. Ctrl-C ends it.");
}

static struct heap_calendar *calendar_of(struct queue *queue, const struct event *event) {
    for (size_t i = queue->calendar_count; i > 0; i--)
        if (queue->calendars[i - 1].pid == event->pid &&
            queue->calendars[i - 1].heap == event->heap)
            return &queue->calendars[i - 1];
    APPEND(queue->calendars, queue->calendar_count,
           ((struct heap_calendar){event->pid, event->heap, .sums_id = UNKNOWN}));
    return &queue->calendars[queue->calendar_count - 1];
}

static void note_heap(struct queue *queue, const struct event *event) {
    struct heap_calendar *calendar = calendar_of(queue, event);
    int64_t epoch_us = event->description->epoch_us;
    calendar->lead_ns = epoch_us == UNKNOWN ? 0 : epoch_us * NS_PER_US % NS_PER_SECOND;
    calendar->sums_id = UNKNOWN;
}

/* A sum is written after the longer pauses that lie within it, so it goes by its end. */
static int64_t date_of_line(struct queue *queue, const struct event *event) {
    const struct sum *sum = event->pause->sum;
    if (!sum || event->date_ns == UNKNOWN || event->pid == UNKNOWN)
        return event->date_ns;
    struct heap_calendar *calendar = calendar_of(queue, event);
    if (calendar->sums_id != event->ids.last) {
        int64_t into_second = (calendar->lead_ns + sum->first_start_ns) % NS_PER_SECOND;
        calendar->sums_id = event->ids.last;
        calendar->zero_ns = event->date_ns + into_second - sum->first_start_ns;
    }
    return calendar->zero_ns + sum->end_ns;
}

static void enqueue(void *context, struct event *event) {
    struct queue *queue = context;
    misses_note(queue->misses, queue->watch ? watch_current_file(queue->watch) : 0, event);
    if (event->kind == EVENT_HEAP)
        note_heap(queue, event);
    if (event->kind != EVENT_PAUSE)
        return;
    struct line line = {.wall_ns = date_of_line(queue, event),
                        .pid = event->pid,
                        .heap = event->heap,
                        .arrival = queue->count,
                        .pauses = pauses_in(event->pause),
                        .is_sum = event->pause->sum != NULL,
                        .pause = *event->pause};
    line.pause.serial = event->ids.last;
    line.pause.sum = NULL;
    line.pause.phase_count = 0;
    APPEND(queue->lines, queue->count, line);
}

static int compare_lines(const void *left, const void *right) {
    const struct line *a = left, *b = right;
    ORDER_BY(a->wall_ns, b->wall_ns);
    ORDER_BY(a->pid, b->pid);
    ORDER_BY(a->heap, b->heap);
    ORDER_BY(a->pause.serial, b->pause.serial);
    ORDER_BY(a->arrival, b->arrival);
    return 0;
}

static struct label cell(enum unit unit, int64_t measurement, uint8_t accuracy) {
    return measurement == UNKNOWN ? (struct label){"-"}
                                  : format_marked(unit, (double)measurement, accuracy);
}

static void print_line(const struct line *line) {
    const struct pause *pause = &line->pause;
    const char *kind = collection_names[pause_collection(pause)];
    char clock[16] = "-";
    time_t seconds = line->wall_ns / NS_PER_SECOND;
    struct tm date;
    if (line->wall_ns != UNKNOWN)
        strftime(clock, sizeof clock, "%H:%M:%S", gmtime_r(&seconds, &date));
    printf(LINE_FORMAT, clock, cell(UNIT_COUNT, line->pid, ACCURACY_EXACT).text,
           cell(UNIT_COUNT, line->heap, ACCURACY_EXACT).text, cause_names[pause->cause],
           AS_TIME(pause->duration_ns),
           cell(UNIT_BYTES, pause->used_before, pause->before_accuracy).text,
           cell(UNIT_BYTES, pause->used_after, pause->after_accuracy).text,
           cell(UNIT_BYTES, pause->heap_after, ACCURACY_EXACT).text,
           cell(UNIT_BYTES, pause->resident_bytes, ACCURACY_EXACT).text, kind ? kind : "-",
           cell(UNIT_COUNT, line->pauses, ACCURACY_EXACT).text);
}

/* False if nobody is reading any more. */
static bool flush_queue(struct queue *queue) {
    if (!queue->headed && queue->count > 0)
        printf(LINE_FORMAT, "time", "pid", "heap", "cause", "pause", "before", "after", "size",
               "resident", "kind", "pauses");
    queue->headed |= queue->count > 0;
    for (size_t i = 0; i < queue->count; i++) {
        struct line *line = &queue->lines[i];
        /* A sum stayed open until it was written, so it covers the time up to the line before. */
        if (line->is_sum && line->wall_ns != UNKNOWN)
            keep_highest(&line->wall_ns, queue->printed_wall_ns);
        queue->printed_wall_ns = line->wall_ns;
        print_line(line);
    }
    queue->count = 0;
    bool is_read = fflush(stdout) == 0;
    misses_tell(queue->misses);
    return is_read;
}

static int follow_pipe(const char *name, int descriptor, struct log *log, struct queue *queue) {
    struct stream *stream = stream_open(name, log, enqueue, queue);
    static char bytes[64 * 1024];
    bool fine = true;
    ssize_t got = 0;
    while (fine && (got = read(descriptor, bytes, sizeof bytes)) > 0)
        fine = stream_feed(stream, bytes, (size_t)got) && flush_queue(queue);
    if (got < 0)
        message("cannot read %s: %s", name, strerror(errno));
    fine = fine && got == 0 && stream_finish(stream, false) && !stream_is_foreign(stream, true);
    misses_tell(queue->misses);
    stream_close(stream);
    return fine ? EXIT_OK : EXIT_TROUBLE;
}

/* Sweeps until nothing is new, lest a pause overtake one from a file that was looked at earlier. */
static enum watch_result sweep(struct watch *watch, struct queue *queue) {
    enum watch_result result = WATCH_GREW;
    for (int i = 0; i < MOST_SWEEPS && result == WATCH_GREW; i++)
        result = watch_poll(watch);
    if (watch_file_count(watch) > 1 && queue->count > 1)
        qsort(queue->lines, queue->count, sizeof *queue->lines, compare_lines);
    return result;
}

static int follow_files(const char *path, bool patient, struct log *log, struct queue *queue) {
    struct watch *watch = watch_open(path, log, enqueue, queue);
    queue->watch = watch;
    for (long polls = 0, wait_ms = POLL_MS;; polls++) {
        enum watch_result result = sweep(watch, queue);
        wait_ms = queue->count > 0 ? BUSY_POLL_MS : wait_ms < POLL_MS / 2 ? 2 * wait_ms : POLL_MS;
        patient |= result != WATCH_ABSENT;
        if (!patient && polls == GRACE_POLLS) {
            message("cannot open %s: %s; --wait waits for it", path, strerror(ENOENT));
            break;
        }
        if (!flush_queue(queue) || result == WATCH_FAILED)
            break;
        if (result != WATCH_GREW)
            nanosleep(&(struct timespec){.tv_nsec = wait_ms * NS_PER_MS}, NULL);
    }
    watch_close(watch);
    return EXIT_TROUBLE;
}

static int follow(const char *path, bool patient, struct log *log, struct queue *queue) {
    if (strcmp(path, "-") == 0)
        return follow_pipe("standard input", STDIN_FILENO, log, queue);
    struct stat status;
    int fifo = stat(path, &status) == 0 && S_ISFIFO(status.st_mode)
                   ? open(path, O_RDONLY | O_CLOEXEC)
                   : -1;
    if (fifo < 0)
        return follow_files(path, patient, log, queue);
    int result = follow_pipe(path, fifo, log, queue);
    close(fifo);
    return result;
}

static int run(int argc, char **argv) {
    static const struct option options[] = {{"wait", no_argument, NULL, 'w'}, {0}};
    bool patient = false;
    while (next_option(&follow_command, argc, argv, options, OPTIONS_ANYWHERE) != -1)
        patient = true;
    if (argc - optind != 1)
        return usage_error(&follow_command, "name one log");
    struct log *log = log_new();
    struct queue queue = {.misses = misses_new()};
    int status = follow(argv[optind], patient, log, &queue);
    misses_free(queue.misses);
    free(queue.lines);
    free(queue.calendars);
    log_free(log);
    return status;
}

const struct command follow_command = {
    "follow", "[--wait] LOG", "Print a line for each pause as a log grows", print_help, run,
};

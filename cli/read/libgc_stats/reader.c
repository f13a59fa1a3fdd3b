/* Reads the text that libgc writes under GC_PRINT_STATS, from version 7.6 on: follows each
 * collection from its first line to its last, and says what was wrong with those that it skips. */
#include "read/reader.h"

#include "common/memory.h"
#include "common/message.h"
#include "read/libgc_stats/runs.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WARNINGS = 20, MOST_WRITERS = 256 };

/* A process or container that the lines name. Lines that name none have one writer. */
struct writer {
    char *name;
    struct stats_runs runs;
    struct stats_collection collection;
    bool collecting;
    bool next_is_full;
};

struct reading {
    const char *name;
    struct stats_lines lines;
    struct stats_output output;
    struct writer *writers[MOST_WRITERS]; /* the latest to write comes first */
    size_t writer_count;
    size_t warnings;
};

/* `reason` replaces the one that the collection itself gives. */
static void end_collection(struct reading *reading, struct writer *writer, const char *reason) {
    if (!writer->collecting)
        return;
    writer->collecting = false;
    const char *lack = stats_runs_end_collection(&writer->runs, &writer->collection);
    if (!lack)
        return;
    reading->output.log->damaged++;
    if (++reading->warnings <= MOST_WARNINGS)
        message("%s:%zu: warning: skipped collection #%lld: %s", reading->name,
                writer->collection.line, (long long)writer->collection.number,
                reason ? reason : lack);
}

static void begin_collection(struct reading *reading, struct writer *writer,
                             const struct stats_message *first) {
    bool overlaps = writer->collecting;
    end_collection(reading, writer, NULL);
    writer->collection = stats_collection_begin(first);
    writer->collection.full = writer->next_is_full;
    /* A run that starts after one has crashed within a collection overlaps nothing. */
    writer->collection.mixed = overlaps && writer->collection.number > 1;
    writer->collecting = true;
    writer->next_is_full = false;
    stats_runs_begin_collection(&writer->runs, writer->collection.number);
}

/* Marking that timed out goes on bit by bit. Otherwise the program's stop function ended it. */
static void abandon_collection(struct reading *reading, struct writer *writer) {
    if (!writer->collecting)
        return;
    writer->next_is_full = writer->collection.full;
    if (writer->collection.timed_out_ns == UNKNOWN) {
        writer->collecting = false;
        stats_runs_abandon_collection(&writer->runs);
    }
    end_collection(reading, writer, NULL);
}

static void finish_writer(struct reading *reading, struct writer *writer, bool cut_is_expected) {
    if (cut_is_expected && !stats_collection_is_swept(&writer->collection))
        writer->collecting = false;
    end_collection(reading, writer, "the text ends within it");
    stats_runs_flush(&writer->runs);
}

static void free_writer(struct writer *writer) {
    stats_runs_free(&writer->runs);
    free(writer->name);
    free(writer);
}

static struct writer *writer_named(struct reading *reading, const char *name) {
    size_t index = 0;
    while (index < reading->writer_count && strcmp(reading->writers[index]->name, name) != 0)
        index++;
    if (index == MOST_WRITERS) {
        index = --reading->writer_count;
        finish_writer(reading, reading->writers[index], false);
        free_writer(reading->writers[index]);
    }
    if (index == reading->writer_count) {
        reading->writers[reading->writer_count++] = zeroed(1, sizeof(struct writer));
        reading->writers[index]->name = checked(strdup(name));
        reading->writers[index]->runs.output = &reading->output;
    }
    struct writer *writer = reading->writers[index];
    memmove(reading->writers + 1, reading->writers, index * sizeof(struct writer *));
    return reading->writers[0] = writer;
}

static void on_message(void *context, const struct stats_message *news) {
    struct reading *reading = context;
    struct writer *writer = writer_named(reading, news->writer);
    if (news->kind != STATS_COMPLETE && stats_collection_is_swept(&writer->collection))
        end_collection(reading, writer, NULL);
    switch (news->kind) {
    case STATS_FULL:
        writer->next_is_full = true;
        break;
    case STATS_MARKING:
        begin_collection(reading, writer, news);
        break;
    case STATS_ABANDONED:
        abandon_collection(reading, writer);
        break;
    case STATS_GROWTH:
    case STATS_WARNING:
    case STATS_CANNOT_START:
        /* Growth can begin a run, and the collection would then end in the wrong one. */
        if (news->kind == STATS_CANNOT_START || news->values[1] == 0)
            end_collection(reading, writer, NULL);
        stats_runs_add_incident(&writer->runs, news);
        break;
    case STATS_RUN_TIME:
        stats_runs_end_process(&writer->runs, news->values[0]);
        break;
    default:
        if (writer->collecting)
            stats_collection_add(&writer->collection, news);
        else if (news->kind == STATS_HEAP)
            begin_collection(reading, writer, news);
        if (news->kind == STATS_COMPLETE)
            end_collection(reading, writer, NULL);
    }
}

static void *open_reading(const char *name, struct log *log, struct receiver receiver) {
    struct reading *reading = zeroed(1, sizeof *reading);
    reading->name = name;
    reading->lines.on_message = on_message;
    reading->lines.context = reading;
    reading->output = (struct stats_output){.log = log, .receiver = receiver};
    return reading;
}

static bool feed(void *state, const char *bytes, size_t length) {
    struct reading *reading = state;
    stats_lines_feed(&reading->lines, bytes, length);
    return true;
}

static bool finish(void *state, bool cut_is_expected) {
    struct reading *reading = state;
    stats_lines_finish(&reading->lines);
    for (size_t i = 0; i < reading->writer_count; i++)
        finish_writer(reading, reading->writers[i], cut_is_expected);
    return true;
}

static enum recognition recognises(const void *state, const char *head, size_t length) {
    (void)head, (void)length;
    const struct reading *reading = state;
    return reading->output.run_count > 0 ? FORMAT_RECOGNISED : FORMAT_NOT_SEEN;
}

static void close_reading(void *state) {
    struct reading *reading = state;
    if (reading->warnings > MOST_WARNINGS)
        message("%s: %zu more collections were skipped", reading->name,
                reading->warnings - MOST_WARNINGS);
    for (size_t i = 0; i < reading->writer_count; i++)
        free_writer(reading->writers[i]);
    free(reading);
}

const struct reader libgc_stats_reader = {open_reading, feed, finish, recognises, close_reading};

/* Every pause and sum of a heap, as columns of numbers. */
#include "html/data.h"

#include "analyse/lengths.h"
#include "common/memory.h"
#include "render/render.h"

#include <inttypes.h>

struct writer {
    FILE *out;
    const struct summary *summary;
    json_t *string_numbers; /* of the strings that columns have referred to, in that order */
    const char *phase;      /* whose column is being written */
};

struct column {
    const char *name;
    int64_t (*cell)(const struct writer *writer, const struct pause *pause, size_t member);
    size_t member; /* an offset in struct pause, for the cells that take one */
    bool is_time;
};

static int64_t number(const struct writer *writer, const struct pause *pause, size_t member) {
    (void)writer;
    return *(const int64_t *)(const void *)((const char *)pause + member);
}

static int64_t code(const struct writer *writer, const struct pause *pause, size_t member) {
    (void)writer;
    return ((const uint8_t *)pause)[member];
}

static int64_t string(const struct writer *writer, const struct pause *pause, size_t member) {
    const char *text = *(const char *const *)(const void *)((const char *)pause + member);
    if (!text)
        return UNKNOWN;
    json_t *known = json_object_get(writer->string_numbers, text);
    if (known)
        return json_integer_value(known);
    json_int_t next = (json_int_t)json_object_size(writer->string_numbers);
    return json_object_set_new(writer->string_numbers, text, json_integer(next)) == 0 ? next
                                                                                      : UNKNOWN;
}

/* With no clock, reports name a pause by the collector's own number for it. */
static int64_t shown_serial(const struct writer *writer, const struct pause *pause, size_t member) {
    return heap_is_timed(writer->summary->heap) ? UNKNOWN : number(writer, pause, member);
}

static int64_t kind(const struct writer *writer, const struct pause *pause, size_t member) {
    (void)writer, (void)member;
    return pause_collection(pause);
}

static int64_t time_accuracy(const struct writer *writer, const struct pause *pause,
                             size_t member) {
    (void)member;
    if (writer->summary->heap->cpu_timed)
        return ACCURACY_ESTIMATE;
    return pause->sum ? pause->sum->total_accuracy : ACCURACY_EXACT;
}

static int64_t phase(const struct writer *writer, const struct pause *pause, size_t member) {
    (void)member;
    return pause_phase_ns(pause, writer->phase);
}

#define MEMBER(name) offsetof(struct pause, name)

static const struct column columns[] = {
    {"start", number, MEMBER(start_ns), true},
    {"length", number, MEMBER(duration_ns), true},
    {"timeAccuracy", time_accuracy, 0, false},
    {"serial", shown_serial, MEMBER(serial), false},
    {"kind", kind, 0, false},
    {"cause", code, MEMBER(cause), false},
    {"reason", string, MEMBER(reason), false},
    {"stack", string, MEMBER(stack), false},
    {"generation", number, MEMBER(generation), false},
    {"stopping", number, MEMBER(stopping_ns), false},
    {"lastThread", string, MEMBER(last_thread), false},
    {"requested", number, MEMBER(requested_bytes), false},
    {"requestedAccuracy", code, MEMBER(requested_accuracy), false},
    {"usedBefore", number, MEMBER(used_before), false},
    {"usedAfter", number, MEMBER(used_after), false},
    {"beforeAccuracy", code, MEMBER(before_accuracy), false},
    {"afterAccuracy", code, MEMBER(after_accuracy), false},
    {"heapBefore", number, MEMBER(heap_before), false},
    {"heapAfter", number, MEMBER(heap_after), false},
    {"residentBefore", number, MEMBER(resident_before), false},
    {"residentAfter", number, MEMBER(resident_bytes), false},
    {"objectsBefore", number, MEMBER(objects_before), false},
    {"objectsAfter", number, MEMBER(objects_after), false},
    {"freedObjects", number, MEMBER(freed_objects), false},
};

/* Each value is written as its difference from the previous known one, which is short. A column
 * ends where the rest of it would only repeat its last value. */
static void write_column(const struct writer *writer, const struct column *column) {
    const struct pause *pauses = writer->summary->heap->pauses;
    size_t count = writer->summary->heap->pause_count;
    while (count > 1 && column->cell(writer, &pauses[count - 1], column->member) ==
                            column->cell(writer, &pauses[count - 2], column->member))
        count--;
    int64_t unit = column->is_time ? writer->summary->resolution_ns : 1, previous = 0;
    fprintf(writer->out, "{\"unit\":%" PRId64 ",\"steps\":[", unit);
    for (size_t i = 0; i < count; i++) {
        int64_t value = column->cell(writer, &pauses[i], column->member);
        if (i > 0)
            fputc(',', writer->out);
        if (value == UNKNOWN) {
            fputs("null", writer->out);
        } else {
            fprintf(writer->out, "%" PRId64, value / unit - previous);
            previous = value / unit;
        }
    }
    fputs("]}", writer->out);
}

static json_t *sum_data(const struct pause *pause, size_t row) {
    json_t *lengths = json_array();
    for (size_t i = 0; i < length_range_count(pause); i++) {
        struct length_range range = length_range_at(pause, i);
        json_array_append_new(
            lengths, json_pack("[II]", (json_int_t)range.typical_ns, (json_int_t)range.count));
    }
    const struct sum *sum = pause->sum;
    bool knows_longest = sum->max_ns != UNKNOWN || sum->count == 1;
    return json_pack("{sI sI sI sI si so so so so}", "row", (json_int_t)row, "from",
                     (json_int_t)sum->first_start_ns, "to", (json_int_t)sum->end_ns, "longest",
                     (json_int_t)pause_longest_ns(pause), "longestAccuracy",
                     knows_longest ? sum->max_accuracy : ACCURACY_ESTIMATE, "lengths", lengths,
                     "peakUsed", measurement_json(sum->peak_used_after), "peakHeap",
                     measurement_json(sum->peak_heap), "peakObjects",
                     measurement_json(sum->peak_objects_after));
}

static void write_sums(FILE *out, const struct heap *heap) {
    const char *separator = "";
    for (size_t i = 0; i < heap->pause_count; i++) {
        if (!heap->pauses[i].sum)
            continue;
        fputs(separator, out);
        write_script_json(out, sum_data(&heap->pauses[i], i), 0);
        separator = ",";
    }
}

static json_t *names_data(const struct writer *writer) {
    json_t *causes = json_array(), *phases = json_array(), *strings = json_array();
    for (size_t i = 0; i < CAUSE_COUNT; i++)
        json_array_append_new(causes, json_string(cause_names[i]));
    for (size_t i = 0; i < writer->summary->phase_count; i++)
        json_array_append_new(phases, json_string(writer->summary->phases[i].name));
    for (void *each = json_object_iter(writer->string_numbers); each;
         each = json_object_iter_next(writer->string_numbers, each))
        json_array_append_new(strings, json_string(json_object_iter_key(each)));
    return json_pack("{sI so so so}", "count", (json_int_t)writer->summary->heap->pause_count,
                     "causeNames", causes, "phaseNames", phases, "strings", strings);
}

void write_rows(FILE *out, const struct summary *summary) {
    struct writer writer = {out, summary, checked(json_object()), NULL};
    fputs("{\"columns\":{", out);
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        fprintf(out, "%s\n\"%s\":", i ? "," : "", columns[i].name);
        write_column(&writer, &columns[i]);
    }
    fputs("},\"phases\":[", out);
    for (size_t i = 0; i < summary->phase_count; i++) {
        fputs(i ? ",\n" : "\n", out);
        writer.phase = summary->phases[i].name;
        write_column(&writer, &(struct column){.cell = phase, .is_time = true});
    }
    fputs("],\n\"sums\":[", out);
    write_sums(out, summary->heap);
    fputs("],\n", out);
    write_script_json(out, names_data(&writer), JSON_EMBED);
    fputc('}', out);
    json_decref(writer.string_numbers);
}

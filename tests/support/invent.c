#include "invent.h"

#include "files.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

#define OR(value, otherwise) ((value) ? (value) : (otherwise))

static const char *origin(struct invented at) {
    return text("  <origin pid=\"%d\" heap=\"%d\" uptimeus=\"%lld\" />\n", OR(at.pid, 100),
                OR(at.heap, 1), (long long)OR(at.start_us, at.id * 10000));
}

const char *invent_initialized(struct invented heap) {
    return text(
        "<initialized timestamp=\"Mar 04 09:00:00 2031\" >\n"
        "  <attribute name=\"gcPolicy\" value=\"full\" />\n"
        "  <vmargs>\n    <vmarg name=\"secret\" />\n  </vmargs>\n%s"
        "  <process program=\"%s\" parent=\"1\" run=\"1\" epochus=\"%lld\" />\n"
        "  <collector name=\"%s\" version=\"1\" />\n  <format version=\"1\" />\n</initialized>\n\n",
        origin(heap), OR(heap.program, "demo"), (long long)OR(heap.epoch_us, 1930381200000000),
        OR(heap.collector, "mcheap"));
}

static const char *pause_element(struct invented pause) {
    if (!pause.kind)
        return "";
    return text("  <pause cause=\"allocation\" collections=\"%s\" startns=\"%lld\" "
                "ns=\"%lld\">\n%s  </pause>\n",
                pause.kind, (long long)OR(pause.start_us, pause.id * 10000) * 1000,
                (long long)OR(pause.pause_ns, OR(pause.pause_us, pause.id * 100) * 1000),
                OR(pause.phases, ""));
}

const char *invent_pause(struct invented pause) {
    long long size = OR(pause.size, 8 << 20), free_bytes = size - OR(pause.live, 1 << 20);
    double ms = (double)OR(pause.pause_us, pause.id * 100) / 1000;
    const char *after =
        text("<tenured freebytes=\"%lld\" totalbytes=\"%lld\" percent=\"0\" />", free_bytes, size);
    return text(
        "<af type=\"tenured\" id=\"%d\" timestamp=\"Mar 04 09:00:01 2031\" intervalms=\"1.000\">\n"
        "  <minimum requested_bytes=\"24\" />\n"
        "  <tenured freebytes=\"0\" totalbytes=\"%lld\" percent=\"0\" />\n"
        "  <gc type=\"global\" id=\"%d\" totalid=\"%d\" intervalms=\"1.000\">\n"
        "    <timesms mark=\"0.060\" sweep=\"0.030\" total=\"0.095\" />\n    %s\n  </gc>\n  %s\n"
        "  <time totalms=\"%.3f\" />\n%s%s  <allocated bytes=\"%lld\" />\n%s</af>\n\n",
        pause.id, size, pause.id, pause.id, after, after, ms, origin(pause), pause_element(pause),
        (long long)OR(pause.allocated, 4 << 20), OR(pause.extra, ""));
}

const char *invent_stanza(struct invented at, const char *name, const char *attributes) {
    return text("<%s timestamp=\"Mar 04 09:00:01 2031\" %s>\n%s%s</%s>\n\n", name, attributes,
                origin(at), OR(at.extra, ""), name);
}

const char *invent_sum(struct invented sum, int count, int64_t apart_us) {
    long long low = sum.pause_ns * 9 / 10, high = 2 * sum.pause_ns - low;
    long long first = sum.start_us * 1000, last = first + (count - 1) * apart_us * 1000;
    long long size = OR(sum.size, 8 << 20), live = OR(sum.live, 1 << 20);
    const char *bins = "";
    for (long long from = low; from <= high; from += high - low)
        bins = text("%s    <durations fromns=\"%lld\" belowns=\"%lld\" count=\"%d\" />\n", bins,
                    from - from / 20, from + from / 20, count / 2);
    sum.extra =
        text("  <sum cause=\"allocation\" collections=\"%s\" count=\"%d\" startns=\"%lld\" "
             "laststartns=\"%lld\" endns=\"%lld\" ns=\"%lld\" minns=\"%lld\" maxns=\"%lld\">\n%s%s"
             "    <allocated bytes=\"%lld\" />\n"
             "    <bytes usedbefore=\"%lld\" heapbefore=\"%lld\" usedafter=\"%lld\" "
             "heapafter=\"%lld\" peakusedafter=\"%lld\" peakheap=\"%lld\" />\n%s  </sum>\n",
             OR(sum.kind, "full"), count, first, last, last + high, (long long)sum.pause_ns * count,
             low, high, OR(sum.phases, ""), bins, (long long)OR(sum.allocated, 4 << 20) * count,
             size, size, live, size, live + 1024, size, OR(sum.extra, ""));
    return invent_stanza(sum, "short-pauses", text("id=\"%d\" belowns=\"1000000\"", sum.id));
}

const char *invent_pauses(struct invented heap, int first, int last) {
    const char *log = "";
    for (heap.id = first; heap.id <= last; heap.id++)
        log = text("%s%s", log, invent_pause(heap));
    return log;
}

const char *invent_log(struct invented heap, int first, int last) {
    return text(HEADER "%s%s", invent_initialized(heap), invent_pauses(heap, first, last));
}

const char *invent_classic(int hour, int first, int last) {
    const char *log = "<?xml version=\"1.0\" ?>\n\n<verbosegc version=\"20310101_AA\">\n\n";
    for (int id = first; id <= last; id++)
        log =
            text("%s<sys id=\"%d\" timestamp=\"Mar 04 %02d:00:%02d 2031\" intervalms=\"%d.000\">\n"
                 "  <time exclusiveaccessms=\"0.010\" />\n"
                 "  <tenured freebytes=\"1000\" totalbytes=\"9000\" percent=\"11\" />\n"
                 "  <gc type=\"global\" id=\"%d\" totalid=\"%d\" intervalms=\"0.000\">\n"
                 "    <tenured freebytes=\"6000\" totalbytes=\"9000\" percent=\"66\" />\n  </gc>\n"
                 "  <tenured freebytes=\"6000\" totalbytes=\"9000\" percent=\"66\" />\n"
                 "  <time totalms=\"%d.000\" />\n</sys>\n\n",
                 log, id, hour, id, 1001 - id, id, id, id);
    return log;
}

const char *invent_current(int hour, int first, int last) {
    const char *log = text(
        "<?xml version=\"1.0\" ?>\n\n"
        "<verbosegc xmlns=\"http://www.ibm.com/j9/verbosegc\" version=\"0a1b2c3_CMPRSS\">\n\n"
        "<initialized id=\"%d\" timestamp=\"2031-03-04T%02d:00:%02d.500\">\n</initialized>\n\n",
        first * 14 - 13, hour, first - 1);
    for (int n = first; n <= last; n++)
        log = text(
            "%s<exclusive-start id=\"%d\" timestamp=\"2031-03-04T%02d:00:%02d.000\" "
            "intervalms=\"%d.000\">\n"
            "  <response-info timems=\"0.000\" />\n</exclusive-start>\n"
            "<af-start totalBytesRequested=\"16\" />\n"
            "<gc-start type=\"global\">\n  <mem-info free=\"1000\" total=\"9000\" />\n</gc-start>\n"
            "<gc-op type=\"mark\" timems=\"0.500\" />\n"
            "<gc-end type=\"global\">\n  <mem-info free=\"6000\" total=\"9000\" />\n</gc-end>\n"
            "<af-end />\n<exclusive-end id=\"%d\" durationms=\"%d.000\" />\n\n",
            log, n * 14 - 12, hour, n, n == 1 ? 500 : 1000, n * 14, n);
    return log;
}

const char *edited(const char *log, const char *old, const char *new) {
    const char *place = strstr(log, old);
    cr_assert_not_null(place, "no \"%s\" to replace", old);
    return text("%.*s%s%s", (int)(place - log), log, new, place + strlen(old));
}

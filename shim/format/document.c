/* What makes a file stand alone: the header, `initialized` and the footer. */
#include "format/elements.h"
#include "host/process.h"

#include <stdio.h>
#include <stdlib.h>

enum { FORMAT_VERSION = 2, ARGUMENT_BYTES_MAX = 127 };

void format_header(struct xml *xml) {
    xml_raw(xml, "<?xml version=\"1.0\" ?>\n\n");
    xml_raw(xml, "<verbosegc version=\"gctap-" GCTAP_VERSION "\">\n\n");
}

void format_footer(struct xml *xml) {
    xml_raw(xml, FORMAT_FOOTER);
}

bool format_is_of_this_run(const char *text, size_t size) {
    char mark[sizeof process->run + 8];
    int length = snprintf(mark, sizeof mark, " run=\"%s\"", process->run);
    return memmem(text, size, mark, (size_t)length) != NULL;
}

/* Users' text cannot fake these marks, because its '<' and '"' are escaped. */
#define YIELDING_COLLECTOR "<collector yields=\"true\""

pid_t format_yielding_writer(const char *text) {
    static const char origin[] = "<origin pid=\"";
    const char *collector = strstr(text, "<collector "), *pid = strstr(text, origin);
    if (!collector || !pid)
        return 0;
    for (; collector; collector = strstr(collector + 1, "<collector "))
        if (strncmp(collector, YIELDING_COLLECTOR, strlen(YIELDING_COLLECTOR)) != 0)
            return 0;
    return (pid_t)strtol(pid + strlen(origin), NULL, 10);
}

static void named_value(struct xml *xml, const char *tag, struct setting value) {
    if (value.text ? !*value.text : value.number == UNKNOWN)
        return;
    xml_tag(xml, tag);
    xml_text(xml, "name", value.name);
    if (value.text)
        xml_text(xml, "value", value.text);
    else
        xml_number(xml, "value", value.number);
    xml_empty(xml);
}

static void attribute(struct xml *xml, const char *name, const char *text, figure number) {
    named_value(xml, "attribute", (struct setting){name, text, number});
}

static void size_attribute(struct xml *xml, const char *name, figure bytes) {
    char text[24];
    *xml_put_hex(text, bytes, 1, "abcdef") = '\0';
    attribute(xml, name, bytes == UNKNOWN ? NULL : text, UNKNOWN);
}

static void limit_attribute(struct xml *xml, const char *name, uint64_t bytes) {
    attribute(xml, name, NULL, bytes == NO_MEMORY_LIMIT ? UNKNOWN : bytes);
}

static void format_system(struct xml *xml) {
    xml_tag(xml, "system");
    xml_children(xml);
    attribute(xml, "physicalMemory", NULL, process->physical_bytes);
    attribute(xml, "numCPUs", NULL, process->cpu_count);
    attribute(xml, "architecture", process->system.machine, UNKNOWN);
    attribute(xml, "os", process->system.sysname, UNKNOWN);
    attribute(xml, "osVersion", process->system.release, UNKNOWN);
    limit_attribute(xml, "addressSpaceLimit", process->limits.address_space);
    limit_attribute(xml, "dataLimit", process->limits.data);
    limit_attribute(xml, "cgroupMemoryLimit", process->limits.cgroup);
    xml_close(xml);
}

static void format_arguments(struct xml *xml) {
    xml_tag(xml, "vmargs");
    xml_children(xml);
    for (size_t i = 0; i < process->argument_count; i++) {
        xml_tag(xml, "vmarg");
        if (*process->arguments[i])
            xml_text_within(xml, "name", process->arguments[i], ARGUMENT_BYTES_MAX);
        else
            xml_raw(xml, " name=\"\"");
        xml_empty(xml);
    }
    xml_close(xml);
}

static void format_collector(struct xml *xml, const struct description *description,
                             uint64_t min_pause_ns) {
    xml_tag(xml, "collector");
    xml_text(xml, "yields", description->yields_log_name ? "true" : NULL);
    xml_text(xml, "name", description->collector);
    xml_text(xml, "version", description->version);
    if (!description->settings[0].name && min_pause_ns == 0) {
        xml_empty(xml);
        return;
    }
    xml_children(xml);
    for (size_t i = 0; i < DESCRIPTION_SETTINGS_MAX && description->settings[i].name; i++)
        named_value(xml, "setting", description->settings[i]);
    if (min_pause_ns > 0) {
        char time[XML_NUMBER_MAX];
        *xml_put(xml_put_decimal(time, min_pause_ns), "ns") = '\0';
        named_value(xml, "setting", (struct setting){"GCTAP_MIN_PAUSE", .text = time});
    }
    xml_close(xml);
}

static void format_earlier(struct xml *xml, const struct origin *origin) {
    if (origin->earlier_full == 0 && origin->earlier_partial == 0)
        return;
    xml_tag(xml, "earlier");
    xml_number(xml, "full", origin->earlier_full);
    xml_number(xml, "partial", origin->earlier_partial);
    xml_empty(xml);
}

void format_initialized(struct xml *xml, const struct origin *origin,
                        const struct description *description, struct place place) {
    xml_tag(xml, "initialized");
    format_timestamp(xml, origin->start_ns);
    xml_raw(xml, " ");
    xml_children(xml);
    attribute(xml, "gcPolicy", description->policy, UNKNOWN);
    size_attribute(xml, "maxHeapSize", description->max_bytes);
    size_attribute(xml, "initialHeapSize", description->initial_bytes);
    size_attribute(xml, "pageSize", process->page_bytes);
    attribute(xml, "gcthreads", NULL, description->threads);
    format_system(xml);
    format_arguments(xml);
    format_origin(xml, origin, origin->start_ns);

    xml_tag(xml, "process");
    xml_text(xml, "program", process->program);
    xml_number(xml, "parent", (figure)process->parent);
    xml_text(xml, "run", process->run);
    xml_number(xml, "epochus", origin->start_epoch_us);
    xml_text(xml, "boot", place.boot);
    xml_number(xml, "pidspace", place.pid_namespace);
    xml_microseconds(xml, "aliveus", place.since_boot_ns);
    xml_empty(xml);

    format_collector(xml, description, origin->min_pause_ns);
    format_earlier(xml, origin);
    xml_tag(xml, "format");
    xml_number(xml, "version", FORMAT_VERSION);
    xml_empty(xml);
    format_lifetime(xml, &origin->lifetime);
    xml_close(xml);
}

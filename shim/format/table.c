/* The stanza of a table. */
#include "format/elements.h"

/* Rows with stacks are long. The rest of the text's buffer is for a header. */
enum { TABLE_BYTES_MAX = 160 * 1024 };

static void format_location(struct xml *xml, const char *tag, struct location location) {
    xml_tag(xml, tag);
    xml_text(xml, "object", location.binary->path);
    xml_hex(xml, "offset", location.offset);
    format_build(xml, location.binary);
    xml_empty(xml);
}

static void format_site(struct xml *xml, const struct site *site) {
    xml_tag(xml, "stack");
    xml_children(xml);
    for (size_t i = 0; i < site->count; i++)
        format_location(xml, "frame", site->frames[i]);
    xml_close(xml);
}

static void format_link(struct xml *xml, const struct label *link) {
    xml_tag(xml, "link");
    xml_text(xml, "name", link->name);
    if (!link->location.binary) {
        xml_empty(xml);
        return;
    }
    xml_children(xml);
    format_location(xml, "place", link->location);
    xml_close(xml);
}

static void format_row(struct xml *xml, const struct row *row) {
    xml_tag(xml, "row");
    xml_text(xml, "kind", row->kind);
    xml_text(xml, "name", row->label.name);
    xml_number(xml, "objects", row->count.objects);
    xml_number(xml, "bytes", row->count.bytes);
    xml_number(xml, "errorbytes", row->error_bytes);
    if (!row->label.location.binary && row->site.count == 0 && row->link_count == 0) {
        xml_empty(xml);
        return;
    }
    xml_children(xml);
    if (row->label.location.binary)
        format_location(xml, "place", row->label.location);
    if (row->site.count > 0)
        format_site(xml, &row->site);
    for (size_t i = 0; i < row->link_count; i++)
        format_link(xml, &row->links[i]);
    xml_close(xml);
}

/* False if the `kept` largest rows take too much room. It stops before they overrun the buffer,
 * and with it what precedes the table. */
static bool format_largest_rows(struct xml *xml, const struct entry *entry, size_t kept) {
    const struct table *table = entry->records.table;
    uint64_t omitted = table->omitted + table->row_count - kept;
    size_t start = xml_size(xml);
    xml_tag(xml, "table");
    format_timestamp(xml, table->ns);
    xml_text(xml, "name", table->name);
    xml_number(xml, "omitted", omitted > 0 ? omitted : UNKNOWN);
    xml_children(xml);
    format_origin(xml, entry->origin, table->ns);
    for (size_t i = 0; i < table->row_count; i++) {
        if (kept == table->row_count || table_rank(table, i) < kept)
            format_row(xml, &table->rows[i]);
        if (!xml->overflowed && xml_size(xml) - start > TABLE_BYTES_MAX)
            return false;
    }
    xml_close(xml);
    return true;
}

void format_table(struct xml *xml, const struct entry *entry) {
    const struct xml before = *xml;
    for (size_t kept = entry->records.table->row_count; !format_largest_rows(xml, entry, kept);
         kept = kept * 2 / 3)
        *xml = before;
}

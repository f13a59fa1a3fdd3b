/* The stanza of a table. */
#include "format/elements.h"

void format_table(struct xml *xml, const struct entry *entry) {
    const struct table *table = entry->records.table;
    xml_tag(xml, "table");
    format_timestamp(xml, table->ns);
    xml_text(xml, "name", table->name);
    xml_number(xml, "omitted", table->omitted > 0 ? table->omitted : UNKNOWN);
    xml_children(xml);
    format_origin(xml, entry->origin, table->ns);
    for (const struct row *row = table->rows; row < table->rows + table->row_count; row++) {
        xml_tag(xml, "row");
        xml_text(xml, "name", row->name);
        xml_number(xml, "objects", row->count.objects);
        xml_number(xml, "bytes", row->count.bytes);
        xml_empty(xml);
    }
    xml_close(xml);
}

#include "export/export.h"

const struct export_format export_formats[] = {
    {"csv", "a header, then a row a pause", export_csv, false},
    {"jsonl", "the same rows as JSON objects, one a line", export_jsonl, false},
    {"perfetto", "a timeline for ui.perfetto.dev, in Chrome's trace-event JSON", export_perfetto,
     true},
    {"openmetrics", "a pause histogram and gauges for Prometheus", export_openmetrics, false},
    {"omr", "the current J9 dialect, for GCViewer and other Java tools", export_omr, true},
    {"folded", "microseconds paused by stack, for flame graphs", export_folded, false},
    {"folded-live", "live bytes by the stack that allocated them; needs --leaks",
     export_folded_live, false},
    {0},
};

#include "leaks/holders.h"

#include "base/memory.h"
#include "leaks/paths.h"

enum { ROOTS_MAX = 256 * 1024, WAITING_MAX = 128 * 1024 };

/* The shim cannot see where a global ends. It takes words that are close together and lead to one
 * type for a static array, and the longer such a run is, the more its words share. */
enum { RUN_GAP_BYTES = 512, SHARE_PATH_AFTER = 16, SHARE_ROOT_AFTER = 64 * 1024, SHARERS = 64 };

struct root {
    uintptr_t key;
    uint64_t bytes, objects;
    uint32_t path;
    uint8_t kind;
    bool is_deep_in_run;
};

struct holders {
    struct graph graph;
    bool searching;
    size_t first_waiting, waiting_count;
    uint32_t last_root; /* root 0 stands for all that found no room */
    struct {
        uintptr_t last_word;
        uint64_t type, length;
        struct way way;
    } run;
    struct paths paths;
    struct root roots[ROOTS_MAX];
    struct visit waiting[WAITING_MAX]; /* a ring */
};

struct holders *holders_create(struct graph graph) {
    struct holders *holders = memory_take(sizeof *holders);
    if (holders) {
        holders->graph = graph;
        holders->roots[0].kind = ROOT_UNKNOWN;
    }
    return holders;
}

void holders_destroy(struct holders *holders) {
    if (holders)
        memory_return(holders, sizeof *holders);
}

static struct way new_root(struct holders *holders, struct root root) {
    if (holders->last_root + 1 == ROOTS_MAX)
        return (struct way){0};
    holders->roots[++holders->last_root] = root;
    return (struct way){holders->last_root, root.path};
}

struct way holders_add_root(struct holders *holders, enum root_kind kind, uintptr_t key) {
    uint32_t path = paths_begin(&holders->paths);
    return new_root(holders, (struct root){.key = key, .path = path, .kind = (uint8_t)kind});
}

void holders_add_global(struct holders *holders, uintptr_t address, struct held held) {
    __typeof__(holders->run) *run = &holders->run;
    bool continues = address - run->last_word <= RUN_GAP_BYTES && held.type == run->type;
    run->length = continues ? run->length + 1 : 0;
    run->last_word = address;
    run->type = held.type;
    bool is_deep = run->length >= SHARE_PATH_AFTER, shares = is_deep && run->length % SHARERS != 0;
    if (!shares || run->length < SHARE_ROOT_AFTER) {
        uint32_t path = shares ? run->way.path : paths_begin(&holders->paths);
        run->way = new_root(holders, (struct root){address, .path = path, ROOT_GLOBAL, is_deep});
    }
    holders_reach(holders, run->way, held);
}

static bool is_crowded(const struct holders *holders) {
    return holders->waiting_count >= WAITING_MAX / 2;
}

/* With no room at all the object is not scanned, and what only it holds is never reached. */
void holders_resume_later(struct holders *holders, struct visit rest) {
    if (holders->waiting_count < WAITING_MAX)
        holders->waiting[(holders->first_waiting + holders->waiting_count++) % WAITING_MAX] = rest;
}

void holders_reach(struct holders *holders, struct way from, struct held held) {
    struct way way = from;
    if (holders->paths.items[from.path].type != held.type)
        way.path = paths_step(&holders->paths, from.path, held.type);
    holders->paths.items[way.path].bytes += held.bytes;
    holders->roots[way.root].bytes += held.bytes;
    holders->roots[way.root].objects++;
    if (held.has_references)
        holders_resume_later(holders, (struct visit){held.object, 0, way});
    if (!holders->searching && is_crowded(holders))
        holders_search(holders);
}

/* When many are waiting the search goes depth-first, which a wide graph needs less room for. */
void holders_search(struct holders *holders) {
    holders->searching = true;
    while (holders->waiting_count > 0) {
        size_t next = holders->first_waiting;
        if (is_crowded(holders))
            next += holders->waiting_count - 1;
        else
            holders->first_waiting = holders->waiting_count > 1 ? (next + 1) % WAITING_MAX : 0;
        holders->waiting_count--;
        holders->graph.scan(holders->graph.context, holders->waiting[next % WAITING_MAX]);
    }
    holders->searching = false;
}

static void add_row(struct holders *holders, struct table *table, const struct root *root) {
    static const char *const kinds[] = {
        [ROOT_GLOBAL] = "global",       [ROOT_VARIABLE] = "variable",
        [ROOT_STACK] = "stack",         [ROOT_UNCOLLECTABLE] = "uncollectable",
        [ROOT_COLLECTOR] = "collector", [ROOT_ANONYMOUS] = "root",
        [ROOT_UNKNOWN] = "unknown",
    };
    const struct graph *graph = &holders->graph;
    struct row *row = table_add(table, NULL, (struct count){root->objects, root->bytes});
    if (!row)
        return;
    row->kind = kinds[root->kind];
    if (root->kind == ROOT_GLOBAL)
        row->label.location = location_of(root->key);
    else if (root->kind != ROOT_UNKNOWN)
        graph->name_root(graph->context, root->kind, root->key, &row->label);
    uint64_t types[ROW_LINKS_MAX];
    row->link_count = paths_main_chain(&holders->paths, root->path, types);
    for (size_t i = 0; i < row->link_count; i++) {
        row->links[i] = (struct label){0};
        graph->name_type(graph->context, types[i], &row->links[i]);
    }
}

/* The words of a static array hold little each. Neighbours are joined until they hold a small share
 * of the heap, so that the array fits the table, and little is blamed on a global beside it. */
static void join_runs(struct holders *holders, uint64_t share_bytes) {
    struct root *first = NULL;
    for (struct root *root = holders->roots; root <= holders->roots + holders->last_root; root++) {
        if (!root->is_deep_in_run || root->bytes >= share_bytes / 2) {
            first = root->is_deep_in_run ? first : NULL;
        } else if (!first || first->bytes >= share_bytes) {
            first = root;
        } else {
            first->bytes += root->bytes;
            first->objects += root->objects;
            root->bytes = root->objects = 0;
        }
    }
}

void holders_fill(struct holders *holders, struct table *table, uint64_t ns) {
    enum { RUN_ROWS = 100, SMALLEST_SHARE = 4096 };
    const struct root *end = holders->roots + holders->last_root + 1;
    uint64_t total_bytes = 0;
    for (const struct root *root = holders->roots; root < end; root++)
        total_bytes += root->bytes;
    join_runs(holders, total_bytes / RUN_ROWS);
    paths_add_up(&holders->paths);
    table_start(table, "holders", ns);
    for (const struct root *root = holders->roots; root < end; root++) {
        if (root->bytes > total_bytes / SMALLEST_SHARE)
            add_row(holders, table, root);
        else
            table->omitted += root->objects > 0;
    }
}

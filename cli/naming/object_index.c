/* libdw's own searches by address do not serve. That for symbols reads them all each time, and that
 * for units needs .debug_aranges, which Clang and Crystal do not write. */
#include "naming/object_index.h"

#include "common/memory.h"
#include "common/order.h"
#include "model/stack.h"
#include "naming/spelling.h"

#include <dwarf.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_SCOPE = 128 };

/* The addresses of a symbol, or some of those of a compilation unit. */
struct range {
    uint64_t start, end;
    const char *symbol;
    Dwarf_Die unit;
};

struct ranges {
    struct range *all;
    size_t count;
};

struct object_index {
    Dwfl_Module *module;
    struct ranges symbols, units;
    bool has_read_units;
    Dwarf_Addr dwarf_bias;
};

/* Of two aliases the one with fewer underscores is the public one, and comes last. */
static int compare_ranges(const void *left, const void *right) {
    const struct range *a = left, *b = right;
    ORDER_BY(a->start, b->start);
    if (!a->symbol || !b->symbol)
        return 0;
    ORDER_BY(strspn(b->symbol, "_"), strspn(a->symbol, "_"));
    return strcmp(b->symbol, a->symbol);
}

static void sort_ranges(struct ranges *ranges) {
    if (ranges->count > 1)
        qsort(ranges->all, ranges->count, sizeof *ranges->all, compare_ranges);
}

static struct range *range_at(const struct ranges *ranges, uint64_t address) {
    size_t low = 0, high = ranges->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (ranges->all[middle].start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 && address < ranges->all[low - 1].end ? &ranges->all[low - 1] : NULL;
}

struct object_index *object_index_of(Dwfl_Module *module) {
    struct object_index *index = zeroed(1, sizeof *index);
    index->module = module;
    for (int i = 1, count = dwfl_module_getsymtab(module); i < count; i++) {
        GElf_Sym symbol;
        GElf_Addr start;
        GElf_Word section;
        const char *name =
            dwfl_module_getsym_info(module, i, &symbol, &start, &section, NULL, NULL);
        if (name && *name && symbol.st_size > 0 && section != SHN_UNDEF &&
            GELF_ST_TYPE(symbol.st_info) != STT_TLS)
            APPEND(index->symbols.all, index->symbols.count,
                   ((struct range){.start = start, .end = start + symbol.st_size, .symbol = name}));
    }
    sort_ranges(&index->symbols);
    return index;
}

void write_symbol_at(FILE *out, const struct object_index *index, uint64_t address) {
    const struct range *range = range_at(&index->symbols, address);
    if (!range)
        return;
    char *spelt = spell_symbol(range->symbol);
    fputs(spelt, out);
    free(spelt);
}

static void read_units(struct object_index *index) {
    index->has_read_units = true;
    Dwarf *dwarf = dwfl_module_getdwarf(index->module, &index->dwarf_bias);
    struct range range = {0};
    for (Dwarf_CU *unit = NULL;
         dwarf && dwarf_get_units(dwarf, unit, &unit, NULL, NULL, &range.unit, NULL) == 0;) {
        Dwarf_Addr base;
        for (ptrdiff_t next = 0;
             (next = dwarf_ranges(&range.unit, next, &base, &range.start, &range.end)) > 0;)
            if (range.start > 0 && range.start < range.end) /* discarded code is left at 0 */
                APPEND(index->units.all, index->units.count, range);
    }
    sort_ranges(&index->units);
}

/* The functions around an address, outermost first. */
struct nest {
    Dwarf_Die functions[DEEPEST_SCOPE];
    size_t count;
};

static bool is_namespace(int tag) {
    return tag == DW_TAG_namespace || tag == DW_TAG_module;
}

/* dwarf_getscopes gives up at a namespace, and at a function inlined from another unit. */
static bool find_nest(Dwarf_Die *scope, Dwarf_Addr address, struct nest *nest, int depth) {
    Dwarf_Die child;
    if (depth == DEEPEST_SCOPE || dwarf_child(scope, &child) != 0)
        return false;
    do {
        int tag = dwarf_tag(&child);
        if (is_namespace(tag) && find_nest(&child, address, nest, depth + 1))
            return true;
        if (dwarf_haspc(&child, address) > 0) {
            if (tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine)
                nest->functions[nest->count++] = child;
            find_nest(&child, address, nest, depth + 1);
            return true;
        }
    } while (dwarf_siblingof(&child, &child) == 0);
    return false;
}

static const char *name_of(Dwarf_Die *function) {
    Dwarf_Attribute attribute;
    const char *name =
        dwarf_formstring(dwarf_attr_integrate(function, DW_AT_linkage_name, &attribute));
    if (!name)
        name = dwarf_diename(function);
    return name ? name : "?";
}

struct source_line {
    const char *path;
    int number;
};

static struct source_line line_at(Dwarf_Die *unit, Dwarf_Addr address) {
    Dwarf_Line *row = dwarf_getsrc_die(unit, address);
    struct source_line line = {dwarf_linesrc(row, NULL, NULL), 0};
    dwarf_lineno(row, &line.number);
    return line;
}

static struct source_line line_that_calls(Dwarf_Die *inlined, Dwarf_Die *unit) {
    Dwarf_Attribute attribute;
    Dwarf_Word file, number;
    Dwarf_Files *files;
    if (dwarf_formudata(dwarf_attr(inlined, DW_AT_call_file, &attribute), &file) != 0 ||
        dwarf_formudata(dwarf_attr(inlined, DW_AT_call_line, &attribute), &number) != 0 ||
        dwarf_getsrcfiles(unit, &files, NULL) != 0)
        return (struct source_line){0};
    return (struct source_line){dwarf_filesrc(files, file, NULL, NULL), (int)number};
}

static void write_frame(FILE *out, const char *symbol, struct source_line line) {
    char *function = spell_function(symbol), *frame = spell_frame(function, line.path, line.number);
    fputs(frame, out);
    free(frame);
    free(function);
}

void write_frames_at(FILE *out, struct object_index *index, uint64_t call) {
    if (!index->has_read_units)
        read_units(index);
    Dwarf_Addr address = call - index->dwarf_bias;
    struct range *code = range_at(&index->units, address);
    struct source_line line = {0};
    struct nest nest;
    nest.count = 0;
    if (code) {
        line = line_at(&code->unit, address);
        find_nest(&code->unit, address, &nest, 0);
    }
    for (; nest.count > 1; nest.count--) {
        Dwarf_Die *inlined = &nest.functions[nest.count - 1];
        write_frame(out, name_of(inlined), line);
        fputc(FRAME_SEPARATOR, out);
        line = line_that_calls(inlined, &code->unit);
    }
    /* Only its symbol has the class of a Crystal method, or the scope of a static C++ function. */
    const struct range *function = range_at(&index->symbols, call);
    if (function || nest.count > 0)
        write_frame(out, function ? function->symbol : name_of(nest.functions), line);
}

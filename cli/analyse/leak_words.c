#include "analyse/leak_words.h"

#include "collectors/collector.h"
#include "common/memory.h"
#include "common/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct label format_estimate(double bytes, double error) {
    if (!(error > 0))
        return format_quantity(UNIT_BYTES, bytes);
    bool large = fmax(bytes, error) >= GIB;
    double unit = large ? GIB : MIB;
    int decimals = error >= 2 * unit ? 0 : error >= 0.2 * unit ? 1 : 2;
    struct label label;
    snprintf(label.text, sizeof label.text, "%.*f %s ± %.*f", decimals, bytes / unit,
             large ? "GiB" : "MiB", decimals, fmax(0.01, error / unit));
    return label;
}

/* Such as "48-byte objects", or "objects of 4 to 8 MiB". */
static bool is_description(const char *type) {
    return strstr(type, " objects") || strstr(type, "objects of ") == type;
}

char *type_title(const struct table_row *type) {
    if (!type->stack || !is_description(type->name))
        return checked(strdup(type->name));
    return string_format("%s, mostly from %.*s", type->name, stack_function_length(type->stack),
                         type->stack);
}

char *holder_title(const struct table_row *holder) {
    static const struct {
        const char *before_name, *nameless;
    } words[HOLDER_KIND_COUNT] = {
        [HOLDER_ROOT] = {"the root", "a root without a name"},
        [HOLDER_GLOBAL] = {"the global", "a global"},
        [HOLDER_VARIABLE] = {"the variable", "a variable"},
        [HOLDER_STACK] = {"the stack of thread", "the stack of a fiber or thread"},
        [HOLDER_UNKNOWN] = {"the unseen root", "no root that can be seen"},
        [HOLDER_UNCOLLECTABLE] = {"uncollectable", "uncollectable objects"},
        [HOLDER_COLLECTOR] = {"the collector's own", "the collector's own data"},
    };
    if (!*holder->name)
        return checked(strdup(words[holder->holder].nameless));
    return string_format("%s `%s`", words[holder->holder].before_name, holder->name);
}

static void write_frame(FILE *out, const char *preface, const char *stack) {
    int function = stack_function_length(stack);
    int frame = (int)(strchrnul(stack, FRAME_SEPARATOR) - stack);
    fprintf(out, "%s `%.*s`", preface, function, stack);
    if (memmem(stack, (size_t)frame, "+0x", strlen("+0x")))
        fputs(" (unnamed without a debug file)", out);
    else if (frame > function)
        fprintf(out, " (%.*s)", frame - function - 1, stack + function + 1);
}

static void write_type(FILE *out, const struct table_row *type) {
    if (type->objects == UNKNOWN)
        fprintf(out, is_description(type->name) ? "%s" : "objects of type `%s`", type->name);
    else if (is_description(type->name))
        fprintf(out, "%s, %" PRId64 " in all", type->name, type->objects);
    else
        fprintf(out, "%" PRId64 " object%s of type `%s`", type->objects,
                type->objects == 1 ? "" : "s", type->name);
}

static void write_site(FILE *out, const struct leaks *leaks) {
    write_frame(out, "allocated by", leaks->site_stack);
    if (leaks->site_caller)
        write_frame(out, " for", leaks->site_caller);
}

static void write_holder(FILE *out, const struct leaks *leaks) {
    char *holder = holder_title(&leaks->holder->latest);
    fprintf(out, "held by %s", holder);
    free(holder);
}

/* The size is the site's if there is one, since a type or holder may have steady data too. */
static void write_culprits(FILE *out, const struct leaks *leaks) {
    const struct table_row *sized = leaks->site_stack ? &leaks->site.latest
                                    : leaks->holder   ? &leaks->holder->latest
                                                      : &leaks->type->latest;
    if (sized->bytes == UNKNOWN)
        fputs("Growing", out);
    else
        fprintf(out, "%s, growing",
                format_estimate((double)sized->bytes, (double)sized->error_bytes).text);
    if (leaks->site_stack) {
        fputs(", ", out);
        write_site(out, leaks);
    }
    if (leaks->type) {
        fputs(leaks->site_stack ? "; " : ": ", out);
        write_type(out, &leaks->type->latest);
    }
    if (leaks->holder) {
        fputs("; ", out);
        write_holder(out, leaks);
    }
    if (!leaks->site_stack && leaks->census[TABLE_SITES].latest)
        fputs("; the samples are too few or too scattered to name a site", out);
    fputc('.', out);
}

static int weight_of(const struct census *census) {
    return census_can_tell(census) + census_can_clear(census);
}

/* The one that has most to say, or NULL. */
static const struct census *best_census(const struct leaks *leaks) {
    const struct census *best = NULL;
    for (const struct census *each = leaks->census; each < leaks->census + TABLE_KIND_COUNT; each++)
        if (each->latest && (!best || weight_of(each) > weight_of(best)))
            best = each;
    return best;
}

/* Samples miss a leak that is small beside their error, so only a count can clear a program whose
 * first site seems to have grown. */
static bool is_in_doubt(const struct leaks *leaks) {
    const struct census *sites = &leaks->census[TABLE_SITES], *types = &leaks->census[TABLE_TYPES];
    return types->latest && !census_can_clear(types) && census_can_tell(sites) &&
           sites->row_count > 0 && sites->rows->growth_bytes > sites->rows->growth_error_bytes;
}

/* Such a rise may be a last phase of the work, or a leak that has only just begun. */
static bool has_late_rise(const struct leaks *leaks) {
    for (const struct census *each = leaks->census; each < leaks->census + TABLE_KIND_COUNT; each++)
        if (each->row_count > 0 && each->rows->rose_late)
            return true;
    return false;
}

/* A cache that filled after the baseline can dwarf a leak. Samples are too noisy to tell of that.
 */
static bool hides_growing_type(const struct leaks *leaks) {
    const struct census *types = &leaks->census[TABLE_TYPES];
    for (size_t i = 1; i < types->row_count; i++)
        if (types->rows[i].growing)
            return !types->rows->growing;
    return false;
}

static void write_no_culprit(FILE *out, const struct leaks *leaks, const struct census *census) {
    if (is_in_doubt(leaks))
        fputs("Too little to tell: the samples may show growth, and the heap was not counted twice "
              "after start-up. Run for longer.",
              out);
    else if (has_late_rise(leaks))
        fputs("Too little to tell: live data rose only towards the end, as it does in a last phase "
              "of work or in a leak that has just begun. Run for longer.",
              out);
    else if (hides_growing_type(leaks))
        fputs("Too little to tell: a type still grows, but by far less than another that has "
              "stopped. Run for longer.",
              out);
    else if (census_can_clear(census))
        fprintf(out, "No leak found: from %s to %s, nothing grew steadily enough to be blamed.",
                AS_TIME(census->baseline->time_ns), AS_TIME(census->latest->time_ns));
    else if (census_can_tell(census))
        fprintf(
            out,
            "Too little to tell: the censuses end at %s, and may show only start-up. Each needs "
            "a full collection, and the run was too short for later ones.",
            AS_TIME(census->latest->time_ns));
    else
        fprintf(out,
                "Too little to tell: growth shows between two censuses after start-up, and there "
                "is only that at %s. Each needs a full collection, so run for longer.",
                AS_TIME(census->latest->time_ns));
}

char *leak_verdict(const struct leaks *leaks) {
    const struct census *census = best_census(leaks);
    if (!census)
        return NULL;
    char *verdict;
    FILE *out = checked(open_memstream(&verdict, &(size_t){0}));
    if (leaks_have_culprit(leaks))
        write_culprits(out, leaks);
    else
        write_no_culprit(out, leaks, census);
    fclose(out);
    return verdict;
}

char *with_culprit(const struct leaks *leaks, const char *evidence) {
    if (!leaks_have_culprit(leaks))
        return checked(strdup(evidence));
    char *sentences;
    FILE *out = checked(open_memstream(&sentences, &(size_t){0}));
    const char *type = leaks->type ? leaks->type->latest.name : NULL;
    fprintf(out, "%s What grows is ", evidence);
    if (type)
        fprintf(out, is_description(type) ? "%s" : "objects of type `%s`", type);
    else
        fputs("data", out);
    if (leaks->site_stack) {
        fputc(' ', out);
        write_site(out, leaks);
    }
    if (leaks->holder) {
        fputs(leaks->site_stack ? " and " : " ", out);
        write_holder(out, leaks);
    }
    fputc('.', out);
    fclose(out);
    return sentences;
}

char *how_to_find_culprit(const struct leaks *leaks, const struct heap *heap) {
    if (leaks_have_culprit(leaks) || (!leaks->verdict && !collector_of(heap)->tells_leaks))
        return NULL;
    return checked(strdup(leaks->verdict
                              ? "The censuses of --leaks name no culprit yet; a longer run may."
                              : "To name the leak, run it again with 'gctap run --leaks'."));
}

/* A tuning's results, for people and for programs. */
#include "tune/tuning.h"

#include "common/memory.h"
#include "common/text.h"

#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static const char *const state_names[] = {
    [STATE_OK] = "ok",
    [STATE_FAILED] = "failed",
    [STATE_TIMED_OUT] = "timed-out",
    [STATE_OVERRIDDEN] = "overridden",
    [STATE_TOO_BIG] = "over-max-rss",
};

static const struct {
    const char *name, *sentence;
} verdicts[] = {
    [VERDICT_FASTER] = {"faster", "The best setting, by wall time:"},
    [VERDICT_PAUSES_LESS] = {"pauses-less", "Wall time is too noisy to decide, so this goes by "
                                            "time paused (more --runs may settle it):"},
    [VERDICT_FITS] = {"fits", "The baseline is over --max-rss. The fastest setting within it:"},
    [VERDICT_BASELINE] = {"baseline", "Nothing beats the baseline."},
    [VERDICT_TOO_NOISY] =
        {"too-noisy", "Nothing beats the baseline beyond doubt: wall time is too noisy to "
                      "decide,\nand time paused shows no clear gain (more --runs may settle it)."},
    [VERDICT_NOTHING_TO_GAIN] =
        {"nothing-to-gain",
         "Nothing beats the baseline: no setting could save 2% of its time, so none was tried."},
    [VERDICT_NOTHING_FITS] = {"nothing-fits",
                              "Nothing stays within --max-rss, not even the baseline."},
    [VERDICT_UNDECIDED] = {"undecided", "Nothing beats the baseline so far."},
};

static const struct {
    const char *heading, *key;
    enum unit unit;
} columns[MEASURE_COUNT] = {
    [MEASURE_WALL] = {"wall", "wall_ms", UNIT_NS},
    [MEASURE_PAUSED] = {"paused", "paused_ms", UNIT_NS},
    [MEASURE_LONGEST] = {"longest", "longest_pause_ms", UNIT_NS},
    [MEASURE_PAUSES] = {"pauses", "pauses", UNIT_COUNT},
    [MEASURE_RESIDENT] = {"peak RSS", "peak_rss_bytes", UNIT_BYTES},
};

/* A limit on memory must hold in every run; the rest are typical values. */
static double shown_value(const struct candidate *candidate, enum measure measure) {
    struct spread spread = candidate_spread(candidate, measure);
    return measure == MEASURE_RESIDENT ? spread.most : spread.median;
}

char *candidate_title(const struct candidate *candidate) {
    const struct proposal *proposal = &candidate->proposal;
    return proposal->setting_count > 0 ? proposal_variables(proposal) : checked(strdup("baseline"));
}

static bool needs_quotes(const char *word, bool is_first) {
    for (const char *next = word; *next; next++)
        if (!isalnum((unsigned char)*next) && !strchr("_-+./:,@%", *next) &&
            (*next != '=' || is_first || next == word))
            return true;
    return !*word;
}

/* What would drive a terminal is spelled out in $'...', which gives the shell the same bytes. */
static void print_word(FILE *out, const char *word, bool is_first) {
    if (!needs_quotes(word, is_first)) {
        fputs(word, out);
        return;
    }
    char *safe = terminal_safe(word);
    bool spelled = strcmp(safe, word) != 0;
    free(safe);
    fputs(spelled ? "$'" : "'", out);
    for (const unsigned char *next = (const unsigned char *)word; *next; next++) {
        if (spelled && (!isprint(*next) || strchr("'\\!", *next)))
            fprintf(out, "\\%03o", *next);
        else if (*next == '\'')
            fputs("'\\''", out);
        else
            fputc(*next, out);
    }
    fputc('\'', out);
}

static char *line_to_paste(const struct tuning *tuning, const struct candidate *best) {
    if (tuning->collector && tuning->collector->code_to_paste)
        return tuning->collector->code_to_paste(&best->proposal);
    char *line, *settings = candidate_title(best);
    size_t length;
    FILE *out = checked(open_memstream(&line, &length));
    fputs(settings, out);
    for (char *const *word = tuning->command; *word; word++) {
        fputc(' ', out);
        print_word(out, *word, word == tuning->command);
    }
    fclose(out);
    free(settings);
    return line;
}

static double place_in_table(const struct candidate *candidate) {
    if (candidate->proposal.setting_count == 0)
        return 0;
    bool ranked = candidate->state == STATE_OK && candidate->sample_count > 0;
    return ranked ? shown_value(candidate, MEASURE_WALL) : INFINITY;
}

static int baseline_then_fastest(const void *left, const void *right) {
    double a = place_in_table(left), b = place_in_table(right);
    return (a > b) - (a < b);
}

/* How much of a title stands in its row. Of many variables only the first does. */
static int width_in_row(const char *title) {
    enum { WIDEST = 56 };
    return (int)(strlen(title) > WIDEST ? strcspn(title, " ") : strlen(title));
}

static void print_row(FILE *out, const struct candidate *candidate, int title_width) {
    char *title = candidate_title(candidate);
    int shown = width_in_row(title);
    fprintf(out, "%-*.*s", title_width, shown, title);
    if (candidate->state != STATE_OK) {
        print_safe(out, "  left out: %s\n", candidate->note);
    } else if (candidate->sample_count == 0) {
        fputs("  not run\n", out);
    } else {
        struct spread wall = candidate_spread(candidate, MEASURE_WALL);
        for (enum measure each = 0; each < MEASURE_COUNT; each++)
            fprintf(out, " %9s",
                    format_quantity(columns[each].unit, shown_value(candidate, each)).text);
        fprintf(out, " %5zu %7s\n", candidate->sample_count,
                candidate->sample_count > 1
                    ? AS_PERCENT(100 * (wall.most - wall.least) / wall.median)
                    : "-");
    }
    if (title[shown])
        print_wrapped(out, 2, title + shown + 1);
    free(title);
}

static void print_table(FILE *out, const struct tuning *tuning) {
    size_t count = tuning->candidate_count;
    struct candidate *rows = zeroed(count, sizeof *rows);
    int width = 0;
    for (size_t i = 0; i < count; i++) {
        rows[i] = tuning->candidates[i];
        char *title = candidate_title(&rows[i]);
        if (width_in_row(title) > width)
            width = width_in_row(title);
        free(title);
    }
    qsort(rows, count, sizeof *rows, baseline_then_fastest);
    fprintf(out, "%-*s", width, "setting");
    for (enum measure each = 0; each < MEASURE_COUNT; each++)
        fprintf(out, " %9s", columns[each].heading);
    fprintf(out, " %5s %7s\n", "runs", "spread");
    for (size_t i = 0; i < count; i++)
        print_row(out, &rows[i], width);
    free(rows);
}

static void print_change(FILE *out, const struct candidate *baseline, const struct candidate *best,
                         enum measure measure, const char *end) {
    double from = shown_value(baseline, measure), to = shown_value(best, measure);
    enum unit unit = columns[measure].unit;
    fprintf(out, "%s %s -> %s", columns[measure].heading, format_quantity(unit, from).text,
            format_quantity(unit, to).text);
    if (from > 0 && to >= 2 * from)
        fprintf(out, " (%.1fx)", to / from);
    else if (from > 0)
        fprintf(out, " (%+.0f%%)", 100 * (to - from) / from);
    fputs(end, out);
}

void show_text(FILE *out, const struct tuning *tuning) {
    struct ranking ranking = rank(tuning);
    const struct candidate *baseline = &tuning->candidates[0];
    print_table(out, tuning);
    if (tuning->obstacle) {
        fputc('\n', out);
        print_wrapped(out, 0, tuning->obstacle);
    }
    fprintf(out, "\n%s\n", verdicts[ranking.verdict].sentence);
    if (ranking.best == baseline)
        return;
    print_change(out, baseline, ranking.best, MEASURE_WALL, ", ");
    print_change(out, baseline, ranking.best, MEASURE_PAUSED, ", ");
    print_change(out, baseline, ranking.best, MEASURE_RESIDENT, "\n");
    char *line = line_to_paste(tuning, ranking.best);
    if (ranking.best->proposal.caution)
        print_wrapped(out, 0, ranking.best->proposal.caution);
    fprintf(out, "\n    %s\n", line);
    free(line);
}

static json_t *measure_json(enum measure measure, double value) {
    if (isnan(value))
        return json_null();
    return columns[measure].unit == UNIT_NS ? json_real(round(value) / NS_PER_MS)
                                            : json_integer(llround(value));
}

static json_t *candidate_json(const struct candidate *candidate) {
    json_t *env = json_object(), *walls = json_array();
    const struct proposal *proposal = &candidate->proposal;
    for (size_t i = 0; i < proposal->setting_count; i++)
        json_object_set_new(env, proposal->settings[i].name,
                            json_string(proposal->settings[i].value.text));
    for (size_t i = 0; i < candidate->sample_count; i++)
        json_array_append_new(walls,
                              measure_json(MEASURE_WALL, candidate->samples[i].of[MEASURE_WALL]));
    char *note = candidate->note ? terminal_safe(candidate->note) : NULL;
    json_t *object = checked(json_pack("{so ss so? ss? so}", "env", env, "status",
                                       state_names[candidate->state], "note", json_string(note),
                                       "caution", proposal->caution, "wall_samples_ms", walls));
    free(note);
    for (enum measure each = 0; each < MEASURE_COUNT; each++)
        json_object_set_new(object, columns[each].key,
                            measure_json(each, shown_value(candidate, each)));
    return object;
}

void show_json(FILE *out, const struct tuning *tuning) {
    struct ranking ranking = rank(tuning);
    const struct candidate *baseline = &tuning->candidates[0];
    json_t *candidates = json_array();
    for (size_t i = 1; i < tuning->candidate_count; i++)
        json_array_append_new(candidates, candidate_json(&tuning->candidates[i]));
    char *line = ranking.best == baseline ? NULL : line_to_paste(tuning, ranking.best);
    json_t *root = checked(json_pack(
        "{si ss ss? so? sI sb so so so}", "schema", 1, "verdict", verdicts[ranking.verdict].name,
        "obstacle", tuning->obstacle, "line", json_string(line), "runs", (json_int_t)tuning->runs,
        "interrupted", tuning->interrupted, "best", candidate_json(ranking.best), "baseline",
        candidate_json(baseline), "candidates", candidates));
    json_dumpf(root, out, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
    fputc('\n', out);
    json_decref(root);
    free(line);
}

#include "commands/commands.h"

#include "commands/gates.h"
#include "render/render.h"

#include <string.h>

struct request {
    bool json;
    const char *heap;
    struct gates gates;
};

static void print_help(void) {
    puts("  --json               print JSON instead of text\n" HEAP_OPTION_HELP
         "  --fail-if CONDITION  exit 1 if it holds; may be repeated\n" IGNORE_OPTION_HELP);
    puts("A value with a sign is a change: 'live>+10%', 'p99>+2ms', 'paused>+3pt'. One without\n"
         "is about AFTER alone. finding=ID and finding=" ANY_FINDING
         " hold if the finding came.\n");
    puts("Of several heaps in a log, the one that paused longest is compared. Give a rotated set\n"
         "as one stream: gctap compare <(cat old.xml.*) <(cat new.xml.*)");
}

static bool parse_options(struct request *request, int argc, char **argv) {
    static const struct option options[] = {
        {"json", no_argument, NULL, 'j'},
        {"heap", required_argument, NULL, 'n'},
        FAIL_IF_OPTION,
        IGNORE_OPTION,
        {0},
    };
    for (int option;
         (option = next_option(&compare_command, argc, argv, options, OPTIONS_ANYWHERE)) != -1;) {
        if (option == 'j')
            request->json = true;
        else if (option == 'n')
            request->heap = optarg;
        else if (!gates_add(&request->gates, option, optarg))
            return false;
    }
    if (argc - optind != 2)
        usage_error(&compare_command, "name two logs");
    return argc - optind == 2;
}

static bool is_same_run(const struct heap *a, const struct heap *b) {
    return !a->run || !b->run || strcmp(a->run, b->run) == 0;
}

/* A rotated set keeps files of earlier runs until their turn comes. Heaps are sorted by their
 * start, and this is the place of the first that had not ended before the latest run began. */
static size_t first_current_heap(const struct inputs *inputs) {
    const struct summary *all = inputs->summaries, *latest = all;
    while (!is_same_run(latest->heap, all[inputs->count - 1].heap))
        latest++;
    size_t first = 0;
    while (all + first < latest && heap_last_sign_us(all[first].heap) < latest->heap->epoch_us)
        first++;
    return first;
}

static bool read_side(const struct request *request, struct side *side, char *const *path) {
    struct inputs *inputs = &side->inputs;
    if (!inputs_read(inputs, path, 1, request->heap))
        return false;
    inputs_look_around(inputs, path, 1);
    gates_ignore(&request->gates, inputs);
    size_t first = side->first_current = first_current_heap(inputs);
    size_t busiest = first + busiest_heap(inputs->summaries + first, inputs->count - first);
    if (inputs->count > 1)
        message("%s has %zu heaps; comparing heap %zu, which paused longest%s", *path,
                inputs->count, busiest + 1, first > 0 ? " in the latest run" : "");
    side->shown = &inputs->summaries[busiest];
    return true;
}

static int compare(const struct request *request, char *const *paths) {
    struct side before = {0}, after = {0};
    int status = EXIT_TROUBLE;
    if (read_side(request, &before, &paths[0]) && read_side(request, &after, &paths[1])) {
        if (request->json)
            print_json(comparison_json(before.shown, after.shown));
        else
            render_comparison(stdout, before.shown, after.shown);
        status = gates_compare(&request->gates, &before, &after);
    }
    inputs_free(&before.inputs);
    inputs_free(&after.inputs);
    return status;
}

static int run(int argc, char **argv) {
    struct request request = {.gates.compares = true};
    int status =
        parse_options(&request, argc, argv) ? compare(&request, argv + optind) : EXIT_TROUBLE;
    gates_free(&request.gates);
    return status;
}

const struct command compare_command = {
    "compare",
    "[--json] [--heap N] [--fail-if 'live>+10%'] [--ignore ID] BEFORE AFTER",
    "Set two logs side by side",
    print_help,
    run,
};

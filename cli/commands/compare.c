#include "commands/commands.h"

#include "commands/inputs.h"
#include "render/render.h"

static void print_help(void) {
    fputs(
        "  --json               print JSON instead of text\n" HEAP_OPTION_HELP
        "\nOf several heaps in a log, the one that paused longest is compared. Give a rotated set\n"
        "as one stream: gctap compare <(cat old.xml.*) <(cat new.xml.*)\n",
        stdout);
}

static const struct summary *read_side(struct inputs *inputs, char *const *path, const char *heap) {
    if (!inputs_read(inputs, path, 1, heap))
        return NULL;
    size_t busiest = busiest_heap(inputs->summaries, inputs->count);
    if (inputs->count > 1)
        message("%s has %zu heaps; comparing heap %zu, which paused longest", *path, inputs->count,
                busiest + 1);
    return &inputs->summaries[busiest];
}

static int run(int argc, char **argv) {
    static const struct option options[] = {
        {"json", no_argument, NULL, 'j'},
        {"heap", required_argument, NULL, 'n'},
        {0},
    };
    bool json = false;
    const char *heap = NULL;
    for (int option;
         (option = next_option(&compare_command, argc, argv, options, OPTIONS_ANYWHERE)) != -1;) {
        if (option == 'j')
            json = true;
        else
            heap = optarg;
    }
    if (argc - optind != 2)
        return usage_error(&compare_command, "name two logs");

    struct inputs first, second = {0};
    const struct summary *before = read_side(&first, &argv[optind], heap);
    const struct summary *after = before ? read_side(&second, &argv[optind + 1], heap) : NULL;
    if (after && json)
        print_json(comparison_json(before, after));
    else if (after)
        render_comparison(stdout, before, after);
    inputs_free(&first);
    inputs_free(&second);
    return after ? EXIT_OK : EXIT_TROUBLE;
}

const struct command compare_command = {
    "compare", "[--json] [--heap N] BEFORE AFTER", "Set two logs side by side", print_help, run,
};

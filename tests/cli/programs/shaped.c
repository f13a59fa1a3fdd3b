/* `shaped-COLLECTOR KIB...`: for each number, keeps that much alive and makes 4 MiB of garbage. */
#include "heap_under_test.h"

enum { MOST_BLOCKS = 32 * KIB };

static void *blocks[MOST_BLOCKS];

static void *must(void *block) {
    if (!block)
        abort();
    return block;
}

int main(int argc, char **argv) {
    start(blocks, MOST_BLOCKS);
    size_t kept = 0;
    for (int round = 1; round < argc; round++) {
        size_t wanted = strtoul(argv[round], NULL, 10);
        if (wanted > MOST_BLOCKS)
            return 2;
        for (; kept < wanted; kept++)
            blocks[kept] = must(new_block());
        while (kept > wanted)
            blocks[--kept] = NULL;
        for (int i = 0; i < 4 * KIB; i++)
            must(new_block());
    }
    return kept > 0 && !blocks[0];
}

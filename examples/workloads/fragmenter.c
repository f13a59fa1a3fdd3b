/* Replaces buffers at random, with sizes that change from phase to phase, so the holes that one
 * phase leaves do not suit the next. A few buffers are large. A few are pinned and lent out by
 * address, as they would be to a device. */
#include "workload.h"

enum {
    PHASES = 12,
    STEPS_PER_SLOT = 5, /* in each phase */
    LARGE_EVERY = 2000,
    LARGE_WORDS = 8 * 1024,
    LEND_EVERY = 200,
    LOANS = 64,
};

struct buffer {
    size_t length;
    uint64_t words[];
};

static struct buffer *new_buffer(mutator *self, size_t length, uint64_t stamp) {
    struct buffer *buffer = new_bytes(self, sizeof *buffer + length * sizeof *buffer->words);
    buffer->length = length;
    for (size_t i = 0; i < length; i++)
        buffer->words[i] = stamp + i;
    return buffer;
}

static uint64_t retire(mutator *self, struct buffer *buffer, uint64_t checksum) {
    if (!buffer)
        return checksum;
    checksum = checksum_add(checksum, buffer->words[0] + buffer->words[buffer->length - 1]);
    release(self, buffer);
    return checksum;
}

static uint64_t end_loan(mutator *self, struct buffer *buffer, uint64_t checksum) {
    if (buffer)
        unpin(self, buffer);
    return retire(self, buffer, checksum);
}

static size_t random_length(uint64_t *random, size_t phase) {
    static const size_t longest[] = {4, 64, 16, 256};
    if (random_below(random, LARGE_EVERY) == 0)
        return LARGE_WORDS + random_below(random, 3 * LARGE_WORDS);
    return 1 + random_below(random, longest[phase % (sizeof longest / sizeof *longest)]);
}

int main(UNUSED int argc, char **argv) {
    static const struct parameter parameter = {"SLOTS", "live buffers", 30000, 1, 100000000};
    size_t slots = last_argument(argv + 1, "", &parameter);
    heap *shared = heap_open();
    mutator *self = mutator_attach(shared);
    struct buffer **table = new_references(self, slots);
    ROOT(self, table);
    struct buffer **held = new_references(self, LOANS);
    ROOT(self, held);
    struct buffer *lent[LOANS] = {0}; /* unknown to the collector, so right only while pinned */

    uint64_t random = 1, checksum = 0;
    size_t phase_steps = slots * STEPS_PER_SLOT;
    for (size_t step = 0; step < PHASES * phase_steps; step++) {
        struct buffer *buffer = new_buffer(self, random_length(&random, step / phase_steps), step);
        if (step % LEND_EVERY == 0) {
            size_t loan = random_below(&random, LOANS);
            checksum = end_loan(self, lent[loan], checksum);
            pin(self, buffer);
            store(self, &held[loan], buffer);
            lent[loan] = buffer;
        } else {
            size_t slot = random_below(&random, slots);
            checksum = retire(self, table[slot], checksum);
            store(self, &table[slot], buffer);
        }
    }

    for (size_t loan = 0; loan < LOANS; loan++)
        checksum = end_loan(self, lent[loan], checksum);
    for (size_t slot = 0; slot < slots; slot++)
        checksum = retire(self, table[slot], checksum);
    printf("%zu buffers\t check: %" PRIu64 "\n", PHASES * phase_steps, checksum);

    release(self, held);
    release(self, table);
    UNROOT(self, table);
    mutator_detach(self);
    heap_close(shared);
    return EXIT_SUCCESS;
}

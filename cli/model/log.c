#include "model/log.h"

#include "common/memory.h"

#include <libxml/tree.h>
#include <stdlib.h>
#include <string.h>

/* Small arrays share a block, since a log may hold millions and frees them all at once. */
struct block {
    struct block *older;
    size_t used, capacity; /* in words */
    int64_t words[];
};

enum { BLOCK_WORDS = 8192 };

struct log *log_new(void) {
    struct log *log = zeroed(1, sizeof *log);
    log->strings = checked(xmlDictCreate());
    return log;
}

void log_free(struct log *log) {
    if (!log)
        return;
    for (size_t i = 0; i < log->heap_count; i++)
        heap_free(log->heaps[i]);
    free(log->heaps);
    xmlDictFree(log->strings);
    for (struct block *block = log->blocks, *older; block; block = older) {
        older = block->older;
        free(block);
    }
    free(log);
}

const char *log_intern(struct log *log, const char *string, size_t length) {
    return checked((void *)xmlDictLookup(log->strings, (const xmlChar *)string, (int)length));
}

void *log_keep(struct log *log, const void *items, size_t count, size_t size) {
    if (count == 0)
        return NULL;
    size_t words = (count * size + sizeof(int64_t) - 1) / sizeof(int64_t);
    struct block *block = log->blocks;
    if (!block || block->capacity - block->used < words) {
        size_t capacity = words > BLOCK_WORDS ? words : BLOCK_WORDS;
        block = checked(malloc(sizeof *block + capacity * sizeof(int64_t)));
        *block = (struct block){.older = log->blocks, .capacity = capacity};
        log->blocks = block;
    }
    block->used += words;
    return memcpy(&block->words[block->used - words], items, count * size);
}

struct pause log_keep_pause(struct log *log, const struct pause *pause) {
    struct pause kept = *pause;
    kept.phases = log_keep(log, pause->phases, pause->phase_count, sizeof *pause->phases);
    if (pause->sum) {
        struct sum sum = *pause->sum;
        sum.bins = log_keep(log, sum.bins, sum.bin_count, sizeof *sum.bins);
        kept.sum = log_keep(log, &sum, 1, sizeof sum);
    }
    return kept;
}

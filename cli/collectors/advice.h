/* The kinds of trouble on which a collector gives advice. Advice is whole sentences, in which the
 * word SIZE stands for a size that the finding suggests. */
#ifndef CLI_ADVICE_H
#define CLI_ADVICE_H

enum advice {
    ADVICE_OUT_OF_MEMORY,
    ADVICE_CANNOT_START, /* and no size is known that would do */
    ADVICE_START_SMALLER,
    ADVICE_NATIVE_MEMORY, /* memory outside the heap ran out */
    ADVICE_RAISE_LIMIT,   /* the heap's maximum size is in the way */
    ADVICE_NO_ROOM, /* a limit on the process is in the way; a sentence that names it follows */
    ADVICE_COLLECTION_DISABLED,
    ADVICE_DISABLING_SETTING,
    ADVICE_FINALIZATION_CYCLES,
    ADVICE_FRAGMENTED_HEAP,
    ADVICE_FINALIZER_PRESSURE,
    ADVICE_SLOW_TO_STOP,
    ADVICE_LIVE_SET_GROWING,
    ADVICE_HEAP_TOO_SMALL,
    ADVICE_EXPLICIT_COLLECTIONS,
    ADVICE_COMPACTION_PREVENTED,
    ADVICE_MEMORY_NOT_RETURNED,
    ADVICE_GROWTH_OUTSIDE_HEAP,
    ADVICE_LARGE_BLOCK,
    ADVICE_COUNT
};

/* A collector's advice is an array of these, which ends in a null row. */
struct advice_row {
    enum advice topic;
    const char *text;
};

#endif

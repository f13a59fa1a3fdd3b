/* What J9's classic and current dialects spell alike. */
#include "read/verbosegc/decode.h"

void decode_compaction(struct decoder *decoder, const struct element *element) {
    struct pause *pause = &decoder->stanza.pause;
    add_known(&pause->moved_objects, number_of(decoder, element, "movecount"));
    add_known(&pause->moved_bytes, number_of(decoder, element, "movebytes"));
}

/* A scavenge that runs out of room undoes its work, and a full collection follows. */
static void undo_scavenge(struct decoder *decoder) {
    uint8_t *partial = &decoder->stanza.pause.collections[COLLECTION_PARTIAL];
    if (*partial > 0)
        --*partial;
    decoder->stanza.pause.promoted_bytes = decoder->stanza.pause.promoted_objects = UNKNOWN;
    decoder->progress.collection = COLLECTION_NONE;
}

void decode_warning(struct decoder *decoder, const struct element *element) {
    struct stanza *stanza = &decoder->stanza;
    stanza->pause.compaction_prevented |= value_has(element, "details", "compaction prevented");
    stanza->pause.excessive |= value_has(element, "details", "excessive gc activity");
    stanza->request_failed |= value_has(element, "details", "will fail on allocate");
    if (value_has(element, "details", "aborted collection"))
        undo_scavenge(decoder);
    if (value_has(element, "details", "slow exclusive") && stanza->aside.slow_threads++ == 0)
        stanza->aside.slow_details = string_of(decoder, element, "details");
}

/* J9 logs what it asks of itself, for a dump, a checkpoint or an idle VM, as it does System.gc().
 */
void decode_system_reason(struct decoder *decoder, const struct element *element) {
    struct stanza *stanza = &decoder->stanza;
    bool by_program =
        !attribute(element, "reason").bytes || value_has(element, "reason", "explicit");
    stanza->pause.cause = by_program ? CAUSE_EXPLICIT : CAUSE_RUNTIME;
    stanza->pause.reason = by_program ? NULL : string_of(decoder, element, "reason");
    stanza->lacked_native_memory |= value_has(element, "reason", "native out");
}

void decode_percolation(struct decoder *decoder, const struct element *element) {
    decoder->progress.percolation = string_of(decoder, element, "reason");
}

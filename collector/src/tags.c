#include "tags.h"

bool mc_tags_read(struct tags *tags, const mc_config *config) {
    *tags = (struct tags){.mask = config->tag_mask, .count = config->reference_tag_count};
    if (!tags->mask)
        return tags->count == 0;
    if (tags->mask & ~TAG_BITS || tags->mask == TAG_BITS || !config->reference_tags ||
        tags->count == 0 || tags->count > MC_MOST_REFERENCE_TAGS)
        return false;
    for (size_t i = 0; i < tags->count; i++) {
        tags->of_references[i] = config->reference_tags[i];
        if (tags->of_references[i] & ~tags->mask)
            return false;
    }
    return true;
}

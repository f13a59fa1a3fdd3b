/* A dialect is a table of stanzas and a table of the elements within them that gctap uses; all
 * other elements are skipped. The splitter and the decoder both work from these tables. */
#ifndef CLI_DIALECT_H
#define CLI_DIALECT_H

#include "read/verbosegc/stanza.h"
#include "read/verbosegc/xml.h"

struct decoder;
typedef void decode_fn(struct decoder *decoder, const struct element *element);

struct stanza_type {
    const char *name;
    enum stanza_kind kind;
    bool also_an_element; /* within another stanza, its tag begins nothing */
    decode_fn *decode;    /* for its first tag; may be NULL */

    /* Only a tag that holds this text begins it. With "" any does, and with NULL any that
     * has an attribute. */
    const char *if_tag_has;
    /* The stanza is a run of siblings, up to the element of this name. */
    const char *last_sibling;

    const struct dialect *dialect; /* filled in by stanza_tag_named */
};

struct element_type {
    const char *name;
    decode_fn *decode;
};

struct dialect {
    /* Each table ends in a null row. */
    const struct stanza_type *stanzas;
    const struct element_type *elements;
    /* Another dialect, whose elements may also appear in these stanzas; or NULL. */
    const struct dialect *extension;
    /* Runs after a stanza's last element. Returns what the stanza lacks, or NULL. */
    const char *(*complete)(struct decoder *decoder);
};

extern const struct dialect classic_dialect, current_dialect, metronome_dialect, gctap_dialect;

/* All that a tag of one name can mean for the bounds of stanzas. */
struct stanza_tag {
    const char *name;
    size_t length;
    struct stanza_type *begins; /* those with `if_tag_has` come first */
    size_t begins_count;
    const struct stanza_type *ends; /* the type whose last sibling it is, or NULL */
    bool only_outside;              /* it means nothing within a stanza of another name */
};

/* NULL for a name that neither begins nor ends a stanza. */
const struct stanza_tag *stanza_tag_named(const char *name, size_t length);

/* Whether any dialect has a row for a stanza or an element of this name. */
bool dialects_use(const char *name, size_t length);

/* Calls each row that the dialect, or its extension, has for this element. */
void dialect_decode(const struct dialect *dialect, struct decoder *decoder,
                    const struct element *element);

#endif

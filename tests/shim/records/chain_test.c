#include "random.h"
#include "records/chain.h"

#include <criterion/criterion.h>
#include <stdio.h>

Test(chain, every_incident_is_counted_and_the_pause_survives) {
    struct chain *chain = chain_create();
    for (uint64_t seed = 1; seed <= 50; seed++) {
        uint64_t state = seed, added[CODE_COUNT] = {0}, lost = 0;
        chain_begin_pause(chain, trigger_of(CAUSE_EXPLICIT, NULL), 10);
        for (size_t left = random_below(&state, 3000); left > 0; left--) {
            char words[32];
            snprintf(words, sizeof words, "warning %zu", random_below(&state, seed * 4));
            enum incident_code code = (enum incident_code)random_below(&state, CODE_COUNT);
            struct incident incident = incident_of(INCIDENT_WARNING, code, words);
            chain_add_incident(chain, &incident);
            added[code]++;
        }
        chain_end_pause(chain, 30);
        struct records records = chain_take(chain, &lost);
        cr_assert(records.pause && pause_duration_ns(records.pause) == 20 && lost == 0);
        for (size_t i = 0; i < records.incident_count; i++)
            added[records.incidents[i].code] -= records.incidents[i].count;
        for (size_t code = 0; code < CODE_COUNT; code++)
            cr_assert_eq(added[code], 0, "seed %d", (int)seed);
    }
    chain_destroy(chain);
}

Test(chain, a_count_never_stands_under_the_words_of_another_warning) {
    struct chain *chain = chain_create();
    for (int i = 0; i < 100; i++) {
        char words[32];
        snprintf(words, sizeof words, "warning %d", i);
        struct incident incident = incident_of(INCIDENT_WARNING, CODE_NONE, words);
        chain_add_incident(chain, &incident);
    }
    uint64_t lost = 0;
    struct records records = chain_take(chain, &lost);
    cr_expect_str_eq(records.incidents->text, "warning 0");
    for (size_t i = 0; i < records.incident_count; i++)
        cr_expect_eq(records.incidents[i].count > 1, records.incidents[i].text[0] == '\0');
    chain_destroy(chain);
}

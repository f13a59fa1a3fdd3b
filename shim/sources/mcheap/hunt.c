#include "sources/mcheap/hunt.h"

#include "base/memory.h"
#include "host/message.h"
#include "leaks/chance.h"
#include "leaks/sampler.h"
#include "leaks/samples.h"
#include "records/census.h"
#include "sources/mcheap/roots.h"

enum { TABLES_PERCENT = 8 };

/* Allocation is so cheap here that at the usual gap and depth, unwinding for the samples would add
 * over 3% to the instructions of a program that does little else. */
enum { MEAN_GAP_BYTES = 2 * SAMPLE_GAP_BYTES, FRAMES = 16 };

struct hunt {
    struct heap *heap;
    struct samples *samples;
    struct schedule schedule;
    struct site site; /* of the sample in hand. The host's stacks may be small */
    struct census *census;
    uint64_t live_objects; /* at the last census */

    /* The tables that wait for the end of the pause. */
    const struct table *types; /* or NULL */
    bool has_sites, has_holders;
    struct table sites, holders;
};

static void say_once(const char *reason) {
    static atomic_flag said = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&said))
        message("GCTAP_LEAKS: %s", reason);
}

struct hunt *hunt_begin(struct heap *heap, mc_wishes *wishes) {
    if (!wishes || wishes->size <= offsetof(mc_wishes, sample_seed)) {
        say_once("this program's libmcheap is too old to show its objects; only pauses are logged");
        return NULL;
    }
    struct hunt *hunt = memory_take(sizeof *hunt);
    if (hunt) {
        hunt->samples = samples_create(sampler_seed());
        hunt->census = census_create();
    }
    if (!hunt || !hunt->samples || !hunt->census) {
        say_once("there is no memory for it; only pauses are logged");
        hunt_end(hunt);
        return NULL;
    }
    hunt->heap = heap;
    hunt->schedule = (struct schedule){TABLES_PERCENT, .pace = PACE_OF_HEAP_WALKS};
    wishes->follow = wishes->inspect = true;
    wishes->sample_mean_bytes = MEAN_GAP_BYTES;
    wishes->sample_seed = sampler_seed();
    return hunt;
}

void hunt_end(struct hunt *hunt) {
    if (!hunt)
        return;
    samples_destroy(hunt->samples);
    census_destroy(hunt->census);
    memory_return(hunt, sizeof *hunt);
}

/* Another listener may have wished for a smaller mean than ours. */
void hunt_sample(struct hunt *hunt, const mc_sample_event *sample) {
    stack_capture_site_from(&hunt->site, (uintptr_t)sample->return_address, FRAMES);
    samples_add(hunt->samples, (uintptr_t)sample->object, sample->bytes,
                chance_scale_up(sample->bytes, sample->bytes, sample->mean_bytes), &hunt->site);
}

static uintptr_t follow_sample(void *context, uintptr_t object) {
    const mc_follow_event *event = context;
    return (uintptr_t)event->follow(event->state, (const void *)object);
}

void hunt_follow(struct hunt *hunt, mc_follow_event follow) {
    samples_sweep(hunt->samples, follow_sample, &follow, 0);
}

static uintptr_t keep_if_live(void *context, uintptr_t object) {
    mc_inspector *inspector = context;
    return inspector->is_live(inspector, (const void *)object) ? object : 0;
}

static void count_type(void *census, const struct mc_type *type, mc_count count) {
    census_add(census, (uintptr_t)type, (struct count){count.objects, count.bytes});
}

static const char *name_type(uintptr_t type, void *label) {
    mcheap_name_type(NULL, type, label);
    return ((struct label *)label)->name;
}

/* The first question marks the heap. That is the census, so that it happens outside the guard. */
void hunt_inspect(struct hunt *hunt, mc_inspector *inspector, struct opportunity opportunity) {
    opportunity.live_objects = hunt->live_objects;
    if (!schedule_is_due(&hunt->schedule, opportunity))
        return;
    uint64_t ns = opportunity.ns;
    inspector->census(inspector, count_type, hunt->census);
    hunt->types =
        census_finish(hunt->census, name_type, &(struct label){0}, ns, &hunt->live_objects);
    samples_sweep(hunt->samples, keep_if_live, inspector, ns);
    hunt->has_sites = samples_fill_sites(hunt->samples, &hunt->sites);
    hunt->has_holders = mcheap_find_holders(inspector, &hunt->holders, ns);
    inspector->unmark(inspector);
    schedule_note(&hunt->schedule, opportunity, clock_ns() - ns);
}

void hunt_log_tables(struct hunt *hunt) {
    if (hunt->has_sites)
        heap_log_table(hunt->heap, &hunt->sites);
    if (hunt->has_holders)
        heap_log_table(hunt->heap, &hunt->holders);
    if (hunt->types)
        heap_log_table(hunt->heap, hunt->types);
    hunt->has_sites = hunt->has_holders = false;
    hunt->types = NULL;
}

/* Builds the records of one pause, and of the incidents that must wait for its end, in storage set
 * aside beforehand. No call but the first two allocates, locks or writes, so they are safe while
 * the world is stopped. One thread uses a chain at a time.
 *
 * Whatever is repeated is added up, so no number of phases, steps or incidents costs the pause.
 * Calls out of order do: the pause is then dropped, and counted as lost. Outside a pause, a call
 * that describes one does nothing. */
#ifndef SHIM_CHAIN_H
#define SHIM_CHAIN_H

#include "records/records.h"

struct chain;

/* NULL if there is no memory. */
struct chain *chain_create(void);
void chain_destroy(struct chain *chain);

/* An earlier pause that never ended is lost. */
void chain_begin_pause(struct chain *chain, struct trigger trigger, uint64_t ns);
/* False if the pause is dropped. */
bool chain_end_pause(struct chain *chain, uint64_t ns);
bool chain_in_pause(const struct chain *chain);

/* What began as a pause turns out to be none. Its incidents stay. */
void chain_withdraw_pause(struct chain *chain);

/* gctap has just worked for this long within the pause, which is then that much shorter. */
void chain_exclude_own_time(struct chain *chain, uint64_t ns);

/* The source knows that what it has said of this pause cannot be trusted. */
void chain_spoil_pause(struct chain *chain);

/* At any time within the pause. The last call counts. */
void chain_set_trigger(struct chain *chain, struct trigger trigger);
void chain_set_stop(struct chain *chain, const struct stop *stop);
void chain_set_before(struct chain *chain, struct occupancy occupancy);
void chain_set_after(struct chain *chain, struct occupancy occupancy);
void chain_set_blocks(struct chain *chain, figure occupied_bytes, figure unmapped_bytes);
void chain_set_concurrent_work(struct chain *chain, figure ns);
/* For a language with stacks of its own. It is not copied, so it must last until the flush. */
void chain_set_stack(struct chain *chain, const struct stack *stack);

void chain_add_total(struct chain *chain, enum total total, struct count count);

/* Collections do not nest. Nor do phases, and each lies within a collection. */
void chain_begin_collection(struct chain *chain, uint64_t ns);
void chain_end_collection(struct chain *chain, const struct outcome *outcome, uint64_t ns);
void chain_begin_phase(struct chain *chain, enum phase phase, uint64_t ns);
void chain_end_phase(struct chain *chain, enum phase phase, uint64_t ns);

void chain_add_compaction(struct chain *chain, enum motive motive, struct count moved);

/* For the steps that have no figures. */
void chain_add_step(struct chain *chain, enum step_kind kind, enum motive motive);

/* Within a pause a resize is one of its steps; between pauses it is an incident. */
void chain_add_resize(struct chain *chain, enum motive motive, uint64_t old_bytes,
                      uint64_t new_bytes, figure duration_ns);

void chain_add_incident(struct chain *chain, const struct incident *incident);

/* Empties the chain and gives what it held, which lasts until the next call that builds. `*lost` is
 * the number of pauses that were dropped, with one that has yet to end. */
struct records chain_take(struct chain *chain, uint64_t *lost);

#endif

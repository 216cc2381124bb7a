// The part of a world's state that is not on the device. It knows no clock, device or peer.
//
// Commands keep arriving while a tick runs, so up to three editions of the scene are alive: that of
// the last finished tick, that of the running one, and that of the next. Whatever describes the
// finished tick changes only in `state_finish_tick`, which is why a checkpoint or a hash can be
// taken at any time, and why a replay that knows nothing of timing comes out the same.
#pragma once

#include "server/core/checkpoint.h"

// A stroke's place in the sim, from its first tick to its last.
typedef struct stroke_lease {
    uint64_t first_tick;
    uint64_t last_tick;
    // For quota.c, and no part of the state.
    uint64_t holders[2];
    double cover;
} stroke_lease;

typedef struct state {
    uint64_t tick; // The last finished.
    bool is_ticking;
    edition *finished;
    edition *running; // NULL if it is the same as the one before, and so is `edited`.
    edition *edited;
    watch *watches;  // One for each object of `finished`.
    stroke *strokes; // For the next tick.
    size_t stroke_count;
    stroke_lease *leases;
    size_t lease_count;
} state;

// What the sim needs for one tick. Whoever gets it owns both.
typedef struct tick_inputs {
    scene *scene; // NULL if it is unchanged.
    stroke *strokes;
    size_t stroke_count;
} tick_inputs;

void state_restore(state *s, const checkpoint *from);
// Fills in the finished tick, its edition, its watches and its strokes.
void state_save(const state *s, checkpoint *to);
void state_clear(state *s);
// Folds in all that decides what the world will compute, which leaves out who owns what.
uint64_t state_digest(const state *s, uint64_t digest);

// The tick that a command arriving now belongs to.
uint64_t state_next_tick(const state *s);
// The edition that it sees.
const edition *state_latest(const state *s);
// Returns a copy of the latest edition, to edit and then to give to `state_adopt`.
edition *state_draft(const state *s);
void state_adopt(state *s, edition *draft);

// How many more strokes the sim has room for in the next tick.
size_t state_stroke_room(const state *s);
void state_add_stroke(state *s, const stroke *added);

tick_inputs state_begin_tick(state *s);
// Takes a reading for each probe of the running edition, or NULL if the tick gave none.
void state_finish_tick(state *s, const double *probes);

// What the finished tick found for an object of any edition, or NULL if it was not there.
const watch *state_find_watch(const state *s, const object *o);
// Returns the commands that the finished tick's triggers left for the next, as a list of
// {"trigger", "then", "author"}, or NULL if there are none.
json_t *state_due_commands(const state *s);

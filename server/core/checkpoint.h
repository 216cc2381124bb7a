// All that a world needs to go on from the end of a tick. With the journal after it, a checkpoint
// gives every later state and event, bit for bit, on the same build and device.
#pragma once

#include "server/core/edition.h"
#include "server/core/watch.h"
#include "sim/sim.h"

typedef struct checkpoint {
    uint64_t epoch;
    uint64_t tick;
    uint64_t seq;          // Of the last event up to that tick.
    edition *origin;       // What `reset` goes back to.
    edition *edition;      // As the tick ran with it.
    watch *watches;        // One for each of its objects.
    uint64_t *stroke_ends; // The last tick of each stroke that is still being spread.
    size_t stroke_count;
    sim_state arrays;      // None at tick 0, where the scene says it all.
    _Atomic size_t shares; // How many own it beside the first.
} checkpoint;

// The start of a world. Takes the edition.
checkpoint *checkpoint_create(edition *origin);
// Fails if there is no memory for the arrays.
checkpoint *checkpoint_copy(const checkpoint *c, fault *f);
// Returns it, with one more owner, each of whom destroys it. They may be on any threads, and only
// read it.
checkpoint *checkpoint_share(checkpoint *c);
void checkpoint_destroy(checkpoint *c);

// Call it on the device's thread.
sim *checkpoint_create_sim(const checkpoint *c, device *d, fault *f);

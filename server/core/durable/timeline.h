// The checkpoints of a world's epoch: when one is taken, and which are kept.
//
// There are at most three. The oldest is the base, where the journal starts and as far as `rewind`
// goes. The next is the base to be, and the newest keeps recovery short. A base that has been left
// behind stays in the store as a spare for as long as there is only one other.
#pragma once

#include "server/core/checkpoint.h"
#include "server/core/hub.h"

enum {
    TIMELINE_MAX_MARKS = 3
};

struct world;

typedef struct mark {
    checkpoint *state; // NULL for a spare.
    uint64_t tick;
    uint64_t seq;
    uint64_t last_command; // The number of the last journal record that it holds the effect of.
    uint64_t file;         // Zero for the world's origin, or without a store.
} mark;

// Zero is an empty one.
typedef struct timeline {
    mark marks[TIMELINE_MAX_MARKS + 1]; // Oldest first.
    size_t count;
    double work_ms;   // What the ticks since the newest took.
    bool must_rebase; // The marks no longer lead to the state, bit for bit.
    bool wants_mark;
    bool is_marking;
    double retry_time;
} timeline;

// Drops the marks and the journal, and takes the checkpoint as the base of a new epoch.
void timeline_begin(struct world *w, checkpoint *start, uint64_t file);
// Has the store erase their files.
void timeline_discard_files(struct world *w);
void timeline_clear(timeline *t);

// The newest that is not after the tick, or NULL.
const mark *timeline_find(const timeline *t, uint64_t tick);
// Starts a checkpoint if one is due.
void timeline_advance(struct world *w, double now, double *next);
// Fails if the journal has run so far past its limit that it must wait for a checkpoint.
bool timeline_check_journal(const struct world *w, fault *f);

// The marks as a world's note has them. What is read back has no states.
json_t *timeline_describe(const timeline *t);
timeline timeline_read(const json_t *described);

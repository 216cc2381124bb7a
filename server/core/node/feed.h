// What a node sends of a world once, however many fronts take it: frames, summaries, presence, and
// where the world stands. Only the newest of each matters, so any may be lost, but for a standing
// that no other will soon follow.
#pragma once

#include "server/core/stream/channel.h"

struct tap;
struct world;

// A world's. Zero is one that has sent nothing.
typedef struct outflow {
    cadence plain;
    cadence summaries;
    cadence standing;
    uint64_t condition; // A digest of what its last standing said, beside the tick.
    uint64_t standing_tick;
} outflow;

void feed_take_wishes(struct tap *t, json_t *wished);
// In place of what a world does for peers of its own.
void feed_advance(struct world *w, double now, double *next);

void feed_send_plain(struct world *w, const issue *made);
void feed_send_compact(struct world *w, channel *c, const kept_issue *made);
// Takes the document.
void feed_send_presence(struct world *w, json_t *news);

json_t *feed_describe_standing(const struct world *w);
// Unless the fronts have it.
void feed_send_standing(struct world *w);

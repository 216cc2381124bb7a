// Objects that last only while their owner has a socket on the world.
#pragma once

#include <jansson.h>
#include <stdint.h>

struct world;

// A world's. Zero is one that has not been looked at.
typedef struct transient_watch {
    json_t *deadlines; // For each object whose owner is away, when it is to go.
    double next_look;
    json_t *present; // The set of players, as of that `turnover` of the world's presence.
    uint64_t turnover;
} transient_watch;

// Removes those that are due, as the operator would, and lowers `*next` to when to look again.
void transients_advance(struct world *w, double now, double *next);
void transients_clear(transient_watch *watching);

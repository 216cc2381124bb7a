// The places where fills, pours and emitters would add particles in a tick. The device takes those
// that have room.
#pragma once

#include "shaders/liquid/supply/kernels.h"
#include "sim/liquid/cast.h"

typedef struct offers {
    vec4 *places; // In the order of their substeps.
    int count;
    int capacity;
    int limit;
    int *ends; // For each substep.
    source *sources;
    int source_count;
} offers;

// Empties the list. It will hold at most `limit`.
void offers_begin(offers *o, int limit, int substeps);
void offers_clear(offers *o);

// Returns its number. Velocities are in spacings a second.
int offers_add_source(offers *o, vector velocity, const double dye[3], bool may_crowd);
// Leaves out a place that is outside the tank or in a solid.
void offers_add(offers *o, const cast *c, substep now, int from, vec4 at, bool is_crowded);

// These add to the list in turn: the fills that are new and the pours, and then the emitters.
void offers_lay(offers *o, const cast *c, substep now, const stroke *strokes, size_t stroke_count);
void offers_emit(offers *o, const cast *c, substep now, int substeps);

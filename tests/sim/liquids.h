// Reading liquid worlds, in tests.
#pragma once

#include "tests/sim/worlds.h"

// A field of particles: in two dimensions, z is zero.
typedef struct vectors {
    vector *items; // The caller frees them.
    size_t count;
} vectors;

vectors liquid_field(world w, const char *name);
vector liquid_mean(world w, const char *name);
// The sum of one channel of a field.
double liquid_sum(world w, const char *name, int channel);
// How many particles lie strictly within a box.
int liquid_count_in(world w, vector low, vector high);
// Fails unless every particle is in the tank, with an id of its own.
void liquid_check(world w);
// Steps it, and gives the greatest speed of any particle meanwhile.
double liquid_top_speed_over(world w, int ticks);

object_pose world_pose(world w, const char *name);

// A tank with a bit of everything that a liquid can hold.
extern const char busy_flat_liquid[];
extern const char busy_spatial_liquid[];
// Pushes, pulls, dyes and pours somewhere, in each of that many ticks.
void liquid_stir(world w, uint64_t seed, int ticks, double speed);

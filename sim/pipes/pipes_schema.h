// How the scenes of pipe worlds read.
#pragma once

#include "sim/scene/kind_schema.h"

extern const kind_schema pipes_schema;

// In wetness.c. For `scene_most_solved_cells`.
double pipes_most_solved_cells(const scene *s);

// How the scenes of pipe worlds read.
#pragma once

#include "sim/scene/kind_schema.h"

extern const kind_schema pipes_schema;
// The URL of a mask, a flow map or a source map.
extern const schema_value pipes_map_value;

// In wetness.c. For `scene_most_solved_cells`.
double pipes_most_solved_cells(const scene *s);

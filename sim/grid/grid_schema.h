// How the scenes of grid worlds read.
#pragma once

#include "sim/scene/kind_schema.h"

extern const kind_schema grid_schema;

// Other kinds with cells have these too. `at` is the map that has `cells`.
extern const schema_value cells_value;
bool check_cell_shape(const json_t *size, const json_t *cells, const tree_path *at, fault *f);

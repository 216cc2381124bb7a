// The `edges` of a grid: what bounds each of its sides.
#pragma once

#include "protocol/schema.h"
#include "sim/scene/scene.h"

extern const schema edges_schema;

// Both take a map that has passed the rows, or NULL.
bool edges_check(const json_t *map, fault *f);
void edges_read(const json_t *map, edge edges[SIDE_COUNT]);

// Whether inflows bring in more than they take out, or less, with no open edge to make it up.
bool edges_are_unbalanced(const edge edges[SIDE_COUNT], const double size[3]);

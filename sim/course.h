// The pose that an object's description and its state give.
#pragma once

#include "sim/stage.h"

// Where it has been put, and how far it has glided there, without its own motion.
pose course_base(const object *o, const placement_state *state);
pose course_pose(const object *o, const placement_state *state);

// One coordinate of a point in a list of them.
double point_coordinate(const json_t *points, size_t index, size_t axis);
vector point_at(const json_t *points, size_t index);

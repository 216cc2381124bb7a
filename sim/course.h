// The pose that an object's description and its state give.
#pragma once

#include "sim/stage.h"

// Whether they differ in nothing but their poses.
bool shapes_are_alike(const shape *a, const shape *b);
// How far a gate slides: its own extent along its direction.
double gate_extent(const object *o, vector rotation);

// Where the scene has it.
pose course_placed(const object *o);
// Where it has been put, and how far it has glided there, without its own motion.
pose course_base(const object *o, const placement_state *state);
pose course_pose(const object *o, const placement_state *state);

// One coordinate of a point in a list of them.
double point_coordinate(const json_t *points, size_t index, size_t axis);
vector point_at(const json_t *points, size_t index);

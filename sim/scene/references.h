// The names by which triggers and probes refer to other objects.
#pragma once

#include "sim/scene/scene.h"

// Checks every reference in the scene.
bool references_check(const scene *s, fault *f);
// Checks those that a new or changed object of the scene makes, and those that are made to it.
bool references_check_around(const scene *s, const object *changed, fault *f);
// Fails, as `conflict`, if another object refers to this one.
bool references_check_unused(const scene *s, const object *o, fault *f);

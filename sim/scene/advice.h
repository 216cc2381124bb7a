// What is valid in a scene, but is probably a mistake.
#pragma once

#include "sim/scene/scene.h"

// Returns a list of sentences, each starting with a path. The caller owns it.
json_t *scene_advice(const scene *s);

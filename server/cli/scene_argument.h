// A SCENE on the command line: a YAML or JSON file, or the name of a built-in.
#pragma once

#include "sim/scene/load.h"

// A file of that name comes before a built-in. Errors start with the file and the place in it.
scene *scene_argument_load(const char *argument, const load_options *options, fault *f);

// The name of the scene's world, which is its file's stem. Fails if that is not a valid name.
bool scene_argument_name(const char *argument, char name[SCENE_NAME_SIZE], fault *f);

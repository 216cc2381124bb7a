// A SCENE on the command line: a YAML or JSON file, or the name of a built-in.
#pragma once

#include "server/net/embedded.h"
#include "sim/scene/load.h"

// The files of scenes/. A built-in is named after its file's stem.
extern const embedded_folder builtin_scenes;

// A file of that name comes before a built-in. Errors start with the file and the place in it.
scene *scene_argument_load(const char *argument, const load_options *options, fault *f);

scene *builtin_scene_load(const embedded_file *file, const load_options *options, fault *f);

// The name of the scene's world, which is its file's stem. Fails if that is not a valid name.
bool scene_argument_name(const char *argument, char name[SCENE_NAME_SIZE], fault *f);

// The built-in scenes: the files of scenes/, each named after its stem.
#pragma once

#include "sim/scene/load.h"

size_t gallery_count(void);
void gallery_name(size_t index, char name[SCENE_NAME_SIZE]);
// A failure starts with the name and `lack`, and lists the names that there are.
bool gallery_find(const char *name, const char *lack, size_t *index, fault *f);
scene *gallery_load(size_t index, const load_options *options, fault *f);

// Returns {"scenes": [{"name", "kind", "about"}]}.
json_t *gallery_describe(void);

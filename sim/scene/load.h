// Scenes from YAML or JSON. Errors start NAME:LINE:COLUMN:, or with the override that is at fault.
#pragma once

#include "protocol/document.h"
#include "sim/scene/scene.h"

typedef struct load_options {
    scene_options scene;
    // As `--set` takes them: `params.confinement=0.3`. One that sets a size drops `on_gpu`.
    const char *const *overrides;
    size_t override_count;
    // If set, gets what a scene that loads was made from: the same on any device, files inlined.
    json_t **written;
} load_options;

// Reads no file but those that the overrides name.
scene *scene_load(const document_source *source, const load_options *options, fault *f);
// Inlines the images and meshes that it names. A scene file that is not there is `not_found`.
scene *scene_load_file(const char *path, const load_options *options, fault *f);

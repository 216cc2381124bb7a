// What scene.c and edit.c share.
#pragma once

#include "sim/scene/objects.h"

#define OBJECT_PATH(name) PATH_KEY(PATH_KEY(NULL, "objects"), name)

// Where an object of that name stands, or would, in the order of names.
size_t scene_position(const scene *s, const char *name);

// Checks an object by itself. Returns the description to keep, which `out` borrows from.
json_t *scene_read_object(const scene *s, const char *name, const json_t *description, object *out,
                          fault *f);

// Decodes the assets of `descriptions`, the scene's objects, that neither it nor `decoded` has, and
// makes them its album, and completes the shapes that use them. After a failure the caller
// puts back the old album. `decoded` may be NULL.
bool scene_attach_assets(scene *s, const json_t *descriptions, const album *decoded, fault *f);

// Checks a section such as `params`, which may be NULL. Returns the map to keep, with its defaults.
json_t *scene_read_section(const scene *s, const char *name, const json_t *section, fault *f);

// The kind's own judgement of the whole scene.
bool scene_check(const scene *s, fault *f);

// Fills all but the objects from the scene's document, which has been checked.
void scene_fill_settings(scene *s);

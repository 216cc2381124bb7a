// A scene as commands have left it, with who is behind each object.
#pragma once

#include "server/core/access.h"
#include "sim/scene/scene.h"

// The maps are by an object's name.
typedef struct edition {
    scene *scene;
    json_t *owners;  // The player who put it.
    json_t *authors; // Whose rights a trigger's commands have, unless they are the operator's.
    json_t *renewed; // What was put since the tick before, and so starts afresh.
} edition;

// Takes the scene. Nobody owns its objects, and its triggers have the rights of `creator`.
edition *edition_create(scene *description, const caller *creator);
edition *edition_copy(const edition *e);
void edition_destroy(edition *e);

// Or NULL.
const char *edition_owner(const edition *e, const char *name);
bool edition_is_owner(const edition *e, const char *name, const char *player);
size_t edition_count_owned(const edition *e, const char *player);

// `decoded` may be NULL.
bool edition_put(edition *e, const caller *who, const char *name, const json_t *description,
                 const album *decoded, fault *f);
bool edition_set(edition *e, const caller *who, const char *name, const json_t *values,
                 const album *decoded, fault *f);
bool edition_remove(edition *e, const char *name, fault *f);

// The rows of scenes and commands as JSON Schema (draft 2020-12). The caller owns what is returned.
#pragma once

#include <jansson.h>

#include "protocol/commands.h"

// A member for each kind of world, and for each type of object.
schema_family scene_family(void);
schema_family object_family(void);

// A whole schema for a scene file.
json_t *scene_json_schema(void);

// Every type by its title, for OpenAPI's `components.schemas`: `Scene`, `SceneObject`, `Command`,
// one such as `ValveCommand` for each op, and their parts. They refer to each other as `prefix`
// plus the title, so pass "#/components/schemas/".
json_t *scene_json_definitions(const char *prefix);

// The arguments of an op without `op` itself: the body of its HTTP route.
json_t *scene_json_arguments(command_op op, const char *prefix);

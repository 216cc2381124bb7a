// A kind of world: one constant struct that says how its scenes read and how it is simulated.
#pragma once

#include "sim/scene/scene.h"

typedef struct kind {
    const char *name;
    const struct kind_schema *schema;
    const field *fields;
    size_t field_count;
    const struct solver_type *solver;
} kind;

extern const kind grid_kind;
extern const kind liquid_kind;
extern const kind pipes_kind;
extern const kind swarm_kind;

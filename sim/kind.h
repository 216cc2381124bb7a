// A kind of world: one constant struct that says how its scenes read and how it is simulated.
#pragma once

#include "sim/scene/scene.h"

typedef struct kind {
    const char *name;
    const char *plural; // For messages.
    const struct kind_schema *schema;
    const field *fields;
    size_t field_count;
    const struct solver_type *solver;
} kind;

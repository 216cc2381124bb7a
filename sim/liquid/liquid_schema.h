// How the scenes of liquid worlds read.
#pragma once

#include "sim/scene/kind_schema.h"

// In the order of the kind's table.
typedef enum liquid_field {
    LIQUID_ID,
    LIQUID_POSITION,
    LIQUID_VELOCITY,
    LIQUID_DENSITY,
    LIQUID_PRESSURE,
    LIQUID_NEIGHBORS,
    LIQUID_DYE,
    LIQUID_BOUNDARY,
} liquid_field;

extern const kind_schema liquid_schema;

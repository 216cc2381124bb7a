// How the scenes of grid worlds read.
#pragma once

#include "sim/scene/kind_schema.h"

extern const kind_schema grid_schema;

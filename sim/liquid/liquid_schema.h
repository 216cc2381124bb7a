// How the scenes of liquid worlds read.
#pragma once

#include "sim/scene/kind_schema.h"

extern const kind_schema liquid_schema;

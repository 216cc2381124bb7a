// How the scenes of pipe worlds read.
#pragma once

#include "sim/scene/kind_schema.h"

extern const kind_schema pipes_schema;

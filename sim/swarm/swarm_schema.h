// How the scenes of swarms read.
#pragma once

#include "sim/scene/kind_schema.h"

extern const kind_schema swarm_schema;

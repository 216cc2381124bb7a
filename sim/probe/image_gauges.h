// The gauges of any solver whose fields are images.
#pragma once

#include "sim/solver.h"

extern const gauge_type image_gauges;

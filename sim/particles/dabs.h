// A stroke as the kernels of particles take it.
#pragma once

#include "shaders/particles/dab.h"
#include "sim/sim.h"

// `unit` is the kernels' length, in metres. A stroke narrower than `least_radius` of those is
// widened, and adds the same in all.
dab dab_of(const stroke *s, const scene *description, double unit, double least_radius, vec4 value);

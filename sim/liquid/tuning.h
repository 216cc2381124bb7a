// What follows from a liquid's scene: its stiffness, its damping and its substeps.
#pragma once

#include "shaders/liquid/substep.h"
#include "sim/scene/scene.h"

typedef struct tuning {
    double sound_speed; // m/s
    double speed_limit;
    double substeps; // A whole number, which may be past any limit.
    // The object whose speed has raised the speed of sound, if one has.
    const object *fastest;
} tuning;

tuning liquid_tune(const scene *description);
// How fast a solid may go, in m/s.
double liquid_solid_speed_limit(const scene *description);

// The scene must be within its limits. What depends on parts or on time is left zero.
substep liquid_substep(const scene *description, tuning tuned);

// The mean squared distance along one axis, as Poly6 weighs it.
double liquid_smoothing_spread(int dimensions);

// Refuses a scene that is too large, or too much work.
bool liquid_check_limits(const scene *description, fault *f);

// What follows from a liquid's scene: its stiffness, its damping and its substeps.
#pragma once

#include "shaders/liquid/substep.h"
#include "sim/scene/scene.h"

typedef struct tuning {
    double sound_speed; // m/s
    double speed_limit;
    double compression;   // Which that gives: the scene's, or less.
    double substeps;      // A whole number, which may be past any limit.
    double exchange_rate; // Of dye between neighbours at rest, in 1/s.
    double mixings;       // The passes that it takes in a tick: likewise a whole number.
    // The object whose speed has raised the speed of sound, if one has.
    const object *fastest;
} tuning;

tuning liquid_tune(const scene *description);
// Stiffening at once would release what the liquid's weight has stored, and throw it about. This is
// the compression to hold it at, a substep after it was held at `before`.
double liquid_stiffened(const scene *description, tuning tuned, double before);
// Sets what depends on the compression that it is held at.
void liquid_hold(const scene *description, tuning tuned, double compression, substep *now);
// How fast a solid may go, in m/s.
double liquid_solid_speed_limit(const scene *description);

// The scene must be within its limits. What depends on parts, on time or on `liquid_hold` is left
// zero.
substep liquid_substep(const scene *description, tuning tuned);

// Refuses a scene that is too large, or too much work.
bool liquid_check_limits(const scene *description, fault *f);

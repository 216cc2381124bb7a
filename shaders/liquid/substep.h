// What the liquid's kernels are told. Lengths are in spacings, times in seconds, masses in
// particles, and densities in the density at rest.
//
// A particle's position has its presence as a fourth number: its share of a whole mass. One that
// a solid has buried has none, and drifts out. It then fades in, as does one poured into liquid,
// so that the others make room for it slowly. A wall's particle has its weight there.
//
// A velocity's fourth number is its pressure term (see smoothing.h) when forces are found, and
// from then until the next densities it is how far the last one was above rest.
#ifndef SHADERS_LIQUID_SUBSTEP_H
#define SHADERS_LIQUID_SUBSTEP_H

#include "shaders/sort/cells.h"

// The least presence of a particle that is not buried.
#define FAINT 0.01f

STRUCT(substep) {
    cell_grid grid;
    vec4 gravity;
    vec4 tank; // Its size.
    float seconds;
    float stiffness; // The squared speed of sound.
    float damping;   // The weight in the pressure of the density's last change.
    // These make each smoothing kernel exact on a lattice. The viscosities have theirs in them.
    float density_scale;
    float gradient_scale;
    float viscosity;
    float wall_viscosity;
    float repulsion;
    float mirror; // What a wall makes of a particle's pressure term: about twice it.
    float speed_limit;
    // The parts are the tank, other solids, bodies, emitters, drains, and then the rest.
    int first_body;
    int first_emitter;
    int first_drain;
    int first_zone;
    int index; // Within its tick.
    uint seed;
};

// At which what is buried comes out.
FORMULA float escape_speed(substep now) {
    return 0.08f * now.speed_limit;
}

// For a kernel that takes some items of a list.
STRUCT(portion) {
    substep now;
    int first;
    int end;
    int limit;
    float amount;
};

#endif

// All that the liquid needs of a shape, wherever it is placed. Lengths are spacings.
#pragma once

#include "sim/liquid/lining.h"
#include "sim/scene/scene.h"

// At unit density.
typedef struct bulk {
    double volume;
    vector center;
    vector inertia[3]; // About that centre.
} bulk;

typedef struct mould {
    shape drawn; // Only its sizes and its digest may be read: the scene that had it may be gone.
    bool is_solid;
    double radius; // Of a ball or a line, once thickened.
    relief relief; // It has no distances if it is a box or a ball.
    vector extent; // Half the box around it.
    double reach;
    lining lining; // Of a solid.
    bulk bulk;     // Found when it is first asked for.
} mould;

bool is_solid_in_liquid(const object *o);

// A shape too thin to hold a particle, or a solid too thin for its lining, is thickened.
mould *mould_create(const scene *description, const object *o);
// Its centre is the tank's, and its lining lies outside it.
mould *mould_create_tank(const scene *description);
void mould_destroy(mould *m);
bool mould_fits(const mould *m, const scene *description, const object *o);

const bulk *mould_bulk(mould *m, int dimensions);

// Roughly what they would take.
typedef struct mould_cost {
    double wall_particles;
    double relief_nodes;
} mould_cost;

mould_cost mould_estimate(const scene *description, const object *o);
double mould_estimate_tank(const scene *description);

// A shape in its own frame, as the kernels of particles see it.
#ifndef SHADERS_PARTICLES_FORM_H
#define SHADERS_PARTICLES_FORM_H

#include "shaders/common/space.h"

// Between the nodes of a field of distances.
#define RELIEF_STEP 0.5f

// A box with rounded corners, or a field of distances that fills the box.
STRUCT(form) {
    vec4 half_size; // Its fourth number is the radius of the corners.
    int first;      // In the pool.
    int columns;    // Zero is no field.
    int rows;
    int layers;
};

#endif

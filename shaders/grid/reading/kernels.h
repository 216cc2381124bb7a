// The kernels that work out, from the state, what is only read: some fields, and loads on
// obstacles.
#ifndef SHADERS_GRID_READING_KERNELS_H
#define SHADERS_GRID_READING_KERNELS_H

#include "shaders/common/figure.h"
#include "shaders/common/kernel.h"
#include "shaders/common/reduce.h"
#include "shaders/grid/body.h"
#include "shaders/grid/cut.h"

#define DERIVE_PRESSURE 0
#define DERIVE_DIVERGENCE 1
#define DERIVE_VORTICITY 2
#define DERIVE_SOLID 3

STRUCT(derive_params) {
    lattice grid;
    float aspect; // A cell's width over its height.
    int quantity;
};

STRUCT(load_params) {
    lattice grid;
    vec2 cell_size;
    vec2 metric;
    vec2 viscous_rate;
};

// Some of the faces around one obstacle.
STRUCT(load_patch) {
    window reach;
    int owner;
};

// One value for each cell, in cells and steps.
#define reading_derive_BUFFERS(IN, OUT)                                                            \
    IN(0, float, velocity)                                                                         \
    IN(1, float, pressure)                                                                         \
    IN(2, float, means) IN(3, uint, cells) IN(4, uint, cuts) OUT(5, float, derived)
KERNEL(reading_derive, derive_params, 32, 8)

// A row is a patch. Its result is the momentum that the obstacle takes in a step, along x and y and
// about its centre, in metres a step for the mass of one cell.
#define reading_load_BUFFERS(IN, OUT)                                                              \
    IN(0, float, velocity)                                                                         \
    IN(1, float, pressure)                                                                         \
    IN(2, float, means)                                                                            \
    IN(3, uint, cells)                                                                             \
    IN(4, uint, cuts) IN(5, body, bodies) IN(6, load_patch, patches) OUT(7, vec4, loads)
KERNEL(reading_load, load_params, 1, 1)

#endif

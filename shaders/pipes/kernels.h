// The kernels of a pipe world. They run over a list of its wet cells, and keep their fields on the
// whole lattice. The host finds the flow: see sim/pipes/hydraulics.c.
//
// Dye crosses each face at the value upwind of it, with van Leer's (1977) limited slope. What one
// cell loses the next gains, so each liquid is conserved wherever the flow is.
#ifndef SHADERS_PIPES_KERNELS_H
#define SHADERS_PIPES_KERNELS_H

#include "shaders/common/cell.h"
#include "shaders/common/fixed.h"
#include "shaders/common/kernel.h"
#include "shaders/common/lattice.h"
#include "shaders/sort/cells.h"

// No cell may lose more than this share of its liquid in one run.
#define MOST_OUTFLOW 0.5f

// A cell's faces are numbered left, right, bottom, top. Each has these bits, shifted by its number.
#define SLOPES_OUT 1 // What leaves by it may have a slope.
#define SLOPES_IN 16
#define DIFFUSES 256

STRUCT(wet_cell) {
    vec4 openings; // The share of each face that is open.
    int index;     // In the lattice.
    int links;
    int source; // Which of `held` it is held at, or -1.
    float room; // The share of it that is wet.
};

STRUCT(carry_params) {
    vec2 diffusion; // The share of a difference that passes an open face, along each axis.
    float seconds;
    float fading; // The share of the dye that decays in this run.
    int stride;
    int count;
    int tallied; // The sources before this one sum the dye that they take in.
};

STRUCT(show_params) {
    vec2 cell_size;
    int count;
};

// A flux is the cells' volumes that leave by a face in a second.
#define pipes_carry_BUFFERS(IN, OUT)                                                               \
    IN(0, wet_cell, wet)                                                                           \
    IN(1, vec4, fluxes)                                                                            \
    IN(2, vec4, held) IN(3, vec4, dye) OUT(4, vec4, carried) OUT(5, fixed_sum, tallies)
COSTLY_KERNEL(pipes_carry, carry_params, 128, 1, 4)

// Sets the sources' cells to their dye.
#define pipes_hold_BUFFERS(IN, OUT) IN(0, wet_cell, wet) IN(1, vec4, held) OUT(2, vec4, dye)
KERNEL(pipes_hold, int, 128, 1)

// A cell of `shown` is the velocity, the pressure, and the share that is solid.
#define pipes_show_BUFFERS(IN, OUT)                                                                \
    IN(0, wet_cell, wet) IN(1, vec4, fluxes) IN(2, float, pressures) OUT(3, vec4, shown)
KERNEL(pipes_show, show_params, 128, 1)

// Makes every cell solid, before a new layout is shown.
#define pipes_wipe_BUFFERS(IN, OUT) OUT(0, vec4, shown)
KERNEL(pipes_wipe, lattice, 32, 8)

FORMULA vec4 shown_of(show_params p, wet_cell cell, vec4 flux, float pressure) {
    vec4 open = cell.openings;
    return vec4((flux[1] - flux[0]) * p.cell_size.x / max(open[0] + open[1], 1e-3f),
                (flux[3] - flux[2]) * p.cell_size.y / max(open[2] + open[3], 1e-3f), pressure,
                1.0f - cell.room);
}

#endif

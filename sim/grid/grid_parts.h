// What a grid is made of, for the files that implement it.
#pragma once

#include "shaders/grid/carrier.h"
#include "sim/grid/brushes.h"
#include "sim/grid/grid.h"
#include "sim/grid/loads.h"
#include "sim/grid/projection.h"
#include "sim/grid/sweeping.h"

typedef struct grid {
    const stage *stage;
    layer flow;
    layer dye_layer;
    outlines shapes;
    walls walls;
    sweeping sweeping;
    projection projection;
    brush_list forces;
    brush_list paints;
    loads loads;

    // The state, with the projection's pressure.
    buffer *velocity;
    buffer *earlier; // The velocity a step ago.
    buffer *dye;

    // What passes hand to each other within a step. Each is borrowed for more than its name says.
    buffer *kicked;
    buffer *carried; // It may change places with `dye`.
    buffer *tallies;
    buffer *shares;

    double tick_residual;
    int tick_iterations;
} grid;

// grid.c

const grid_params *grid_params_of(const grid *g);
carrier grid_carrier(const grid *g, const layer *carried, uint passing_edges);
// All of it is idle from the start of the projection until the next step's kick. Fields are derived
// in the second half of the first buffer, so nothing may be kept there from one batch to the next.
scratch grid_scratch(const grid *g);
// The share that is left after a step, of what decays at this rate.
float grid_left_by_decay(const grid *g, double rate);

// sweeping.c

// Once the walls have moved, and again once the dye has settled.
void sweeping_take(grid *g, batch *b);
void sweeping_repay(grid *g, float keep, batch *b);

// transport.c

void transport_carry(grid *g, batch *b);
void transport_settle(grid *g, float keep, batch *b);
void transport_diffuse(grid *g, batch *b);

// momentum.c

// From here until the velocity has been advected, `earlier` is the one that paths are traced in.
void momentum_kick(grid *g, batch *b);
void momentum_fill_ghosts(grid *g, batch *b);
// Leaves the new velocity in `earlier`.
void momentum_advect_and_force(grid *g, batch *b);

// viscosity.c

// The viscosity in squared cells a step: along each axis, and their geometric mean.
vec2 viscosity_rates(const grid *g);
float viscosity_mean_rate(const grid *g);
// Works on `earlier`.
void viscosity_diffuse(grid *g, batch *b);

// fields.c

field_image grid_image(const void *solver, size_t field_index);
void grid_develop(void *solver, size_t field_index, batch *b);
size_t grid_list_state(void *solver, state_array *arrays);
// Pascals for a unit of the solver's pressure, and so also newtons for a unit of a load.
double grid_pressure_scale(const grid *g);

// loads.c

void grid_record_loads(void *solver, batch *b);
load grid_load_on(const void *solver, size_t object_index);

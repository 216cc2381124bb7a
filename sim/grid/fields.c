// What a grid declares: its fields, and the arrays of its state.

#include "shaders/grid/reading/kernels.h"
#include "sim/grid/ghosts.h"
#include "sim/grid/grid_parts.h"

static const int derivations[] = {
    [GRID_PRESSURE] = DERIVE_PRESSURE,
    [GRID_DIVERGENCE] = DERIVE_DIVERGENCE,
    [GRID_VORTICITY] = DERIVE_VORTICITY,
    [GRID_SOLID] = DERIVE_SOLID,
};

// Probes may be read while the projection still has steps to take, so this is the one part of the
// scratch that it does not keep.
static buffer *derived_values(const grid *g) {
    return buffer_half(g->kicked, 1);
}

double grid_pressure_scale(const grid *g) {
    double seconds = stage_step_seconds(g->stage);
    return grid_params_of(g)->density * g->flow.cell_size.x * g->flow.cell_size.y /
           (seconds * seconds);
}

field_image grid_image(const void *solver, size_t field_index) {
    const grid *g = solver;
    if (field_index == GRID_DYE) {
        const layer *on = &g->dye_layer;
        field_view colours = {on->lattice, 4, 3, {{0, 0, 1}, {1, 1, 1}, {2, 2, 1}}};
        return (field_image){g->dye, on->cells, colours, on->cell_size,
                             .decay = grid_params_of(g)->dye_decay};
    }

    lattice l = g->flow.lattice;
    vec2 cell = g->flow.cell_size;
    double per_second = 1 / stage_step_seconds(g->stage);
    if (field_index == GRID_VELOCITY) {
        channel_view x = {0, 1, cell.x * per_second};
        channel_view y = {lattice_size(l), lattice_size(l) + l.stride, cell.y * per_second};
        return (field_image){g->velocity, g->flow.cells, {l, 1, 2, {x, y}}, .cell_size = cell};
    }

    double scale = field_index == GRID_PRESSURE ? grid_pressure_scale(g)
                   : field_index == GRID_SOLID  ? 1
                                                : per_second;
    return (field_image){
        derived_values(g), g->flow.cells, {l, 1, 1, {{0, 0, scale}}}, .cell_size = cell};
}

void grid_develop(void *solver, size_t field_index, batch *b) {
    grid *g = solver;
    lattice l = g->flow.lattice;
    if (field_index == GRID_DYE || field_index == GRID_VELOCITY)
        return;
    if (field_index == GRID_PRESSURE)
        projection_find_gauge(&g->projection, viscosity_mean_rate(g), b);
    if (field_index == GRID_VORTICITY)
        ghosts_fill(l, g->velocity, g->walls.bodies.buffer, b);

    derive_params params = {l, layer_metric(&g->flow).y, derivations[field_index]};
    RUN(b, reading_derive, l.columns, l.rows, &params, .velocity = g->velocity,
        .pressure = g->projection.pressure, .means = g->projection.means, .cells = g->flow.cells,
        .cuts = g->walls.cuts, .derived = derived_values(g));
}

static state_array array_of(const char *name, buffer *values, lattice l, int floats_per_cell) {
    return (state_array){
        .name = name,
        .buffer = values,
        .first = (size_t)floats_per_cell * (size_t)l.origin,
        .item_stride = (size_t)floats_per_cell,
        .row_stride = (size_t)floats_per_cell * (size_t)l.stride,
        .columns = (size_t)l.columns,
        .rows = (size_t)l.rows,
        .channels = 1,
    };
}

static state_array faces_of(const grid *g, buffer *velocity, int axis, const char *name) {
    lattice l = g->flow.lattice;
    state_array faces = array_of(name, velocity, l, 1);
    faces.first = (size_t)face_index(l, axis, 0, 0);
    faces.columns = (size_t)face_columns(l, axis);
    faces.rows = (size_t)face_rows(l, axis);
    return faces;
}

size_t grid_list_state(void *solver, state_array *arrays) {
    grid *g = solver;
    arrays[0] = faces_of(g, g->velocity, 0, "x_cells_per_step");
    arrays[1] = faces_of(g, g->velocity, 1, "y_cells_per_step");
    arrays[2] = array_of("pressure", g->projection.pressure, g->flow.lattice, 1);
    arrays[3] = array_of("dye", g->dye, g->dye_layer.lattice, 4);
    arrays[3].channels = 3;
    arrays[4] = faces_of(g, g->earlier, 0, "earlier_x_cells_per_step");
    arrays[5] = faces_of(g, g->earlier, 1, "earlier_y_cells_per_step");
    arrays[6] = (state_array){"maze_steps_left", .on_host = &g->projection.maze_steps_left,
                              .columns = 1, .rows = 1, .channels = 1};
    return 7;
}

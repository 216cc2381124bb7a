// Native bodies of shaders/grid/viscosity/kernels.h.

#include "shaders/grid/viscosity/kernels.h"

#include "shaders/grid/viscosity/finish.h"
#include "shaders/grid/viscosity/prepare.h"
#include "shaders/grid/viscosity/sweep.h"
#include "sim/compute/native.h"

// Whether a face and the four around it are all wholly open, and so are tied only to each other.
NATIVE_PART bool is_in_the_open(const uint *cuts, lattice l, int axis, int x, int y) {
    if (x < 1 || y < 1 || x >= l.columns || y >= l.rows)
        return false;
    const uint *own = &cuts[lattice_index(l, x, y)];
    return cut_is_whole(own[0] & own[-1] & own[1] & own[-l.stride] & own[l.stride], axis);
}

NATIVE_PART void prepare_row(viscous_params p, viscosity_prepare_args k, int axis, int y) {
    lattice l = p.grid;
    float inverse = 1 / (1 + 2 * (p.rate.x + p.rate.y));
    for (int x = -1; x <= l.columns; x++) {
        int index = face_index(l, axis, x, y);
        vec4 found = is_in_the_open(k.cuts, l, axis, x, y)
                         ? vec4(0, inverse, k.velocity[index], 0)
                         : prepare_face(k.velocity, k.cells, k.cuts, k.bodies, p, axis, x, y);
        k.known[index] += found[0];
        k.inverses[index] = found[1];
        k.guess[index] = found[2];
        k.older[index] = 0;
    }
}

NATIVE(viscosity_prepare) {
    for (int y = rows.first_row - 1; y < rows.end_row - 1; y++) {
        prepare_row(params, k, 0, y);
        prepare_row(params, k, 1, y);
    }
}

NATIVE_PART void sweep_row(viscous_params p, viscosity_sweep_args k, int axis, int y) {
    int width = face_columns(p.grid, axis);
    float *row = &k.older[face_index(p.grid, axis, 0, y)];
    vector_for (int x = 0; x < width; x++)
        row[x] = sweep_face(k.known, k.inverses, k.guess, p, axis, x, y, row[x]);
}

NATIVE(viscosity_sweep) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        if (y < params.grid.rows)
            sweep_row(params, k, 0, y);
        sweep_row(params, k, 1, y);
    }
}

NATIVE_PART void finish_row(viscous_params p, viscosity_finish_args k, int axis, int y) {
    for (int x = 0; x < face_columns(p.grid, axis); x++) {
        int index = face_index(p.grid, axis, x, y);
        k.known[index] =
            cut_is_whole(k.cuts[lattice_index(p.grid, x, y)], axis)
                ? bounded_speed(k.guess[index])
                : finish_face(k.guess, k.cells, k.cuts, k.bodies, p, axis, x, y, k.known[index]);
    }
}

NATIVE(viscosity_finish) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        if (y < params.grid.rows)
            finish_row(params, k, 0, y);
        finish_row(params, k, 1, y);
    }
}

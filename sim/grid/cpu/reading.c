// Native bodies of shaders/grid/reading/kernels.h.

#include "shaders/grid/reading/kernels.h"

#include "shaders/grid/reading/derive.h"
#include "shaders/grid/reading/load.h"
#include "sim/compute/native.h"

NATIVE(reading_derive) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        for (int x = 0; x < rows.width; x++)
            k.derived[lattice_index(params.grid, x, y)] =
                derive_cell(k.velocity, k.pressure, k.means, k.cells, k.cuts, params, x, y);
    }
}

NATIVE(reading_load) {
    for (int i = rows.first_row; i < rows.end_row; i++) {
        load_patch p = k.patches[i];
        vec4 total = {0};
        for (int y = p.reach.y0; y < p.reach.y1; y++) {
            for (int x = p.reach.x0; x < p.reach.x1; x++)
                total += cell_load(k.velocity, k.pressure, k.means, k.cells, k.cuts, k.bodies,
                                   params, p.owner, x, y);
        }
        k.loads[i] = total;
    }
}

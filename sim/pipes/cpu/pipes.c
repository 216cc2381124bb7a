// Native bodies of the kernels in shaders/pipes/kernels.h.

#include "shaders/pipes/kernels.h"

#include "shaders/pipes/carry.h"
#include "sim/particles/cpu/items.h"

NATIVE(pipes_carry) {
    for_each_item (i, rows, params.count)
        k.carried[k.wet[i].index] =
            carry_cell(k.held, k.dye, k.tallies, params, k.wet[i], k.fluxes[i]);
}

NATIVE(pipes_hold) {
    for_each_item (i, rows, params) {
        if (k.wet[i].source >= 0)
            k.dye[k.wet[i].index] = k.held[k.wet[i].source];
    }
}

NATIVE(pipes_show) {
    for_each_item (i, rows, params.count)
        k.shown[k.wet[i].index] = shown_of(params, k.wet[i], k.fluxes[i], k.pressures[i]);
}

NATIVE(pipes_wipe) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        for (int x = 0; x < rows.width; x++)
            k.shown[lattice_index(params, x, y)] = vec4(0, 0, 0, 1);
    }
}

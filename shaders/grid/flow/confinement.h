// Vorticity confinement (Fedkiw, Stam and Jensen 2001): a force of epsilon h (N x omega), where N
// points to where the vorticity is stronger, and h is the side of a square as large as a cell.
// flow_force first finds `curls` for a tile and the ring of cells around it, in radians a step.
#ifndef SHADERS_GRID_FLOW_CONFINEMENT_H
#define SHADERS_GRID_FLOW_CONFINEMENT_H

#include "shaders/grid/flow/cell_curl.h"

// For a cell that is beside no edge. There is none beside a solid, so that it reaches through none.
FORMULA float inner_curl(READS(float, velocity), READS(uint, cells), kick_params p, int x, int y) {
    float curl = cell_curl(PASS(velocity), p.grid, p.metric.y, x, y);
    return cell_clearance(cells[lattice_index(p.grid, x, y)]) > 1 ? curl : 0.0f;
}

// Nor is there any beside an edge that is not joined to another, or beyond it.
FORMULA bool may_curl(int place, int count, float wraps) {
    return wraps > 0.0f || (place > 0 && place < count - 1);
}

FORMULA float curl_anywhere(READS(float, velocity), READS(uint, cells), kick_params p, int x,
                            int y) {
    lattice l = p.grid;
    if (!may_curl(x, l.columns, l.wraps.x) || !may_curl(y, l.rows, l.wraps.y))
        return 0.0f;
    return inner_curl(PASS(velocity), PASS(cells), p, place_within(x, l.columns, l.wraps.x),
                      place_within(y, l.rows, l.wraps.y));
}

// At the left or bottom face of the cell whose curl is at `after`.
FORMULA float confinement_at(READS(float, curls), force_params p, int axis, int after, int stride) {
    int before = after - (axis == 0 ? 1 : stride);
    int side = axis == 0 ? stride : 1;
    float width_over_length = axis == 0 ? p.kick.metric.x : p.kick.metric.y;

    float along = (fabsf(curls[after]) - fabsf(curls[before])) * width_over_length;
    float across = 0.25f * (fabsf(curls[after + side]) + fabsf(curls[before + side]) -
                            fabsf(curls[after - side]) - fabsf(curls[before - side]));
    float omega = 0.5f * (curls[after] + curls[before]);
    // Where the vorticity is level, rounding alone would choose N.
    float slope = sqrtf(along * along + across * across) + 1e-3f * fabsf(omega) + 1e-20f;
    return (axis == 0 ? p.confinement.x : -p.confinement.y) * omega * across / slope;
}

#endif

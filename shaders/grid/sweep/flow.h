// The work of sweep_flow on one cell, and on its left and bottom faces.
#ifndef SHADERS_GRID_SWEEP_FLOW_H
#define SHADERS_GRID_SWEEP_FLOW_H

#include "shaders/grid/sweep/sides.h"

FORMULA void sweep_face(READS(wake, wakes), WRITES(float, velocity), WRITES(float, kicked),
                        lattice l, int axis, int x, int y) {
    wake after = wakes[lattice_index_within(l, x, y)];
    wake before = wakes[lattice_index_within(l, x - 1 + axis, y - axis)];
    if (max(before.contact, after.contact) != CONTACT_OVERRUN || !is_face(l, axis, x, y) ||
        is_edge_face(l, axis, x, y))
        return;

    wake w = after.contact == CONTACT_OVERRUN ? after : before;
    float speed = bounded_speed(0.5f * (axis == 0 ? w.ahead.x - w.back.x : w.ahead.y - w.back.y));
    velocity[face_index(l, axis, x, y)] = speed;
    kicked[face_index(l, axis, x, y)] = speed;
}

// Others are being written meanwhile, but no undisturbed one is.
FORMULA void sweep_pressure(READS(uint, cells), READS(uint, earlier_cells), READS(wake, wakes),
                            WRITES(float, pressure), lattice l, int x, int y) {
    int index = lattice_index(l, x, y);
    if (!lattice_has(l, x, y) || wakes[index].contact != CONTACT_OVERRUN ||
        cell_region(cells[index]) == 0)
        return;
    int source = source_of(PASS(cells), PASS(earlier_cells), PASS(wakes), l, x, y);
    if (source != NO_CELL && is_undisturbed(PASS(cells), PASS(earlier_cells), PASS(wakes), source))
        pressure[index] = pressure[source];
}

#endif

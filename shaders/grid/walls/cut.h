// The work of walls_cut on one cell.
//
// A face is open as far as the fluid covers it (Ng, Min and Gibou 2009), so a cell whose centre is
// solid may have open faces. Such a cell would join the two sides of a thin wall, so it is cut only
// where all the fluid around it lies on one side. Elsewhere it is closed, and the wall is a
// staircase. So whatever a cell's stencil reaches through open faces is on its own side of a wall.
#ifndef SHADERS_GRID_WALLS_CUT_H
#define SHADERS_GRID_WALLS_CUT_H

// Less would hardly change the flow, and would magnify the rounding of its flux.
#define LEAST_OPENING 0.06f

FORMULA bool is_fluid_at(READS(uint, cells), lattice l, int x, int y) {
    return cell_is_fluid(cells[lattice_index_within(l, x, y)]);
}

// Whether the fluid among a cell's eight neighbours is one arc, and not most of the way round.
FORMULA bool has_fluid_on_one_side(READS(uint, cells), lattice l, int x, int y) {
    int arcs = 0;
    int fluid_count = 0;
    bool was_fluid = is_fluid_at(PASS(cells), l, x - 1, y);
    unrolled_for (int i = 0; i < 8; i++) {
        int right = i >= 2 && i <= 4 ? 1 : i == 1 || i == 5 ? 0 : -1;
        int up = i <= 2 ? -1 : i == 3 || i == 7 ? 0 : 1;
        bool is_fluid = is_fluid_at(PASS(cells), l, x + right, y + up);
        arcs += is_fluid && !was_fluid ? 1 : 0;
        fluid_count += is_fluid ? 1 : 0;
        was_fluid = is_fluid;
    }
    return arcs == 1 && fluid_count <= 5;
}

// Whether fluid may cross between two cells, of which at least one is solid. If both are, they must
// have a neighbour in the fluid in common, and so a region.
FORMULA bool may_cross(READS(uint, cells), lattice l, int axis, int x, int y) {
    bool has_fluid = false;
    for (int i = 0; i < 2; i++) {
        int own_x = x - i * (1 - axis);
        int own_y = y - i * axis;
        bool is_fluid = is_fluid_at(PASS(cells), l, own_x, own_y);
        if (!is_fluid && !has_fluid_on_one_side(PASS(cells), l, own_x, own_y))
            return false;
        has_fluid = has_fluid || is_fluid ||
                    is_fluid_at(PASS(cells), l, own_x + axis, own_y + 1 - axis) ||
                    is_fluid_at(PASS(cells), l, own_x - axis, own_y - 1 + axis);
    }
    return has_fluid;
}

// Of a line whose ends are at these distances from a wall.
FORMULA float share_in_fluid(float a, float b) {
    float most = max(a, b);
    return most <= 0.0f ? 0.0f : most / (most - min(min(a, b), 0.0f));
}

// Corners and faces go round the world as cells do, but otherwise there is one more of them.
FORMULA int corner_index(lattice l, int x, int y) {
    return lattice_index(l, x == l.columns && l.wraps.x > 0.0f ? 0 : x,
                         y == l.rows && l.wraps.y > 0.0f ? 0 : y);
}

FORMULA uint cut_one_face(READS(vec4, distances), READS(uint, cells), border_params p, int axis,
                          int x, int y) {
    lattice l = p.grid;
    if (!is_face(l, axis, x, y))
        return 0u;
    vec4 own = distances[corner_index(l, x, y)];
    float middle = own[2 + axis];
    float far_corner = distances[corner_index(l, x + axis, y + 1 - axis)][1];
    float opening = 0.5f * (share_in_fluid(own[1], middle) + share_in_fluid(middle, far_corner));

    // So that a face that is wholly open is known to have its middle in the fluid.
    opening = middle > 0.0f ? opening : min(opening, 0.9f);

    int which_edge = 2 * axis + ((axis == 0 ? x : y) > 0 ? 1 : 0);
    if (is_edge_face(l, axis, x, y) && !edges_have(p.open_edges, which_edge))
        return cut_face(axis, 0.0f, middle);
    if (is_fluid_at(PASS(cells), l, x, y) && is_fluid_at(PASS(cells), l, x - 1 + axis, y - axis))
        opening = max(opening, LEAST_OPENING);
    else if (opening < LEAST_OPENING || !may_cross(PASS(cells), l, axis, x, y))
        opening = 0.0f;
    return cut_face(axis, opening, middle);
}

FORMULA uint cut_cell(READS(vec4, distances), READS(uint, cells), border_params p, int x, int y) {
    return cut_one_face(PASS(distances), PASS(cells), p, 0, x, y) |
           cut_one_face(PASS(distances), PASS(cells), p, 1, x, y) |
           cut_solid(0.5f - distances[lattice_index(p.grid, x, y)][0]);
}

#endif

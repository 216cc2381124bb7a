// The dye at a departure point. Reads `cells`.
#ifndef SHADERS_GRID_DYE_INTERPOLATE_H
#define SHADERS_GRID_DYE_INTERPOLATE_H

// The indices of twelve cells around a point. Corner k is (k & 1, k >> 1) from the lowest one;
// `beside` and `beyond` are the next cells outwards from each corner, along x and along y.
STRUCT(stencil) {
    int corner[4];
    int beside[4];
    int beyond[4];
};

FORMULA taps dye_taps(lattice l, vec2 p) {
    return taps_with_ghosts(l, p, vec2(0.5f, 0.5f));
}

FORMULA float dye_share_inside(carrier c, vec2 p) {
    return share_inside(c.passing_edges, p.x - 0.5f, p.y - 0.5f, c.carried.columns, c.carried.rows);
}

// Whether all twelve cells are inside the lattice, and clear of solids.
FORMULA bool is_stencil_free(carrier c, int clearance, float reach, taps t) {
    lattice l = c.carried;
    int from_edge = min(min(t.x, t.y), min(l.columns - 2 - t.x, l.rows - 2 - t.y));
    return to_float(from_edge > 0 ? clearance : 0) > (reach + 2.01f) * c.has_solids;
}

FORMULA stencil free_stencil(lattice l, int lowest) {
    stencil s;
    unrolled_for (int k = 0; k < 4; k++) {
        s.corner[k] = lowest + (k & 1) + (k >> 1) * l.stride;
        s.beside[k] = s.corner[k] + ((k & 1) == 0 ? -1 : 1);
        s.beyond[k] = s.corner[k] + ((k >> 1) == 0 ? -l.stride : l.stride);
    }
    return s;
}

// Replaces each cell that is outside, solid, or cut off from the point by a solid, with the nearest
// that is not. The point must be in fluid.
FORMULA stencil careful_stencil(READS(uint, cells), lattice l, taps t) {
    int columns[4];
    int rows[4];
    unrolled_for (int i = 0; i < 4; i++) {
        columns[i] = place_within(t.x + i - 1, l.columns, l.wraps.x);
        rows[i] = lattice_index(l, 0, place_within(t.y + i - 1, l.rows, l.wraps.y));
    }
    int home_column = t.right < 0.5f ? columns[1] : columns[2];
    int home_row = t.up < 0.5f ? rows[1] : rows[2];

    stencil s;
    unrolled_for (int k = 0; k < 4; k++) {
        int column = columns[1 + (k & 1)];
        int row = rows[1 + (k >> 1)];
        bool is_row_open = cell_is_fluid(cells[home_row + column]);
        bool is_column_open = cell_is_fluid(cells[row + home_column]);
        bool is_reached = cell_is_fluid(cells[row + column]) && (is_row_open || is_column_open);

        s.corner[k] = row + column;
        s.beside[k] = row + columns[3 * (k & 1)];
        s.beyond[k] = rows[3 * (k >> 1)] + column;
        if (!is_reached)
            s.corner[k] = (is_column_open && !is_row_open ? row : home_row) +
                          (is_row_open && !is_column_open ? column : home_column);
        if (!is_reached || !cell_is_fluid(cells[s.beside[k]]))
            s.beside[k] = s.corner[k];
        if (!is_reached || !cell_is_fluid(cells[s.beyond[k]]))
            s.beyond[k] = s.corner[k];
    }
    return s;
}

// Cubic interpolation between two values is linear interpolation, plus this for the differences
// on both sides of the first, minus this for those of the second. What one cell adds its
// neighbour takes away, so dye is conserved even when the amount is limited. The limit is
// Leonard's (1991): the result stays between the two values.
FORMULA float bend(float before, float after, float t) {
    float curve = t * (1.0f - t) * (1.0f / 6.0f);
    float cubic = before * (curve * (2.0f - t)) + after * (curve * (1.0f + t));
    float room_before = before * t;
    float room_after = after * (1.0f - t);
    float least = min(cubic, min(room_before, room_after));
    float most = max(cubic, max(room_before, room_after));
    return max(least, min(most, 0.0f));
}

FORMULA float bends(float a, float b, float c, float d, float t) {
    return bend(b - a, c - b, t) - bend(c - b, d - c, t);
}

// One colour, in the cells of a stencil.
STRUCT(stencil_values) {
    float corner[4];
    float beside[4];
    float beyond[4];
};

FORMULA float interpolate_colour(stencil_values v, float right, float up) {
    float a = v.corner[0];
    float b = v.corner[1];
    float c = v.corner[2];
    float d = v.corner[3];
    float lower = mix(a, b, right);
    float upper = mix(c, d, right);

    float along_x = bends(mix(v.beside[0], v.beside[2], up), mix(a, c, up), mix(b, d, up),
                          mix(v.beside[1], v.beside[3], up), right);
    float along_y = bends(mix(v.beyond[0], v.beyond[1], right), lower, upper,
                          mix(v.beyond[2], v.beyond[3], right), up);
    float least = min(min(a, b), min(c, d));
    float most = max(max(a, b), max(c, d));
    return clamp(mix(lower, upper, up) + along_x + along_y, least, most);
}

#endif

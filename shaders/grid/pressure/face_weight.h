// The finest level's weights, which come from `cuts`.
#ifndef SHADERS_GRID_PRESSURE_FACE_WEIGHT_H
#define SHADERS_GRID_PRESSURE_FACE_WEIGHT_H

// Of a cell's left or bottom face. The pressure is zero on an open edge itself, half a cell from
// the centre beside it. It has no branch, which would keep native loops from running as vectors.
FORMULA float face_weight(READS(uint, cuts), lattice l, vec2 metric, int axis, int x, int y,
                          bool is_plain) {
    int place = axis == 0 ? x : y;
    int count = axis == 0 ? l.columns : l.rows;
    float wraps = axis == 0 ? l.wraps.x : l.wraps.y;
    float on_edge = is_plain ? 0.0f : to_float(to_int(place == 0) | to_int(place == count));
    float open_steps = is_plain ? CUT_STEPS : cut_open_steps(cuts[lattice_index(l, x, y)], axis);
    float a_step = (axis == 0 ? metric.x : metric.y) * (1.0f / CUT_STEPS);
    return open_steps * (is_plain ? a_step : a_step + on_edge * (a_step - wraps * a_step));
}

#endif

// The finest level's weights, which come from `cuts`.
#ifndef SHADERS_GRID_PRESSURE_FACE_WEIGHT_H
#define SHADERS_GRID_PRESSURE_FACE_WEIGHT_H

// Of a cell's left or bottom face. The pressure is zero on an open edge
// itself, half a cell from the centre beside it. In a plain tile there is no need to look.
FORMULA float face_weight(READS(uint, cuts), lattice l, vec2 metric, int axis, int x, int y,
                          bool is_plain) {
    float a_step = (axis == 0 ? metric.x : metric.y) * (1.0f / CUT_STEPS);
    int place = axis == 0 ? x : y;
    int count = axis == 0 ? l.columns : l.rows;
    float on_edge = a_step * (2.0f - (axis == 0 ? l.wraps.x : l.wraps.y));
    float open_steps = is_plain ? CUT_STEPS : cut_open_steps(cuts[lattice_index(l, x, y)], axis);
    return open_steps * (!is_plain && min(place, count - place) == 0 ? on_edge : a_step);
}

#endif

// Reads `pressure`.
#ifndef SHADERS_GRID_FLOW_GRADIENT_H
#define SHADERS_GRID_FLOW_GRADIENT_H

// In cells a step.
#define MAX_EARLY_KICK 0.5f

// What the pressure takes from the velocity through a face. On an open edge it is zero, half a cell
// from the centre.
FORMULA float inner_gradient(READS(float, pressure), kick_params p, int axis, int x, int y) {
    int index = lattice_index(p.grid, x, y);
    float difference = pressure[index] - pressure[index - axis_step(p.grid, axis)];
    return (axis == 0 ? p.metric.x : p.metric.y) * difference;
}

FORMULA float pressure_gradient(READS(float, pressure), kick_params p, int axis, int x, int y) {
    float inner = inner_gradient(PASS(pressure), p, axis, x, y);
    return is_edge_face(p.grid, axis, x, y) ? 2.0f * inner : inner;
}

// The part of a gradient that is applied before advection. A steep one goes with fluid that turns
// through a large angle in one step, where advection no longer keeps energy from growing.
FORMULA float early_part(kick_params p, float gradient) {
    return clamp(p.early_share * gradient, -MAX_EARLY_KICK, MAX_EARLY_KICK);
}

#endif

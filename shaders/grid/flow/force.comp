#version 460
#include "shaders/grid/flow/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(flow_force)

#define NEARBY_LIST brushes
#define NEARBY_LIMIT MAX_BRUSHES
#include "shaders/common/nearby.glsl"
#include "shaders/grid/flow/force.h"
#include "shaders/grid/flow/own_faces.glsl"

bool is_exposed(uint cell, brush b, int mode, vec2 p) {
    int source = stroke_source_index(b.outline, mode, p, params.kick.grid, params.cell_size);
    return params.kick.has_solids == 0 || stroke_reaches(cells[source], cell);
}

vec2 apply_stroke(brush b, int mode, ivec2 at, uint cell, vec2 values) {
    unrolled_for (int axis = 0; axis < 2; axis++) {
        vec2 p = face_in_metres(params, axis, at.x, at.y);
        bool is_reached = is_exposed(cell, b, mode, p);
        float added = stroke_weight(b.outline, mode, p) * stroke_velocity(b, p, axis);
        values[axis] += is_reached ? added : 0.0;
    }
    return values;
}

bool holds(brush b, int axis, ivec2 at) {
    return figure_contains(PASS(pool), b.outline, face_in_metres(params, axis, at.x, at.y));
}

vec2 apply_brush(brush b, ivec2 at, uint cell, vec2 values) {
    if (b.mode == BRUSH_DAB)
        return apply_stroke(b, BRUSH_DAB, at, cell, values);
    if (b.mode == BRUSH_LINE)
        return apply_stroke(b, BRUSH_LINE, at, cell, values);
    bvec2 are_held = bvec2(holds(b, 0, at), holds(b, 1, at));
    return mix(values, b.value.xy, are_held);
}

void main() {
    lattice l = params.kick.grid;
    int count = params.brush_count;
    find_nearby(count);
    if (!has_any_face(l))
        return;

    ivec2 own = ivec2(gl_GlobalInvocationID.xy);
    uint cell = cells[lattice_index(l, own.x, own.y)];
    uint cut = cuts[lattice_index(l, own.x, own.y)];
    vec2 values;
    vec2 gradients;
    unrolled_for (int axis = 0; axis < 2; axis++) {
        ivec2 at = own_face(l, axis);
        values[axis] = advected[face_index(l, axis, at.x, at.y)];
        gradients[axis] = pressure_gradient(PASS(pressure), params.kick, axis, at.x, at.y);
    }
    vec2 swirl = vec2(0.0);
    if (params.confinement.x > 0.0) {
        unrolled_for (int axis = 0; axis < 2; axis++) {
            ivec2 at = own_face(l, axis);
            swirl[axis] = confinement_at(PASS(curl), params, axis, at.x, at.y);
        }
    }
    float lift = lift_at(PASS(dye), PASS(cells), params.kick, 1, own_face(l, 1).x, own.y);
    values.x = unkicked(params, values.x, gradients.x, 0.0);
    values.y = unkicked(params, values.y, gradients.y, lift);
    values = (values + swirl) * params.keep;

    for (int i = next_nearby(0, count); i < count; i = next_nearby(i + 1, count)) {
        if (window_has(brushes[i].reach, own.x, own.y))
            values = apply_brush(brushes[i], own, cell, values);
    }

    unrolled_for (int axis = 0; axis < 2; axis++) {
        if (!has_own_face(l, axis))
            continue;
        float value = finish_whole_face(params, values[axis], gradients[axis]);
        if (!cut_is_whole(cut, axis))
            value = finish_face(PASS(cells), PASS(cuts), PASS(bodies), params, axis, own.x, own.y,
                                value);
        forced[face_index(l, axis, own.x, own.y)] = value;
    }
}

#version 460
#include "shaders/grid/flow/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(flow_kick)

#include "shaders/grid/flow/kick.h"
#include "shaders/grid/flow/own_faces.glsl"
#include "shaders/grid/ghosts/beside.h"

void main() {
    lattice l = params.grid;
    if (!has_any_face(l))
        return;

    vec2 fluxes;
    vec2 estimates;
    vec2 gradients;
    bvec2 are_whole;
    unrolled_for (int axis = 0; axis < 2; axis++) {
        ivec2 at = own_face(l, axis);
        int index = face_index(l, axis, at.x, at.y);
        fluxes[axis] = velocity[index];
        estimates[axis] = extrapolated(fluxes[axis], earlier[index]);
        gradients[axis] = pressure_gradient(PASS(pressure), params, axis, at.x, at.y);
        are_whole[axis] = cut_is_whole(cuts[lattice_index(l, at.x, at.y)], axis);
    }

    unrolled_for (int axis = 0; axis < 2; axis++) {
        ivec2 at = own_face(l, axis);
        float push = gradients[axis] - lift_at(PASS(dye), PASS(cells), params, axis, at.x, at.y);
        float value = kick_open_face(params, fluxes[axis], push);
        if (!are_whole[axis])
            value = kick_face(PASS(cells), PASS(cuts), PASS(bodies), params, axis, at.x, at.y,
                              fluxes[axis], push);
        if (!has_own_face(l, axis))
            continue;
        kicked[face_index(l, axis, at.x, at.y)] = value;
        earlier[face_index(l, axis, at.x, at.y)] = estimates[axis];
        MIRROR_FACE(kicked, l, axis, at.x, at.y, value);
        MIRROR_FACE(earlier, l, axis, at.x, at.y, estimates[axis]);
    }
}

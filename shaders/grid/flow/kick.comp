#version 460
#include "shaders/grid/flow/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(flow_kick)

#include "shaders/grid/flow/kick.h"

void main() {
    int x = int(gl_GlobalInvocationID.x);
    int y = int(gl_GlobalInvocationID.y);
    unrolled_for (int axis = 0; axis < 2; axis++) {
        if (!is_face(params.grid, axis, x, y))
            continue;
        int index = face_index(params.grid, axis, x, y);
        kicked[index] =
            kick_face(PASS(velocity), PASS(pressure), PASS(cells), PASS(cuts), PASS(bodies), params,
                      axis, x, y, lift_at(PASS(dye), PASS(cells), params, axis, x, y));
        earlier[index] = extrapolated(velocity[index], earlier[index]);
    }
}

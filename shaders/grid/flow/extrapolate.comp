#version 460
#include "shaders/grid/flow/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(flow_extrapolate)

void main() {
    int x = int(gl_GlobalInvocationID.x);
    int y = int(gl_GlobalInvocationID.y);
    unrolled_for (int axis = 0; axis < 2; axis++) {
        int index = face_index(params, axis, x, y);
        if (is_face(params, axis, x, y))
            earlier[index] = extrapolated(velocity[index], earlier[index]);
    }
}

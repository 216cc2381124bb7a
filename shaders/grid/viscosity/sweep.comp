#version 460
#include "shaders/grid/viscosity/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(viscosity_sweep)

#include "shaders/grid/viscosity/sweep.h"

void main() {
    int x = int(gl_GlobalInvocationID.x);
    int y = int(gl_GlobalInvocationID.y);
    unrolled_for (int axis = 0; axis < 2; axis++) {
        int index = face_index(params.grid, axis, x, y);
        if (is_face(params.grid, axis, x, y))
            older[index] = sweep_face(PASS(known), PASS(inverses), PASS(guess), params, axis, x, y,
                                      older[index]);
    }
}

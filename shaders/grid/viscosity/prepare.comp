#version 460
#include "shaders/grid/viscosity/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(viscosity_prepare)

#include "shaders/grid/viscosity/prepare.h"

void main() {
    lattice l = params.grid;
    ivec2 at = ivec2(gl_GlobalInvocationID.xy) - 1;
    if (at.x > l.columns || at.y > l.rows)
        return;
    unrolled_for (int axis = 0; axis < 2; axis++) {
        vec4 found = prepare_face(PASS(velocity), PASS(cells), PASS(cuts), PASS(bodies), params,
                                  axis, at.x, at.y);
        int index = face_index(l, axis, at.x, at.y);
        if (found[0] != 0.0)
            known[index] += found[0];
        inverses[index] = found[1];
        guess[index] = found[2];
        older[index] = 0.0;
    }
}

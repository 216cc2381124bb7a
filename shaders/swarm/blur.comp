#version 460
#include "shaders/swarm/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(swarm_blur)

#include "shaders/swarm/blur.h"

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    lattice l = params.cells;
    if (!lattice_has(l, at.x, at.y))
        return;
    vec3 sum = vec3(0.0);
    unrolled_for (int up = -BLUR_REACH; up <= BLUR_REACH; up++) {
        unrolled_for (int right = -BLUR_REACH; right <= BLUR_REACH; right++) {
            int i = 4 * lattice_index(l, mirrored(at.x + right, l.columns),
                                      mirrored(at.y + up, l.rows));
            sum += vec3(tallies[i], tallies[i + 1], tallies[i + 2]) *
                   (blur_weight(up) * blur_weight(right));
        }
    }
    values[lattice_index(l, at.x, at.y)] = vec4(sum * params.scale, 0.0);
}

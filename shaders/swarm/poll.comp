#version 460
#include "shaders/swarm/kernels.h"

layout(local_size_x = 256) in;
BIND(swarm_poll)

#include "shaders/common/reduce.glsl"
#include "shaders/swarm/poll.h"

void main() {
    int row = int(gl_WorkGroupID.y);
    vec4 own = poll_piece(PASS(questions), PASS(props), PASS(pool), PASS(positions),
                          PASS(velocities), PASS(neighbours), params, row,
                          int(gl_LocalInvocationIndex), int(gl_WorkGroupSize.x));
    vec4 result = workgroup_reduce(own);
    if (gl_LocalInvocationIndex == 0)
        answers[row] = result;
}

// The body of every textbook pass, given PASS_OF_CELL.
#include "shaders/textbook/passes.h"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (at.x < params.side && at.y < params.side)
        target[at.y * params.side + at.x] = PASS_OF_CELL(PASS(source), params, at.x, at.y);
}

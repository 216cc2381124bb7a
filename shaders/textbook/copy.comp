#version 460
#include "shaders/textbook/kernels.h"

layout(local_size_x = 256) in;
BIND(textbook_copy)

void main() {
    int i = int(gl_GlobalInvocationID.y * COPY_ROW + gl_GlobalInvocationID.x);
    if (i < params)
        target[i] = source[i];
}

// Carries out many small uploads or downloads in one dispatch, with a workgroup for each.
#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#include "shaders/common/table.h"

layout(local_size_x = 256) in;

layout(buffer_reference, std430) buffer words {
    uint items[];
};

struct move {
    uvec2 source;
    uvec2 target;
    uint word_count;
};

layout(std140, binding = 0) uniform moves_block {
    move moves[MOVE_ROWS];
};

void main() {
    move own = moves[gl_WorkGroupID.z];
    for (uint i = gl_LocalInvocationIndex; i < own.word_count; i += gl_WorkGroupSize.x)
        words(own.target).items[i] = words(own.source).items[i];
}

#version 460
#include "shaders/codec/kernels.h"

BIND(codec_point)

#include "shaders/codec/item.glsl"

void main() {
    int i = own_item();
    if (i >= params.count)
        return;

    uint particle = claims[cells[i]] & CLAIMANT_MASK;
    float id = ids[particle];
    offsets[i] = packed_offset(params, positions[particle], int(cells[i]));
    claimants[i] = vec4(dye[int(id)].rgb, id);
}

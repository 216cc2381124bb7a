#version 460
#include "shaders/codec/kernels.h"

BIND(codec_claim)

#include "shaders/codec/item.glsl"

void main() {
    int i = own_item();
    if (i >= params.count)
        return;

    vec4 position = positions[i];
    unrolled_for (int corner = 0; corner < 8; corner++) {
        bid made = bid_for(params, position, i, corner);
        if (made.claim != 0u)
            atomicMax(claims[made.index], made.claim);
    }
}

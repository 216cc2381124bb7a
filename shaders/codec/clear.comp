#version 460
#include "shaders/codec/kernels.h"

BIND(codec_clear)

#include "shaders/codec/item.glsl"

void main() {
    int i = own_item();
    if (i < params.count)
        claims[i] = 0u;
}

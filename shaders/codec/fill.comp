#version 460
#include "shaders/codec/kernels.h"

BIND(codec_fill)

#include "shaders/codec/fill.h"
#include "shaders/codec/item.glsl"

void main() {
    int i = own_item();
    if (i < params.count)
        filled[i] = filled_word(params, PASS(claims), i);
}

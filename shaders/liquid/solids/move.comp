#version 460
#include "shaders/liquid/solids/kernels.h"

BIND(solids_move)

#include "shaders/liquid/solids/move.h"
#include "shaders/sort/item.glsl"

void main() {
    if (own_item() < params.end)
        move_part(PASS(ballasts), PASS(parts), PASS(loads), PASS(contacts), params.now, own_item());
}

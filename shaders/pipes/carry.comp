#version 460
#include "shaders/pipes/kernels.h"

BIND(pipes_carry)

#include "shaders/pipes/carry.h"
#include "shaders/sort/item.glsl"

void main() {
    int i = own_item();
    if (i < params.count)
        carried[wet[i].index] =
            carry_cell(PASS(held), PASS(dye), PASS(tallies), params, wet[i], fluxes[i]);
}

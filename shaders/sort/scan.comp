#version 460
#include "shaders/sort/kernels.h"

BIND(sort_scan)

#include "shaders/sort/prefix.glsl"

const int items_each = SCAN_TILE / lanes;

void main() {
    int tile = int(gl_WorkGroupID.y);
    int lane = int(gl_LocalInvocationIndex);
    int earlier = 0;
    for (int i = lane; i < tile; i += lanes)
        earlier += totals[i];
    sum_across(earlier);
    earlier = running[lanes - 1];

    int first = tile * SCAN_TILE + lane * items_each;
    int own[items_each];
    int sum = 0;
    unrolled_for (int i = 0; i < items_each; i++) {
        own[i] = first + i < params ? counts[first + i] : 0;
        sum += own[i];
    }
    sum_across(sum);

    int start = earlier + running[lane] - sum;
    unrolled_for (int i = 0; i < items_each; i++) {
        if (first + i < params)
            starts[first + i] = start;
        if (own[i] != 0)
            counts[first + i] = 0;
        start += own[i];
    }
}

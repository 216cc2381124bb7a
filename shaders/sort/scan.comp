#version 460
#include "shaders/sort/kernels.h"

BIND(sort_scan)

#include "shaders/sort/prefix.glsl"

const int items_each = SCAN_TILE / lanes;

// Memory is read and written across the lanes, and each lane then sums a stretch of its own here.
shared int items[SCAN_TILE + lanes];

// The gaps keep the lanes' stretches in different banks.
int place_of(int item) {
    return item + item / items_each;
}

void main() {
    int tile = int(gl_WorkGroupID.y);
    int lane = int(gl_LocalInvocationIndex);
    int first = tile * SCAN_TILE;
    unrolled_for (int i = 0; i < items_each; i++) {
        int item = i * lanes + lane;
        items[place_of(item)] = first + item < params ? counts[first + item] : 0;
    }
    int earlier_tiles = 0;
    for (int i = lane; i < tile; i += lanes)
        earlier_tiles += totals[i];
    int start = sum_of_all(earlier_tiles);

    int own = place_of(lane * items_each);
    int sum = 0;
    unrolled_for (int i = 0; i < items_each; i++)
        sum += items[own + i];
    start += sum_of_earlier(sum);
    unrolled_for (int i = 0; i < items_each; i++) {
        int count = items[own + i];
        items[own + i] = start;
        start += count;
    }
    barrier();

    unrolled_for (int i = 0; i < items_each; i++) {
        int item = i * lanes + lane;
        if (first + item < params) {
            starts[first + item] = items[place_of(item)];
            counts[first + item] = 0;
        }
    }
}

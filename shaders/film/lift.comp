#version 460
#include "shaders/film/kernels.h"

layout(local_size_x = 128) in;
BIND(film_lift)

#include "shaders/film/texel.glsl"

// The row or the column that this invocation's item lies in.
int first;
int stride;
int count;

// Along a row, the split halves lie one after the other. Otherwise they are interleaved.
int index_of(int half_index, int parity, bool is_split) {
    int within = clamp(half_index, 0, (count + 1 - parity) / 2 - 1);
    bool is_apart = is_split && params.is_columns == 0;
    return first + stride * (is_apart ? within + parity * ((count + 1) / 2) : 2 * within + parity);
}

ivec3 given(int half_index, int parity) {
    return unpacked(from[index_of(half_index, parity, params.is_merge == 1)]);
}

ivec3 lifted(ivec3 near[4], int shift) {
    ivec3 sum;
    unrolled_for (int c = 0; c < 3; c++)
        sum[c] = lift(near[0][c], near[1][c], near[2][c], near[3][c], shift);
    return sum;
}

// A split begins with the odd items, and a merge with the even. Each step's shift is also how far
// back its taps start.
ivec3 after_first_step(int half_index) {
    int parity = 1 - params.is_merge;
    int shift = parity == 1 ? GUESS_SHIFT : UPDATE_SHIFT;
    int within = clamp(half_index, 0, (count + 1 - parity) / 2 - 1);
    ivec3 near[4];
    unrolled_for (int i = 0; i < 4; i++)
        near[i] = given(within + i - shift, 1 - parity);
    return wrap16(given(within, parity) - lifted(near, shift));
}

ivec3 after_second_step(int half_index) {
    int shift = params.is_merge == 1 ? GUESS_SHIFT : UPDATE_SHIFT;
    ivec3 near[4];
    unrolled_for (int i = 0; i < 4; i++)
        near[i] = after_first_step(half_index + i - shift);
    return given(half_index, params.is_merge) + lifted(near, shift);
}

// The invocation of an even item does the odd one after it too.
void main() {
    sheet plan = params.plan;
    int level = params.level;
    int lane = int(gl_LocalInvocationIndex);
    ivec2 at = ivec2(gl_WorkGroupID.xy) * ivec2(32, 8) + (params.is_columns == 1
                                                              ? ivec2(lane % 32, lane / 32 * 2)
                                                              : ivec2(lane % 16 * 2, lane / 16));
    int y = at.y << level;
    if (at.x >= level_length(plan.width, level) || y >= plan.height)
        return;

    int band_start = y / plan.band_rows * plan.band_rows;
    int index = at.x / 2;
    first = y * plan.width;
    stride = 1;
    count = level_length(plan.width, level);
    if (params.is_columns == 1) {
        index = (y - band_start) >> (level + 1);
        first = band_start * plan.width + at.x;
        stride = plan.width << level;
        count = level_length(min(plan.band_rows, plan.height - band_start), level);
    }

    if (count == 1) {
        to[first] = from[first];
        return;
    }
    for (int parity = 0; parity < 2 && 2 * index + parity < count; parity++) {
        ivec3 made = parity == params.is_merge ? after_second_step(index) : after_first_step(index);
        to[index_of(index, parity, params.is_merge == 0)] = packed_texel(made);
    }
}

// Native bodies of the kernels in shaders/swarm/kernels.h that read a swarm.

#include "shaders/swarm/kernels.h"

#include "shaders/swarm/blur.h"
#include "shaders/swarm/poll.h"
#include "sim/particles/cpu/items.h"

enum {
    RUN_LENGTH = 512, // The individuals or cells that are taken at a time.
    MARKS_AHEAD = 32, // How early a tally is fetched.
};

NATIVE(swarm_pick) {
    for_each_item (i, rows, params.count) {
        int id = (int)k.ids[i];
        for (int c = 0; id < params.most && c < params.stride; c++)
            k.picked[id * params.stride + c] = k.values[i * params.stride + c];
    }
}

NATIVE(swarm_blank) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        int first = lattice_index(params.cells, 0, y);
        memset(&k.tallies[4 * first], 0, 4 * (size_t)rows.width * sizeof *k.tallies);
        for (int x = 0; x < rows.width; x++)
            k.cells[first + x] = cell_make(0, 1, 1);
    }
}

NATIVE_PART void find_hues(const float *velocities, int count, bool is_flock,
                           float *restrict hues) {
    if (is_flock) {
        vector_for (int i = 0; i < count; i++)
            hues[i] = hue_of_heading(velocities[4 * i], velocities[4 * i + 1]);
        return;
    }
    vector_for (int i = 0; i < count; i++)
        hues[i] = hue_of_phase(velocities[4 * i + 3]);
}

// The marks are found first, so that their tallies and the next run can be fetched together.
NATIVE_PART void mark_run(map_params map, swarm_mark_args k, int first) {
    int count = min(map.count - first, (int)RUN_LENGTH);
    const float *positions = (const float *)&k.positions[first];
    float hues[RUN_LENGTH];
    find_hues((const float *)&k.velocities[first], count, map.is_flock, hues);
    int firsts[RUN_LENGTH];
    int seconds[RUN_LENGTH];
    uint second_weights[RUN_LENGTH];
    vector_for (int i = 0; i < count; i++) {
        mark own = mark_of(map, positions[4 * i], positions[4 * i + 1], hues[i]);
        firsts[i] = own.first;
        seconds[i] = own.second;
        second_weights[i] = own.second_weight;
    }
    for (int i = 0; i < count; i++) {
        int coming = min(first + RUN_LENGTH + i, map.count - 1);
        __builtin_prefetch(&k.positions[coming]);
        __builtin_prefetch(&k.velocities[coming]);
        __builtin_prefetch(&k.tallies[firsts[min(i + MARKS_AHEAD, count - 1)]], 1);
        k.tallies[firsts[i]] += MARK_WEIGHT - second_weights[i];
        k.tallies[seconds[i]] += second_weights[i];
    }
}

// One thread marks them all, which is faster than atomics.
NATIVE(swarm_mark) {
    for (int first = 0; rows.first_row == 0 && first < params.count; first += RUN_LENGTH)
        mark_run(params, k, first);
}

// Blurs along y the cells of a row from `first` up to `end`.
NATIVE_PART void blur_upright(const uint *tallies, lattice l, int y, span cells,
                              float *restrict sums) {
    const uint *lines[2 * BLUR_REACH + 1];
    for (int up = -BLUR_REACH; up <= BLUR_REACH; up++)
        lines[BLUR_REACH + up] =
            &tallies[4 * lattice_index(l, cells.first, mirrored(y + up, l.rows))];
    vector_for (int i = 0; i < 4 * (cells.end - cells.first); i++) {
        float sum = 0;
        unrolled_for (int up = -BLUR_REACH; up <= BLUR_REACH; up++)
            sum += blur_weight(up) * (float)lines[BLUR_REACH + up][i];
        sums[i] = sum;
    }
}

NATIVE_PART void blur_run(const uint *tallies, map_params map, int y, span cells, float *values) {
    lattice l = map.cells;
    int count = cells.end - cells.first;
    float widened[4 * (RUN_LENGTH + 2 * BLUR_REACH)];
    float *sums = &widened[4 * BLUR_REACH];
    blur_upright(tallies, l, y, cells, sums);
    for (int i = 0; i < 2 * BLUR_REACH; i++) {
        int beside = i < BLUR_REACH ? -1 - i : count + i - BLUR_REACH;
        int x = mirrored(cells.first + beside, l.columns);
        blur_upright(tallies, l, y, (span){x, x + 1}, &sums[4 * beside]);
    }
    vector_for (int i = 0; i < 4 * count; i++) {
        float sum = 0;
        unrolled_for (int right = -BLUR_REACH; right <= BLUR_REACH; right++)
            sum += blur_weight(right) * sums[i + 4 * right];
        values[i] = sum * map.scale;
    }
}

NATIVE(swarm_blur) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        for (int x = 0; x < rows.width; x += RUN_LENGTH)
            blur_run(k.tallies, params, y, (span){x, min(x + RUN_LENGTH, rows.width)},
                     (float *)&k.values[lattice_index(params.cells, x, y)]);
    }
}

NATIVE(swarm_poll) {
    for (int row = rows.first_row; row < rows.end_row; row++)
        k.answers[row] = poll_piece(k.questions, k.props, k.pool, k.positions, k.velocities,
                                    k.neighbours, params, row, 0, 1);
}

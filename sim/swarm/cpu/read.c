// Native bodies of the kernels in shaders/swarm/kernels.h that read a swarm.

#include "shaders/swarm/kernels.h"

#include "shaders/swarm/blur.h"
#include "shaders/swarm/poll.h"
#include "sim/particles/cpu/items.h"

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

// One thread marks them all, which is faster than atomics.
NATIVE(swarm_mark) {
    int count = rows.first_row == 0 ? params.count : 0;
    for (int i = 0; i < count; i++) {
        mark own = mark_of(params, k.positions[i], k.velocities[i]);
        k.tallies[own.first] += MARK_WEIGHT - own.second_weight;
        k.tallies[own.second] += own.second_weight;
    }
}

NATIVE(swarm_blur) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        for (int x = 0; x < rows.width; x++)
            k.values[lattice_index(params.cells, x, y)] = map_value(k.tallies, params, x, y);
    }
}

NATIVE(swarm_poll) {
    for (int row = rows.first_row; row < rows.end_row; row++)
        k.answers[row] = poll_piece(k.questions, k.props, k.pool, k.positions, k.velocities,
                                    k.neighbours, params, row, 0, 1);
}

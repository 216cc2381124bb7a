// A few sorted particles that lie together, one to each lane of a vector. They share one walk over
// their neighbours, which are each read once, and need no gathering.
#pragma once

#include "sim/particles/cpu/items.h"

enum {
    LANES = 8,
    BLOCK_COLUMNS = 12, // A longer block would meet too many strangers.
    MAX_NEARBY = 256,
};

typedef struct lanes {
    _Alignas(32) float x[LANES];
    float y[LANES];
    float z[LANES];
    float w[LANES];
} lanes;

// A vec4 as four numbers, which a loop over lanes can each spread from memory.
typedef struct spot {
    float x;
    float y;
    float z;
    float w;
} spot;

NATIVE_PART spot spot_of(const vec4 *value) {
    const float *numbers = (const float *)value;
    return (spot){numbers[0], numbers[1], numbers[2], numbers[3]};
}

typedef struct block {
    lanes at;
    vec4 low;
    vec4 high;
    int first;
    int count;
    span runs[9]; // Of cells.
    int run_count;
} block;

// Spare lanes repeat the last particle.
NATIVE_PART lanes lanes_of(const vec4 *values, const block *b) {
    lanes l;
    unrolled_for (int lane = 0; lane < LANES; lane++) {
        vec4 value = values[b->first + min(lane, b->count - 1)];
        l.x[lane] = value[0];
        l.y[lane] = value[1];
        l.z[lane] = value[2];
        l.w[lane] = value[3];
    }
    return l;
}

// No block crosses a row of items, so how rows are shared out never changes one. `scale` takes
// positions to the units of the cells.
NATIVE_PART void block_take(block *b, cell_grid g, float scale, const int *starts,
                            const vec4 *positions, int first) {
    int column = column_at(positions[first][0] * scale);
    int end_cell = cell_at(g, positions[first] * scale) + min(BLOCK_COLUMNS, g.columns - column);
    b->first = first;
    b->count = min(min(starts[end_cell] - first, LANES), ITEMS_PER_ROW - first % ITEMS_PER_ROW);
    b->at = lanes_of(positions, b);
    b->low = b->high = positions[first];
    unrolled_for (int lane = 1; lane < LANES; lane++) {
        b->low = min(b->low, positions[first + min(lane, b->count - 1)]);
        b->high = max(b->high, positions[first + min(lane, b->count - 1)]);
    }
    b->run_count = runs_near(g);
    unrolled_for (int run = 0; run < 9; run++) {
        if (run < b->run_count)
            b->runs[run] = cells_near(g, b->low * scale, b->high * scale, run);
    }
}

NATIVE_PART float squared_distance(const lanes *at, int lane, const vec4 *other) {
    float x = at->x[lane] - (*other)[0];
    float y = at->y[lane] - (*other)[1];
    float z = at->z[lane] - (*other)[2];
    return x * x + y * y + z * z;
}

// The particles within reach of a block's box, some at a time. Where a pair costs much, it pays to
// list them first.
typedef struct nearby {
    int run;
    int next; // Within that run.
    int count;
    int indices[MAX_NEARBY];
} nearby;

NATIVE_PART void nearby_begin(nearby *n) {
    n->run = 0;
    n->next = 0;
}

// Returns false when there are no more.
NATIVE_PART bool nearby_list(nearby *n, const block *b, const int *starts, const vec4 *positions) {
    int count = 0;
    while (n->run < b->run_count && count < MAX_NEARBY) {
        int first = starts[b->runs[n->run].first] + n->next;
        int last_end = starts[b->runs[n->run].end];
        int end = min(last_end, first + MAX_NEARBY - count);
        for (int j = first; j < end; j++) {
            vec4 gap = positions[j] - clamp(positions[j], b->low, b->high);
            n->indices[count] = j;
            count += dot3(gap, gap) < REACH * REACH;
        }
        n->next = end < last_end ? n->next + end - first : 0;
        n->run += end >= last_end;
    }
    n->count = count;
    return count > 0;
}

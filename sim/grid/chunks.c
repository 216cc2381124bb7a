#include "sim/grid/chunks.h"

#include <stdlib.h>

#include "shaders/common/figure.h"
#include "shaders/grid/cut.h"
#include "shaders/grid/faces.h"

enum {
    MIN_BLOCK_SIDE = 4,
    MAX_OPEN_BLOCKS = 4096,
    MAX_BLOCKS = 65536,
};

typedef struct survey {
    const layer *flow;
    const uint *cuts;
    int side; // Of a block.
    chunks found;
    int *stack;
} survey;

// Gives a label to all that can be reached from a cell within its block.
static void flood(survey *s, window block, int x, int y, int label) {
    lattice l = s->flow->lattice;
    int height = 0;
    s->stack[height++] = x;
    s->stack[height++] = y;
    s->found.labels[lattice_index(l, x, y)] = label;
    while (height > 0) {
        y = s->stack[--height];
        x = s->stack[--height];
        for (int direction = 0; direction < 4; direction++) {
            int axis = direction / 2;
            int way = 2 * (direction % 2) - 1;
            int next_x = x + way * (1 - axis);
            int next_y = y + way * axis;
            int next = lattice_index(l, next_x, next_y);
            if (!window_has(block, next_x, next_y) || s->found.labels[next] != 0 ||
                !cut_is_open(s->cuts[max(next, lattice_index(l, x, y))], axis))
                continue;
            s->found.labels[next] = label;
            s->stack[height++] = next_x;
            s->stack[height++] = next_y;
        }
    }
}

static bool has_open_face(const survey *s, int index) {
    return cut_is_open(s->cuts[index], 0) || cut_is_open(s->cuts[index + 1], 0) ||
           cut_is_open(s->cuts[index], 1) ||
           cut_is_open(s->cuts[index + s->flow->lattice.stride], 1);
}

static void label_block(survey *s, window block) {
    for (int y = block.y0; y < block.y1; y++) {
        for (int x = block.x0; x < block.x1; x++) {
            int index = lattice_index(s->flow->lattice, x, y);
            if (s->found.labels[index] == 0 && has_open_face(s, index))
                flood(s, block, x, y, s->found.count++);
        }
    }
}

// Ghosts have no label, and so stand for the ground. A face that wraps is taken at its near end.
static void join_across(survey *s, int axis, int x, int y) {
    lattice l = s->flow->lattice;
    bool wraps = (axis == 0 ? l.wraps.x : l.wraps.y) > 0;
    int after = lattice_index(l, x, y);
    int before =
        wraps ? lattice_index_within(l, x - 1 + axis, y - axis) : after - axis_step(l, axis);
    vec2 metric = layer_metric(s->flow);
    double weight = cut_opening(s->cuts[after], axis) * (axis == 0 ? metric.x : metric.y);
    weight *= is_edge_face(l, axis, x, y) ? 2 : 1;
    if (weight > 0 && (!wraps || lattice_has(l, x, y)))
        network_join(s->found.network, s->found.labels[before], s->found.labels[after], weight);
}

// Blocks are joined only across their sides.
static void join_blocks(survey *s) {
    lattice l = s->flow->lattice;
    for (int y = 0; y < l.rows; y++) {
        for (int x = 0; x < l.columns + s->side; x += s->side)
            join_across(s, 0, min(x, l.columns), y);
    }
    for (int y = 0; y < l.rows + s->side; y += s->side) {
        for (int x = 0; x < l.columns; x++)
            join_across(s, 1, x, min(y, l.rows));
    }
}

static int block_count(lattice l, int side) {
    return ((l.columns + side - 1) / side) * ((l.rows + side - 1) / side);
}

static void label_blocks(survey *s) {
    lattice l = s->flow->lattice;
    memset(s->found.labels, 0, (size_t)lattice_size(l) * sizeof(int));
    s->found.count = 1;
    for (int y = 0; y < l.rows; y += s->side) {
        for (int x = 0; x < l.columns; x += s->side)
            label_block(s, (window){x, y, min(x + s->side, l.columns), min(y + s->side, l.rows)});
    }
}

// Smaller blocks need fewer iterations. Open water can afford few of them, since its network fills
// in as it is factored. Where walls part most blocks, it hardly does.
chunks chunks_find(const layer *flow, const uint *cuts) {
    lattice l = flow->lattice;
    survey s = {.flow = flow, .cuts = cuts, .side = MIN_BLOCK_SIDE};
    while (block_count(l, s.side) > MAX_OPEN_BLOCKS)
        s.side *= 2;
    s.found.labels = allocate((size_t)lattice_size(l), sizeof(int));
    s.stack = allocate(2 * (size_t)s.side * (size_t)s.side, sizeof(int));

    label_blocks(&s);
    while (s.side > MIN_BLOCK_SIDE && block_count(l, s.side / 2) <= MAX_BLOCKS &&
           2 * s.found.count > 3 * block_count(l, s.side)) {
        s.side /= 2;
        label_blocks(&s);
    }
    free(s.stack);

    s.found.network = network_create(s.found.count);
    join_blocks(&s);
    network_factor(s.found.network);
    return s.found;
}

void chunks_clear(chunks *c) {
    network_destroy(c->network);
    free(c->labels);
    *c = (chunks){0};
}

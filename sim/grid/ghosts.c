#include "sim/grid/ghosts.h"

#include "shaders/grid/ghosts/kernels.h"

static int longest_edge(lattice l) {
    return max(l.columns, l.rows) + 2;
}

void ghosts_wrap(lattice l, buffer *values, int planes, batch *b) {
    wrap_params params = {l, planes};
    if (l.wraps.x > 0 || l.wraps.y > 0)
        RUN(b, ghosts_wrap, longest_edge(l), EDGE_COUNT, &params, .values = values);
}

void ghosts_fill(lattice l, buffer *velocity, buffer *bodies, batch *b) {
    RUN(b, ghosts_mirror, longest_edge(l), EDGE_COUNT, &l, .bodies = bodies, .values = velocity);
    ghosts_wrap(l, velocity, 2, b);
}

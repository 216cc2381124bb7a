// Plans the sweeps of viscosity. shaders/grid/viscosity/kernels.h has the method.

#include "shaders/grid/viscosity/kernels.h"
#include "sim/grid/ghosts.h"
#include "sim/grid/grid_parts.h"

enum {
    MAX_SWEEPS = 96
};

// The share of the step's change that the sweeps may leave undone.
static const double tolerance = 2e-3;
// Past this, inertia is nothing beside viscosity in any world, and floats would overflow.
static const double highest_rate = 1e9;

typedef struct sweep_plan {
    int count;
    double stretch;
    double radius; // Of the stretched iteration's spectrum.
} sweep_plan;

vec2 viscosity_rates(const grid *g) {
    double x = g->flow.cell_size.x;
    double y = g->flow.cell_size.y;
    double area =
        fmin(grid_params_of(g)->viscosity * stage_step_seconds(g->stage), highest_rate * x * y);
    return vec2(area / (x * x), area / (y * y));
}

float viscosity_mean_rate(const grid *g) {
    vec2 rates = viscosity_rates(g);
    return sqrt((double)rates.x * rates.y);
}

// Jacobi's eigenvalues lie within ±bound, and n of Chebyshev's sweeps leave 1 / cosh(n acosh(1 /
// radius)) of the error. If that takes too many, the smoothest errors are left to fade over several
// steps, and the interval is cut short at its upper end only.
static sweep_plan plan_sweeps(vec2 rates) {
    double links = 2 * ((double)rates.x + rates.y);
    double bound = links / (1 + links);
    double needed = acosh(1 / tolerance);
    double count = ceil(needed / acosh(1 / bound));
    if (count <= MAX_SWEEPS)
        return (sweep_plan){(int)fmax(count, 1), 1, bound};

    double radius = 1 / cosh(needed / MAX_SWEEPS);
    double highest = (2 * radius - bound * (1 - radius)) / (1 + radius);
    return (sweep_plan){MAX_SWEEPS, 2 / (2 - highest + bound), radius};
}

void viscosity_diffuse(grid *g, batch *b) {
    if (grid_params_of(g)->viscosity == 0)
        return;
    lattice l = g->flow.lattice;
    sweep_plan plan = plan_sweeps(viscosity_rates(g));
    viscous_params params = {l, viscosity_rates(g), plan.stretch, 1};
    scratch borrowed = grid_scratch(g);
    buffer *guess = borrowed.of[0];
    buffer *older = borrowed.of[1];
    buffer *inverses = borrowed.of[2];

    RUN(b, viscosity_prepare, l.columns + 2, l.rows + 2, &params, .velocity = g->velocity,
        .cells = g->flow.cells, .cuts = g->walls.cuts, .bodies = g->walls.bodies.buffer,
        .known = g->earlier, .inverses = inverses, .guess = guess, .older = older);
    double momentum = 2;
    for (int i = 0; i < plan.count; i++) {
        ghosts_wrap(l, guess, 2, b);
        RUN(b, viscosity_sweep, l.columns + 1, l.rows + 1, &params, .known = g->earlier,
            .inverses = inverses, .guess = guess, .older = older);
        buffers_swap(&guess, &older);
        momentum = 1 / (1 - plan.radius * plan.radius * momentum / 4);
        params.momentum = momentum;
    }
    RUN(b, viscosity_finish, l.columns + 1, l.rows + 1, &params, .guess = guess,
        .cells = g->flow.cells, .cuts = g->walls.cuts, .bodies = g->walls.bodies.buffer,
        .known = g->earlier);
}

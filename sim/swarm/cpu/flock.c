// The native body of swarm_flock. A block of boids shares one walk over its neighbours.

#include "shaders/swarm/flock.h"

#include "shaders/swarm/kernels.h"
#include "sim/particles/cpu/block.h"

typedef struct companies {
    lanes velocity;
    lanes offset;
    lanes parting;
} companies;

// Each lane's own glance along one run.
typedef struct glances {
    _Alignas(32) int first[LANES];
    int end[LANES];
    int stride[LANES];
} glances;

// Meets those of `walk`, each in the lanes whose own glances have it.
NATIVE_PART void meet(companies *total, const block *b, const glances *own, glance walk,
                      float per_radius, swarm_flock_args k) {
    const lanes at = b->at;
    const glances g = *own;
    const int first_self = b->first;
    companies c = *total;
    for (int other = walk.first; other < walk.end; other += walk.stride) {
        const spot place = spot_of(&k.positions[other]);
        const spot velocity = spot_of(&k.velocities[other]);
        keep_loops_apart();
        vector_for (int lane = 0; lane < LANES; lane++) {
            float x = (place.x - at.x[lane]) * per_radius;
            float y = (place.y - at.y[lane]) * per_radius;
            float z = (place.z - at.z[lane]) * per_radius;
            int is_seen = (other >= g.first[lane]) & (other < g.end[lane]) &
                          (((other - g.first[lane]) & (g.stride[lane] - 1)) == 0) &
                          (other != first_self + lane);
            regard r = regard_for(x * x + y * y + z * z, (float)(g.stride[lane] & -is_seen));
            c.velocity.x[lane] += velocity.x * r.weight;
            c.velocity.y[lane] += velocity.y * r.weight;
            c.velocity.z[lane] += velocity.z * r.weight;
            c.velocity.w[lane] += r.weight;
            c.offset.x[lane] += x * r.weight;
            c.offset.y[lane] += y * r.weight;
            c.offset.z[lane] += z * r.weight;
            c.offset.w[lane] += r.count;
            c.parting.x[lane] -= x * r.parting;
            c.parting.y[lane] -= y * r.parting;
            c.parting.z[lane] -= z * r.parting;
        }
    }
    *total = c;
}

NATIVE_PART void set_glance(glances *all, int lane, glance g) {
    all->first[lane] = g.first;
    all->end[lane] = g.end;
    all->stride[lane] = g.stride;
}

// Returns a walk that takes in every lane's glance.
NATIVE_PART glance plan_glances(glances *own, const block *b, int run, flock_step rules,
                                swarm_flock_args k) {
    int most = rules.now.most_in_run;
    int phase = phase_of_glances(rules.now, b->first);
    glance walk = {k.starts[b->runs[run].first], k.starts[b->runs[run].end], 1};
    for (int lane = 0; lane < LANES; lane++)
        set_glance(own, lane, walk);
    if (walk.end - walk.first <= most)
        return walk;

    walk = (glance){INT32_MAX, 0, INT32_MAX};
    for (int lane = 0; lane < b->count; lane++) {
        vec4 in_cells = k.positions[b->first + lane] * rules.cell_scale;
        span near = cells_near(rules.grid, in_cells, in_cells, run);
        glance g = glance_over(k.starts[near.first], k.starts[near.end], most, phase);
        set_glance(own, lane, g);
        if (g.first < g.end)
            walk = (glance){min(walk.first, g.first), max(walk.end, g.end),
                            min(walk.stride, g.stride)};
    }
    return walk;
}

// At the edge of a crowd the lanes' strides differ widely, and each is better off walking alone.
NATIVE_PART void meet_run(companies *c, const block *b, int run, flock_step rules,
                          swarm_flock_args k) {
    glances own;
    glance walk = plan_glances(&own, b, run, rules, k);
    if ((walk.end - walk.first) / walk.stride <= LANES * rules.now.most_in_run) {
        meet(c, b, &own, walk, 1 / rules.radius, k);
        return;
    }
    for (int lane = 0; lane < b->count; lane++) {
        glances alone = {0};
        walk = (glance){own.first[lane], own.end[lane], own.stride[lane]};
        set_glance(&alone, lane, walk);
        meet(c, b, &alone, walk, 1 / rules.radius, k);
    }
}

NATIVE_PART vec4 lane_of(const lanes *l, int lane) {
    return vec4(l->x[lane], l->y[lane], l->z[lane], l->w[lane]);
}

NATIVE(swarm_flock) {
    // The sort drops any that is not finite, and the world then stops.
    span items = items_of(rows, k.starts[params.grid.count]);
    block b;
    for (int first = items.first; first < items.end; first += b.count) {
        block_take(&b, params.grid, params.cell_scale, k.starts, k.positions, first);
        companies all = {0};
        for (int run = 0; run < b.run_count; run++)
            meet_run(&all, &b, run, params, k);

        for (int lane = 0; lane < b.count; lane++) {
            int i = first + lane;
            company c = {lane_of(&all.velocity, lane), lane_of(&all.offset, lane),
                         lane_of(&all.parting, lane)};
            individual it = flown(k.lures, k.dabs, k.props, k.pool, params, i, (int)k.ids[i],
                                  (individual){k.positions[i], k.velocities[i]}, c);
            k.new_positions[i] = it.position;
            k.new_velocities[i] = it.velocity;
            k.neighbours[i] = c.offset[3];
        }
    }
}

#version 460
#include "shaders/swarm/kernels.h"

BIND(swarm_flock)

#include "shaders/sort/item.glsl"
#include "shaders/swarm/flock.h"

company find_company(int self) {
    vec4 at = positions[self];
    vec4 in_cells = at * params.cell_scale;
    float per_radius = 1.0 / params.radius;
    int phase = phase_of_glances(params.now, self);
    company c = company(NOTHING, NOTHING, NOTHING);
    for (int run = 0; run < runs_near(params.grid); run++) {
        span near = cells_near(params.grid, in_cells, in_cells, run);
        glance g = glance_over(starts[near.first], starts[near.end], params.now.most_in_run, phase);
        for (int other = g.first; other < g.end; other += g.stride) {
            vec3 way = (positions[other].xyz - at.xyz) * per_radius;
            regard r = regard_for(dot(way, way), other == self ? 0.0 : float(g.stride));
            c.velocity += vec4(velocities[other].xyz, 1.0) * r.weight;
            c.offset += vec4(way * r.weight, r.count);
            c.parting.xyz -= way * r.parting;
        }
    }
    return c;
}

void main() {
    int i = own_item();
    if (i >= params.now.count)
        return;
    company c = find_company(i);
    individual it = flown(PASS(lures), PASS(dabs), PASS(props), PASS(pool), params, i, int(ids[i]),
                          individual(positions[i], velocities[i]), c);
    new_positions[i] = it.position;
    new_velocities[i] = it.velocity;
    neighbours[i] = c.offset.w;
}

// Native bodies of the kernels in shaders/liquid/sph/kernels.h.

#include "shaders/liquid/sph/kernels.h"

#include "shaders/liquid/sph/move.h"
#include "sim/particles/cpu/block.h"

NATIVE_PART void sum_crowd(const block *b, const int *starts, const vec4 *positions,
                           float crowd[LANES]) {
    const lanes at = b->at;
    float sums[LANES] = {0};
    for (int run = 0; run < b->run_count; run++) {
        int end = starts[b->runs[run].end];
        for (int j = starts[b->runs[run].first]; j < end; j++) {
            vector_for (int lane = 0; lane < LANES; lane++)
                sums[lane] += positions[j][3] * poly6(squared_distance(&at, lane, &positions[j]));
        }
    }
    memcpy(crowd, sums, sizeof sums);
}

NATIVE(sph_density) {
    span items = items_of(rows, k.census[CENSUS_SORTED]);
    block b;
    for (int first = items.first; first < items.end; first += b.count) {
        float liquid[LANES];
        float walls[LANES];
        block_take(&b, params.grid, 1, k.starts, k.positions, first);
        sum_crowd(&b, k.starts, k.positions, liquid);
        sum_crowd(&b, k.wall_starts, k.wall_positions, walls);
        for (int lane = 0; lane < b.count; lane++) {
            float density = (liquid[lane] + walls[lane]) * params.density_scale;
            float *term = &((float *)&k.velocities[first + lane])[3];
            k.densities[first + lane] = vec2(density, walls[lane] * params.density_scale);
            *term = pressure_term(params, density, *term);
        }
    }
}

typedef struct neighbours {
    const int *starts;
    const vec4 *positions;
    const vec4 *velocities;
} neighbours;

NATIVE_PART void add_accelerations(substep now, const block *b, const lanes *velocities,
                                   neighbours from, bool are_walls, lanes *total) {
    const lanes at = b->at;
    const lanes own = *velocities;
    lanes sum = *total;
    nearby n;
    nearby_begin(&n);
    while (nearby_list(&n, b, from.starts, from.positions)) {
        for (const int *j = n.indices; j < n.indices + n.count; j++) {
            const spot place = spot_of(&from.positions[*j]);
            const spot other = spot_of(&from.velocities[*j]);
            keep_loops_apart();
            vector_for (int lane = 0; lane < LANES; lane++) {
                float x = at.x[lane] - place.x;
                float y = at.y[lane] - place.y;
                float z = at.z[lane] - place.z;
                float squared = x * x + y * y + z * z;
                coupling c = are_walls ? wall_coupling(now, squared, place.w, own.w[lane])
                                       : pair_coupling(squared, place.w, own.w[lane] + other.w,
                                                       now.viscosity, now.repulsion);
                sum.x[lane] += c.push * x + c.drag * (other.x - own.x[lane]);
                sum.y[lane] += c.push * y + c.drag * (other.y - own.y[lane]);
                sum.z[lane] += c.push * z + c.drag * (other.z - own.z[lane]);
            }
        }
    }
    *total = sum;
}

NATIVE_PART bool is_beside_walls(const block *b, const vec2 *densities) {
    float walls = 0;
    for (int lane = 0; lane < b->count; lane++)
        walls += densities[b->first + lane].y;
    return walls > 0;
}

NATIVE(sph_force) {
    span items = items_of(rows, k.census[CENSUS_SORTED]);
    neighbours liquid = {k.starts, k.positions, k.velocities};
    neighbours walls = {k.wall_starts, k.wall_positions, k.wall_velocities};
    block b;
    for (int first = items.first; first < items.end; first += b.count) {
        block_take(&b, params.grid, 1, k.starts, k.positions, first);
        lanes own = lanes_of(k.velocities, &b);
        lanes sum = {0};
        add_accelerations(params, &b, &own, liquid, false, &sum);
        if (is_beside_walls(&b, k.densities))
            add_accelerations(params, &b, &own, walls, true, &sum);

        for (int lane = 0; lane < b.count; lane++) {
            int i = first + lane;
            vec4 acceleration = params.gravity + vec4(sum.x[lane], sum.y[lane], sum.z[lane], 0);
            k.new_velocities[i] = with_fourth(k.velocities[i] + acceleration * params.seconds,
                                              excess_of(k.densities[i].x));
        }
    }
}

NATIVE(sph_stir) {
    for_each_item (i, rows, k.census[CENSUS_SORTED]) {
        vec4 kick = NOTHING;
        for (int j = params.first; j < params.end; j++)
            kick += dab_kick_at(k.dabs[j], k.positions[i]);
        k.velocities[i] += kick * (params.amount * dab_grip(k.velocities[i][3]));
    }
}

NATIVE(sph_move) {
    for_each_item (i, rows, k.census[CENSUS_LISTED]) {
        int id = (int)k.ids[i];
        particle moved =
            move_particle(k.parts, k.pool, k.loads, params,
                          (particle){k.positions[i], k.velocities[i]}, k.densities[i], id);
        k.positions[i] = moved.position;
        k.velocities[i] = moved.velocity;
        if (is_drained(k.parts, k.pool, params, moved.position, id))
            k.marks[i] = 1;
    }
}

// Native bodies of the kernels in shaders/swarm/kernels.h that hatch a swarm and move particles.

#include "shaders/swarm/drift.h"
#include "shaders/swarm/kernels.h"
#include "sim/particles/cpu/items.h"

NATIVE(swarm_hatch) {
    for_each_item (i, rows, params.count) {
        individual it = hatched(k.lures, k.props, k.pool, params, i);
        k.positions[i] = it.position;
        k.velocities[i] = it.velocity;
        if (params.is_flock)
            k.ids[i] = (float)i;
    }
}

// A row of particles, with an array for each number, so that loops over them vectorise.
typedef struct particle_row {
    int first;
    int count;
    float place[3][ITEMS_PER_ROW];
    float change[3][ITEMS_PER_ROW];
    float way[ITEMS_PER_ROW]; // No further than this can it go in the step, unless it is blown.
    float ageing[ITEMS_PER_ROW];
    int is_blown[ITEMS_PER_ROW];
    int may_touch[ITEMS_PER_ROW];
} particle_row;

NATIVE_PART void take_row(particle_row *row, swarm_step now, const vec4 *positions) {
    const float *numbers = (const float *)&positions[row->first];
    vector_for (int i = 0; i < row->count; i++) {
        unrolled_for (int axis = 0; axis < 3; axis++) {
            row->place[axis][i] = numbers[4 * i + axis];
            row->change[axis][i] = 0;
        }
        row->ageing[i] = ageing_of(now, row->first + i);
        row->is_blown[i] = 0;
        row->may_touch[i] = 0;
    }
}

NATIVE_PART void add_pull(particle_row *row, lure l, float seconds) {
    const float place[4] = {l.place[0], l.place[1], l.place[2], l.place[3]};
    keep_loops_apart();
    vector_for (int i = 0; i < row->count; i++) {
        float x = place[0] - row->place[0][i];
        float y = place[1] - row->place[1][i];
        float z = place[2] - row->place[2][i];
        float weight = seconds * lure_weight(place[3], l.fading, x * x + y * y + z * z);
        row->change[0][i] += weight * (x * l.strength + y * l.swirl);
        row->change[1][i] += weight * (y * l.strength - x * l.swirl);
        row->change[2][i] += weight * z * l.strength;
    }
}

NATIVE_PART void find_ways(particle_row *row, const vec4 *velocities, float seconds) {
    const float *numbers = (const float *)&velocities[row->first];
    vector_for (int i = 0; i < row->count; i++) {
        float speed = 0;
        unrolled_for (int axis = 0; axis < 3; axis++)
            speed += fabsf(numbers[4 * i + axis]) + fabsf(row->change[axis][i]);
        row->way[i] = speed * seconds + 2 * SKIN;
    }
}

// Marks those within a ball. `ways` is 1 to widen it by each one's way, and else 0.
NATIVE_PART void mark_within(const particle_row *row, vec4 ball, float ways, int *restrict marks) {
    const float center[4] = {ball[0], ball[1], ball[2], ball[3]};
    keep_loops_apart();
    vector_for (int i = 0; i < row->count; i++) {
        float x = center[0] - row->place[0][i];
        float y = center[1] - row->place[1][i];
        float z = center[2] - row->place[2][i];
        float reach = center[3] + ways * row->way[i];
        marks[i] |= x * x + y * y + z * z <= reach * reach;
    }
}

NATIVE_PART void survey_row(particle_row *row, swarm_step now, swarm_drift_args k) {
    take_row(row, now, k.positions);
    for (int i = 0; i < now.lure_count; i++)
        add_pull(row, k.lures[i], now.seconds);
    if (now.obstacle_count + now.dab_count > 0)
        find_ways(row, k.velocities, now.seconds);
    for (int i = 0; i < now.obstacle_count; i++)
        mark_within(row, k.props[i].center, 1, row->may_touch);
    dab_share share = share_of_dabs(now, row->first);
    for (int i = share.first; i < now.dab_count; i += share.stride) {
        dab d = k.dabs[i];
        mark_within(row, with_fourth(d.center, DAB_REACH * d.center[3] + d.axis[3]), 0,
                    row->is_blown);
    }
}

NATIVE(swarm_drift) {
    span items = items_of(rows, params.count);
    particle_row row;
    for (row.first = items.first; row.first < items.end; row.first += ITEMS_PER_ROW) {
        row.count = min(items.end - row.first, ITEMS_PER_ROW);
        survey_row(&row, params, k);
        for (int i = 0; i < row.count; i++) {
            int id = row.first + i;
            individual it = {k.positions[id], k.velocities[id]};
            vec4 change = vec4(row.change[0][i], row.change[1][i], row.change[2][i], 0);
            if (row.is_blown[i])
                change += kick_of_dabs(k.dabs, params, id, it.position);
            it = aged(params, it, change, row.ageing[i]);
            if (row.is_blown[i] || row.may_touch[i] || is_spent(it))
                it = drifted(k.lures, k.props, k.pool, params, id, it);
            else
                it = advanced(params, it, params.seconds);
            k.positions[id] = it.position;
            k.velocities[id] = it.velocity;
        }
    }
}

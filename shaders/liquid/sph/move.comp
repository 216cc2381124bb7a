#version 460
#include "shaders/liquid/sph/kernels.h"

BIND(sph_move)

#include "shaders/liquid/sph/move.h"
#include "shaders/sort/item.glsl"

void main() {
    int i = own_item();
    if (i >= census[CENSUS_LISTED])
        return;

    int id = int(ids[i]);
    particle moved = move_particle(PASS(parts), PASS(pool), PASS(loads), params,
                                   particle(positions[i], velocities[i]), densities[i], id);
    positions[i] = moved.position;
    velocities[i] = moved.velocity;
    if (is_drained(PASS(parts), PASS(pool), params, moved.position, id))
        marks[i] = 1;
}

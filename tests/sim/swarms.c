#include "tests/sim/swarms.h"

static const char flat_objects[] =
    "  sun: {type: attractor, circle: {center: [1, 1.5], radius: 0.3}, strength: 6, swirl: 3}\n"
    "  hawk: {type: attractor, point: [3, 2], strength: -9, reach: 1,\n"
    "         motion: {orbit: {center: [2, 1.5], period: 3}}}\n"
    "  rock: {type: obstacle, circle: {center: [1.3, 1.5], radius: 0.25}}\n"
    "  paddle: {type: obstacle, polygon: [[2, 0.3], [3, 0.4], [2.4, 1.2]], motion: {spin: 2}}\n"
    "  net: {type: probe, box: {min: [0.5, 1], max: [2, 2]}, measure: count}\n"
    "  pace: {type: probe, polygon: [[0, 0], [4, 0], [0, 3]], measure: speed}\n";

static const char spatial_objects[] =
    "  sun: {type: attractor, sphere: {center: [1, 1.5, 1], radius: 0.3}, strength: 6, swirl: 3}\n"
    "  hawk: {type: attractor, point: [3, 2, 1], strength: -9, reach: 1}\n"
    "  rock: {type: obstacle, box: {min: [1.1, 1, 0.5], max: [1.6, 2, 1.5]}, motion: {spin: [1, 0, "
    "2]}}\n"
    "  rope: {type: obstacle, line: {points: [[2, 0, 0], [3, 1, 1]], width: 0.3}}\n"
    "  net: {type: probe, sphere: {center: [1, 1, 1], radius: 0.8}, measure: count}\n"
    "  pace: {type: probe, box: {min: [0, 0, 0], max: [2, 3, 2]}, measure: velocity.z}\n";

world busy_swarm(device *d, int dimensions, const char *behavior, int count) {
    return world_make(
        d,
        "kind: swarm\nbehavior: %s\ncount: %d\nsize: %s\ncells: [37, 29]\n"
        "params: {speed: 2, life: 0.4, velocity_decay: 0.5, variation: 0.7}\nobjects:\n%s",
        behavior, count, dimensions == 2 ? "[4, 3]" : "[4, 3, 2]",
        dimensions == 2 ? flat_objects : spatial_objects);
}

flock_order swarm_order_over(world w, int ticks) {
    flock_order found = {0};
    for (int tick = 0; tick < ticks; tick++) {
        world_step(w, 1);
        found.highest = fmax(found.highest, world_stat(w, "polarization"));
        found.mean += world_stat(w, "polarization") / ticks;
    }
    return found;
}

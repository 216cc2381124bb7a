#version 460
#include "shaders/liquid/gauge/kernels.h"

BIND(gauge_station)

#include "shaders/liquid/gauge/station.h"
#include "shaders/sort/item.glsl"

void main() {
    int i = own_item();
    if (i < params.end)
        results[i] = measure_station(PASS(starts), PASS(positions), PASS(velocities),
                                     PASS(densities), PASS(ids), PASS(dye), PASS(wall_starts),
                                     PASS(wall_positions), params.now, stations[i]);
}

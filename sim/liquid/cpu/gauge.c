// Native bodies of the kernels in shaders/liquid/gauge/kernels.h.

#include "shaders/liquid/gauge/kernels.h"

#include "shaders/liquid/gauge/region.h"
#include "shaders/liquid/gauge/station.h"
#include "sim/particles/cpu/items.h"

NATIVE(gauge_region) {
    for (int i = rows.first_row; i < rows.end_row; i++)
        k.results[i] = measure_region(k.parts, k.pool, k.starts, k.positions, k.velocities,
                                      k.densities, k.ids, k.dye, params, k.regions[i], 0, 1);
}

NATIVE(gauge_station) {
    for_each_item (i, rows, params.end)
        k.results[i] =
            measure_station(k.starts, k.positions, k.velocities, k.densities, k.ids, k.dye,
                            k.wall_starts, k.wall_positions, params.now, k.stations[i]);
}

// Native bodies of the kernels in shaders/liquid/supply/kernels.h.

#include "shaders/liquid/supply/kernels.h"

#include "shaders/liquid/supply/admit.h"
#include "shaders/liquid/supply/retire.h"
#include "shaders/liquid/supply/vet.h"
#include "sim/particles/cpu/items.h"

NATIVE(supply_vet) {
    for_each_item (i, rows, params.end - params.first)
        vet_offer(k.offers, k.sources, k.starts, k.positions, k.marks, k.crowded, params, i);
}

NATIVE(supply_admit) {
    for_each_item (i, rows, params.end - params.first)
        admit_offer(k.offers, k.sources, k.ranks, k.crowded, k.free_ids, k.census, k.positions,
                    k.velocities, k.densities, k.ids, k.dye, params, i);
}

NATIVE(supply_retire) {
    for_each_item (i, rows, params.end)
        retire_particle(k.census, k.ranks, k.ids, k.positions, k.free_ids, k.dye, params, i);
}

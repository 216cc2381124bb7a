// The kernels that add and remove particles. Each chosen item is marked, and a prefix sum of the
// marks ranks them, so that the outcome does not depend on timing.
//
// Ids that are not in use are a stack, whose top is at the count of particles. An entry holds its
// id less its own place, so that zeros are the ids in order.
#ifndef SHADERS_LIQUID_SUPPLY_KERNELS_H
#define SHADERS_LIQUID_SUPPLY_KERNELS_H

#include "shaders/common/kernel.h"
#include "shaders/liquid/smoothing.h"

// What new particles are given. An offer is a place, and then the number of its source.
STRUCT(source) {
    vec4 velocity; // Its fourth number is the presence.
    vec4 dye;      // Its fourth number is 1 if it may add to liquid that is already there.
};

// Marks each offer that there is room for, and says in `crowded` whether that has to be made.
#define supply_vet_BUFFERS(IN, OUT)                                                                \
    IN(0, vec4, offers)                                                                            \
    IN(1, source, sources)                                                                         \
    IN(2, int, starts) IN(3, vec4, positions) OUT(4, int, marks) OUT(5, int, crowded)
KERNEL(supply_vet, portion, 128, 1)

// Lists those after the sorted particles, up to `limit` in all.
#define supply_admit_BUFFERS(IN, OUT)                                                              \
    IN(0, vec4, offers)                                                                            \
    IN(1, source, sources)                                                                         \
    IN(2, int, ranks)                                                                              \
    IN(3, int, crowded)                                                                            \
    IN(4, float, free_ids)                                                                         \
    OUT(5, int, census)                                                                            \
    OUT(6, vec4, positions)                                                                        \
    OUT(7, vec4, velocities) OUT(8, vec2, densities) OUT(9, float, ids) OUT(10, vec4, dye)
KERNEL(supply_admit, portion, 128, 1)

// Frees the ids of marked particles, and puts them where the next sort drops them.
#define supply_retire_BUFFERS(IN, OUT)                                                             \
    IN(0, int, census)                                                                             \
    IN(1, int, ranks)                                                                              \
    IN(2, float, ids) OUT(3, vec4, positions) OUT(4, float, free_ids) OUT(5, vec4, dye)
KERNEL(supply_retire, portion, 128, 1)

#endif

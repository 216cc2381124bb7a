// The kernels of walls and bodies.
//
// A solid is one layer of particles behind its surface. An anchor is where one sits in its owner,
// with its weight. The last kernel runs over parts, and the others over anchors.
#ifndef SHADERS_LIQUID_SOLIDS_KERNELS_H
#define SHADERS_LIQUID_SOLIDS_KERNELS_H

#include "shaders/common/kernel.h"
#include "shaders/liquid/part.h"
#include "shaders/liquid/smoothing.h"

// A body counts its contacts with each face of the tank, and with solids in ten groups.
#define TANK_FACES 6
#define CONTACT_GROUPS 16

// What only a body has.
STRUCT(ballast) {
    vec4 inertia[3];  // About its centre of mass, in its own frame.
    vec4 mass_center; // From the shape's centre, likewise. Its fourth number is the mass.
    // Where a spring draws it. The fourth number is the spring's rate, or zero.
    vec4 goal;
    vec4 goal_velocity; // Its fourth number is the rate of the spring that turns it.
    vec4 goal_turn;
};

// Lists the walls' particles where their owners now are.
#define solids_place_BUFFERS(IN, OUT)                                                              \
    IN(0, vec4, anchors)                                                                           \
    IN(1, int, owners)                                                                             \
    IN(2, part, parts)                                                                             \
    OUT(3, vec4, positions) OUT(4, vec4, velocities) OUT(5, float, ids) OUT(6, int, census)
KERNEL(solids_place, portion, 128, 1)

// Weighs each by how few others are near, so that any wall counts as much as any other.
#define solids_weigh_BUFFERS(IN, OUT)                                                              \
    IN(0, int, owners)                                                                             \
    IN(1, part, parts) IN(2, int, starts) IN(3, vec4, positions) OUT(4, vec4, anchors)
COSTLY_KERNEL(solids_weigh, portion, 128, 1, 16)

// Counts each body's contacts, and sums the liquid around them.
#define solids_touch_BUFFERS(IN, OUT)                                                              \
    IN(0, vec4, anchors)                                                                           \
    IN(1, int, owners)                                                                             \
    IN(2, part, parts)                                                                             \
    IN(3, float, pool)                                                                             \
    IN(4, int, starts)                                                                             \
    IN(5, vec4, positions) IN(6, vec4, velocities) OUT(7, int, contacts) OUT(8, fixed_sum, loads)
KERNEL(solids_touch, portion, 128, 1)

// Sums what the liquid and those contacts do to each solid.
#define solids_load_BUFFERS(IN, OUT)                                                               \
    IN(0, vec4, anchors)                                                                           \
    IN(1, int, owners)                                                                             \
    IN(2, part, parts)                                                                             \
    IN(3, float, pool)                                                                             \
    IN(4, int, contacts)                                                                           \
    IN(5, int, starts) IN(6, vec4, positions) IN(7, vec4, velocities) OUT(8, fixed_sum, loads)
COSTLY_KERNEL(solids_load, portion, 128, 1, 24)

// Takes each part one substep on, and clears its loads and contacts.
#define solids_move_BUFFERS(IN, OUT)                                                               \
    IN(0, ballast, ballasts) OUT(1, part, parts) OUT(2, fixed_sum, loads) OUT(3, int, contacts)
KERNEL(solids_move, portion, 128, 1)

FORMULA vec4 anchor_position(part owner, vec4 anchor) {
    return with_fourth(owner.center + turned(owner.turn, spatial(anchor)), anchor[3]);
}

#endif

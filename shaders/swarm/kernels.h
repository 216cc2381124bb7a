// The kernels of a swarm. setting.h says what an individual is.
#ifndef SHADERS_SWARM_KERNELS_H
#define SHADERS_SWARM_KERNELS_H

#include "shaders/common/kernel.h"
#include "shaders/common/reduce.h"
#include "shaders/particles/dab.h"
#include "shaders/swarm/map.h"

// The first generation, in the order of their ids. Only boids keep those.
#define swarm_hatch_BUFFERS(IN, OUT)                                                               \
    IN(0, lure, lures)                                                                             \
    IN(1, prop, props)                                                                             \
    IN(2, float, pool) OUT(3, vec4, positions) OUT(4, vec4, velocities) OUT(5, float, ids)
KERNEL(swarm_hatch, swarm_step, 128, 1)

// A step of particles, in place. Each one's place is its id.
#define swarm_drift_BUFFERS(IN, OUT)                                                               \
    IN(0, lure, lures)                                                                             \
    IN(1, dab, dabs)                                                                               \
    IN(2, prop, props) IN(3, float, pool) OUT(4, vec4, positions) OUT(5, vec4, velocities)
KERNEL(swarm_drift, swarm_step, 128, 1)

// A step of boids, which have just been sorted.
#define swarm_flock_BUFFERS(IN, OUT)                                                               \
    IN(0, lure, lures)                                                                             \
    IN(1, dab, dabs)                                                                               \
    IN(2, prop, props)                                                                             \
    IN(3, float, pool)                                                                             \
    IN(4, int, starts)                                                                             \
    IN(5, vec4, positions)                                                                         \
    IN(6, vec4, velocities)                                                                        \
    IN(7, float, ids)                                                                              \
    OUT(8, vec4, new_positions) OUT(9, vec4, new_velocities) OUT(10, float, neighbours)
COSTLY_KERNEL(swarm_flock, flock_step, 128, 1, 32)

// Copies the values of the boids whose ids are below `most`, into the order of those ids.
STRUCT(pick_params) {
    int count;
    int most;
    int stride; // In floats.
};

#define swarm_pick_BUFFERS(IN, OUT) IN(0, float, ids) IN(1, float, values) OUT(2, float, picked)
KERNEL(swarm_pick, pick_params, 128, 1)

// The density map: these three, in turn. A cell has four tallies, of which the last is spare.
#define swarm_blank_BUFFERS(IN, OUT) OUT(0, uint, tallies) OUT(1, uint, cells)
KERNEL(swarm_blank, map_params, 32, 8)
#define swarm_mark_BUFFERS(IN, OUT)                                                                \
    IN(0, vec4, positions) IN(1, vec4, velocities) OUT(2, uint, tallies)
KERNEL(swarm_mark, map_params, 128, 1)
#define swarm_blur_BUFFERS(IN, OUT) IN(0, uint, tallies) OUT(1, vec4, values)
KERNEL(swarm_blur, map_params, 32, 8)

// What is asked of an individual. Below these, it is its velocity along that axis. Each gives four
// numbers, as `reduce_pair` combines them: the sum of the values, their count, the count of those
// above the threshold, and the largest.
#define POLL_SPEED 3
#define POLL_HEADING 4 // In their place: the sum of the headings, and the top speed.
#define POLL_COMPANY                                                                               \
    5 // The sums of the speeds and of the neighbours, nothing, and the most of those.

#define NO_ANSWERS vec4(0.0f, 0.0f, 0.0f, -3e38f)

STRUCT(question) {
    int prop_index; // Only those within it are asked. -1 is all.
    int reading;
    float sign; // Of the values, in their largest.
    float threshold;
};

STRUCT(poll_params) {
    int count;
    int pieces;
    int is_flock;
};

// A row is a question, and one of the pieces that the swarm is cut into.
#define swarm_poll_BUFFERS(IN, OUT)                                                                \
    IN(0, question, questions)                                                                     \
    IN(1, prop, props)                                                                             \
    IN(2, float, pool)                                                                             \
    IN(3, vec4, positions) IN(4, vec4, velocities) IN(5, float, neighbours) OUT(6, vec4, answers)
COSTLY_KERNEL(swarm_poll, poll_params, 1, 1, 4096)

#endif

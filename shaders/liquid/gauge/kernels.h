// The kernels that measure a liquid. Each gauge gives four numbers, as `reduce_pair` combines them.
#ifndef SHADERS_LIQUID_GAUGE_KERNELS_H
#define SHADERS_LIQUID_GAUGE_KERNELS_H

#include "shaders/common/kernel.h"
#include "shaders/common/reduce.h"
#include "shaders/liquid/part.h"
#include "shaders/liquid/smoothing.h"

// What is read of a particle.
#define GAUGE_DYE 0      // And the next two, by channel.
#define GAUGE_VELOCITY 3 // Likewise.
#define GAUGE_INK 6
#define GAUGE_SPEED 7
#define GAUGE_DENSITY 8
#define GAUGE_EXCESS 9
#define GAUGE_WALL_EXCESS 10 // Zero away from walls.
#define GAUGE_NEIGHBOURS 11
#define GAUGE_LEVEL 12 // Not of a particle: for a station only.

#define NO_READINGS vec4(0.0f, 0.0f, 0.0f, -3e38f)

// Some of the particles in a part: those in some rows of the cells around it. For the tank, they
// are piece `first` of all the particles, cut in `end`.
STRUCT(region) {
    int part_index;
    int reading;
    float sign; // Of the values, in their largest.
    float threshold;
    int first_column;
    int end_column;
    int first_row;
    int row_count;
    int first_layer;
    int first; // Among those rows, counted on through the layers.
    int end;
    int unused;
};

// A row is a region. It gives the sum of the values, their count, the count of those above the
// threshold, and the largest.
#define gauge_region_BUFFERS(IN, OUT)                                                              \
    IN(0, region, regions)                                                                         \
    IN(1, part, parts)                                                                             \
    IN(2, float, pool)                                                                             \
    IN(3, int, starts)                                                                             \
    IN(4, vec4, positions)                                                                         \
    IN(5, vec4, velocities)                                                                        \
    IN(6, vec2, densities) IN(7, float, ids) IN(8, vec4, dye) OUT(9, vec4, results)
KERNEL(gauge_region, cell_grid, 1, 1)

// A station is a place, and then a reading. It gives the value there and 1, or nothing where there
// is no liquid. For a level the third number is 1 if the surface is not against a solid.
#define gauge_station_BUFFERS(IN, OUT)                                                             \
    IN(0, vec4, stations)                                                                          \
    IN(1, int, starts)                                                                             \
    IN(2, vec4, positions)                                                                         \
    IN(3, vec4, velocities)                                                                        \
    IN(4, vec2, densities)                                                                         \
    IN(5, float, ids)                                                                              \
    IN(6, vec4, dye) IN(7, int, wall_starts) IN(8, vec4, wall_positions) OUT(9, vec4, results)
KERNEL(gauge_station, portion, 128, 1)

#endif

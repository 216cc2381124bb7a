// Adds up values by region, as shaders/grid/region_sum.glsl does. A tile is summed once for each
// region in it, which is nearly always one.
#pragma once

#include "shaders/common/cell.h"
#include "shaders/common/fixed.h"
#include "shaders/grid/sum_tile.h"
#include "sim/compute/native.h"

// A part of a row of a tile.
typedef struct strip {
    int x;
    int y;
    int length;
} strip;

// Sums are gathered for each column of a tile, so that the loops over a row carry nothing.
typedef struct column_sums {
    float first[SUM_TILE_WIDTH];
    float second[SUM_TILE_WIDTH];
    float third[SUM_TILE_WIDTH];
    float largest[SUM_TILE_WIDTH];
} column_sums;

NATIVE_PART vec4 column_sums_total(const column_sums *s, int length) {
    vec4 total = {0};
    for (int i = 0; i < length; i++)
        total = reduce_pair(total, vec4(s->first[i], s->second[i], s->third[i], s->largest[i]));
    return total;
}

// Adds each item of a strip to the sums, times its share, which is 1 or 0.
typedef void region_summer(const void *context, strip along, const float *shares, column_sums *s);

typedef struct region_job {
    lattice grid;
    const uint *cells; // NULL if there are no solids.
    fixed_sum *totals;
    int end_x;
    int end_y;
    vec4 scale;
} region_job;

// Finds the shares for a region, and returns the highest region below it.
NATIVE_PART int select_region(region_job job, strip along, int region, float *shares) {
    const uint *cells = &job.cells[lattice_index(job.grid, along.x, along.y)];
    int next = 0;
#pragma omp simd reduction(max : next)
    for (int i = 0; i < along.length; i++) {
        int own = cell_region(cells[i]);
        shares[i] = own == region;
        next = max(own < region ? own : 0, next);
    }
    return next;
}

NATIVE_PART void sum_tile_by_region(region_job job, int x, int first_y, region_summer *sum,
                                    const void *context) {
    int length = min(job.end_x - x, SUM_TILE_WIDTH);
    int end_y = min(first_y + SUM_TILE_HEIGHT, job.end_y);
    float shares[SUM_TILE_WIDTH];
    for (int i = 0; i < SUM_TILE_WIDTH; i++)
        shares[i] = 1;

    int region = job.cells ? 0 : 1;
    for (int y = first_y; y < end_y && job.cells; y++)
        region = max(select_region(job, (strip){x, y, length}, MAX_REGION + 1, shares), region);

    while (region > 0) {
        column_sums s = {0};
        int next = 0;
        for (int y = first_y; y < end_y; y++) {
            if (job.cells)
                next = max(select_region(job, (strip){x, y, length}, region, shares), next);
            sum(context, (strip){x, y, length}, shares, &s);
        }
        vec4 total = column_sums_total(&s, length) * job.scale;
        for (int i = 0; i < 3; i++)
            FIXED_ADD(job.totals[3 * region + i], total[i]);
        region = next;
    }
}

NATIVE_PART void sum_by_region(region_job job, band rows, region_summer *sum, const void *context) {
    for (int y = rows.first_row; y < min(rows.end_row, job.end_y); y += SUM_TILE_HEIGHT) {
        for (int x = 0; x < job.end_x; x += SUM_TILE_WIDTH)
            sum_tile_by_region(job, x, y, sum, context);
    }
}

// The work of regions_mean on one region.
#ifndef SHADERS_GRID_REGIONS_MEAN_H
#define SHADERS_GRID_REGIONS_MEAN_H

#include "shaders/grid/take_totals.h"

FORMULA float region_mean(WRITES(fixed_sum, totals), mean_params p, int region) {
    vec4 total;
    TAKE_TOTALS(totals, region, total);
    return total[1] > 0.0f && total[2] == 0.0f ? total[0] / total[1] * p.unit : 0.0f;
}

#endif

// The work of probe_measure on one cell or one point.
#ifndef SHADERS_PROBE_MEASURE_H
#define SHADERS_PROBE_MEASURE_H

#include "shaders/common/cell.h"
#include "shaders/common/distance.h"

FORMULA vec4 cell_channels(READS(float, values), field_view view, int cell) {
    vec4 channels = vec4(0.0f, 0.0f, 0.0f, 0.0f);
    unrolled_for (int c = 0; c < VIEW_MAX_CHANNELS; c++) {
        if (c < view.channel_count)
            channels[c] = VIEW_VALUE(values, view, cell, c);
    }
    return channels;
}

FORMULA float read_channels(vec4 c, probe_patch p) {
    int reading = p.reading;
    if (reading == READ_CONSTANT)
        return p.constant;
    if (reading == READ_SUM)
        return c[0] + c[1] + c[2];
    if (reading == READ_LENGTH)
        return sqrtf(c[0] * c[0] + c[1] * c[1] + c[2] * c[2]);
    return reading == 0 ? c[0] : reading == 1 ? c[1] : c[2];
}

FORMULA vec4 finding_of(probe_patch p, float value) {
    float counted = value > p.threshold ? 1.0f : 0.0f;
    return vec4(p.finding == FIND_COUNT_ABOVE ? counted : value, 1.0f, 0.0f,
                p.finding == FIND_SMALLEST ? -value : value);
}

FORMULA vec4 measure_cell(READS(float, values), READS(uint, cells), READS(float, pool),
                          patch_params on, probe_patch p, int x, int y) {
    int cell = lattice_index(on.view.cells, x, y);
    if (!cell_is_fluid(cells[cell]) ||
        !figure_contains(PASS(pool), p.outline, cell_center(on.cell_size, x, y)))
        return NOTHING_FOUND;
    float room = on.has_rooms == 1 ? cell_room(cells[cell]) : 1.0f;
    return finding_of(p, read_channels(cell_channels(PASS(values), on.view, cell), p)) *
           vec4(room, room, 0.0f, 1.0f);
}

// Bilinear, among the cells that are fluid and in the point's own region.
FORMULA vec4 measure_point(READS(float, values), READS(uint, cells), patch_params on,
                           probe_patch p) {
    lattice l = on.view.cells;
    vec2 at = vec2(p.outline.center.x / on.cell_size.x, p.outline.center.y / on.cell_size.y);
    uint home = cells[lattice_index_at(l, at)];
    if (!cell_is_fluid(home))
        return NOTHING_FOUND;

    taps t = taps_with_ghosts(l, at, vec2(0.5f, 0.5f));
    vec4 sum = vec4(0.0f, 0.0f, 0.0f, 0.0f);
    float total_weight = 0.0f;
    for (int k = 0; k < 4; k++) {
        int cell = lattice_index_within(l, t.x + (k & 1), t.y + (k >> 1));
        float weight = ((k & 1) == 1 ? t.right : 1.0f - t.right) * (k > 1 ? t.up : 1.0f - t.up);
        if (cell_is_fluid(cells[cell]) && cell_region(cells[cell]) == cell_region(home)) {
            sum += cell_channels(PASS(values), on.view, cell) * weight;
            total_weight += weight;
        }
    }
    return finding_of(p, read_channels(sum / total_weight, p));
}

#endif

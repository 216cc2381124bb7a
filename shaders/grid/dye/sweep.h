// The work of dye_sweep on one cell. It looks along the wall's motion, a cell of the flow at a
// time.
#ifndef SHADERS_GRID_DYE_SWEEP_H
#define SHADERS_GRID_DYE_SWEEP_H

#include "shaders/grid/dye/tally.h"

// In cells of the flow. Dye is lost to a wall that moves further in a step, or is thicker.
#define MAX_SWEEP 128

// The nth place from `p` along a way, as a cell of the flow.
FORMULA int cell_along(lattice l, vec2 p, vec2 way, int n) {
    return lattice_index_at(l, vec2(p.x + way.x * to_float(n), p.y + way.y * to_float(n)));
}

// Whether the wall lay behind a cell, and now lies ahead of it.
FORMULA bool was_passed_over(READS(uint, cells), READS(uint, earlier), lattice l, vec2 p, vec2 way,
                             float speed) {
    bool was_behind = false;
    bool is_ahead = false;
    for (int n = 1; to_float(n) <= speed && n < MAX_SWEEP; n++) {
        int behind = cell_along(l, p, way, -n);
        int ahead = cell_along(l, p, way, n);
        was_behind =
            was_behind || (!cell_is_fluid(earlier[behind]) && cell_is_fluid(cells[behind]));
        is_ahead = is_ahead || (!cell_is_fluid(cells[ahead]) && cell_is_fluid(earlier[ahead]));
    }
    return was_behind && is_ahead;
}

// The region in front of the wall, or zero.
FORMULA int region_ahead(READS(uint, cells), lattice l, vec2 p, vec2 way) {
    bool has_met_wall = false;
    for (int n = 0; n < MAX_SWEEP; n++) {
        uint cell = cells[cell_along(l, p, way, n)];
        if (has_met_wall && cell_is_fluid(cell))
            return cell_region(cell);
        has_met_wall = has_met_wall || !cell_is_fluid(cell);
    }
    return 0;
}

// The dye that lay just behind the wall.
FORMULA vec4 dye_behind(READS(uint, earlier), READS(vec4, dye), carrier c, vec2 p, vec2 way) {
    bool has_met_wall = false;
    for (int n = 0; n < MAX_SWEEP; n++) {
        bool was_fluid = cell_is_fluid(earlier[cell_along(c.grid, p, way, -n)]);
        if (has_met_wall && was_fluid) {
            float x = floorf(p.x - way.x * to_float(n)) + 0.5f;
            float y = floorf(p.y - way.y * to_float(n)) + 0.5f;
            return dye[lattice_index_at(c.carried, vec2(x * c.refinement.x, y * c.refinement.y))];
        }
        has_met_wall = has_met_wall || !was_fluid;
    }
    return NO_DYE;
}

// `p` is the centre of the flow's cell. Returns the dye that it now has.
FORMULA vec4 sweep_cell(READS(uint, cells), READS(uint, earlier), READS(body, bodies),
                        READS(vec4, dye), WRITES(fixed_sum, tallies), carrier c, vec2 p, vec4 own) {
    int index = lattice_index_at(c.grid, p);
    uint cell = cells[index];
    bool is_fluid = cell_is_fluid(cell);
    bool was_fluid = cell_is_fluid(earlier[index]);
    if (cell_owner(cell) == STILL_BODY || (!is_fluid && !was_fluid))
        return own;

    body wall = bodies[cell_owner(cell)];
    vec2 way = vec2(body_velocity(wall, 0, p), body_velocity(wall, 1, p));
    float speed = max(fabsf(way.x), fabsf(way.y));
    if (speed == 0.0f)
        return own;
    way = vec2(way.x / speed, way.y / speed);
    if (is_fluid && was_fluid &&
        !was_passed_over(PASS(cells), PASS(earlier), c.grid, p, way, speed))
        return own;

    if (was_fluid)
        tally(PASS(tallies), region_ahead(PASS(cells), c.grid, p, way), TALLY_MISSING, -own);
    vec4 laid = is_fluid ? dye_behind(PASS(earlier), PASS(dye), c, p, way) : NO_DYE;
    tally(PASS(tallies), cell_region(cell), TALLY_MISSING, laid);
    return laid;
}

// The centre of the flow's cell that holds the centre of a cell of the dye.
FORMULA vec2 flow_center(carrier c, int x, int y) {
    int column = (2 * x + 1) * c.grid.columns / (2 * c.carried.columns);
    int row = (2 * y + 1) * c.grid.rows / (2 * c.carried.rows);
    return vec2(to_float(column) + 0.5f, to_float(row) + 0.5f);
}

#endif

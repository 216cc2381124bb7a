#version 460
#define DOWNWARDS
#include "shaders/grid/dye/kernels.h"

layout(local_size_x = 32, local_size_y = 4) in;
BIND(dye_carry)

#include "shaders/grid/dye/interpolate.h"
#include "shaders/grid/dye/tally.h"
#include "shaders/grid/trace.h"

#include "shaders/grid/inland.glsl"

const uvec2 tile = gl_WorkGroupSize.xy;

shared int main_region;
shared float changes[TALLY_MISSING][tile.y][tile.x + 1]; // Padded, to spread over the banks.

struct origin {
    vec2 p;
    bool is_free; // Whether its stencil is.
};

origin trace(carrier c, vec2 p, vec2 start, int clearance) {
    vec2 departure = trace_freely(PASS(velocity), c, p, start);
    float reach = trace_reach(p, start, departure);
    if (is_near_solid(c, clearance, reach))
        departure = trace_carefully(PASS(velocity), PASS(cells), c, p, start);
    return origin(departure, is_stencil_free(c, clearance, reach, dye_taps(c.carried, departure)));
}

vec3 interpolate(stencil s, taps t) {
    stencil_values colours[3];
    unrolled_for (int k = 0; k < 4; k++) {
        vec4 corner = dye[s.corner[k]];
        vec4 beside = dye[s.beside[k]];
        vec4 beyond = dye[s.beyond[k]];
        unrolled_for (int i = 0; i < 3; i++) {
            colours[i].corner[k] = corner[i];
            colours[i].beside[k] = beside[i];
            colours[i].beyond[k] = beyond[i];
        }
    }
    return vec3(interpolate_colour(colours[0], t.right, t.up),
                interpolate_colour(colours[1], t.right, t.up),
                interpolate_colour(colours[2], t.right, t.up));
}

vec3 carry_carefully(carrier c, vec2 p, vec2 start, int clearance) {
    origin from = trace(c, p, start, clearance);
    taps t = dye_taps(c.carried, from.p);
    if (from.is_free)
        return interpolate(free_stencil(c.carried, lattice_index(c.carried, t.x, t.y)), t);
    return interpolate(careful_stencil(PASS(cells), c.carried, t), t) * dye_share_inside(c, from.p);
}

vec3 carry(carrier c, ivec2 at, uint cell) {
    vec2 p = vec2(at) + 0.5;
    vec2 start = is_refined(c) ? velocity_at(PASS(velocity), c, p)
                               : velocity_at_center(PASS(velocity), c.grid, at.x, at.y);
    // The stencil goes a cell further than a velocity's taps.
    float room = room_around(c, at, cell) - 1.0;
    if (fits(start, 2.0 * room)) {
        vec2 halfway = inland_velocity(c, trace_halfway(p, start));
        if (fits(halfway, room)) {
            taps t = inland_taps(p - halfway, vec2(0.5));
            return interpolate(free_stencil(c.carried, lattice_index(c.carried, t.x, t.y)), t);
        }
    }
    if (!cell_is_fluid(cell))
        return vec3(0.0);
    if (!has_wraps(c))
        return carry_carefully(without_wraps(c), p, start, cell_clearance(cell));
    return carry_carefully(c, p, start, cell_clearance(cell));
}

// Invocations sum the columns of each entry, and then one adds those up.
void tally_tile(vec3 change) {
    uvec2 own = gl_LocalInvocationID.xy;
    unrolled_for (int colour = 0; colour < 3; colour++) {
        changes[TALLY_GAINED + colour][own.y][own.x] = max(change[colour], 0.0);
        changes[TALLY_LOST + colour][own.y][own.x] = max(-change[colour], 0.0);
    }
    barrier();
    for (uint entry = own.y; entry < TALLY_MISSING; entry += tile.y) {
        float column = 0.0;
        unrolled_for (uint row = 0; row < tile.y; row++)
            column += changes[entry][row][own.x];
        changes[entry][0][own.x] = column;
    }
    barrier();
    if (own.y > 0 || own.x >= TALLY_MISSING)
        return;
    float sum = 0.0;
    unrolled_for (uint column = 0; column < tile.x; column++)
        sum += changes[own.x][0][column];
    if (sum > 0.0)
        FIXED_ADD(tallies[main_region * TALLY_SIZE + int(own.x)], sum);
}

// Most tiles lie in one region. Its cells are summed here, and tallied once. Others tally alone.
void main() {
    if (gl_LocalInvocationIndex == 0)
        main_region = 0;
    barrier();

    carrier c = params;
    lattice l = c.carried;
    ivec2 at = min(OWN_ITEM, ivec2(l.columns, l.rows) - 1);
    int index = lattice_index(l, at.x, at.y);
    uint cell = cells[index];
    vec3 before = dye[index].rgb;
    vec3 value = is_refined(c) ? carry(c, at, cell) : carry(on_own_grid(c), at, cell);

    bool is_carried = cell_is_fluid(cell) && at == OWN_ITEM;
    int region = is_carried ? cell_region(cell) : 0;
    vec3 change = is_carried ? value - before : vec3(0.0);
    if (is_carried)
        carried[index] = vec4(value, 0.0);
    atomicMax(main_region, region);
    barrier();

    if (is_carried && region != main_region) {
        tally(PASS(tallies), region, TALLY_GAINED, vec4(max(change, 0.0), 0.0));
        tally(PASS(tallies), region, TALLY_LOST, vec4(max(-change, 0.0), 0.0));
        change = vec3(0.0);
    }
    tally_tile(change);
}

#version 460
#include "shaders/grid/dye/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(dye_carry)

#include "shaders/grid/dye/interpolate.h"
#include "shaders/grid/dye/tally.h"
#include "shaders/grid/trace.h"

const uvec2 tile = gl_WorkGroupSize.xy;

shared int main_region;
shared float changes[TALLY_MISSING][tile.y][tile.x + 1]; // Padded, to spread over the banks.

struct origin {
    vec2 p;
    bool is_free; // Whether its stencil is.
};

origin trace(carrier c, ivec2 at, int clearance) {
    vec2 p = vec2(at) + 0.5;
    vec2 start = is_refined(c) ? velocity_at(PASS(velocity), c, p)
                               : velocity_at_center(PASS(velocity), c.grid, at.x, at.y);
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

vec3 carry(carrier c, ivec2 at, int clearance) {
    origin from = trace(c, at, clearance);
    taps t = dye_taps(c.carried, from.p);
    if (from.is_free)
        return interpolate(free_stencil(c.carried, lattice_index(c.carried, t.x, t.y)), t);
    if (clearance == 0)
        return vec3(0.0);
    return interpolate(careful_stencil(PASS(cells), c.carried, t), t) * dye_share_inside(c, from.p);
}

// Each of the first rows of invocations sums the columns of one entry, and then one adds those up.
void tally_tile(vec3 change) {
    uvec2 own = gl_LocalInvocationID.xy;
    unrolled_for (int colour = 0; colour < 3; colour++) {
        changes[TALLY_GAINED + colour][own.y][own.x] = max(change[colour], 0.0);
        changes[TALLY_LOST + colour][own.y][own.x] = max(-change[colour], 0.0);
    }
    barrier();
    if (own.y < TALLY_MISSING) {
        float column = 0.0;
        unrolled_for (uint row = 0; row < tile.y; row++)
            column += changes[own.y][row][own.x];
        changes[own.y][0][own.x] = column;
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
    ivec2 at = min(ivec2(gl_GlobalInvocationID.xy), ivec2(l.columns, l.rows) - 1);
    int index = lattice_index(l, at.x, at.y);
    uint cell = cells[index];
    vec3 before = dye[index].rgb;
    int clearance = cell_clearance(cell);
    vec3 value;
    if (has_wraps(c))
        value = carry(c, at, clearance);
    else if (is_refined(c))
        value = carry(without_wraps(c), at, clearance);
    else
        value = carry(on_own_grid(without_wraps(c)), at, clearance);

    bool is_carried = clearance > 0 && at == ivec2(gl_GlobalInvocationID.xy);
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

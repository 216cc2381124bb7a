#version 460
#define DOWNWARDS
#include "shaders/grid/flow/kernels.h"

layout(local_size_x = 32, local_size_y = 4) in;
BIND(flow_force)

#define NEARBY_LIST brushes
#define NEARBY_LIMIT MAX_BRUSHES
#include "shaders/common/nearby.glsl"

const ivec2 tile = ivec2(32, 16);
const ivec2 ringed = tile + 2;
shared float curls[ringed.x * ringed.y];

#include "shaders/grid/flow/confinement.h"
#include "shaders/grid/flow/force.h"

// An invocation has the left and bottom faces of a few cells, one above another. It works out both
// of a ghost too, and keeps the one that there is.
const int rows_each = 4;
vec2 values[rows_each];
vec2 gradients[rows_each];
uint own_cells[rows_each];
uint own_cuts[rows_each];

ivec2 place_in_tile(int row) {
    return ivec2(gl_LocalInvocationID.x, int(gl_LocalInvocationID.y) * rows_each + row);
}

ivec2 place_of(int row) {
    return OWN_GROUP * tile + place_in_tile(row);
}

ivec2 nearest_place(int row) {
    return min(place_of(row), ivec2(params.kick.grid.columns, params.kick.grid.rows));
}

void load_faces() {
    lattice l = params.kick.grid;
    unrolled_for (int row = 0; row < rows_each; row++) {
        ivec2 at = nearest_place(row);
        own_cells[row] = cells[lattice_index(l, at.x, at.y)];
        own_cuts[row] = cuts[lattice_index(l, at.x, at.y)];
        unrolled_for (int axis = 0; axis < 2; axis++) {
            values[row][axis] = velocity[face_index(l, axis, at.x, at.y)];
            gradients[row][axis] = pressure_gradient(PASS(pressure), params.kick, axis, at.x, at.y);
        }
    }
}

void find_curls(bool is_inner) {
    const int invocations = int(gl_WorkGroupSize.x * gl_WorkGroupSize.y);
    const int count = ringed.x * ringed.y;
    unrolled_for (int first = 0; first < count; first += invocations) {
        uint i = min(first + gl_LocalInvocationIndex, count - 1);
        ivec2 at = OWN_GROUP * tile - 1 + ivec2(i % ringed.x, i / ringed.x);
        curls[i] = is_inner ? inner_curl(PASS(velocity), PASS(cells), params.kick, at.x, at.y)
                            : curl_anywhere(PASS(velocity), PASS(cells), params.kick, at.x, at.y);
    }
}

bool is_tile_inner() {
    ivec2 end = (OWN_GROUP + 1) * tile + 1;
    return min(OWN_GROUP.x, OWN_GROUP.y) > 0 && end.x < params.kick.grid.columns &&
           end.y < params.kick.grid.rows;
}

// The lift is long, and most worlds have none, so its loop is left rolled.
void apply_fields() {
    vec4 lifts = vec4(0.0);
    [[dont_unroll]] for (int row = 0; row < rows_each && params.kick.lift != 0.0; row++) {
        ivec2 at = nearest_place(row);
        at.x = min(at.x, params.kick.grid.columns - 1);
        float lift = lift_at(PASS(dye), PASS(cells), params.kick, 1, at.x, at.y);
        lifts = mix(lifts, vec4(lift), equal(ivec4(row), ivec4(0, 1, 2, 3)));
    }
    unrolled_for (int row = 0; row < rows_each; row++) {
        ivec2 in_ring = place_in_tile(row) + 1;
        unrolled_for (int axis = 0; axis < 2; axis++) {
            float value = unkicked(params, values[row][axis], gradients[row][axis],
                                   axis == 1 ? lifts[row] : 0.0);
            if (params.confinement.x > 0.0)
                value += confinement_at(PASS(curls), params, axis, in_ring.y * ringed.x + in_ring.x,
                                        ringed.x);
            values[row][axis] = value * params.keep;
        }
    }
}

vec2 after_stroke(brush b, int mode, ivec2 at, uint cell, vec2 before) {
    vec2 added;
    unrolled_for (int axis = 0; axis < 2; axis++) {
        vec2 p = face_in_metres(params, axis, at.x, at.y);
        int source = stroke_source_index(b.outline, mode, p, params.kick.grid, params.cell_size);
        bool is_reached = params.kick.has_solids == 0 || stroke_reaches(cells[source], cell);
        float whole = stroke_weight(b.outline, mode, p) * stroke_velocity(b, p, axis);
        added[axis] = is_reached ? whole : 0.0;
    }
    return before + added;
}

bool holds(brush b, int axis, ivec2 at) {
    return figure_contains(PASS(pool), b.outline, face_in_metres(params, axis, at.x, at.y));
}

// With no branch between a dab's rows, they share what depends only on the brush.
void apply_brush(brush b) {
    if (b.mode == BRUSH_DAB) {
        unrolled_for (int row = 0; row < rows_each; row++) {
            ivec2 at = place_of(row);
            vec2 after = after_stroke(b, BRUSH_DAB, at, own_cells[row], values[row]);
            values[row] = window_has(b.reach, at.x, at.y) ? after : values[row];
        }
        return;
    }
    unrolled_for (int row = 0; row < rows_each; row++) {
        ivec2 at = place_of(row);
        if (!window_has(b.reach, at.x, at.y))
            continue;
        if (b.mode == BRUSH_LINE)
            values[row] = after_stroke(b, BRUSH_LINE, at, own_cells[row], values[row]);
        else
            values[row] = mix(values[row], b.value.xy, bvec2(holds(b, 0, at), holds(b, 1, at)));
    }
}

void store_faces() {
    lattice l = params.kick.grid;
    unrolled_for (int row = 0; row < rows_each; row++) {
        ivec2 at = place_of(row);
        unrolled_for (int axis = 0; axis < 2; axis++) {
            if (!is_face(l, axis, at.x, at.y))
                continue;
            float value = finish_whole_face(params, values[row][axis], gradients[row][axis]);
            if (!cut_is_whole(own_cuts[row], axis))
                value = finish_face(PASS(cells), PASS(cuts), PASS(bodies), params, axis, at.x, at.y,
                                    value);
            forced[face_index(l, axis, at.x, at.y)] = value;
        }
    }
}

void main() {
    int count = params.brush_count;
    load_faces();
    if (params.confinement.x > 0.0 && is_tile_inner())
        find_curls(true);
    else if (params.confinement.x > 0.0)
        find_curls(false);
    find_nearby(count, tile);
    barrier();

    apply_fields();
    for (int i = next_nearby(0, count); i < count; i = next_nearby(i + 1, count))
        apply_brush(brushes[i]);
    store_faces();
}

// What strokes, emitters, drains and fills do to a value at a position. Lengths are metres.
#ifndef SHADERS_GRID_BRUSH_H
#define SHADERS_GRID_BRUSH_H

#include "shaders/common/cell.h"
#include "shaders/common/figure.h"
#include "shaders/common/gaussian.h"
#include "shaders/common/lattice.h"

#define BRUSH_DAB 0     // Adds a Gaussian.
#define BRUSH_LINE 1    // Adds one for each radius along the figure's axis.
#define BRUSH_HOLD 2    // Inside the figure: keeps a share of the old value, and adds its own.
#define BRUSH_PICTURE 3 // Lays a picture's colours over the dye.

// Strokes and objects together, each up to four times in a world that wraps.
#define MAX_BRUSHES 32768

STRUCT(brush) {
    // Red, green and blue; or the velocity along x and y, then the pull along x and y.
    vec4 value;
    figure outline;
    window reach;
    int mode;
    float keep;
};

FORMULA float dab_weight(figure f, vec2 p) {
    float x = p.x - f.center.x;
    float y = p.y - f.center.y;
    return fast_exp((x * x + y * y) * (-1.0f / (f.radius * f.radius)));
}

FORMULA float line_weight(figure f, vec2 p) {
    vec2 local = figure_local(f, p);
    float scale = 1.0f / f.radius;
    float across = local.y * scale;
    return dabs_along(local.x * scale, f.half_size.x * scale) * fast_exp(-across * across);
}

// The nearest point of a dab or a line.
FORMULA vec2 stroke_source(figure f, vec2 p) {
    float along = clamp(figure_local(f, p).x, -f.half_size.x, f.half_size.x);
    return vec2(f.center.x + f.axis.x * along, f.center.y + f.axis.y * along);
}

// One component of the unit vector towards it.
FORMULA float pull_direction(figure f, vec2 p, int axis) {
    vec2 source = stroke_source(f, p);
    float x = source.x - p.x;
    float y = source.y - p.y;
    return (axis == 0 ? x : y) / max(sqrtf(x * x + y * y), 1e-3f * f.radius);
}

// The cell that a stroke's effect at a position comes from.
FORMULA int stroke_source_index(figure f, int mode, vec2 p, lattice l, vec2 cell_size) {
    vec2 source = mode == BRUSH_DAB ? f.center : stroke_source(f, p);
    return lattice_index_at(l, vec2(source.x / cell_size.x, source.y / cell_size.y));
}

// A stroke stays in the region that it is made in. One made on a solid reaches all around it.
FORMULA bool stroke_reaches(uint source, uint cell) {
    return cell_region(cell_is_fluid(source) ? source : cell) == cell_region(cell);
}

// `mode` is the brush's own. It comes apart so that a native loop can fix it.
FORMULA float stroke_weight(figure f, int mode, vec2 p) {
    return mode == BRUSH_DAB ? dab_weight(f, p) : line_weight(f, p);
}

FORMULA bool is_stroke(int mode) {
    return mode == BRUSH_DAB || mode == BRUSH_LINE;
}

FORMULA float stroke_velocity(brush b, vec2 p, int axis) {
    if (b.value[2 + axis] == 0.0f)
        return b.value[axis];
    return b.value[axis] + b.value[2 + axis] * pull_direction(b.outline, p, axis);
}

#endif

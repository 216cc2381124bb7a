// What strokes and emitters do to a value at a position. Lengths are metres.
#ifndef SHADERS_GRID_BRUSH_H
#define SHADERS_GRID_BRUSH_H

#include "shaders/common/figure.h"

#define BRUSH_DAB 0  // Adds a Gaussian.
#define BRUSH_LINE 1 // Adds one for each radius along the figure's axis.
#define BRUSH_HOLD 2 // Sets the value inside the figure.

// Strokes and emitters together.
#define MAX_BRUSHES 8192

// A dab is cut off this many radii out, where it is 1e-7 of its height.
#define BRUSH_REACH 4.0f

STRUCT(brush) {
    // Red, green and blue; or the velocity along x and y, then the pull along x and y.
    vec4 value;
    figure outline;
    window reach;
    int mode;
};

// Abramowitz and Stegun 7.1.26, good to 2e-7.
FORMULA float error_function(float x) {
    float t = 1.0f / (1.0f + 0.3275911f * fabsf(x));
    float high_terms = 1.421413741f + t * (-1.453152027f + t * 1.061405429f);
    float series = t * (0.254829592f + t * (-0.284496736f + t * high_terms));
    float size = 1.0f - series * fast_exp(-x * x);
    return x < 0.0f ? -size : size;
}

FORMULA float dab_weight(figure f, vec2 p) {
    vec2 local = figure_local(f, p);
    return fast_exp(-(local.x * local.x + local.y * local.y) / (f.radius * f.radius));
}

// The integral of the dabs along the line, so that pieces of a stroke add up to the whole.
FORMULA float line_weight(figure f, vec2 p) {
    vec2 local = figure_local(f, p);
    float across = local.y / f.radius;
    float along = error_function((local.x + f.half_size.x) / f.radius) -
                  error_function((local.x - f.half_size.x) / f.radius);
    return 0.88622693f * max(along, 0.0f) * fast_exp(-across * across);
}

// One component of the unit vector towards the nearest point of a dab or a line.
FORMULA float pull_direction(figure f, vec2 p, int axis) {
    float along = clamp(figure_local(f, p).x, -f.half_size.x, f.half_size.x);
    float x = f.center.x + f.axis.x * along - p.x;
    float y = f.center.y + f.axis.y * along - p.y;
    return (axis == 0 ? x : y) / max(sqrtf(x * x + y * y), 1e-3f * f.radius + 1e-20f);
}

// `mode` is the brush's own. It comes apart so that a native loop can fix it.
FORMULA float brush_weight(brush b, int mode, vec2 p) {
    if (mode == BRUSH_HOLD)
        return figure_contains(b.outline, p) ? 1.0f : 0.0f;
    return mode == BRUSH_DAB ? dab_weight(b.outline, p) : line_weight(b.outline, p);
}

// The share of the old value that is left.
FORMULA float brush_keeps(int mode, float weight) {
    return mode == BRUSH_HOLD ? 1.0f - weight : 1.0f;
}

FORMULA float brush_velocity(brush b, int mode, vec2 p, int axis, float before) {
    float weight = brush_weight(b, mode, p);
    float added = b.value[axis] + b.value[2 + axis] * pull_direction(b.outline, p, axis);
    return before * brush_keeps(mode, weight) + added * weight;
}

#endif

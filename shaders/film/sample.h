// The velocity at a node of the flow. Reads `values`.
#ifndef SHADERS_FILM_SAMPLE_H
#define SHADERS_FILM_SAMPLE_H

#include "shaders/film/kernels.h"

FORMULA float channel_at(READS(float, values), field_view view, taps t, int channel) {
    int i = lattice_index(view.cells, t.x, t.y);
    int above = i + view.cells.stride;
    return mix(mix(VIEW_VALUE(values, view, i, channel), VIEW_VALUE(values, view, i + 1, channel),
                   t.right),
               mix(VIEW_VALUE(values, view, above, channel),
                   VIEW_VALUE(values, view, above + 1, channel), t.right),
               t.up);
}

FORMULA vec2 node_velocity(READS(float, values), sample_params p, int x, int y) {
    taps t = taps_at((to_float(x << p.picture.pitch) + 0.5f) * p.cells_per_pixel.x - 0.5f,
                     (to_float(y << p.picture.pitch) + 0.5f) * p.cells_per_pixel.y - 0.5f,
                     p.view.cells.columns, p.view.cells.rows);
    return vec2(channel_at(PASS(values), p.view, t, 0), channel_at(PASS(values), p.view, t, 1));
}

// The slopes are taken over this many pixels either side of a node.
#define SLOPE_SPAN 2

// From the squares of those two differences. Up to 2^24 they are exact in a float.
FORMULA int mean_squared_slope(float squares) {
    return to_int(min(squares, 16777216.0f)) / (2 * SLOPE_SPAN * SLOPE_SPAN);
}

#endif

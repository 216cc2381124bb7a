// The reliefs of lines, polygons and images.

#include <stdlib.h>

#include "sim/course.h"
#include "sim/particles/relief.h"

static vector corner_of(const shape *s, size_t index, double scale) {
    vector drawn = point_at(s->points, index % json_array_size(s->points));
    return vector_times(vector_minus(drawn, vector_of(s->center)), scale);
}

static void draw_line(relief *r, const shape *s, double scale, double radius) {
    for (size_t i = 0; i + 1 < json_array_size(s->points); i++)
        relief_add_segment(r, corner_of(s, i, scale), corner_of(s, i + 1, scale), radius);
}

// A node is inside if an odd number of sides pass to its left.
static void fill_row(relief *r, const shape *s, double scale, int y) {
    bool *flips = allocate((size_t)r->shape.columns + 1, sizeof *flips);
    vector start = relief_node(r, 0, y, 0);
    for (size_t i = 0; i < json_array_size(s->points); i++) {
        vector from = corner_of(s, i, scale);
        vector to = corner_of(s, i + 1, scale);
        if ((from.y > start.y) != (to.y > start.y)) {
            double x = mix(from.x, to.x, (start.y - from.y) / (to.y - from.y));
            flips[(int)ceil((x - start.x) / RELIEF_STEP)] ^= true;
        }
    }

    bool is_inside = false;
    for (int x = 0; x < r->shape.columns; x++) {
        is_inside ^= flips[x];
        r->distances[relief_index(r, x, y, 0)] *= is_inside ? -1 : 1;
    }
    free(flips);
}

static void draw_polygon(relief *r, const shape *s, double scale) {
    for (size_t i = 0; i < json_array_size(s->points); i++)
        relief_add_segment(r, corner_of(s, i, scale), corner_of(s, i + 1, scale), 0);
    for (int y = 0; y < r->shape.rows; y++)
        fill_row(r, s, scale, y);
    relief_spread(r);
}

// The picture is stretched by under half a step, so that each of its cells has a node in its
// middle.
static void draw_image(relief *r, const shape *s, double scale) {
    int columns = 2 * (int)(s->half_size[0] * scale / RELIEF_STEP) + 1;
    int rows = 2 * (int)(s->half_size[1] * scale / RELIEF_STEP) + 1;
    float *shares = allocate((size_t)columns * (size_t)rows, sizeof *shares);
    picture_coverage(s->picture, s->is_inverted, columns, rows, shares);
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < columns; x++) {
            size_t node = relief_index(r, x + (r->shape.columns - columns) / 2,
                                       y + (r->shape.rows - rows) / 2, 0);
            float share = shares[(size_t)y * (size_t)columns + (size_t)x];
            if (share > 0)
                r->distances[node] = (0.5f - share) * RELIEF_STEP;
        }
    }
    free(shares);
    relief_spread(r);
}

void relief_draw(relief *r, const shape *s, double scale, double radius) {
    if (s->type == SHAPE_LINE)
        draw_line(r, s, scale, radius);
    else if (s->type == SHAPE_POLYGON)
        draw_polygon(r, s, scale);
    else if (s->type == SHAPE_IMAGE)
        draw_image(r, s, scale);
    else
        relief_draw_mesh(r, s, scale);
}

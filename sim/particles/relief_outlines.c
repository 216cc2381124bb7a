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

// A node that nothing covers is half a step from the surface if it is beside one that is inside.
static void line_the_surface(relief *r, int x, int y) {
    const int sides[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    for (int i = 0; i < 4; i++) {
        float *beside = &r->distances[relief_index(r, x + sides[i][0], y + sides[i][1], 0)];
        *beside = min(*beside, RELIEF_STEP / 2);
    }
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
            int node_x = x + (r->shape.columns - columns) / 2;
            int node_y = y + (r->shape.rows - rows) / 2;
            float share = shares[(size_t)y * (size_t)columns + (size_t)x];
            if (share > 0)
                r->distances[relief_index(r, node_x, node_y, 0)] = (0.5f - share) * RELIEF_STEP;
            if (share > 0.5f)
                line_the_surface(r, node_x, node_y);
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

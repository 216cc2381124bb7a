#include "server/cli/bench/surface_gap.h"

#include <math.h>
#include <stdlib.h>

#include "protocol/fault.h"

enum {
    RAYS_PER_SPACING = 2,
    SEARCH_CELLS = 3,
};

// In spacings, as the viewer draws them. Smaller balls leave pinholes between the particles of
// moving water, through which a ray would take the inside of the liquid for its surface.
static const double radius = 0.95;

// Points in lists by cell, whose links count from 1.
typedef struct binned_points {
    point_set set;
    double spacing;
    int cells[3];
    size_t *first;
    size_t *next;
} binned_points;

static double coordinate(const binned_points *b, size_t point, int axis) {
    return b->set.positions[3 * point + (size_t)axis] / b->spacing;
}

static int within(double place, int count) {
    return (int)fmin(fmax(place, 0), count - 1);
}

static size_t *cell_at(const binned_points *b, int x, int y, int z) {
    return &b->first[((size_t)z * b->cells[1] + y) * b->cells[0] + x];
}

static binned_points bin(point_set set, const double tank[3], double spacing) {
    binned_points b = {.set = set, .spacing = spacing};
    for (int axis = 0; axis < 3; axis++)
        b.cells[axis] = (int)ceil(tank[axis] / spacing);
    b.first = allocate((size_t)b.cells[0] * b.cells[1] * b.cells[2], sizeof *b.first);
    b.next = allocate(set.count, sizeof *b.next);
    for (size_t i = 0; i < set.count; i++) {
        size_t *first = cell_at(&b, within(coordinate(&b, i, 0), b.cells[0]),
                                within(coordinate(&b, i, 1), b.cells[1]),
                                within(coordinate(&b, i, 2), b.cells[2]));
        b.next[i] = *first;
        *first = i + 1;
    }
    return b;
}

static double squared_distance(const binned_points *b, size_t point, const double at[3]) {
    double sum = 0;
    for (int axis = 0; axis < 3; axis++)
        sum += pow(coordinate(b, point, axis) - at[axis], 2);
    return sum;
}

// Or `reach`, if none is nearer.
static double nearest_within(const binned_points *b, const double at[3], double reach) {
    int low[3];
    int high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = within(at[axis] - reach, b->cells[axis]);
        high[axis] = within(at[axis] + reach, b->cells[axis]);
    }
    double least = reach * reach;
    for (int z = low[2]; z <= high[2]; z++)
        for (int y = low[1]; y <= high[1]; y++)
            for (int x = low[0]; x <= high[0]; x++)
                for (size_t link = *cell_at(b, x, y, z); link; link = b->next[link - 1])
                    least = fmin(least, squared_distance(b, link - 1, at));
    return sqrt(least);
}

// Where the rays along an axis first meet a ball, and where they last leave one.
typedef struct depth_range {
    double ends[2];
    bool is_hit;
} depth_range;

static double ray_place(int ray) {
    return (ray + 0.5) / RAYS_PER_SPACING;
}

static void draw_ball(depth_range *rays, int columns, int rows, double u, double v, double depth) {
    int last_row = within((v + radius) * RAYS_PER_SPACING, rows);
    int last_column = within((u + radius) * RAYS_PER_SPACING, columns);
    for (int row = within((v - radius) * RAYS_PER_SPACING, rows); row <= last_row; row++) {
        for (int c = within((u - radius) * RAYS_PER_SPACING, columns); c <= last_column; c++) {
            double rest = radius * radius - pow(ray_place(c) - u, 2) - pow(ray_place(row) - v, 2);
            if (rest < 0)
                continue;
            depth_range *ray = &rays[(size_t)row * columns + c];
            ray->ends[0] = fmin(ray->is_hit ? ray->ends[0] : INFINITY, depth - sqrt(rest));
            ray->ends[1] = fmax(ray->is_hit ? ray->ends[1] : -INFINITY, depth + sqrt(rest));
            ray->is_hit = true;
        }
    }
}

static double gap_along(const binned_points *seen, const binned_points *other, int axis) {
    int across = (axis + 1) % 3;
    int up = (axis + 2) % 3;
    int columns = RAYS_PER_SPACING * seen->cells[across];
    int rows = RAYS_PER_SPACING * seen->cells[up];
    depth_range *rays = allocate((size_t)columns * rows, sizeof *rays);
    for (size_t i = 0; i < seen->set.count; i++)
        draw_ball(rays, columns, rows, coordinate(seen, i, across), coordinate(seen, i, up),
                  coordinate(seen, i, axis));

    double furthest = radius;
    for (int i = 0; i < columns * rows; i++) {
        for (int end = 0; end < 2 && rays[i].is_hit; end++) {
            double hit[3];
            hit[across] = ray_place(i % columns);
            hit[up] = ray_place(i / columns);
            hit[axis] = rays[i].ends[end];
            double reach = furthest + 0.01;
            if (nearest_within(other, hit, reach) > furthest)
                furthest = fmax(furthest, nearest_within(other, hit, SEARCH_CELLS));
        }
    }
    free(rays);
    return furthest - radius;
}

double surface_gap(point_set a, point_set b, const double tank[3], double spacing) {
    binned_points both[2] = {bin(a, tank, spacing), bin(b, tank, spacing)};
    double gap = 0;
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < 2; i++)
            gap = fmax(gap, gap_along(&both[i], &both[1 - i], axis));
    for (int i = 0; i < 2; i++) {
        free(both[i].first);
        free(both[i].next);
    }
    return gap;
}

// The signed distance to a figure, which is negative inside it. Reads `pool`.
#ifndef SHADERS_DISTANCE_H
#define SHADERS_DISTANCE_H

#include "shaders/common/figure.h"
#include "shaders/common/lattice.h"

// What a picture gives where there is nothing of it near.
#define FAR_FROM_PICTURE 1e20f

FORMULA float box_distance(vec2 half_size, vec2 p) {
    float x = fabsf(p.x) - half_size.x;
    float y = fabsf(p.y) - half_size.y;
    float beyond_x = max(x, 0.0f);
    float beyond_y = max(y, 0.0f);
    return sqrtf(beyond_x * beyond_x + beyond_y * beyond_y) + min(max(x, y), 0.0f);
}

// A polygon is closed, and its inside is where a ray crosses it an odd number of times.
FORMULA float path_distance(READS(float, pool), figure f, vec2 p) {
    bool is_closed = f.form == FIGURE_POLYGON;
    int start = f.first + (is_closed ? 2 * (f.count - 1) : 0);
    vec2 from = vec2(pool[start] - p.x, pool[start + 1] - p.y);
    float nearest = 3e38f;
    bool is_inside = false;
    for (int i = f.first; i < f.first + 2 * f.count; i += 2) {
        vec2 to = vec2(pool[i] - p.x, pool[i + 1] - p.y);
        vec2 way = vec2(to.x - from.x, to.y - from.y);
        float along = -(from.x * way.x + from.y * way.y) / (way.x * way.x + way.y * way.y + 1e-30f);
        float x = from.x + way.x * clamp(along, 0.0f, 1.0f);
        float y = from.y + way.y * clamp(along, 0.0f, 1.0f);
        nearest = min(nearest, x * x + y * y);
        if ((from.y > 0.0f) != (to.y > 0.0f) && (from.x * to.y > from.y * to.x) == (way.y > 0.0f))
            is_inside = !is_inside;
        from = to;
    }
    return is_closed && is_inside ? -sqrtf(nearest) : sqrtf(nearest);
}

// A position among a picture's cells.
FORMULA vec2 picture_position(figure f, vec2 local) {
    return vec2((0.5f + 0.5f * local.x / f.half_size.x) * to_float(f.count),
                (0.5f + 0.5f * local.y / f.half_size.y) * to_float(f.rows));
}

// A picture holds the share of each cell that is inside, which says where its outline is to within
// a cell. Beyond that it knows only the sign.
FORMULA float picture_distance(READS(float, pool), figure f, vec2 p) {
    float cell = 2.0f * max(f.half_size.x / to_float(f.count), f.half_size.y / to_float(f.rows));
    vec2 at = picture_position(f, p);
    taps t = taps_at(at.x - 0.5f, at.y - 0.5f, f.count, f.rows);
    float share = BILINEAR(pool, f.first + t.y * f.count + t.x, f.count, t);
    if (share < 0.01f || box_distance(f.half_size, p) > 0.01f * cell)
        return FAR_FROM_PICTURE;
    return share > 0.99f ? -cell : (0.5f - share) * cell;
}

FORMULA float figure_distance(READS(float, pool), figure f, vec2 p) {
    vec2 local = figure_local(f, p);
    if (f.form == FIGURE_BOX)
        return box_distance(f.half_size, local) - f.radius;
    if (f.form == FIGURE_PICTURE)
        return picture_distance(PASS(pool), f, local) - f.radius;
    return path_distance(PASS(pool), f, local) - f.radius;
}

FORMULA bool figure_contains(READS(float, pool), figure f, vec2 p) {
    return figure_distance(PASS(pool), f, p) <= 0.0f;
}

#endif

#include "sim/scene/shape.h"

#include <math.h>

#include "protocol/tree.h"

static double distance(const double a[3], const double b[3]) {
    return hypot(a[0] - b[0], a[1] - b[1]);
}

double shape_reach(const shape *s) {
    return s->radius + hypot(s->half_size[0], s->half_size[1]);
}

double points_length(const json_t *points, bool is_closed) {
    size_t count = json_array_size(points);
    double length = 0;
    for (size_t i = is_closed ? 0 : 1; i < count; i++) {
        double from[3];
        double to[3];
        tree_read_vector(json_array_get(points, (i + count - 1) % count), from);
        tree_read_vector(json_array_get(points, i), to);
        length += distance(from, to);
    }
    return length;
}

double motion_top_speed(const motion *m, const shape *s) {
    double turning = fabs(m->spin[2]) * shape_reach(s);
    if (m->course == COURSE_NONE)
        return turning;
    double lap = m->course == COURSE_PATH ? points_length(m->path, true)
                                          : 2 * M_PI * distance(s->position, m->center);
    return turning + lap / fabs(m->period);
}

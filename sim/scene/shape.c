#include "sim/scene/shape.h"

#include <math.h>

#include "protocol/tree.h"
#include "sim/space.h"

static double distance(const double a[3], const double b[3]) {
    return vector_length(vector_minus(vector_of(a), vector_of(b)));
}

double shape_reach(const shape *s) {
    return s->radius + vector_length(vector_of(s->half_size));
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

static double orbit_radius(const motion *m, const shape *s) {
    vector arm = vector_minus(vector_of(s->position), vector_of(m->center));
    return vector_length(vector_cross(vector_unit(vector_of(m->axis)), arm));
}

double motion_top_speed(const motion *m, const shape *s) {
    double turning = vector_length(vector_of(m->spin)) * shape_reach(s);
    if (m->course == COURSE_NONE)
        return turning;
    double lap =
        m->course == COURSE_PATH ? points_length(m->path, true) : 2 * M_PI * orbit_radius(m, s);
    return turning + lap / fabs(m->period);
}

#include "sim/course.h"

#include <math.h>

double point_coordinate(const json_t *points, size_t index, size_t axis) {
    return json_number_value(json_array_get(json_array_get(points, index), axis));
}

pose course_base(const object *o, const placement_state *state) {
    double left = state->glide_steps_left > 0 ? state->glide_steps_left / state->glide_steps : 0;
    return (pose){
        o->shape.position[0] + left * state->glide_offset.x,
        o->shape.position[1] + left * state->glide_offset.y,
        o->shape.rotation + left * state->glide_offset.rotation,
    };
}

// Along one axis, from a point of a closed path to the next.
static double leg(const json_t *path, size_t index, size_t axis) {
    size_t next = (index + 1) % json_array_size(path);
    return point_coordinate(path, next, axis) - point_coordinate(path, index, axis);
}

static double leg_length(const json_t *path, size_t index) {
    return hypot(leg(path, index, 0), leg(path, index, 1));
}

// Placing the shape elsewhere shifts its whole path.
static void follow_path(pose *p, const object *o, double phase) {
    const json_t *path = o->motion.path;
    double length = 0;
    for (size_t i = 0; i < json_array_size(path); i++)
        length += leg_length(path, i);

    double left = phase * length;
    size_t i = 0;
    for (; i + 1 < json_array_size(path) && left > leg_length(path, i); i++)
        left -= leg_length(path, i);
    double share = leg_length(path, i) > 0 ? left / leg_length(path, i) : 0;
    p->x += point_coordinate(path, i, 0) + share * leg(path, i, 0) - o->shape.center[0];
    p->y += point_coordinate(path, i, 1) + share * leg(path, i, 1) - o->shape.center[1];
}

static void follow_orbit(pose *p, const double *center, double phase) {
    double x = p->x - center[0];
    double y = p->y - center[1];
    double angle = 2 * M_PI * phase;
    p->x = center[0] + x * cos(angle) - y * sin(angle);
    p->y = center[1] + x * sin(angle) + y * cos(angle);
}

// Wide open, a gate has moved by its own extent along its direction.
static void slide_gate(pose *p, const object *o, double opening) {
    double heading = atan2(o->gate.direction[1], o->gate.direction[0]);
    double relative = heading - p->rotation;
    const double *half = o->shape.half_size;
    double extent =
        2 * (fabs(cos(relative)) * half[0] + fabs(sin(relative)) * half[1] + o->shape.radius);
    p->x += opening * extent * cos(heading);
    p->y += opening * extent * sin(heading);
}

pose course_pose(const object *o, const placement_state *state) {
    pose p = course_base(o, state);
    if (o->motion.course == COURSE_PATH)
        follow_path(&p, o, state->phase);
    if (o->motion.course == COURSE_ORBIT)
        follow_orbit(&p, o->motion.center, state->phase);
    p.rotation += state->spun;
    if (o->type == OBJECT_GATE)
        slide_gate(&p, o, state->opening);
    return p;
}

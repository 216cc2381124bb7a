#include "sim/course.h"

double point_coordinate(const json_t *points, size_t index, size_t axis) {
    return json_number_value(json_array_get(json_array_get(points, index), axis));
}

vector point_at(const json_t *points, size_t index) {
    return (vector){point_coordinate(points, index, 0), point_coordinate(points, index, 1),
                    point_coordinate(points, index, 2)};
}

pose course_base(const object *o, const placement_state *state) {
    double left = state->glide_steps_left > 0 ? state->glide_steps_left / state->glide_steps : 0;
    return (pose){
        vector_along(vector_of(o->shape.position), state->glide_offset.position, left),
        vector_along(vector_of(o->shape.rotation), state->glide_offset.rotation, left),
    };
}

// From a point of a closed path to the next.
static vector leg(const json_t *path, size_t index) {
    return vector_minus(point_at(path, (index + 1) % json_array_size(path)), point_at(path, index));
}

// Placing the shape elsewhere shifts its whole path.
static vector follow_path(vector placed, const object *o, double phase) {
    const json_t *path = o->motion.path;
    double left = phase * points_length(path, true);
    size_t i = 0;
    for (; i + 1 < json_array_size(path) && left > vector_length(leg(path, i)); i++)
        left -= vector_length(leg(path, i));

    vector reached = vector_along(point_at(path, i), vector_unit(leg(path, i)), left);
    return vector_plus(placed, vector_minus(reached, vector_of(o->shape.center)));
}

static vector follow_orbit(vector placed, const motion *m, double phase) {
    vector center = vector_of(m->center);
    vector turn = vector_times(vector_unit(vector_of(m->axis)), 2 * M_PI * phase);
    return vector_plus(center, turn_apply(turn, vector_minus(placed, center)));
}

// Wide open, a gate has moved by its own extent along its direction.
static vector slide_gate(pose p, const object *o, double opening) {
    vector way = vector_unit(vector_of(o->gate.direction));
    vector own = turn_apply(vector_times(p.rotation, -1), way);
    vector sizes = {fabs(own.x), fabs(own.y), fabs(own.z)};
    double extent = 2 * (vector_dot(sizes, vector_of(o->shape.half_size)) + o->shape.radius);
    return vector_along(p.position, way, opening * extent);
}

pose course_pose(const object *o, const placement_state *state) {
    pose p = course_base(o, state);
    if (o->motion.course == COURSE_PATH)
        p.position = follow_path(p.position, o, state->phase);
    if (o->motion.course == COURSE_ORBIT)
        p.position = follow_orbit(p.position, &o->motion, state->phase);
    p.rotation = turn_compose(p.rotation, state->spun);
    if (o->type == OBJECT_GATE)
        p.position = slide_gate(p, o, state->opening);
    return p;
}

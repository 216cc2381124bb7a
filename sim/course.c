#include "sim/course.h"

double point_coordinate(const json_t *points, size_t index, size_t axis) {
    return json_number_value(json_array_get(json_array_get(points, index), axis));
}

vector point_at(const json_t *points, size_t index) {
    return (vector){point_coordinate(points, index, 0), point_coordinate(points, index, 1),
                    point_coordinate(points, index, 2)};
}

bool shapes_are_alike(const shape *a, const shape *b) {
    vector difference = vector_minus(vector_of(a->half_size), vector_of(b->half_size));
    return a->type == b->type && a->digest == b->digest && a->radius == b->radius &&
           vector_length(difference) == 0;
}

pose course_placed(const object *o) {
    return (pose){vector_of(o->shape.position), vector_of(o->shape.rotation)};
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

double gate_extent(const object *o, vector rotation) {
    vector own = turn_apply(vector_times(rotation, -1), vector_unit(vector_of(o->gate.direction)));
    vector sizes = {fabs(own.x), fabs(own.y), fabs(own.z)};
    return 2 * (vector_dot(sizes, vector_of(o->shape.half_size)) + o->shape.radius);
}

static vector slide_gate(pose p, const object *o, double opening) {
    vector way = vector_unit(vector_of(o->gate.direction));
    return vector_along(p.position, way, opening * gate_extent(o, p.rotation));
}

pose course_pose(const object *o, const placement_state *state) {
    if (o->type == OBJECT_BODY)
        return state->body.at;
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

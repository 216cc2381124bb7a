// Makes a shape and its motion of what their rows read, and checks what the rows cannot.
#include <math.h>
#include <string.h>
#include <xxhash.h>

#include "protocol/text.h"
#include "sim/scene/objects.h"
#include "sim/space.h"

// Of a motion, in seconds.
static const double shortest_period = 1e-3;

const char *const shape_keys[] = {SHAPE_KEYS, NULL};

static bool finish_box(object_form *form, const tree_path *at, fault *f) {
    const struct box_corners *box = &form->box;
    shape *out = &form->object.shape;
    for (int axis = 0; axis < form->scene->dimensions; axis++) {
        if (box->max[axis] - box->min[axis] < LIMIT_SHORTEST)
            return fail_at(f, at, "\"max\" must be above \"min\" in %c, but %s is not above %s",
                           "xyz"[axis], text_number(box->max[axis]).text,
                           text_number(box->min[axis]).text);
        out->center[axis] = (box->min[axis] + box->max[axis]) / 2;
        out->half_size[axis] = (box->max[axis] - box->min[axis]) / 2;
    }
    return true;
}

static void finish_points(shape *out) {
    double low[3] = {INFINITY, INFINITY, INFINITY};
    double high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < json_array_size(out->points); i++) {
        double point[3];
        tree_read_vector(json_array_get(out->points, i), point);
        out->digest = XXH3_64bits_withSeed(point, sizeof point, out->digest);
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = fmin(low[axis], point[axis]);
            high[axis] = fmax(high[axis], point[axis]);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        out->center[axis] = (low[axis] + high[axis]) / 2;
        out->half_size[axis] = (high[axis] - low[axis]) / 2;
    }
}

static bool check_period(double period, const tree_path *at, fault *f) {
    return fabs(period) >= shortest_period ||
           fail_at(f, PATH_KEY(at, "period"), "must be at least %g s either way, not %s",
                   shortest_period, text_number(period).text);
}

static bool finish_axis(const object_form *form, motion *out, const tree_path *at, fault *f) {
    if (form->scene->dimensions == 2)
        return fail_at(f, at, "is for 3D worlds; in 2D an orbit is always about z");
    memcpy(out->axis, form->motion.orbit.axis, sizeof out->axis);
    return vector_length(vector_of(out->axis)) >= LIMIT_SHORTEST ||
           fail_at(f, at, "must not be zero");
}

static bool finish_course(const object_form *form, const json_t *given, motion *out,
                          const tree_path *at, fault *f) {
    const struct motion_form *read = &form->motion;
    bool has_period = tree_get(given, "period") != NULL;
    bool has_orbit = tree_get(given, "orbit") != NULL;
    if (read->path && has_orbit)
        return fail_at(f, at, "takes only one of \"path\" and \"orbit\"");
    if (read->path) {
        out->course = COURSE_PATH;
        out->path = read->path;
        out->period = read->period;
        return has_period ? check_period(out->period, at, f)
                          : fail_at(f, at, "a \"path\" needs a \"period\", the seconds of one lap");
    }
    if (has_period)
        return fail_at(f, PATH_KEY(at, "period"), "belongs beside \"path\", or inside \"orbit\"");
    if (!has_orbit)
        return tree_get(given, "spin") || fail_at(f, at, "needs \"path\", \"orbit\" or \"spin\"");
    out->course = COURSE_ORBIT;
    out->period = read->orbit.period;
    memcpy(out->center, read->orbit.center, sizeof out->center);
    const tree_path *orbit = PATH_KEY(at, "orbit");
    bool has_axis = tree_get(tree_get(given, "orbit"), "axis") != NULL;
    return check_period(out->period, orbit, f) &&
           (!has_axis || finish_axis(form, out, PATH_KEY(orbit, "axis"), f));
}

static bool finish_motion(object_form *form, const tree_path *at, fault *f) {
    const json_t *given = tree_get(form->description, "motion");
    motion *out = &form->object.motion;
    if (!given)
        return true;
    out->axis[2] = 1;
    if (!finish_course(form, given, out, at, f))
        return false;
    memcpy(out->spin, form->motion.spin, sizeof out->spin);
    return true;
}

// What follows from the shape's extent.
static bool finish_placing(object *o, const json_t *description, const tree_path *at, fault *f) {
    if (!tree_get(description, "position"))
        memcpy(o->shape.position, o->shape.center, sizeof o->shape.position);
    double speed = motion_top_speed(&o->motion, &o->shape);
    return speed <= LIMIT_SPEED ||
           fail_at(f, PATH_KEY(at, "motion"), "it would move at %.4g m/s, and the limit is %g",
                   speed, LIMIT_SPEED);
}

static const struct shape_key {
    const char *key;
    shape_type type;
    int dimensions; // Of the worlds that take it. Zero is any.
} shapes[] = {
    {"point", SHAPE_POINT, 0}, {"circle", SHAPE_CIRCLE, 0}, {"sphere", SHAPE_CIRCLE, 0},
    {"box", SHAPE_BOX, 0},     {"line", SHAPE_LINE, 0},     {"polygon", SHAPE_POLYGON, 2},
    {"image", SHAPE_IMAGE, 2}, {"mesh", SHAPE_MESH, 3},     {NULL, SHAPE_NONE, 0},
};
_Static_assert(COUNT_OF(shapes) == COUNT_OF(shape_keys), "every key has its shape");

static const struct shape_key *find_shape(const json_t *description) {
    const struct shape_key *found = shapes;
    while (found->key && !tree_get(description, found->key))
        found++;
    return found;
}

shape_type shape_type_given(const json_t *description) {
    return find_shape(description)->type;
}

static bool check_dimensions(const object_form *form, const tree_path *at, fault *f) {
    const struct shape_key *given = find_shape(form->description);
    int dimensions = form->scene->dimensions;
    return given->dimensions == 0 || given->dimensions == dimensions ||
           fail_at(f, PATH_KEY(at, given->key), "is a shape of %dD worlds, and this one is %dD",
                   given->dimensions, dimensions);
}

bool finish_shape(object_form *form, const tree_path *at, fault *f) {
    shape *out = &form->object.shape;
    out->type = shape_type_given(form->description);
    if (!check_dimensions(form, at, f))
        return false;
    if (out->type == SHAPE_BOX && !finish_box(form, PATH_KEY(at, "box"), f))
        return false;
    if (out->type == SHAPE_LINE) {
        out->points = form->line.points;
        out->radius = form->line.width / 2;
    }
    if (out->points)
        finish_points(out);
    for (int axis = 0; out->type == SHAPE_IMAGE && axis < 2; axis++)
        out->center[axis] = out->half_size[axis] = form->scene->size[axis] / 2;
    if (out->is_inverted && out->type != SHAPE_IMAGE)
        return fail_at(f, PATH_KEY(at, "invert"), "only an \"image\" can be inverted");
    if (tree_get(form->description, "scale") && out->type != SHAPE_MESH)
        return fail_at(f, PATH_KEY(at, "scale"), "only a \"mesh\" has one");
    return finish_motion(form, PATH_KEY(at, "motion"), f) &&
           (out->type == SHAPE_MESH || finish_placing(&form->object, form->description, at, f));
}

bool finish_mesh(object *o, const mesh *decoded, const json_t *description, const tree_path *at,
                 fault *f) {
    shape *out = &o->shape;
    out->mesh = decoded;
    out->digest = XXH3_64bits_withSeed(&out->scale, sizeof out->scale, decoded->digest);
    for (int axis = 0; axis < 3; axis++) {
        double low = decoded->low[axis] * out->scale;
        double high = decoded->high[axis] * out->scale;
        if (fmax(-low, high) > LIMIT_POSITION)
            return fail_at(
                f, PATH_KEY(at, "mesh"),
                "it reaches %.4g m from the origin, and the limit is %g; lower its \"scale\"",
                fmax(-low, high), LIMIT_POSITION);
        out->center[axis] = (low + high) / 2;
        out->half_size[axis] = (high - low) / 2;
    }
    if (2 * shape_reach(out) < LIMIT_SHORTEST)
        return fail_at(f, PATH_KEY(at, "mesh"), "it is less than %g m across; raise its \"scale\"",
                       LIMIT_SHORTEST);
    return finish_placing(o, description, at, f);
}

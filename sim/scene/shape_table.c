// The keys that give an object its shape, its place and its motion.
#include <math.h>
#include <string.h>
#include <xxhash.h>

#include "protocol/text.h"
#include "sim/scene/objects.h"
#include "sim/space.h"

// Of a motion, in seconds.
static const double shortest_period = 1e-3;

const char *const shape_keys[] = {SHAPE_KEYS, NULL};

static const schema_row circle_rows[] = {
    {
        .name = "center",
        .value = &position_value,
        .help = "Its centre.",
        .is_required = true,
        .slot = SLOT(shape, center),
    },
    {
        .name = "radius",
        .value = &length_value,
        .help = "Its radius.",
        .is_required = true,
        .slot = SLOT(shape, radius),
    },
    {0},
};

static const schema_row box_rows[] = {
    {
        .name = "min",
        .value = &position_value,
        .help = "Its corner with the least coordinates, before any `rotation`.",
        .is_required = true,
        .slot = SLOT(struct box_corners, min),
    },
    {
        .name = "max",
        .value = &position_value,
        .help = "The opposite corner.",
        .is_required = true,
        .slot = SLOT(struct box_corners, max),
    },
    {0},
};

static const schema circle_schema = {"Circle", "A disc, or in 3D a ball.", .rows = circle_rows};
static const schema box_schema = {"Box", "A rectangle, or in 3D a block.", .rows = box_rows};

static const schema_row line_rows[] = {
    {
        .name = "points",
        .value = LIST(2, SHAPE_MAX_POINTS, &position_value),
        .help = "The points that it joins, in order.",
        .is_required = true,
        .slot = SLOT(struct line_form, points),
    },
    {
        .name = "width",
        .value = NUMBER(0, LIMIT_LENGTH, "m"),
        .help = "Its whole width. 0 is as thin as the cells or particles allow.",
        .slot = SLOT(struct line_form, width),
    },
    {0},
};

static const schema line_schema = {"Line", "Straight strokes with round ends.", .rows = line_rows};

static const schema_row shaped_rows[] = {
    {
        .name = "point",
        .value = &position_value,
        .help = "Its shape, if a point.",
        .slot = FORM(object.shape.center),
    },
    {
        .name = "circle",
        .value = RECORD(&circle_schema),
        .help = "Its shape, if a disc or a ball.",
        .slot = FORM(object.shape),
    },
    {
        .name = "sphere",
        .value = RECORD(&circle_schema),
        .help = "The same as `circle`.",
        .slot = FORM(object.shape),
    },
    {
        .name = "box",
        .value = RECORD(&box_schema),
        .help = "Its shape, if a rectangle or a block.",
        .slot = FORM(box),
    },
    {
        .name = "line",
        .value = RECORD(&line_schema),
        .help = "Its shape, if a line.",
        .slot = FORM(line),
    },
    {
        .name = "polygon",
        .value = LIST(3, SHAPE_MAX_POINTS, &position_value),
        .help = "Its shape, if a polygon: the corners in order. Only in 2D.",
        .slot = FORM(object.shape.points),
    },
    {
        .name = "image",
        .value = TEXT(1, IMAGE_MAX_URL_LENGTH),
        .help = "Its shape, if a PNG stretched over the world: a path or a `data:` URL. What is "
                "light and opaque is inside. Only in 2D.",
    },
    {
        .name = "invert",
        .value = &bool_value,
        .help = "Swaps the inside and the outside of an `image`.",
        .slot = FORM(object.shape.is_inverted),
    },
    {
        .name = "position",
        .value = &position_value,
        .help = "Where the shape's centre is placed. The `move` command sets it.",
        .absent = "where it is drawn",
        .slot = FORM(object.shape.position),
    },
    {
        .name = "rotation",
        .value = &rotation_value,
        .help = "Turns the shape anticlockwise about its centre: an angle about z, or an axis "
                "times an angle.",
        .absent = "0",
        .slot = FORM(object.shape.rotation),
    },
    {0},
};

const schema shaped_schema = {.rows = shaped_rows, .base = &labelled_schema};

static const schema_value period_value = {VALUE_NUMBER, .min = -1e6, .max = 1e6, .unit = "s"};

static const schema_row orbit_rows[] = {
    {
        .name = "center",
        .value = &position_value,
        .help = "The point that it goes round.",
        .is_required = true,
        .slot = SLOT(struct orbit_form, center),
    },
    {
        .name = "axis",
        .value = TUPLE(3, NUMBER(-LIMIT_POSITION, LIMIT_POSITION, NULL)),
        .help = "The direction that it goes round. Only in 3D.",
        .absent = "`[0, 0, 1]`",
        .slot = SLOT(struct orbit_form, axis),
    },
    {
        .name = "period",
        .value = &period_value,
        .help = "The time of one lap, anticlockwise. A negative one goes clockwise.",
        .is_required = true,
        .slot = SLOT(struct orbit_form, period),
    },
    {0},
};

static const schema orbit_schema = {"Orbit", "A circle through the object's position.",
                                    .rows = orbit_rows};

static const schema_row motion_rows[] = {
    {
        .name = "path",
        .value = LIST(2, SHAPE_MAX_POINTS, &position_value),
        .help = "Its centre goes through these points and back to the first, at a steady speed.",
        .slot = SLOT(struct motion_form, path),
    },
    {
        .name = "period",
        .value = &period_value,
        .help = "The time of one lap of the `path`. A negative one goes the other way.",
        .absent = "",
        .slot = SLOT(struct motion_form, period),
    },
    {
        .name = "orbit",
        .value = RECORD(&orbit_schema),
        .help = "Its centre goes round a point, and the shape does not turn.",
        .slot = SLOT(struct motion_form, orbit),
    },
    {
        .name = "spin",
        .value = TURN(NUMBER(-1e4, 1e4, "rad/s")),
        .help = "Turns it anticlockwise about its centre: a rate about z, or an axis times a rate.",
        .absent = "0",
        .slot = SLOT(struct motion_form, spin),
    },
    {0},
};

static const schema motion_schema = {
    "Motion", "A `path` with its `period`, or an `orbit`; and `spin`, with either or alone.",
    .rows = motion_rows};

static const schema_row moving_rows[] = {
    {
        .name = "motion",
        .value = RECORD(&motion_schema),
        .help = "How it moves by itself.",
        .slot = FORM(motion),
    },
    {0},
};

const schema moving_schema = {.rows = moving_rows, .base = &shaped_schema};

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
    double speed = motion_top_speed(out, &form->object.shape);
    return speed <= LIMIT_SPEED ||
           fail_at(f, at, "it would move at %.4g m/s, and the limit is %g", speed, LIMIT_SPEED);
}

static const struct shape_key {
    const char *key;
    shape_type type;
    int dimensions; // Of the worlds that take it. Zero is any.
} shapes[] = {
    {"point", SHAPE_POINT, 0}, {"circle", SHAPE_CIRCLE, 0}, {"sphere", SHAPE_CIRCLE, 0},
    {"box", SHAPE_BOX, 0},     {"line", SHAPE_LINE, 0},     {"polygon", SHAPE_POLYGON, 2},
    {"image", SHAPE_IMAGE, 2}, {NULL, SHAPE_NONE, 0},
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
    if (!tree_get(form->description, "position"))
        memcpy(out->position, out->center, sizeof out->position);
    return finish_motion(form, PATH_KEY(at, "motion"), f);
}

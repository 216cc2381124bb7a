// The keys that give an object its shape, its place and its motion.
#include "sim/scene/objects.h"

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
        .name = "mesh",
        .value = TEXT(1, MESH_MAX_URL_LENGTH),
        .help = "Its shape, if the inside of an OBJ mesh: a path or a `data:` URL. Only in 3D.",
    },
    {
        .name = "scale",
        .value = NUMBER(1e-9, 1e6, NULL),
        .help = "The metres in one unit of a `mesh`.",
        .preset = 1,
        .slot = FORM(object.shape.scale),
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

#include "protocol/text.h"
#include "sim/scene/objects.h"

#define FORM(member) SLOT(object_form, member)

// Far above any reading, even an integral over the largest world.
#define LIMIT_READING 1e30

static const schema_value reading_value = {VALUE_NUMBER, .min = -LIMIT_READING,
                                           .max = LIMIT_READING};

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
        .help = "Its bottom left corner, before any `rotation`.",
        .is_required = true,
        .slot = SLOT(struct box_corners, min),
    },
    {
        .name = "max",
        .value = &position_value,
        .help = "Its top right corner.",
        .is_required = true,
        .slot = SLOT(struct box_corners, max),
    },
    {0},
};

static const schema circle_schema = {"Circle", "A disc.", .rows = circle_rows};
static const schema box_schema = {"Box", "A rectangle.", .rows = box_rows};

static const schema_row labelled_rows[] = {
    {
        .name = "label",
        .value = TEXT(0, 256),
        .help = "What viewers call it.",
        .absent = "its name",
    },
    {0},
};

static const schema labelled = {.rows = labelled_rows};

static const schema_row shaped_rows[] = {
    {
        .name = "circle",
        .value = RECORD(&circle_schema),
        .help = "Its shape, if a disc.",
        .slot = FORM(object.shape),
        .given = FORM(has_circle),
    },
    {
        .name = "box",
        .value = RECORD(&box_schema),
        .help = "Its shape, if a rectangle.",
        .slot = FORM(box),
        .given = FORM(has_box),
    },
    {
        .name = "rotation",
        .value = NUMBER(-1e6, 1e6, "rad"),
        .help = "Turns the shape anticlockwise about its centre.",
        .slot = FORM(object.shape.rotation),
    },
    {0},
};

static const schema shaped = {.rows = shaped_rows, .base = &labelled};

static const schema_row emitter_rows[] = {
    TAG_ROW("type", "emitter"),
    {
        .name = "velocity",
        .value = &velocity_value,
        .help = "The velocity that it holds its shape at.",
        .absent = "left alone",
        .slot = FORM(object.emitter.velocity),
        .given = FORM(object.emitter.has_velocity),
    },
    {
        .name = "dye",
        .value = &dye_value,
        .help = "The dye that it holds its shape at, as linear red, green and blue.",
        .absent = "left alone",
        .slot = FORM(object.emitter.dye),
        .given = FORM(object.emitter.has_dye),
    },
    {
        .name = "opening",
        .value = &share_value,
        .help = "Scales it: 0 is shut. The `valve` command turns it.",
        .preset = 1,
        .slot = FORM(object.opening),
    },
    {0},
};

static const char *const reduction_names[] = {
    [REDUCE_MEAN] = "mean",         [REDUCE_MIN] = "min",           [REDUCE_MAX] = "max",
    [REDUCE_INTEGRAL] = "integral", [REDUCE_FRACTION] = "fraction", NULL,
};

static const schema_row probe_rows[] = {
    TAG_ROW("type", "probe"),
    {
        .name = "measure",
        .value = &measure_value,
        .help = "What it reads. `ink` is red plus green plus blue.",
        .preset = MEASURE_INK,
        .slot = FORM(object.probe.measure),
    },
    {
        .name = "reduce",
        .value = CHOICE(reduction_names),
        .help = "How the shape's values become one number.",
        .preset = REDUCE_MEAN,
        .slot = FORM(object.probe.reduce),
    },
    {
        .name = "threshold",
        .value = &reading_value,
        .help = "`fraction` is the share of the shape that is above this.",
        .slot = FORM(object.probe.threshold),
    },
    {
        .name = "unit",
        .value = TEXT(0, 64),
        .help = "Shown after its value.",
    },
    {
        .name = "point",
        .value = &position_value,
        .help = "Its shape, if a point.",
        .slot = FORM(object.shape.center),
        .given = FORM(has_point),
    },
    {0},
};

static const schema_row trigger_rows[] = {
    TAG_ROW("type", "trigger"),
    {
        .name = "probe",
        .value = &name_value,
        .help = "The probe that it watches.",
        .is_required = true,
        .slot = FORM(object.trigger.probe),
    },
    {
        .name = "above",
        .value = &reading_value,
        .help = "It is entered when the probe reads above this.",
        .absent = "",
        .slot = FORM(object.trigger.threshold),
        .given = FORM(object.trigger.is_above),
    },
    {
        .name = "below",
        .value = &reading_value,
        .help = "It is entered when the probe reads below this.",
        .absent = "",
        .slot = FORM(object.trigger.threshold),
    },
    {
        .name = "rearm",
        .value = &reading_value,
        .help = "It exits when the probe passes back over this.",
        .absent = "the threshold",
        .slot = FORM(object.trigger.rearm),
        .given = FORM(has_rearm),
    },
    {
        .name = "hold",
        .value = NUMBER(0, 1e6, "s"),
        .help = "How long the probe must stay past the threshold, without a break.",
        .slot = FORM(object.trigger.hold_seconds),
    },
    {
        .name = "once",
        .value = &bool_value,
        .help = "Fires it only the first time.",
        .slot = FORM(object.trigger.once),
    },
    {
        .name = "then",
        .value = LIST(0, 64, MAP("Command")),
        .help = "Commands for the tick after it is entered.",
        .absent = "none",
        .slot = FORM(object.trigger.then),
    },
    {0},
};

static bool finish_box(const struct box_corners *box, shape *out, const tree_path *at, fault *f) {
    for (int axis = 0; axis < 2; axis++) {
        if (box->max[axis] - box->min[axis] < LIMIT_SHORTEST)
            return fail_at(f, at, "\"max\" must be above \"min\" in %c, but %s is not above %s",
                           "xy"[axis], text_number(box->max[axis]).text,
                           text_number(box->min[axis]).text);
        out->center[axis] = (box->min[axis] + box->max[axis]) / 2;
        out->half_size[axis] = (box->max[axis] - box->min[axis]) / 2;
    }
    return true;
}

static bool finish_shape(object_form *form, const tree_path *at, fault *f) {
    shape *out = &form->object.shape;
    out->type = form->has_point ? SHAPE_POINT : form->has_circle ? SHAPE_CIRCLE : SHAPE_BOX;
    return !form->has_box || finish_box(&form->box, out, PATH_KEY(at, "box"), f);
}

static bool finish_probe(object_form *form, const tree_path *at, fault *f) {
    if (form->has_point && form->object.probe.reduce == REDUCE_INTEGRAL)
        return fail_at(f, PATH_KEY(at, "reduce"),
                       "\"integral\" needs a circle or a box, since a point has no area");
    return finish_shape(form, at, f);
}

static bool finish_trigger(object_form *form, const tree_path *at, fault *f) {
    trigger *t = &form->object.trigger;
    if (!form->has_rearm)
        t->rearm = t->threshold;
    if (t->is_above ? t->rearm <= t->threshold : t->rearm >= t->threshold)
        return true;
    return fail_at(f, PATH_KEY(at, "rearm"), "must be at %s \"%s\", which is %s, not %s",
                   t->is_above ? "most" : "least", t->is_above ? "above" : "below",
                   text_number(t->threshold).text, text_number(t->rearm).text);
}

const char *const object_type_names[] = {
    [OBJECT_OBSTACLE] = "obstacle",
    [OBJECT_EMITTER] = "emitter",
    [OBJECT_PROBE] = "probe",
    [OBJECT_TRIGGER] = "trigger",
    NULL,
};

const object_class object_classes[] = {
    [OBJECT_OBSTACLE] = {{"Obstacle", "A solid that the fluid flows around.",
                          ROWS(TAG_ROW("type", "obstacle")), &shaped, WORDS("circle", "box")},
                         finish_shape},
    [OBJECT_EMITTER] = {{"Emitter", "Holds its shape at a velocity, a dye or both.", emitter_rows,
                         &shaped, WORDS("circle", "box")},
                        finish_shape},
    [OBJECT_PROBE] = {{"Probe", "Gives one number a tick, or null with nothing to measure.",
                       probe_rows, &shaped, WORDS("point", "circle", "box")},
                      finish_probe},
    [OBJECT_TRIGGER] = {{"Trigger", "Watches a probe, and sends an event on entering and on exit.",
                         trigger_rows, &labelled, WORDS("above", "below")},
                        finish_trigger},
};

// The types of object. Shapes are in shape_table.c, probes in probe_table.c, and a pipe
// world's in plumbing_table.c.
#include "protocol/text.h"
#include "sim/kind.h"
#include "sim/scene/objects.h"
#include "sim/space.h"

static const schema_row labelled_rows[] = {
    {
        .name = "label",
        .value = TEXT(0, 256),
        .help = "What viewers call it.",
        .absent = "its name",
    },
    {0},
};

const schema labelled_schema = {.rows = labelled_rows};

static const schema_row emitter_rows[] = {
    TAG_ROW("type", "emitter"),
    {
        .name = "velocity",
        .value = &velocity_value,
        .help = "The velocity that it holds its shape at, or pours at.",
        .absent = "left alone; in a liquid, at rest",
        .slot = FORM(object.emitter.velocity),
        .given = FORM(object.emitter.has_velocity),
    },
    {
        .name = "dye",
        .value = &dye_value,
        .help = "The dye that it holds its shape at, or pours, as linear red, green and blue.",
        .absent = "left alone; in a liquid, clear",
        .slot = FORM(object.emitter.dye),
        .given = FORM(object.emitter.has_dye),
    },
    OPENING_ROW,
    {0},
};

static const schema_row gate_rows[] = {
    TAG_ROW("type", "gate"),
    {
        .name = "opening",
        .value = &share_value,
        .help = "How far it has slid, as a share of its own extent. The `valve` command turns it.",
        .is_required = true,
        .slot = FORM(object.opening),
    },
    {
        .name = "direction",
        .value = VECTOR(NUMBER(-LIMIT_POSITION, LIMIT_POSITION, NULL)),
        .help = "The way that it slides to open. Its length does not matter.",
        .absent = "up",
        .slot = FORM(object.gate.direction),
    },
    {
        .name = "travel",
        .value = NUMBER(0, 1e6, "s"),
        .help = "How long it takes from shut to open. 0 is at once.",
        .preset = 1,
        .slot = FORM(object.gate.travel_seconds),
    },
    {0},
};

static const schema_row drain_rows[] = {TAG_ROW("type", "drain"), OPENING_ROW, {0}};

static const schema_row fill_rows[] = {
    TAG_ROW("type", "fill"),
    {
        .name = "dye",
        .value = &dye_value,
        .help = "The dye, as linear red, green and blue. On a grid only an `image` may do without.",
        .absent = "clear; on a grid, the image's colours",
        .slot = FORM(object.emitter.dye),
        .given = FORM(object.emitter.has_dye),
    },
    {
        .name = "velocity",
        .value = &velocity_value,
        .help = "What it starts at. Only in a liquid.",
        .absent = "at rest",
        .slot = FORM(object.emitter.velocity),
        .given = FORM(object.emitter.has_velocity),
    },
    {0},
};

static const schema_row body_rows[] = {
    TAG_ROW("type", "body"),
    {
        .name = "density",
        .value = NUMBER(1, 1e5, "kg/m³"),
        .help = "It floats if this is below the liquid's.",
        .is_required = true,
        .slot = FORM(object.body.density),
    },
    {0},
};

static const schema_value acceleration_value = {VALUE_NUMBER, .min = -1e5, .max = 1e5,
                                                .unit = "m/s²"};

static const schema_row attractor_rows[] = {
    TAG_ROW("type", "attractor"),
    {
        .name = "strength",
        .value = &acceleration_value,
        .help = "The acceleration towards its centre, which softens within its shape. If negative, "
                "it repels.",
        .preset = 1,
        .slot = FORM(object.attractor.strength),
    },
    {
        .name = "swirl",
        .value = &acceleration_value,
        .help = "The acceleration round it, anticlockwise about z.",
        .slot = FORM(object.attractor.swirl),
    },
    {
        .name = "reach",
        .value = &length_value,
        .help = "How far from its centre both have faded to nothing.",
        .absent = "they do not fade",
        .slot = FORM(object.attractor.reach),
    },
    {
        .name = "transient",
        .value = &bool_value,
        .help = "The server removes it once its owner has had no socket on the world for 3 s.",
        .slot = FORM(object.attractor.is_transient),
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
    {
        .name = "webhook",
        .value = &name_value,
        .help = "One of the server's `--webhook`, which is sent its events. It needs an admin.",
        .absent = "none",
        .slot = FORM(object.trigger.webhook),
    },
    {0},
};

static bool finish_gate(object_form *form, const tree_path *at, fault *f) {
    double *direction = form->object.gate.direction;
    if (!tree_get(form->description, "direction"))
        direction[1] = 1;
    if (vector_length(vector_of(direction)) < LIMIT_SHORTEST)
        return fail_at(f, PATH_KEY(at, "direction"), "must not be zero");
    return finish_shape(form, at, f);
}

static bool finish_fill(object_form *form, const tree_path *at, fault *f) {
    if (!finish_shape(form, at, f))
        return false;
    const object *fill = &form->object;
    if (fill->emitter.has_velocity && !form->scene->kind->schema->is_poured)
        return fail_at(f, PATH_KEY(at, "velocity"), "only a liquid's fill has one; use an emitter");
    if (!scene_takes_colours(form->scene, fill))
        return true;
    if (fill->shape.type != SHAPE_IMAGE)
        return fail_at(f, at,
                       "a fill needs \"dye\", unless it is an \"image\" with its own colours");
    return !fill->shape.is_inverted ||
           fail_at(f, PATH_KEY(at, "invert"), "needs \"dye\": it flips a mask, not its colours");
}

static bool finish_body(object_form *form, const tree_path *at, fault *f) {
    if (tree_get(form->description, "image"))
        return fail_at(f, PATH_KEY(at, "image"), "a body cannot be an image; use a \"polygon\"");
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
    [OBJECT_OBSTACLE] = "obstacle",   [OBJECT_EMITTER] = "emitter",
    [OBJECT_PROBE] = "probe",         [OBJECT_TRIGGER] = "trigger",
    [OBJECT_GATE] = "gate",           [OBJECT_DRAIN] = "drain",
    [OBJECT_FILL] = "fill",           [OBJECT_BODY] = "body",
    [OBJECT_PIPE] = "pipe",           [OBJECT_INLET] = "inlet",
    [OBJECT_OUTLET] = "outlet",       [OBJECT_VALVE] = "valve",
    [OBJECT_PUMP] = "pump",           [OBJECT_TANK] = "tank",
    [OBJECT_ATTRACTOR] = "attractor", NULL,
};

const object_class object_classes[] = {
    [OBJECT_OBSTACLE] = {{"Obstacle", "A solid that the fluid flows around.",
                          ROWS(TAG_ROW("type", "obstacle")), &moving_schema, shape_keys},
                         finish_shape},
    [OBJECT_EMITTER] = {{"Emitter",
                         "Holds its shape at a velocity, a dye or both. In a liquid it pours.",
                         emitter_rows, &moving_schema, shape_keys},
                        finish_shape},
    [OBJECT_PROBE] = {{"Probe",
                       "Gives one number a tick, or null with nothing to measure. It has one of a "
                       "shape, `of`, `difference` and `input`, or else `measure: time`.",
                       probe_rows, .base = &moving_schema},
                      finish_probe},
    [OBJECT_TRIGGER] = {{"Trigger", "Watches a probe, and sends an event on entering and on exit.",
                         trigger_rows, &labelled_schema, WORDS("above", "below")},
                        finish_trigger},
    [OBJECT_GATE] = {{"Gate", "A solid that slides aside as it opens.", gate_rows, &moving_schema,
                      shape_keys},
                     finish_gate},
    [OBJECT_DRAIN] = {{"Drain", "Removes the dye, or the liquid, in its shape.", drain_rows,
                       &moving_schema, shape_keys},
                      finish_shape},
    [OBJECT_FILL] = {{"Fill", "Dye or liquid that is laid down once, when it is created or `put`.",
                      fill_rows, &shaped_schema, shape_keys},
                     finish_fill},
    [OBJECT_BODY] = {{"Body", "A rigid solid that a liquid carries. It cannot be an `image`.",
                      body_rows, &shaped_schema, shape_keys},
                     finish_body},
    [OBJECT_PIPE] = {{"Pipe", "Room for liquid. Pipes that overlap are joined.",
                      ROWS(TAG_ROW("type", "pipe")), &shaped_schema, shape_keys},
                     finish_shape},
    [OBJECT_INLET] = {{"Inlet", "Feeds a pipe, at a `pressure` or with a `flow`.", inlet_rows,
                       &shaped_schema, shape_keys},
                      finish_inlet},
    [OBJECT_OUTLET] = {{"Outlet", "Lets the liquid out of a pipe.", outlet_rows, &shaped_schema,
                        shape_keys},
                       finish_shape},
    [OBJECT_VALVE] = {{"Valve", "Throttles or shuts the pipe that it lies across.",
                       ROWS(TAG_ROW("type", "valve"), OPENING_ROW), &shaped_schema, shape_keys},
                      finish_shape},
    [OBJECT_PUMP] = {{"Pump", "Adds pressure in the pipe that it lies across.", pump_rows,
                      &shaped_schema, shape_keys},
                     finish_pump},
    [OBJECT_TANK] = {{"Tank", "Stores and mixes what enters it, and pushes back as it fills.",
                      tank_rows, &shaped_schema, shape_keys},
                     finish_tank},
    [OBJECT_ATTRACTOR] = {{"Attractor",
                           "Draws a swarm towards it, or drives it off. Particles are born in the "
                           "ball around its shape.",
                           attractor_rows, &moving_schema, shape_keys},
                          finish_shape},
};

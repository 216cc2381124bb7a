// The types of object that a pipe world has.
#include "protocol/text.h"
#include "sim/scene/objects.h"
#include "sim/space.h"

static const schema_value pressure_value = {VALUE_NUMBER, .min = -1e9, .max = 1e9, .unit = "Pa"};

const schema_row inlet_rows[] = {
    TAG_ROW("type", "inlet"),
    {
        .name = "pressure",
        .value = &pressure_value,
        .help = "The pressure that it holds.",
        .absent = "",
        .slot = FORM(object.plumbing.pressure),
        .given = FORM(object.plumbing.has_pressure),
    },
    {
        .name = "flow",
        .value = NUMBER(-1e9, 1e9, "m³/s"),
        .help = "In place of a pressure: the flow that it feeds in. If negative, it draws.",
        .absent = "",
        .slot = FORM(object.plumbing.flow),
        .given = FORM(object.plumbing.has_flow),
    },
    {
        .name = "dye",
        .value = &dye_value,
        .help = "What it feeds in: how much of each of the three liquids.",
        .absent = "clear",
        .slot = FORM(object.plumbing.dye),
    },
    OPENING_ROW,
    {0},
};

const schema_row outlet_rows[] = {
    TAG_ROW("type", "outlet"),
    {
        .name = "pressure",
        .value = &pressure_value,
        .help = "The pressure that it holds.",
        .slot = FORM(object.plumbing.pressure),
    },
    {0},
};

const schema_row pump_rows[] = {
    TAG_ROW("type", "pump"),
    {
        .name = "pressure",
        .value = &pressure_value,
        .help = "What it adds to the liquid that passes it along its direction.",
        .is_required = true,
        .slot = FORM(object.plumbing.pressure),
    },
    {
        .name = "direction",
        .value = VECTOR(NUMBER(-LIMIT_POSITION, LIMIT_POSITION, NULL)),
        .help = "The way that it drives. Its length does not matter.",
        .is_required = true,
        .slot = FORM(object.plumbing.direction),
    },
    OPENING_ROW,
    {0},
};

const schema_row tank_rows[] = {
    TAG_ROW("type", "tank"),
    {
        .name = "height",
        .value = &length_value,
        .help = "Its level when it is full. Its shape is its floor.",
        .preset = 1,
        .slot = FORM(object.plumbing.height),
    },
    {
        .name = "level",
        .value = NUMBER(0, LIMIT_LENGTH, "m"),
        .help = "The level that it starts at. A `set` of this fills or drains it at once.",
        .slot = FORM(object.plumbing.level),
    },
    {
        .name = "dye",
        .value = &dye_value,
        .help = "What it starts with.",
        .absent = "clear",
        .slot = FORM(object.plumbing.dye),
    },
    {0},
};

bool finish_inlet(object_form *form, const tree_path *at, fault *f) {
    if (form->object.plumbing.has_flow && form->object.plumbing.has_pressure)
        return fail_at(f, at, "takes only one of \"pressure\" and \"flow\"");
    return finish_shape(form, at, f);
}

bool finish_pump(object_form *form, const tree_path *at, fault *f) {
    if (vector_length(vector_of(form->object.plumbing.direction)) < LIMIT_SHORTEST)
        return fail_at(f, PATH_KEY(at, "direction"), "must not be zero");
    return finish_shape(form, at, f);
}

bool finish_tank(object_form *form, const tree_path *at, fault *f) {
    const plumbing *own = &form->object.plumbing;
    if (own->level > own->height)
        return fail_at(f, PATH_KEY(at, "level"),
                       "must be at most the \"height\", which is %s, not %s",
                       text_number(own->height).text, text_number(own->level).text);
    return finish_shape(form, at, f);
}

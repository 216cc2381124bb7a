#include "protocol/quantities.h"

#include "protocol/schema.h"

const char *const measure_names[] = {
    [MEASURE_INK] = "ink",
    [MEASURE_DYE_R] = "dye.r",
    [MEASURE_DYE_G] = "dye.g",
    [MEASURE_DYE_B] = "dye.b",
    [MEASURE_SPEED] = "speed",
    [MEASURE_VELOCITY_X] = "velocity.x",
    [MEASURE_VELOCITY_Y] = "velocity.y",
    NULL,
};

const schema_value position_value = {
    .type = VALUE_TUPLE,
    .max = 2,
    .item = NUMBER(-LIMIT_POSITION, LIMIT_POSITION, "m"),
    .title = "Point",
};

const schema_value length_value = {
    .type = VALUE_NUMBER,
    .min = LIMIT_SHORTEST,
    .max = LIMIT_LENGTH,
    .unit = "m",
};

const schema_value velocity_value = {
    .type = VALUE_TUPLE,
    .max = 2,
    .item = NUMBER(-LIMIT_SPEED, LIMIT_SPEED, "m/s"),
    .title = "Velocity",
};

const schema_value dye_value = {
    .type = VALUE_TUPLE,
    .max = 3,
    .item = NUMBER(0, LIMIT_DYE, NULL),
    .title = "Color",
};
const schema_value share_value = {.type = VALUE_NUMBER, .min = 0, .max = 1};
const schema_value measure_value = {
    .type = VALUE_CHOICE,
    .choices = measure_names,
    .title = "Measure",
};

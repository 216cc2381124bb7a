#include "protocol/quantities.h"

#include <string.h>

#include "protocol/schema.h"

#define FLUID_MEASURE_NAMES                                                                        \
    [MEASURE_INK] = "ink", [MEASURE_DYE_R] = "dye.r", [MEASURE_DYE_G] = "dye.g",                   \
    [MEASURE_DYE_B] = "dye.b", [MEASURE_SPEED] = "speed", [MEASURE_VELOCITY_X] = "velocity.x",     \
    [MEASURE_VELOCITY_Y] = "velocity.y", [MEASURE_VELOCITY_Z] = "velocity.z",                      \
    [MEASURE_PRESSURE] = "pressure", [MEASURE_DENSITY] = "density",                                \
    [MEASURE_VORTICITY] = "vorticity", [MEASURE_LEVEL] = "level"

const char *const measure_names[] = {
    FLUID_MEASURE_NAMES,
    [MEASURE_COUNT] = "count",
    [MEASURE_BODIES] = "bodies",
    [MEASURE_POSITION_X] = "position.x",
    [MEASURE_POSITION_Y] = "position.y",
    [MEASURE_POSITION_Z] = "position.z",
    [MEASURE_FORCE_X] = "force.x",
    [MEASURE_FORCE_Y] = "force.y",
    [MEASURE_FORCE_Z] = "force.z",
    [MEASURE_TORQUE_X] = "torque.x",
    [MEASURE_TORQUE_Y] = "torque.y",
    [MEASURE_TORQUE_Z] = "torque.z",
    [MEASURE_FLOW] = "flow",
    [MEASURE_TIME] = "time",
    NULL,
};

static bool is_among(const char *const *words, const char *word) {
    while (*words && strcmp(*words, word) != 0)
        words++;
    return *words != NULL;
}

static const char *explain_measure(const char *word) {
    if (is_among(measure_names, word))
        return "is not measured at a point; put a probe to read it";
    return NULL;
}

const schema_value position_value = {
    .type = VALUE_VECTOR,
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
    .type = VALUE_VECTOR,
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
    .explain = explain_measure,
};
const schema_value fluid_measure_value = {
    .type = VALUE_CHOICE,
    .choices = WORDS(FLUID_MEASURE_NAMES),
    .title = "FluidMeasure",
    .explain = explain_measure,
};
const schema_value rotation_value = {
    .type = VALUE_TURN,
    .item = NUMBER(-1e6, 1e6, "rad"),
    .title = "Rotation",
};

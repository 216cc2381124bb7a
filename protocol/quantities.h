// What commands and scenes both speak of: measures, and the bounds of physical values.
#pragma once

// Products of a few of these stay far inside float32.
#define LIMIT_POSITION 1e6  // m, either way from the origin
#define LIMIT_LENGTH 1e5    // m
#define LIMIT_SHORTEST 1e-6 // m
#define LIMIT_SPEED 1000.0  // m/s, along each axis
#define LIMIT_DYE 1000.0    // In each channel.

typedef enum measure {
    MEASURE_INK,
    MEASURE_DYE_R,
    MEASURE_DYE_G,
    MEASURE_DYE_B,
    MEASURE_SPEED,
    MEASURE_VELOCITY_X,
    MEASURE_VELOCITY_Y,
    MEASURE_VELOCITY_Z,
    MEASURE_PRESSURE,
    MEASURE_DENSITY,
    MEASURE_VORTICITY,
    MEASURE_LEVEL,
    // Within a shape.
    MEASURE_COUNT,
    MEASURE_BODIES,
    // Of an object.
    MEASURE_POSITION_X,
    MEASURE_POSITION_Y,
    MEASURE_POSITION_Z,
    MEASURE_FORCE_X,
    MEASURE_FORCE_Y,
    MEASURE_FORCE_Z,
    MEASURE_TORQUE_X,
    MEASURE_TORQUE_Y,
    MEASURE_TORQUE_Z,
    MEASURE_FLOW,
    // Of the world.
    MEASURE_TIME,
} measure;

// In the order of the enum, then NULL.
extern const char *const measure_names[];

// The values that most rows take. See protocol/schema.h.
extern const struct schema_value position_value;
extern const struct schema_value length_value;
extern const struct schema_value velocity_value;
extern const struct schema_value dye_value;
extern const struct schema_value share_value; // From 0 to 1.
extern const struct schema_value measure_value;
extern const struct schema_value fluid_measure_value; // Only those at a point.
extern const struct schema_value rotation_value;

// An object of a scene, as its rows fill it.
#pragma once

#include <jansson.h>
#include <stdint.h>

#include "protocol/quantities.h"
#include "sim/scene/shape.h"

enum {
    SCENE_NAME_SIZE = 65,
    SCENE_MAX_DIFFERENCE_DEPTH = 8,
};

typedef enum reduction {
    REDUCE_MEAN,
    REDUCE_MIN,
    REDUCE_MAX,
    REDUCE_INTEGRAL,
    REDUCE_FRACTION,
} reduction;

// An emitter, or a fill.
typedef struct emitter {
    bool has_velocity; // Without one it leaves the flow alone.
    bool has_dye; // A fill without one is clear liquid, or on a grid takes its image's colours.
    double velocity[3];
    double dye[3];
} emitter;

typedef struct gate {
    double direction[3]; // Not zero, but of any length.
    double travel_seconds;
} gate;

// A rigid body, which the liquid carries.
typedef struct floater {
    double density;
} floater;

#define LIQUID_WEIGHT 9810.0 // Of what a pipe world holds, in N/m³.

// A part of a pipe world. Each type has some of these.
typedef struct plumbing {
    bool has_pressure;
    bool has_flow;
    double pressure;
    double flow;
    double dye[3];
    double direction[3]; // Not zero, but of any length.
    double height;
    double level;
} plumbing;

typedef struct attractor {
    double strength;
    double swirl;
    double reach;      // Zero is everywhere.
    bool is_transient; // A server removes it once its owner has left.
} attractor;

typedef enum probe_source {
    PROBE_SHAPE,
    PROBE_OBJECT,
    PROBE_TIME,
    PROBE_DIFFERENCE,
    PROBE_INPUT,
} probe_source;

typedef struct probe {
    probe_source source;
    measure measure;
    reduction reduce;
    double threshold; // For REDUCE_FRACTION.
    // The object that it is of, or the two probes of a difference. They are in the scene, and a
    // chain of differences has no loop and at most SCENE_MAX_DIFFERENCE_DEPTH links.
    char operands[2][SCENE_NAME_SIZE];
    double input;
    double stale_seconds; // Zero is never.
} probe;

typedef struct trigger {
    char probe[SCENE_NAME_SIZE];
    bool is_above; // Else it watches for a value below the threshold.
    double threshold;
    double rearm;
    double hold_seconds;
    bool once;
    char webhook[SCENE_NAME_SIZE]; // Or empty.
    const json_t *then;            // An array of well-formed commands, or NULL. The scene owns it.
} trigger;

typedef enum object_type {
    OBJECT_OBSTACLE,
    OBJECT_EMITTER,
    OBJECT_PROBE,
    OBJECT_TRIGGER,
    OBJECT_GATE,
    OBJECT_DRAIN,
    OBJECT_FILL,
    OBJECT_BODY,
    OBJECT_PIPE,
    OBJECT_INLET,
    OBJECT_OUTLET,
    OBJECT_VALVE,
    OBJECT_PUMP,
    OBJECT_TANK,
    OBJECT_ATTRACTOR,
} object_type;

// Which of a scene's edits last did each thing to an object. They are no part of the document: a
// sim compares them with those that it saw before, to learn what was done between two ticks.
typedef struct object_edits {
    uint64_t put;
    uint64_t placed;        // By `move`, or by a `set` of its shape, position or rotation.
    double glide_seconds;   // That the placing is to take.
    double glide_top_speed; // No part of it may glide faster: it takes longer. Zero is any.
    uint64_t input;         // By a `set` that gave `input` or `level`, even with the same value.
} object_edits;

typedef struct object {
    char name[SCENE_NAME_SIZE];
    object_type type;
    shape shape;
    motion motion;
    double opening; // Of anything that `valve` turns.
    object_edits edits;
    union {
        emitter emitter;
        gate gate;
        floater body;
        plumbing plumbing;
        attractor attractor;
        probe probe;
        trigger trigger;
    };
} object;

// The command table: every op with its role, its help and its arguments.
#pragma once

#include "protocol/quantities.h"
#include "protocol/schema.h"

typedef enum command_op {
    OP_FORCE,
    OP_DYE,
    OP_POUR,
    OP_VALVE,
    OP_SAMPLE,
    OP_SUBSCRIBE,
    OP_ACK,
    OP_CURSOR,
    OP_PUT,
    OP_REMOVE,
    OP_MOVE,
    OP_SET,
    OP_PAUSE,
    OP_RESUME,
    OP_STEP,
    OP_RESET,
    OP_SAVE,
    OP_LOAD,
    OP_REWIND,
    OP_FORK,
    OP_CLEAR,
    OP_KICK,
    OP_COUNT,
} command_op;

enum {
    COMMAND_MAX_POINTS = 4096,   // In one `sample`.
    COMMAND_MAX_KEY_LENGTH = 128 // Of `key`, and of an `id` that is text.
};

// For `force`, `dye` and `pour`. What the op does not take is zero.
typedef struct stroke_args {
    double at[3];
    double to[3]; // Equal to `at` unless given.
    bool has_to;
    double radius;
    double velocity[3];
    double pull;
    double dye[3];
    double seconds;
} stroke_args;

typedef struct valve_args {
    const char *name;
    double opening;
} valve_args;

typedef struct sample_args {
    const json_t *at; // A list of points: see `sample_args_point`.
    measure measure;
} sample_args;

typedef enum codec {
    CODEC_PLAIN,
    CODEC_COMPACT,
} codec;

// A subscription replaces the one before, so what is absent takes its default.
typedef struct subscribe_args {
    const json_t *fields; // A list of names, not yet checked against the world's; or NULL.
    codec codec;
    double rate;    // Frames a second, above zero.
    double summary; // Summaries a second. Zero is none.
    bool has_after;
    int64_t after;
    int64_t max_message; // In bytes. Zero is any size.
} subscribe_args;

typedef struct ack_args {
    int64_t tick;
} ack_args;

enum {
    CURSOR_NAME_SIZE = 65
};

typedef struct cursor_args {
    const char *name; // NULL leaves it as it is.
    bool has_at;      // Else the cursor is hidden.
    double at[3];
} cursor_args;

typedef struct put_args {
    const char *name;
    const json_t *object; // A map, which `scene_put` checks.
} put_args;

// Exactly one is set.
typedef struct remove_args {
    const char *name;
    const char *owner;
} remove_args;

// It has `to`, `rotation` or both.
typedef struct move_args {
    const char *name;
    bool has_to;
    double to[3];
    bool has_rotation;
    double rotation[3];
    double seconds;
    double top_speed; // No argument: the gate sets it to the sender's limit. Zero is none.
} move_args;

// Either `name` and `values`, or one or more of the sections. The scene checks the maps.
typedef struct set_args {
    const char *name;
    const json_t *values;
    const json_t *params;
    const json_t *look;
    const json_t *play;
    const json_t *maps;
} set_args;

typedef struct step_args {
    int64_t ticks;
} step_args;

// For `save`, `load`, `rewind` and `fork`. What the op does not take is zero.
typedef struct travel_args {
    const char *name; // Of the save, or of the new world.
    bool forget;
    int64_t tick;
} travel_args;

typedef struct kick_args {
    const char *player;
    double seconds;
} kick_args;

// A well-formed command. Its pointers are borrowed from `message`.
typedef struct command {
    command_op op;
    role role; // The least that may send it: its op's, or more for an argument such as `params`.
    const json_t *message;
    const json_t *id; // Or NULL.
    const char *key;  // Or NULL.
    union {
        stroke_args stroke;
        valve_args valve;
        sample_args sample;
        subscribe_args subscribe;
        ack_args ack;
        cursor_args cursor;
        put_args put;
        remove_args remove;
        move_args move;
        set_args set;
        step_args step;
        travel_args travel;
        kick_args kick;
    };
} command;

typedef struct command_type {
    role role;
    bool is_input;    // It changes what the solver computes, so it is journalled and a trigger may.
    bool is_control;  // It changes how the world runs. It is not journalled, and a trigger may.
    schema arguments; // With the help for the op. They fill a `command`.
    // What rows cannot say: rules between arguments, and defaults taken from another. May be NULL.
    bool (*finish)(command *c, const tree_path *at, fault *f);
} command_type;

extern const command_type command_types[OP_COUNT];
// In the order of the enum, then NULL.
extern const char *const command_names[OP_COUNT + 1];

schema_family command_family(void);

// Fails, with the likely word, for an unknown op.
bool command_find_op(const char *name, const tree_path *at, command_op *found, fault *f);

// Checks one command, a map with `op`. `at` is NULL, or its place in a batch or a scene.
bool command_parse(const json_t *message, const tree_path *at, command *parsed, fault *f);

// The same for a world of 2 or 3 dimensions. That above takes the vectors of either.
bool command_parse_in(int dimensions, const json_t *message, const tree_path *at, command *parsed,
                      fault *f);

// The `id` to echo, even for a command that does not parse; or NULL.
const json_t *command_id(const json_t *message);

void sample_args_point(const sample_args *args, size_t index, double point[3]);

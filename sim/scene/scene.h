// A scene: the checked description of a world, which edits change while it runs. It touches no
// device, and belongs to one thread at a time. A function that fails leaves the scene as it was.
#pragma once

#include <jansson.h>
#include <stdint.h>

#include "protocol/fault.h"
#include "protocol/quantities.h"
#include "sim/scene/album.h"
#include "sim/scene/shape.h"

struct command;
struct move_args;

enum {
    SCENE_NAME_SIZE = 65,
    SCENE_MAX_OBJECTS = 4096,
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

typedef enum side {
    SIDE_LEFT,
    SIDE_RIGHT,
    SIDE_BOTTOM,
    SIDE_TOP,
    SIDE_COUNT,
} side;

typedef enum edge_type {
    EDGE_WALL,
    EDGE_OPEN,
    EDGE_SLIP,
    EDGE_WRAP, // The opposite edge is too.
    EDGE_INFLOW,
} edge_type;

typedef struct edge {
    edge_type type;
    double velocity[3]; // Of a wall, along itself; or the mean of an inflow.
    bool is_parabolic;
} edge;

typedef struct grid_settings {
    int cells[2];
    int dye_cells[2];
    edge edges[SIDE_COUNT];
} grid_settings;

typedef struct grid_params {
    double viscosity;
    double density;
    double confinement;
    double velocity_decay;
    double dye_decay;
    double dye_diffusion;
    double buoyancy; // m/s² upwards, for each unit of ink.
    double pressure_tolerance;
} grid_params;

typedef struct liquid_settings {
    double spacing;
    int capacity;
    int least_substeps; // The scene's `substeps`. The stage itself takes one step a tick.
} liquid_settings;

typedef struct liquid_params {
    double gravity[3];
    double density;
    double viscosity;
    double compression;
    double dye_diffusion;
} liquid_params;

typedef struct pipes_settings {
    int cells[2];
    double depth;
    const picture *mask; // The scene holds these three. Each may be NULL.
    const picture *flow_map;
    const picture *source_map;
    bool is_painted;
    bool flips_green;
    bool blue_scales_speed;
} pipes_settings;

typedef struct pipes_params {
    double resistance;
    double speed;
    double dye_decay;
    double dye_diffusion;
} pipes_params;

typedef struct swarm_settings {
    int count;
    bool is_flock;
    int cells[2]; // Of its density map.
} swarm_settings;

typedef struct swarm_params {
    double speed;
    double life;
    double velocity_decay;
    double radius;
    double separation;
    double alignment;
    double cohesion;
    double beat;
    double variation;
} swarm_params;

// What players may do.
typedef struct play_rules {
    // Arrays of strings that the scene owns. NULL stands for the default of each.
    const json_t *ops;
    const json_t *valves;
    const json_t *writable;
    const json_t *types;
    bool allows_images;
    int max_objects;
    double max_radius;
    double max_speed;
    double max_dye;
    double max_pressure;
    double max_flow;
} play_rules;

// Read it freely; change it only through the functions below.
typedef struct scene {
    const struct kind *kind;
    int dimensions;
    double size[3];
    double tick_rate;
    int substeps;
    int64_t seed;
    bool pauses_when_idle;
    play_rules play;
    union {
        grid_settings grid;
        liquid_settings liquid;
        pipes_settings pipes;
        swarm_settings swarm;
    } settings;
    union {
        grid_params grid;
        liquid_params liquid;
        pipes_params pipes;
        swarm_params swarm;
    } params;
    object *objects; // In the order of their names, so that the order of a file does not matter.
    size_t object_count;
    // Resolved: sizes fixed, so that it makes the same scene on any device. It always has `params`,
    // `look`, `play` and `objects`. Edits copy what is shared, so a reference taken to it, or to
    // any part, never changes.
    json_t *document;
    album album;         // Every asset in the document, those in triggers' commands too.
    uint64_t edit_count; // The last edit's number. Its creation is the first.
} scene;

typedef struct scene_options {
    bool has_gpu; // Applies the scene's `on_gpu` sizes.
} scene_options;

// Checks a document and makes a scene of it. The document is only read.
scene *scene_create(const json_t *document, const scene_options *options, fault *f);
// For one who only relays a world: reads the settings of a resolved document. The scene lists no
// objects and holds no assets, though its document keeps them, in a map of its own.
scene *scene_sketch(const json_t *document, fault *f);
// The copy may go to another thread.
scene *scene_copy(const scene *s);
void scene_destroy(scene *s);

const char *scene_kind_name(const scene *s);
// The width of a cell, or the spacing of a liquid's particles.
double scene_resolution(const scene *s);
// A swarm's `count`, and zero for any other kind.
size_t scene_count_individuals(const scene *s);
const object *scene_find(const scene *s, const char *name);
// The same, but fails with `not_found` and the likely name.
const object *scene_require(const scene *s, const char *name, fault *f);
// The object as the document has it, or NULL.
const json_t *scene_description(const scene *s, const char *name);
// A trigger or a probe that refers to the object, or NULL.
const object *scene_find_user(const scene *s, const object *o);
const char *object_type_name(object_type type);
// Whether its shape is wet in a pipe world: a pipe, an inlet, an outlet or a tank.
bool object_holds_liquid(const object *o);

// Whether it is a fill that lays down its image's colours, and does not take it as a mask.
bool scene_takes_colours(const scene *s, const object *o);

// Whether the world has a use for the op of this name, or for objects of this type.
bool scene_takes_op(const scene *s, const char *op);
bool scene_takes_type(const scene *s, object_type type);
// No more cells than this are wet, in a world whose flow through pipes is solved. Else zero.
double scene_most_solved_cells(const scene *s);
// Refuses a shape that would take so long to build that a player could hold the world up with it.
// One that is as it was `before` passes. That may be NULL.
bool scene_check_player_s_shape(const scene *s, const object *before, const object *after,
                                fault *f);
// Parses a command, and refuses what this kind of world or its dimensions lack.
bool scene_read_command(const scene *s, const json_t *message, const tree_path *at,
                        struct command *parsed, fault *f);

// The `play` rules, with their defaults. `op` is one whose role is `play`.
bool play_allows_op(const play_rules *rules, const char *op);
bool play_allows_valve(const play_rules *rules, const char *name);
bool play_allows_writing(const play_rules *rules, const char *name);
bool play_allows_type(const play_rules *rules, object_type type);

// Adds an object, or replaces the one of that name.
bool scene_put(scene *s, const char *name, const json_t *description, fault *f);
// Refuses to remove an object that a trigger or a probe refers to.
bool scene_remove(scene *s, const char *name, fault *f);
// Merges `values` into an object, whose type stays. Null removes a key, and a new shape, course or
// threshold takes the place of the old one.
bool scene_set_object(scene *s, const char *name, const json_t *values, fault *f);
// The same two, for a caller that has already decoded the assets.
bool scene_put_decoded(scene *s, const char *name, const json_t *description, const album *decoded,
                       fault *f);
bool scene_set_decoded(scene *s, const char *name, const json_t *values, const album *decoded,
                       fault *f);
bool scene_move(scene *s, const struct move_args *move, fault *f);
bool scene_set_opening(scene *s, const char *name, double opening, fault *f);
// Merges `values` into `params`, `look` or `play`.
bool scene_set_section(scene *s, const char *section, const json_t *values, fault *f);
// Whether a document has one of a pipe world's maps under this key.
bool scene_is_map_key(const char *key);
// Replaces those of a pipe world's maps that are named. `decoded` may be NULL.
bool scene_set_maps(scene *s, const json_t *maps, const album *decoded, fault *f);

// How a field is pictured.
typedef enum field_look {
    LOOK_COLOUR, // Three channels of linear light.
    LOOK_VECTOR, // A direction and a length.
    LOOK_SIGNED, // One channel, either side of zero.
    LOOK_SHARE,  // One channel, from 0 to 1.
} field_look;

// Where a field has its values.
typedef enum field_site {
    SITE_CELLS,
    SITE_PARTICLES, // In the order of their ids.
    SITE_BOUNDARY,  // The particles that walls are made of.
} field_site;

// A quantity that can be read out of a world.
typedef struct field {
    const char *name;
    const char *unit;
    int channels; // Zero is one for each of the world's dimensions.
    field_look look;
    float finest_step; // Quantising never resolves less than this.
    field_site site;
    bool is_flow_map; // A vector whose picture is data, as a pipe world's `flow_map` takes it.
} field;

// The fields of the scene's kind.
const field *scene_fields(const scene *s, size_t *count);
const field *scene_find_field(const scene *s, const char *name, fault *f);

// A scene: the checked description of a world, which edits change while it runs. It touches no
// device, and belongs to one thread at a time. A function that fails leaves the scene as it was.
#pragma once

#include <jansson.h>
#include <stdint.h>

#include "protocol/fault.h"
#include "sim/scene/album.h"
#include "sim/scene/field.h"
#include "sim/scene/kind_settings.h"
#include "sim/scene/object.h"

struct command;
struct move_args;

enum {
    SCENE_MAX_OBJECTS = 4096,
};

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
    kind_settings settings;
    kind_params params;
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
// Whether an individual's phase goes round and round. Else it runs from 0 to 1 over its life.
bool scene_has_cyclic_phase(const scene *s);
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

// The fields of the scene's kind.
const field *scene_fields(const scene *s, size_t *count);
const field *scene_find_field(const scene *s, const char *name, fault *f);

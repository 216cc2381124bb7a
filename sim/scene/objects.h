// Reading one object. A new type is more rows in object_table.c, and a new shape in shape_table.c.
#pragma once

#include "protocol/schema.h"
#include "sim/scene/kind_schema.h"
#include "sim/scene/scene.h"

// What an object's rows fill: the object, and what it is worked out from.
typedef struct object_form {
    object object;
    const json_t *description;
    const scene *scene; // For its kind, size and dimensions.
    struct box_corners {
        double min[3];
        double max[3];
    } box;
    struct line_form {
        const json_t *points;
        double width;
    } line;
    struct motion_form {
        const json_t *path;
        double period;
        struct orbit_form {
            double center[3];
            double axis[3];
            double period;
        } orbit;
        double spin[3];
    } motion;
    bool has_rearm;
} object_form;

#define FORM(member) SLOT(object_form, member)

#define OPENING_ROW                                                                                \
    {                                                                                              \
        .name = "opening", .value = &share_value, .preset = 1, .slot = FORM(object.opening),       \
        .help = "Scales it: 0 is shut. The `valve` command turns it.",                             \
    }

// The parts that types share. Each is over the one before.
extern const schema labelled_schema;
extern const schema shaped_schema;
extern const schema moving_schema;

#define SHAPE_KEYS "point", "circle", "sphere", "box", "line", "polygon", "image", "mesh"
extern const char *const shape_keys[];
shape_type shape_type_given(const json_t *description);
bool finish_shape(object_form *form, const tree_path *at, fault *f);

// Completes an object whose shape is a mesh, once that is decoded.
bool finish_mesh(object *o, const mesh *decoded, const json_t *description, const tree_path *at,
                 fault *f);

// Refuses a measure that the scene's kind or its dimensions lack.
bool check_measure(const scene *s, measure what, const tree_path *at, fault *f);

extern const schema_value reading_value;
extern const schema_row probe_rows[];
// Of which a probe has at most one.
extern const char *const probe_source_keys[];
bool finish_probe(object_form *form, const tree_path *at, fault *f);

extern const schema_row inlet_rows[];
extern const schema_row outlet_rows[];
extern const schema_row pump_rows[];
extern const schema_row tank_rows[];
bool finish_inlet(object_form *form, const tree_path *at, fault *f);
bool finish_pump(object_form *form, const tree_path *at, fault *f);
bool finish_tank(object_form *form, const tree_path *at, fault *f);

typedef struct object_class {
    schema schema;
    // Checks what rows cannot, and completes the object. May be NULL.
    bool (*finish)(object_form *form, const tree_path *at, fault *f);
} object_class;

// Both are in the order of `object_type`. The names end in NULL.
extern const char *const object_type_names[];
extern const object_class object_classes[];

// Checks an object by itself, as one of the scene's kind. `out` borrows from the description, and
// has no picture or mesh yet.
bool object_read(const scene *s, const char *name, const json_t *description, const tree_path *at,
                 object *out, fault *f);

// The name must be one of `object_type_names`.
object_type object_type_named(const char *name);

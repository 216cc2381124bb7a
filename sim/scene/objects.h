// Reading one object. A new type or shape is more rows in object_table.c.
#pragma once

#include "protocol/schema.h"
#include "sim/scene/kind_schema.h"
#include "sim/scene/scene.h"

// What an object's rows fill: the object, and what it is worked out from.
typedef struct object_form {
    object object;
    bool has_point;
    bool has_circle;
    bool has_box;
    struct box_corners {
        double min[3];
        double max[3];
    } box;
    bool has_rearm;
} object_form;

typedef struct object_class {
    schema schema;
    // Checks what rows cannot, and completes the object. May be NULL.
    bool (*finish)(object_form *form, const tree_path *at, fault *f);
} object_class;

// Both are in the order of `object_type`. The names end in NULL.
extern const char *const object_type_names[];
extern const object_class object_classes[];

// Checks an object by itself, as one of the kind's. `out` borrows from the description.
bool object_read(const kind_schema *of_kind, const char *name, const json_t *description,
                 const tree_path *at, object *out, fault *f);

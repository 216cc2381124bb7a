// Making and editing scenes in tests. JSON is written with ' in place of ".
#pragma once

#include "tests/protocol/trees.h"

#include "protocol/commands.h"
#include "sim/scene/scene.h"

#define DISC "'circle': {'center': [1, 0.5], 'radius': 0.1}"

// These make a scene 2 by 1 metres of the least that one needs, with `changes` merged into it.
scene *create(const char *changes, bool has_gpu);
void assert_refused(const char *changes, const char *message);
// Takes the members of `objects`.
void assert_objects_refused(const char *objects, const char *message);

// The same for a tank 2 by 1, or 2 by 1 by 1, with a spacing of 0.1.
scene *try_create_liquid(int dimensions, const char *changes, fault *f);
scene *create_liquid(int dimensions, const char *changes);

typedef bool edit_function(scene *s, const char *name, const json_t *values, fault *f);

void assert_edits(edit_function *edit, scene *s, const char *name, const char *text);
// Also checks that nothing changed.
void assert_edit_refused(edit_function *edit, scene *s, const char *name, const char *text,
                         status expected, const char *message);

// Whether a caller may do something: by role, by its token's claims, by the scene's `play` rules,
// and by who owns what. The rules and ownership bind players; the claims bind admins too. A NULL
// caller is the operator.
#pragma once

#include "server/core/edition.h"

bool permit_op(const caller *who, const char *world_name, const scene *s, const command *c,
               fault *f);
// The names of the ops that the world takes and that pass `permit_op`.
json_t *permit_list_ops(const caller *who, const char *world_name, const scene *s);

bool permit_stroke(const caller *who, const scene *s, const stroke_args *args, fault *f);
bool permit_valve(const caller *who, const edition *e, const char *name, fault *f);
bool permit_images(const caller *who, const scene *s, fault *f);
bool permit_put(const caller *who, const edition *e, const char *name, fault *f);
bool permit_set(const caller *who, const edition *e, const char *name, fault *f);
bool permit_moving(const caller *who, const edition *e, const object *o, fault *f);
bool permit_remove(const caller *who, const edition *e, const remove_args *args, fault *f);

// Checks what a `put` or a `set` made. What is as it was `before` passes; that is NULL for a `put`.
bool permit_object(const caller *who, const scene *s, const object *before, const object *after,
                   fault *f);
// Of the scene as it would be, and its `scene_most_solved_cells` as it was.
bool permit_pipework(const caller *who, const scene *s, double cells_before, fault *f);
bool permit_move(const caller *who, const scene *s, const object *before, const object *after,
                 fault *f);
// The check above measures from where the last `move` was to end. One that cuts a glide short may
// have further to go, and is held to this speed instead. Zero is no limit.
double permit_top_speed(const caller *who, const scene *s);

// The documents that a world sends about itself. The caller owns each.
#pragma once

#include "server/core/world.h"

// JSON has no NaN: it becomes null.
json_t *report_number(double value);

json_t *report_hello(const world *w, const caller *who, uint64_t connection, const char *guest);
// What the finished tick found, for each object of one type in a scene that may be newer.
json_t *report_findings(const world *w, const scene *listed, object_type type);

json_t *report_listing(const world *w);
json_t *report_status(const world *w);
json_t *report_outline(const world *w);
// The poses at the finished tick.
json_t *report_bodies(const world *w);
json_t *report_summary(const world *w);
// The summary, with what `GET` adds to it. Its `hash` is null.
json_t *report_description(const world *w);

// Events are numbered as the world's next. `trigger_name` may be NULL.
json_t *report_crossing_event(const world *w, const object *crossed, const watch *found);
json_t *report_failure_event(const world *w, uint64_t tick, const char *trigger_name,
                             const fault *f);

// Takes `details`, the members that say what changed. `who` and `trigger_name` may be NULL.
json_t *report_change(const world *w, const caller *who, const char *trigger_name, json_t *details);
// The details of a change that replaces the whole scene.
json_t *report_new_scene(const edition *e);

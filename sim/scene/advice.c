#include "sim/scene/advice.h"

#include <math.h>

#include "protocol/commands.h"
#include "sim/kind.h"
#include "sim/scene/edges.h"
#include "sim/space.h"

static bool is_outside(const scene *s, const shape *outline) {
    for (int axis = 0; axis < s->dimensions; axis++) {
        vector way = {axis == 0, axis == 1, axis == 2};
        vector own = turn_apply(vector_times(vector_of(outline->rotation), -1), way);
        vector shares = {fabs(own.x), fabs(own.y), fabs(own.z)};
        double reach = outline->radius + vector_dot(shares, vector_of(outline->half_size));
        if (outline->position[axis] + reach < 0 || outline->position[axis] - reach > s->size[axis])
            return true;
    }
    return false;
}

// A name may be put later, by a player or another trigger, so a missing one is not an error.
static void advise_on_commands(const scene *s, const object *o, json_t *advice) {
    for (size_t i = 0; i < json_array_size(o->trigger.then); i++) {
        const json_t *message = json_array_get(o->trigger.then, i);
        const char *name = json_string_value(tree_get(message, "name"));
        command c;
        fault f;
        CHECK(command_parse(message, NULL, &c, &f));
        if (name && c.op != OP_PUT && !scene_require(s, name, &f))
            json_array_append_new(advice,
                                  json_sprintf("objects.%s.then[%zu]: %s", o->name, i, f.message));
    }
}

static void advise_on_names(const scene *s, const char *key, const json_t *names, json_t *advice) {
    for (size_t i = 0; i < json_array_size(names); i++) {
        fault f;
        if (!scene_require(s, json_string_value(json_array_get(names, i)), &f))
            json_array_append_new(advice, json_sprintf("play.%s[%zu]: %s", key, i, f.message));
    }
}

// The params of a swarm that states none.
static json_t *find_preset_params(void) {
    json_t *document = json_pack("{ss s[ii] si}", "kind", "swarm", "size", 1, 1, "count", 1);
    scene *bare = scene_create(document, &(scene_options){0}, &(fault){0});
    CHECK(bare);
    json_t *params = json_incref(json_object_get(bare->document, "params"));
    scene_destroy(bare);
    json_decref(document);
    return params;
}

static void advise_on_swarm(const scene *s, json_t *advice) {
    const char *const *for_particles = WORDS("life", "velocity_decay");
    const char *const *for_boids = WORDS("radius", "separation", "alignment", "cohesion", "beat");
    bool is_flock = s->settings.swarm.is_flock;
    json_t *presets = find_preset_params();
    for (const char *const *key = is_flock ? for_particles : for_boids; *key; key++) {
        if (json_number_value(tree_get(tree_get(s->document, "params"), *key)) !=
            json_number_value(tree_get(presets, *key)))
            json_array_append_new(
                advice, json_sprintf("params.%s: has no effect unless \"behavior\" is \"%s\"", *key,
                                     is_flock ? "particles" : "boids"));
    }
    json_decref(presets);
    for (const object *o = s->objects; o < s->objects + s->object_count; o++) {
        if (o->type == OBJECT_ATTRACTOR && o->attractor.is_transient)
            json_array_append_new(advice, json_sprintf("objects.%s.transient: has no effect, since "
                                                       "a scene's own objects have no owner",
                                                       o->name));
    }
}

json_t *scene_advice(const scene *s) {
    json_t *advice = json_array();
    if (s->kind == &grid_kind && edges_are_unbalanced(s->settings.grid.edges, s->size))
        json_array_append_new(advice, json_string("edges: the inflow has no way out, and the fluid "
                                                  "cannot be squeezed; make an edge \"open\""));
    if (s->kind == &swarm_kind)
        advise_on_swarm(s, advice);
    for (size_t i = 0; i < s->object_count; i++) {
        const object *o = &s->objects[i];
        if (o->type == OBJECT_TRIGGER)
            advise_on_commands(s, o, advice);
        if (o->shape.type != SHAPE_NONE && o->motion.course == COURSE_NONE &&
            is_outside(s, &o->shape))
            json_array_append_new(
                advice, json_sprintf("objects.%s: lies outside the world; positions are in metres, "
                                     "from 0 to \"size\"",
                                     o->name));
    }
    advise_on_names(s, "valves", s->play.valves, advice);
    advise_on_names(s, "writable", s->play.writable, advice);
    return advice;
}

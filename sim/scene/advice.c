#include "sim/scene/advice.h"

#include <math.h>

#include "protocol/commands.h"
#include "sim/kind.h"
#include "sim/scene/kind_schema.h"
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

json_t *scene_advice(const scene *s) {
    json_t *advice = json_array();
    if (s->kind->schema->advise)
        s->kind->schema->advise(s, advice);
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

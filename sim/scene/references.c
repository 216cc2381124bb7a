#include "sim/scene/references.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"
#include "sim/scene/scene_private.h"

static bool is_difference(const object *o) {
    return o->type == OBJECT_PROBE && o->probe.source == PROBE_DIFFERENCE;
}

// Counts through the names that an object refers to. NULL is past the last.
static const char *reference_at(const object *o, size_t index) {
    if (o->type == OBJECT_TRIGGER)
        return index == 0 ? o->trigger.probe : NULL;
    bool has_operand = o->type == OBJECT_PROBE && index < 2 && o->probe.operands[index][0];
    return has_operand ? o->probe.operands[index] : NULL;
}

static bool refers_to(const object *o, const char *name) {
    const char *reference;
    for (size_t i = 0; (reference = reference_at(o, i)); i++) {
        if (strcmp(reference, name) == 0)
            return true;
    }
    return false;
}

static bool wants_probe(const object *user) {
    return user->type == OBJECT_TRIGGER || is_difference(user);
}

// What `target` would have to be for `user` to refer to it, or NULL if it is that.
static const char *find_lack(const object *user, const object *target) {
    if (wants_probe(user))
        return target->type == OBJECT_PROBE ? NULL : "a probe";
    if (user->probe.measure >= MEASURE_POSITION_X && user->probe.measure <= MEASURE_POSITION_Z)
        return target->shape.type != SHAPE_NONE ? NULL : "an object with a shape";
    if (user->probe.measure == MEASURE_LEVEL)
        return target->type == OBJECT_TANK ? NULL : "a tank";
    if (user->probe.measure == MEASURE_FLOW)
        return target->type >= OBJECT_INLET && target->type <= OBJECT_TANK
                   ? NULL
                   : "an inlet, an outlet, a valve, a pump or a tank";
    bool is_solid = target->type == OBJECT_OBSTACLE || target->type == OBJECT_GATE ||
                    target->type == OBJECT_BODY;
    return is_solid ? NULL : "an obstacle, a gate or a body";
}

static bool check_reference(const scene *s, const object *user, const char *name,
                            const tree_path *at, fault *f) {
    const object *target = scene_find(s, name);
    if (target) {
        const char *lack = find_lack(user, target);
        return !lack || fail_at(f, at, "\"%s\" is of type %s, not %s", name,
                                object_type_name(target->type), lack);
    }
    suggestion near = {.typed = name};
    for (size_t i = 0; i < s->object_count; i++) {
        if (!find_lack(user, &s->objects[i]))
            suggestion_offer(&near, s->objects[i].name);
    }
    return fail_at(f, at, "there is no %s \"%s\"%s", wants_probe(user) ? "probe" : "object", name,
                   suggestion_text(&near).text);
}

static bool check_own(const scene *s, const object *o, fault *f) {
    const char *key = o->type == OBJECT_TRIGGER ? "probe" : is_difference(o) ? "difference" : "of";
    const tree_path *at = PATH_KEY(OBJECT_PATH(o->name), key);
    const char *name;
    for (size_t i = 0; (name = reference_at(o, i)); i++) {
        if (!check_reference(s, o, name, is_difference(o) ? PATH_INDEX(at, i) : at, f))
            return false;
    }
    return true;
}

// The links in the longest chain of differences from `o`, or more than `room` if that is too few,
// as it always is for a loop. `known` has the counts so far, by object.
static int count_links(const scene *s, const object *o, int room, int *known) {
    int *links = &known[o - s->objects];
    if (!is_difference(o) || *links > 0)
        return *links;
    int longest = 0;
    for (size_t i = 0; i < 2 && longest < room; i++) {
        int below = count_links(s, scene_find(s, o->probe.operands[i]), room - 1, known);
        longest = below > longest ? below : longest;
    }
    *links = longest + 1;
    return *links;
}

// `blamed` may be NULL, for the probe at which a chain is found.
static bool check_chains(const scene *s, const object *blamed, fault *f) {
    int *known = allocate(s->object_count, sizeof *known);
    const object *start = NULL;
    for (size_t i = 0; !start && i < s->object_count; i++) {
        if (count_links(s, &s->objects[i], SCENE_MAX_DIFFERENCE_DEPTH, known) >
            SCENE_MAX_DIFFERENCE_DEPTH)
            start = &s->objects[i];
    }
    free(known);
    return !start ||
           fail_at(f, PATH_KEY(OBJECT_PATH((blamed ? blamed : start)->name), "difference"),
                   "the differences from \"%s\" form a loop, or a chain of more than %d",
                   start->name, SCENE_MAX_DIFFERENCE_DEPTH);
}

bool references_check(const scene *s, fault *f) {
    for (size_t i = 0; i < s->object_count; i++) {
        if (!check_own(s, &s->objects[i], f))
            return false;
    }
    return check_chains(s, NULL, f);
}

static bool refuse_as_used(const object *user, const char *name, fault *f) {
    const char *type = object_type_name(user->type);
    return fail(f, STATUS_CONFLICT, "the %s \"%s\" %s \"%s\"; remove the %s first", type,
                user->name, user->type == OBJECT_TRIGGER ? "watches the probe" : "reads", name,
                type);
}

bool references_check_around(const scene *s, const object *changed, fault *f) {
    for (size_t i = 0; i < s->object_count; i++) {
        const object *user = &s->objects[i];
        if (user != changed && refers_to(user, changed->name) && find_lack(user, changed))
            return refuse_as_used(user, changed->name, f);
    }
    return check_own(s, changed, f) && (!is_difference(changed) || check_chains(s, changed, f));
}

const object *scene_find_user(const scene *s, const object *o) {
    for (size_t i = 0; i < s->object_count; i++) {
        if (refers_to(&s->objects[i], o->name))
            return &s->objects[i];
    }
    return NULL;
}

bool references_check_unused(const scene *s, const object *o, fault *f) {
    const object *user = scene_find_user(s, o);
    return !user || refuse_as_used(user, o->name, f);
}

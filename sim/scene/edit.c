// Edits check only what they touch, and change the scene only once nothing can fail.
#include <string.h>

#include "protocol/text.h"
#include "sim/kind.h"
#include "sim/scene/scene_private.h"

// The document's `objects`, made this scene's own.
static json_t *own_descriptions(scene *s) {
    tree_unshare(&s->document);
    json_t *descriptions = json_incref(json_object_get(s->document, "objects"));
    json_object_set_new(s->document, "objects", json_null());
    tree_unshare(&descriptions);
    json_object_set_new(s->document, "objects", descriptions);
    return descriptions;
}

static bool check_unwatched(const scene *s, const object *o, fault *f) {
    for (size_t i = 0; o->type == OBJECT_PROBE && i < s->object_count; i++) {
        const object *other = &s->objects[i];
        if (other->type == OBJECT_TRIGGER && strcmp(other->trigger.probe, o->name) == 0)
            return fail(f, STATUS_CONFLICT,
                        "the trigger \"%s\" watches the probe \"%s\"; remove the trigger first",
                        other->name, o->name);
    }
    return true;
}

static bool check_place(const scene *s, const object *added, fault *f) {
    const object *old = scene_find(s, added->name);
    if (!old && s->object_count == SCENE_MAX_OBJECTS)
        return fail(f, STATUS_RESOURCE_EXHAUSTED, "a scene holds at most %d objects",
                    SCENE_MAX_OBJECTS);
    if (old && old->type != added->type && !check_unwatched(s, old, f))
        return false;
    return scene_check_references(s, added, f);
}

bool scene_put(scene *s, const char *name, const json_t *description, fault *f) {
    object added;
    json_t *kept = scene_read_object(s, name, description, &added, f);
    if (!kept || !check_place(s, &added, f)) {
        json_decref(kept);
        return false;
    }
    size_t position = scene_position(s, added.name);
    if (!scene_find(s, added.name)) {
        s->objects = reallocate(s->objects, s->object_count + 1, sizeof *s->objects);
        memmove(&s->objects[position + 1], &s->objects[position],
                (s->object_count - position) * sizeof *s->objects);
        s->object_count++;
    }
    memcpy(&s->objects[position], &added, sizeof added);
    json_object_set_new(own_descriptions(s), added.name, kept);
    return true;
}

bool scene_remove(scene *s, const char *name, fault *f) {
    const object *old = scene_require(s, name, f);
    if (!old || !check_unwatched(s, old, f))
        return false;
    json_object_del(own_descriptions(s), old->name);
    size_t position = (size_t)(old - s->objects);
    s->object_count--;
    memmove(&s->objects[position], &s->objects[position + 1],
            (s->object_count - position) * sizeof *s->objects);
    return true;
}

// Of keys that exclude each other, such as `circle` and `box`, a new one displaces the old.
static void drop_displaced(const char *const *one_of, const json_t *values, json_t *merged) {
    bool has_new = false;
    for (const char *const *key = one_of; key && *key; key++)
        has_new = has_new || tree_get(values, *key);
    for (const char *const *key = one_of; has_new && *key; key++) {
        if (!tree_get(values, *key))
            json_object_del(merged, *key);
    }
}

bool scene_set_object(scene *s, const char *name, const json_t *values, fault *f) {
    const object *old = scene_require(s, name, f);
    if (!old || !schema_check(MAP(NULL), values, PATH_KEY(NULL, "values"), f))
        return false;
    const json_t *description = scene_description(s, name);
    const json_t *type = json_object_get(values, "type");
    if (type && !json_equal(type, json_object_get(description, "type")))
        return fail_at(f, PATH_KEY(OBJECT_PATH(name), "type"),
                       "set cannot change it; put a new object instead");

    json_t *merged = tree_merge(description, values);
    drop_displaced(object_classes[old->type].schema.one_of, values, merged);
    bool is_set = scene_put(s, name, merged, f);
    json_decref(merged);
    return is_set;
}

bool scene_set_opening(scene *s, const char *name, double opening, fault *f) {
    const object *old = scene_require(s, name, f);
    if (!old)
        return false;
    if (!schema_find_row(&object_classes[old->type].schema, "opening", NULL, f))
        return fail(f, STATUS_INVALID_ARGUMENT, "the %s \"%s\" has no opening to turn",
                    object_type_name(old->type), name);
    json_t *values = json_pack("{sf}", "opening", opening);
    bool is_set = scene_set_object(s, name, values, f);
    json_decref(values);
    return is_set;
}

bool scene_set_section(scene *s, const char *section, const json_t *values, fault *f) {
    if (!schema_check(MAP(NULL), values, PATH_KEY(NULL, section), f))
        return false;
    json_t *merged = tree_merge(json_object_get(s->document, section), values);
    json_t *kept = scene_read_section(s, section, merged, f);
    json_decref(merged);
    if (!kept)
        return false;
    tree_unshare(&s->document);
    json_object_set_new(s->document, section, kept);
    scene_fill_settings(s);
    return true;
}

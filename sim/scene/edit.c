// Edits check only what they touch, and change the document only once nothing can fail.
#include <string.h>

#include "protocol/commands.h"
#include "protocol/text.h"
#include "sim/kind.h"
#include "sim/scene/references.h"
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

static void open_place(scene *s, size_t position) {
    s->objects = reallocate(s->objects, s->object_count + 1, sizeof *s->objects);
    memmove(&s->objects[position + 1], &s->objects[position],
            (s->object_count - position) * sizeof *s->objects);
    s->object_count++;
}

static void close_place(scene *s, size_t position) {
    s->object_count--;
    memmove(&s->objects[position], &s->objects[position + 1],
            (s->object_count - position) * sizeof *s->objects);
}

// Brings the album in step with an object whose description is about to be `kept`.
static bool update_assets(scene *s, const char *name, json_t *kept, const album *decoded,
                          fault *f) {
    if (!assets_are_in(kept) && !assets_are_in(scene_description(s, name)))
        return true;
    json_t *descriptions = json_copy(json_object_get(s->document, "objects"));
    // It goes last, so that it is the one to be blamed for passing a limit.
    json_object_del(descriptions, name);
    json_object_set(descriptions, name, kept);
    bool is_hung = scene_attach_assets(s, descriptions, decoded, f);
    json_decref(descriptions);
    return is_hung;
}

// Tries the object in its place, and puts back what was there if it does not suit the others.
static bool place_object(scene *s, const object *added, json_t *kept, const album *decoded,
                         fault *f) {
    bool is_new = !scene_find(s, added->name);
    if (is_new && s->object_count == SCENE_MAX_OBJECTS)
        return fail(f, STATUS_RESOURCE_EXHAUSTED, "a scene holds at most %d objects",
                    SCENE_MAX_OBJECTS);
    size_t position = scene_position(s, added->name);
    if (is_new)
        open_place(s, position);
    object *place = &s->objects[position];
    object old;
    memcpy(&old, place, sizeof old);
    memcpy(place, added, sizeof *place);
    album old_album = album_copy(&s->album);
    if (references_check_around(s, place, f) && update_assets(s, added->name, kept, decoded, f) &&
        scene_check(s, f)) {
        album_clear(&old_album);
        return true;
    }
    album_clear(&s->album);
    s->album = old_album;
    memcpy(place, &old, sizeof *place);
    if (is_new)
        close_place(s, position);
    return false;
}

static uint64_t next_edit(const scene *s) {
    return s->edit_count + 1;
}

static bool store_object(scene *s, const char *name, const json_t *description, object_edits edits,
                         const album *decoded, fault *f) {
    object added;
    json_t *kept = scene_read_object(s, name, description, &added, f);
    added.edits = edits;
    if (!kept || !place_object(s, &added, kept, decoded, f)) {
        json_decref(kept);
        return false;
    }
    json_object_set_new(own_descriptions(s), added.name, kept);
    s->edit_count++;
    return true;
}

bool scene_put_decoded(scene *s, const char *name, const json_t *description, const album *decoded,
                       fault *f) {
    object_edits edits = {.put = next_edit(s), .placed = next_edit(s), .input = next_edit(s)};
    return store_object(s, name, description, edits, decoded, f);
}

bool scene_put(scene *s, const char *name, const json_t *description, fault *f) {
    return scene_put_decoded(s, name, description, NULL, f);
}

bool scene_remove(scene *s, const char *name, fault *f) {
    const object *old = scene_require(s, name, f);
    if (!old || !references_check_unused(s, old, f))
        return false;
    bool had_assets = assets_are_in(scene_description(s, name));
    json_t *descriptions = own_descriptions(s);
    json_object_del(descriptions, old->name);
    close_place(s, (size_t)(old - s->objects));
    if (had_assets)
        CHECK(scene_attach_assets(s, descriptions, NULL, f));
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

static void drop_unless_given(const char *key, const json_t *values, json_t *merged) {
    if (!tree_get(values, key))
        json_object_del(merged, key);
}

// A new radius or width leaves an object where it was moved to. Any other shape is where it says.
static bool is_redrawn(const json_t *values) {
    shape_type type = shape_type_given(values);
    if (type == SHAPE_CIRCLE)
        return tree_get(tree_get(values, "circle"), "center") ||
               tree_get(tree_get(values, "sphere"), "center");
    if (type == SHAPE_LINE)
        return tree_get(tree_get(values, "line"), "points") != NULL;
    return type != SHAPE_NONE;
}

// A circle and a sphere are one shape, so new values under either key add to the old ones.
static void merge_ball(const char *key, const char *other, const json_t *description,
                       const json_t *values, json_t *merged) {
    if (json_is_object(tree_get(values, key)) && tree_get(description, other))
        json_object_set_new(merged, key,
                            tree_merge(tree_get(description, other), tree_get(values, key)));
}

static json_t *merge_values(const object *old, const json_t *description, const json_t *values) {
    json_t *merged = tree_merge(description, values);
    merge_ball("circle", "sphere", description, values, merged);
    merge_ball("sphere", "circle", description, values, merged);
    bool is_probe = old->type == OBJECT_PROBE;
    drop_displaced(is_probe ? probe_source_keys : object_classes[old->type].schema.one_of, values,
                   merged);
    if (old->type == OBJECT_INLET)
        drop_displaced(WORDS("pressure", "flow"), values, merged);
    if (is_redrawn(values))
        drop_unless_given("position", values, merged);
    if (!tree_get(merged, "image"))
        drop_unless_given("invert", values, merged);
    if (!tree_get(merged, "mesh"))
        drop_unless_given("scale", values, merged);

    // Only where both have a motion is the merged one a map of its own.
    const json_t *new_motion = tree_get(values, "motion");
    if (json_is_object(new_motion) && tree_get(description, "motion")) {
        json_t *merged_motion = json_object_get(merged, "motion");
        drop_displaced(WORDS("path", "orbit"), new_motion, merged_motion);
        if (!tree_get(merged_motion, "path"))
            drop_unless_given("period", new_motion, merged_motion);
    }
    return merged;
}

// `move` is NULL for a `set`.
static bool change_object(scene *s, const object *old, const json_t *values, const move_args *move,
                          const album *decoded, fault *f) {
    object_edits edits = old->edits;
    if (shape_type_given(values) != SHAPE_NONE || json_object_get(values, "position") ||
        json_object_get(values, "rotation")) {
        edits.placed = next_edit(s);
        edits.glide_seconds = move ? move->seconds : 0;
        edits.glide_top_speed = move ? move->top_speed : 0;
    }
    if (tree_get(values, "input") || tree_get(values, "level"))
        edits.input = next_edit(s);
    json_t *merged = merge_values(old, scene_description(s, old->name), values);
    bool is_stored = store_object(s, old->name, merged, edits, decoded, f);
    json_decref(merged);
    return is_stored;
}

bool scene_set_decoded(scene *s, const char *name, const json_t *values, const album *decoded,
                       fault *f) {
    const object *old = scene_require(s, name, f);
    if (!old || !schema_check(MAP(NULL), values, PATH_KEY(NULL, "values"), f))
        return false;
    const json_t *type = json_object_get(values, "type");
    if (type && !json_equal(type, json_object_get(scene_description(s, name), "type")))
        return fail_at(f, PATH_KEY(OBJECT_PATH(name), "type"),
                       "set cannot change it; put a new object instead");
    return change_object(s, old, values, NULL, decoded, f);
}

bool scene_set_object(scene *s, const char *name, const json_t *values, fault *f) {
    return scene_set_decoded(s, name, values, NULL, f);
}

static bool check_movable(const object *o, const move_args *move, fault *f) {
    if (o->shape.type == SHAPE_NONE)
        return fail(f, STATUS_INVALID_ARGUMENT, "the %s \"%s\" has no shape to move",
                    object_type_name(o->type), o->name);
    if (o->type == OBJECT_FILL)
        return fail(f, STATUS_INVALID_ARGUMENT,
                    "the fill \"%s\" is laid down once; put it again instead", o->name);
    if (move->has_to && o->motion.course == COURSE_PATH)
        return fail(f, STATUS_CONFLICT, "\"%s\" follows a path; first set its \"motion\" to null",
                    o->name);
    return true;
}

static json_t *list_of(const double values[3], int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, json_real(values[i]));
    return list;
}

bool scene_move(scene *s, const move_args *move, fault *f) {
    const object *old = scene_require(s, move->name, f);
    if (!old || !check_movable(old, move, f))
        return false;
    json_t *values = json_object();
    if (move->has_to)
        json_object_set_new(values, "position", list_of(move->to, s->dimensions));
    bool is_about_z = move->rotation[0] == 0 && move->rotation[1] == 0;
    if (move->has_rotation)
        json_object_set_new(values, "rotation",
                            is_about_z ? json_real(move->rotation[2]) : list_of(move->rotation, 3));
    bool is_moved = change_object(s, old, values, move, NULL, f);
    json_decref(values);
    return is_moved;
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
    scene changed = *s;
    changed.document = json_copy(s->document);
    json_object_set_new(changed.document, section, kept);
    scene_fill_settings(&changed);
    if (!scene_check(&changed, f)) {
        json_decref(changed.document);
        return false;
    }
    json_decref(s->document);
    *s = changed;
    return true;
}

bool scene_is_map_key(const char *key) {
    for (size_t i = 0; kinds[i]; i++) {
        const schema *maps = kinds[i]->schema->maps;
        for (const schema_row *row = maps ? maps->rows : NULL; row && row->name; row++)
            if (strcmp(row->name, key) == 0)
                return true;
    }
    return false;
}

bool scene_set_maps(scene *s, const json_t *maps, const album *decoded, fault *f) {
    const tree_path *at = PATH_KEY(NULL, "maps");
    const schema *maps_schema = s->kind->schema->maps;
    if (!maps_schema)
        return fail_at(f, at, "only a pipe world has them, and this is a %s", scene_kind_name(s));
    if (!schema_check(RECORD(maps_schema), maps, at, f))
        return false;
    scene *changed = scene_copy(s);
    json_decref(changed->document);
    changed->document = tree_merge(s->document, maps);
    for (const schema_row *row = maps_schema->rows; row->name; row++) {
        if (!tree_get(changed->document, row->name))
            json_object_del(changed->document, row->name);
    }
    bool is_set = scene_attach_assets(changed, tree_get(changed->document, "objects"), decoded, f);
    if (is_set)
        scene_fill_settings(changed);
    is_set = is_set && scene_check(changed, f);
    if (is_set) {
        scene old = *s;
        *s = *changed;
        *changed = old;
    }
    scene_destroy(changed);
    return is_set;
}

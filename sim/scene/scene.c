#include "sim/scene/scene.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"
#include "sim/kind.h"
#include "sim/scene/references.h"
#include "sim/scene/scene_private.h"

_Static_assert(SCENE_NAME_SIZE == NAME_MAX_LENGTH + 1, "a name fits its array");

// Defaults are written out, so that clients can read them and a saved scene outlives a change.
static void add_presets(const schema *s, json_t *map) {
    const schema_row *row;
    for (size_t i = 0; (row = schema_row_at(s, i)); i++) {
        json_t *preset = json_object_get(map, row->name) ? NULL : schema_preset(row);
        if (preset)
            json_object_set_new(map, row->name, preset);
    }
}

json_t *scene_read_section(const scene *s, const char *name, const json_t *section, fault *f) {
    const schema_row *row = schema_find_row(&s->kind->schema->document, name, NULL, f);
    CHECK(row && row->value->type == VALUE_RECORD);
    if (section && !schema_check_in(s->dimensions, row->value, section, PATH_KEY(NULL, name), f))
        return NULL;
    json_t *kept = section ? tree_without_nulls(section) : json_object();
    add_presets(row->value->record, kept);
    return kept;
}

void scene_fill_settings(scene *s) {
    scene filled = {
        .kind = s->kind,
        .dimensions = s->dimensions,
        .objects = s->objects,
        .object_count = s->object_count,
        .document = s->document,
        .album = s->album,
        .edit_count = s->edit_count,
    };
    fault f;
    CHECK(schema_read(&s->kind->schema->document, s->document, NULL, &filled, &f));
    if (s->kind->schema->complete)
        s->kind->schema->complete(&filled);
    *s = filled;
}

static bool read_settings(scene *s, const json_t *document, const scene_options *options,
                          fault *f) {
    const kind_schema *of_kind = s->kind->schema;
    size_t axes = json_array_size(tree_get(document, "size"));
    s->dimensions = axes == 2 || axes == 3 ? (int)axes : 0;
    if (!schema_read_in(s->dimensions, &of_kind->document, document, NULL, NULL, f))
        return false;

    // The objects are not copied before they are checked: aliases could make them enormous.
    json_t *settings = json_copy((json_t *)document);
    json_object_del(settings, "objects");
    json_object_del(settings, "$schema");
    s->document = tree_without_nulls(settings);
    json_decref(settings);
    if (!of_kind->resolve(s->document, options, f))
        return false;

    add_presets(&of_kind->document, s->document);
    for (const char *const *name = WORDS("params", "look", "play"); *name; name++) {
        json_t *section = scene_read_section(s, *name, tree_get(document, *name), f);
        json_object_set_new(s->document, *name, section);
    }
    scene_fill_settings(s);
    return true;
}

json_t *scene_read_object(const scene *s, const char *name, const json_t *description, object *out,
                          fault *f) {
    if (!object_read(s, name, description, OBJECT_PATH(name), out, f))
        return NULL;
    // It is read again so as to borrow from the copy, which is not made of anything unchecked.
    json_t *kept = tree_without_nulls(description);
    CHECK(object_read(s, name, kept, OBJECT_PATH(name), out, f));
    return kept;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const object *)a)->name, ((const object *)b)->name);
}

static bool read_objects(scene *s, const json_t *descriptions, fault *f) {
    size_t count = json_object_size(descriptions);
    if (count > SCENE_MAX_OBJECTS)
        return fail_at(f, PATH_KEY(NULL, "objects"), "a scene holds at most %d, not %zu",
                       SCENE_MAX_OBJECTS, count);
    s->objects = allocate(count, sizeof *s->objects);
    json_t *all_kept = json_object();
    json_object_set_new(s->document, "objects", all_kept);

    const char *name;
    json_t *description;
    TREE_FOR_EACH(descriptions, name, description) {
        if (json_is_null(description))
            continue;
        json_t *kept = scene_read_object(s, name, description, &s->objects[s->object_count], f);
        if (!kept)
            return false;
        json_object_set_new(all_kept, name, kept);
        s->objects[s->object_count++].edits = (object_edits){.put = 1, .placed = 1, .input = 1};
    }
    qsort(s->objects, s->object_count, sizeof *s->objects, compare_names);
    if (!references_check(s, f) || !scene_attach_assets(s, all_kept, NULL, f))
        return false;
    // Now they can have their maps.
    scene_fill_settings(s);
    return true;
}

bool scene_check(const scene *s, fault *f) {
    return !s->kind->schema->check || s->kind->schema->check(s, f);
}

// The sizes that this device does not take are judged too, so that the scene runs on any.
static bool check_other_sizes(const scene *s, const json_t *document, const scene_options *options,
                              fault *f) {
    if (!tree_get(document, "on_gpu"))
        return true;
    scene other = {.kind = s->kind, .objects = s->objects, .object_count = s->object_count};
    CHECK(read_settings(&other, document, &(scene_options){.has_gpu = !options->has_gpu}, f));
    bool is_valid = scene_check(&other, f);
    json_decref(other.document);
    if (!is_valid && !options->has_gpu)
        fail_at(f, PATH_KEY(NULL, "on_gpu"), "%s", f->message);
    return is_valid;
}

scene *scene_create(const json_t *document, const scene_options *options, fault *f) {
    const kind *named = kind_of_document(document, f);
    if (!named)
        return NULL;
    scene *s = allocate(1, sizeof *s);
    s->kind = named;
    s->edit_count = 1;
    if (read_settings(s, document, options, f) &&
        read_objects(s, tree_get(document, "objects"), f) && scene_check(s, f) &&
        check_other_sizes(s, document, options, f))
        return s;
    scene_destroy(s);
    return NULL;
}

scene *scene_sketch(const json_t *document, fault *f) {
    scene *s = allocate(1, sizeof *s);
    s->kind = kind_of_document(document, f);
    if (!s->kind || !read_settings(s, document, &(scene_options){0}, f)) {
        scene_destroy(s);
        return NULL;
    }
    json_t *objects = json_object();
    json_object_update(objects, json_object_get(document, "objects"));
    json_object_set_new(s->document, "objects", objects);
    return s;
}

scene *scene_copy(const scene *s) {
    scene *copy = allocate(1, sizeof *copy);
    *copy = *s;
    copy->objects = reallocate(NULL, s->object_count, sizeof *s->objects);
    memcpy(copy->objects, s->objects, s->object_count * sizeof *s->objects);
    json_incref(copy->document);
    copy->album = album_copy(&s->album);
    return copy;
}

void scene_destroy(scene *s) {
    if (!s)
        return;
    json_decref(s->document);
    album_clear(&s->album);
    free(s->objects);
    free(s);
}

const char *scene_kind_name(const scene *s) {
    return s->kind->name;
}

size_t scene_position(const scene *s, const char *name) {
    size_t low = 0;
    size_t high = s->object_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(s->objects[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const object *scene_find(const scene *s, const char *name) {
    size_t position = scene_position(s, name);
    bool is_there = position < s->object_count && strcmp(s->objects[position].name, name) == 0;
    return is_there ? &s->objects[position] : NULL;
}

const object *scene_require(const scene *s, const char *name, fault *f) {
    const object *found = scene_find(s, name);
    if (found)
        return found;
    suggestion near = {.typed = name};
    for (size_t i = 0; i < s->object_count; i++)
        suggestion_offer(&near, s->objects[i].name);
    fail(f, STATUS_NOT_FOUND, "there is no object %s%s", text_quote(name).text,
         suggestion_text(&near).text);
    return NULL;
}

const json_t *scene_description(const scene *s, const char *name) {
    return json_object_get(json_object_get(s->document, "objects"), name);
}

const field *scene_fields(const scene *s, size_t *count) {
    *count = s->kind->field_count;
    return s->kind->fields;
}

const field *scene_find_field(const scene *s, const char *name, fault *f) {
    const field *fields = s->kind->fields;
    for (size_t i = 0; i < s->kind->field_count; i++) {
        if (strcmp(fields[i].name, name) == 0)
            return &fields[i];
    }
    suggestion near = {.typed = name};
    byte_buffer known = {0};
    for (size_t i = 0; i < s->kind->field_count; i++) {
        suggestion_offer(&near, fields[i].name);
        byte_buffer_print(&known, "%s%s", i == 0 ? "" : ", ", fields[i].name);
    }
    fail(f, STATUS_NOT_FOUND, "there is no field %s, only %s%s", text_quote(name).text, known.data,
         suggestion_text(&near).text);
    byte_buffer_clear(&known);
    return NULL;
}

#include "server/core/checkpoint_document.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/schema.h"
#include "protocol/text.h"
#include "server/core/author.h"

enum {
    MAX_ARRAYS = 64
};

static const char *const type_names[] = {
    [ELEMENT_FLOAT32] = "<f4", [ELEMENT_FLOAT64] = "<f8", [ELEMENT_UINT32] = "<u4", NULL};
static const char *const crossing_names[] = {
    [CROSSING_NONE] = "none", [CROSSING_ENTER] = "enter", [CROSSING_EXIT] = "exit", NULL};

// Writing

static json_t *describe_edition(const edition *e) {
    return json_pack("{sO sO sO}", "scene", e->scene->document, "owners", e->owners, "authors",
                     e->authors);
}

static json_t *describe_watches(const checkpoint *c) {
    json_t *watches = json_object();
    for (size_t i = 0; i < c->edition->scene->object_count; i++) {
        const object *o = &c->edition->scene->objects[i];
        const watch *w = &c->watches[i];
        if (o->type == OBJECT_PROBE || o->type == OBJECT_TRIGGER)
            json_object_set_new(watches, o->name,
                                json_pack("{so* sI sb ss}", "value", json_real(w->value), "held",
                                          (json_int_t)w->held_ticks, "entered", w->is_entered,
                                          "crossed", crossing_names[w->crossed]));
    }
    return watches;
}

json_t *checkpoint_describe(const checkpoint *c) {
    json_t *stroke_ends = json_array();
    for (size_t i = 0; i < c->stroke_count; i++)
        json_array_append_new(stroke_ends, json_integer((json_int_t)c->stroke_ends[i]));
    json_t *arrays = json_array();
    for (size_t i = 0; i < c->arrays.array_count; i++) {
        const named_array *a = &c->arrays.arrays[i];
        json_array_append_new(arrays,
                              json_pack("{ss ss sI}", "name", a->name, "type", type_names[a->type],
                                        "count", (json_int_t)a->count));
    }
    return json_pack("{sI sI sI so so so so so}", "epoch", (json_int_t)c->epoch, "tick",
                     (json_int_t)c->tick, "seq", (json_int_t)c->seq, "origin",
                     describe_edition(c->origin), "edition", describe_edition(c->edition),
                     "watches", describe_watches(c), "stroke_ends", stroke_ends, "arrays", arrays);
}

// Reading

static bool fail_in(fault *f, const char *part) {
    return fail(f, STATUS_INVALID_ARGUMENT, "the checkpoint's `%s` is malformed", part);
}

static bool read_count(const json_t *value, uint64_t *count) {
    *count = (uint64_t)json_integer_value(value);
    return json_is_integer(value) && *count <= (uint64_t)LARGEST_INTEGER;
}

// Or -1.
static int index_among(const char *const *names, const json_t *value) {
    for (int i = 0; json_is_string(value) && names[i]; i++) {
        if (strcmp(names[i], json_string_value(value)) == 0)
            return i;
    }
    return -1;
}

static bool read_rights(edition *e, const json_t *document, fault *f) {
    const char *name;
    const json_t *value;
    TREE_FOR_EACH(json_object_get(document, "owners"), name, value) {
        if (!scene_find(e->scene, name) || !json_is_string(value))
            return fail_in(f, "owners");
        json_object_set_new(e->owners, name, json_deep_copy(value));
    }
    TREE_FOR_EACH(json_object_get(document, "authors"), name, value) {
        if (!scene_find(e->scene, name) || !author_check(value, NULL, f))
            return fail_in(f, "authors");
        json_object_set_new(e->authors, name, json_deep_copy(value));
    }
    return true;
}

static bool read_edition(const json_t *document, const char *key, edition **read, fault *f) {
    const json_t *own = json_object_get(document, key);
    if (!json_is_object(json_object_get(own, "scene")))
        return fail_in(f, key);
    scene *made = scene_create(json_object_get(own, "scene"), &(scene_options){0}, f);
    if (!made)
        return fail(f, f->status, "the checkpoint's scene is refused: %s", f->message);
    *read = edition_create(made, NULL);
    return read_rights(*read, own, f);
}

static bool read_watches(const json_t *watches, checkpoint *c, fault *f) {
    const scene *s = c->edition->scene;
    c->watches = allocate(s->object_count, sizeof *c->watches);
    for (size_t i = 0; i < s->object_count; i++) {
        object_type type = s->objects[i].type;
        if (type != OBJECT_PROBE && type != OBJECT_TRIGGER)
            continue;
        const json_t *own = json_object_get(watches, s->objects[i].name);
        const json_t *value = json_object_get(own, "value");
        int crossed = index_among(crossing_names, json_object_get(own, "crossed"));
        if (crossed < 0 || (type == OBJECT_PROBE && crossed != CROSSING_NONE) ||
            !read_count(json_object_get(own, "held"), &c->watches[i].held_ticks))
            return fail_in(f, "watches");
        c->watches[i].value = json_is_number(value) ? json_number_value(value) : NAN;
        c->watches[i].is_entered = json_is_true(json_object_get(own, "entered"));
        c->watches[i].crossed = (crossing)crossed;
    }
    return true;
}

static bool read_stroke_ends(const json_t *list, checkpoint *c, fault *f) {
    c->stroke_count = json_array_size(list);
    c->stroke_ends = allocate(c->stroke_count, sizeof *c->stroke_ends);
    bool is_sound = c->stroke_count <= SIM_MAX_STROKES;
    for (size_t i = 0; is_sound && i < c->stroke_count; i++)
        is_sound = read_count(json_array_get(list, i), &c->stroke_ends[i]);
    return is_sound || fail_in(f, "stroke_ends");
}

static bool read_arrays(const json_t *list, checkpoint *c, fault *f) {
    size_t count = json_array_size(list);
    if (count > MAX_ARRAYS || (count == 0 && c->tick > 0))
        return fail_in(f, "arrays");
    c->arrays = (sim_state){allocate(count, sizeof(named_array)), count};
    for (size_t i = 0; i < count; i++) {
        const json_t *own = json_array_get(list, i);
        const char *name = json_string_value(json_object_get(own, "name"));
        int type = index_among(type_names, json_object_get(own, "type"));
        uint64_t length;
        if (!name || !text_is_name(name) || type < 0 ||
            !read_count(json_object_get(own, "count"), &length))
            return fail_in(f, "arrays");
        c->arrays.arrays[i] = (named_array){.type = (element_type)type, .count = length};
        snprintf(c->arrays.arrays[i].name, sizeof c->arrays.arrays[i].name, "%s", name);
    }
    return true;
}

static bool read_position(const json_t *document, checkpoint *c, fault *f) {
    return (read_count(json_object_get(document, "epoch"), &c->epoch) || fail_in(f, "epoch")) &&
           (read_count(json_object_get(document, "tick"), &c->tick) || fail_in(f, "tick")) &&
           (read_count(json_object_get(document, "seq"), &c->seq) || fail_in(f, "seq"));
}

checkpoint *checkpoint_from_document(const json_t *document, fault *f) {
    checkpoint *c = allocate(1, sizeof *c);
    if (read_position(document, c, f) && read_edition(document, "origin", &c->origin, f) &&
        read_edition(document, "edition", &c->edition, f) &&
        read_watches(json_object_get(document, "watches"), c, f) &&
        read_stroke_ends(json_object_get(document, "stroke_ends"), c, f) &&
        read_arrays(json_object_get(document, "arrays"), c, f))
        return c;
    checkpoint_destroy(c);
    return NULL;
}

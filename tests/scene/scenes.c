#include "tests/scene/scenes.h"

#include <stdio.h>

static scene *try_create_from(const char *least, const char *changes, bool has_gpu, fault *f) {
    json_t *bare = tree_of(least);
    json_t *added = tree_of(changes);
    json_t *document = tree_merge(bare, added);
    scene *s = scene_create(document, &(scene_options){.has_gpu = has_gpu}, f);
    json_decref(document);
    json_decref(added);
    json_decref(bare);
    return s;
}

static scene *try_create(const char *changes, bool has_gpu, fault *f) {
    return try_create_from("{'kind': 'grid', 'size': [2, 1], 'cells': [32, 16]}", changes, has_gpu,
                           f);
}

scene *try_create_liquid(int dimensions, const char *changes, fault *f) {
    return try_create_from(dimensions == 2
                               ? "{'kind': 'liquid', 'size': [2, 1], 'spacing': 0.1}"
                               : "{'kind': 'liquid', 'size': [2, 1, 1], 'spacing': 0.1}",
                           changes, false, f);
}

scene *create_liquid(int dimensions, const char *changes) {
    fault f;
    scene *s = try_create_liquid(dimensions, changes, &f);
    if (!s)
        fail_msg("%s", f.message);
    return s;
}

scene *create(const char *changes, bool has_gpu) {
    fault f;
    scene *s = try_create(changes, has_gpu, &f);
    if (!s)
        fail_msg("%s", f.message);
    return s;
}

void assert_refused(const char *changes, const char *message) {
    fault f;
    assert_null(try_create(changes, false, &f));
    assert_fault(&f, STATUS_INVALID_ARGUMENT, message);
}

void assert_objects_refused(const char *objects, const char *message) {
    char changes[1024];
    snprintf(changes, sizeof changes, "{'objects': {%s}}", objects);
    assert_refused(changes, message);
}

void assert_edits(edit_function *edit, scene *s, const char *name, const char *text) {
    json_t *values = tree_of(text);
    fault f;
    if (!edit(s, name, values, &f))
        fail_msg("%s", f.message);
    json_decref(values);
}

void assert_edit_refused(edit_function *edit, scene *s, const char *name, const char *text,
                         status expected, const char *message) {
    scene *before = scene_copy(s);
    json_t *values = tree_of(text);
    fault f;
    assert_false(edit(s, name, values, &f));
    assert_fault(&f, expected, message);
    assert_ptr_equal(s->document, before->document);
    assert_int_equal(s->album.count, before->album.count);
    assert_int_equal(s->object_count, before->object_count);
    assert_memory_equal(s->objects, before->objects, s->object_count * sizeof *s->objects);
    json_decref(values);
    scene_destroy(before);
}

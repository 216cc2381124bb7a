#include "tests/protocol/trees.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/scene/scene.h"

#define DISC "'circle': {'center': [1, 0.5], 'radius': 0.1}"

typedef bool edit_function(scene *s, const char *name, const json_t *values, fault *f);

static scene *create(void) {
    json_t *document =
        tree_of("{'kind': 'grid', 'size': [2, 1], 'cells': [32, 16], 'params': {'density': 2}, "
                "'play': {'valves': ['tap']}, 'objects': {"
                "'tap': {'type': 'emitter', " DISC ", 'dye': [1, 0, 0]},"
                "'ink': {'type': 'probe', " DISC "},"
                "'goal': {'type': 'trigger', 'probe': 'ink', 'above': 1, "
                "'then': [{'op': 'remove', 'name': 'tap'}]}}}");
    scene *s = scene_create(document, &(scene_options){0}, &(fault){0});
    assert_non_null(s);
    json_decref(document);
    return s;
}

static bool try_edit(edit_function *edit, scene *s, const char *name, const char *text, fault *f) {
    json_t *values = tree_of(text);
    bool is_done = edit(s, name, values, f);
    json_decref(values);
    return is_done;
}

static void apply(edit_function *edit, scene *s, const char *name, const char *text) {
    fault f;
    if (!try_edit(edit, s, name, text, &f))
        fail_msg("%s", f.message);
}

// The structs must say what the document does, since checkpoints keep only the document.
static void assert_matches_document(const scene *s) {
    scene *fresh = scene_create(s->document, &(scene_options){0}, &(fault){0});
    assert_non_null(fresh);
    assert_true(json_equal(fresh->document, s->document));
    assert_memory_equal(&fresh->params, &s->params, sizeof s->params);
    assert_int_equal(fresh->object_count, s->object_count);
    for (size_t i = 0; i < s->object_count; i++) {
        object *expected = &fresh->objects[i];
        if (expected->type == OBJECT_TRIGGER && expected->trigger.then) {
            assert_true(json_equal(expected->trigger.then, s->objects[i].trigger.then));
            expected->trigger.then = s->objects[i].trigger.then;
        }
        expected->edits = s->objects[i].edits;
        assert_memory_equal(expected, &s->objects[i], sizeof *expected);
    }
    scene_destroy(fresh);
}

static void assert_refused(edit_function *edit, const char *name, const char *text, status expected,
                           const char *message) {
    scene *s = create();
    json_t *before = json_deep_copy(s->document);
    fault f;
    assert_false(try_edit(edit, s, name, text, &f));
    assert_fault(&f, expected, message);
    assert_true(json_equal(before, s->document));
    assert_matches_document(s);
    json_decref(before);
    scene_destroy(s);
}

static bool remove_object(scene *s, const char *name, const json_t *unused, fault *f) {
    (void)unused;
    return scene_remove(s, name, f);
}

static bool turn(scene *s, const char *name, const json_t *opening, fault *f) {
    return scene_set_opening(s, name, json_number_value(opening), f);
}

static void set_merges_into_an_object(void **state) {
    (void)state;
    scene *s = create();
    apply(scene_set_object, s, "tap",
          "{'circle': {'radius': 0.2}, 'dye': null, 'velocity': [1, 0]}");
    apply(turn, s, "tap", "0.5");
    assert_tree(scene_description(s, "tap"), "{'type': 'emitter', 'circle': {'center': [1, 0.5], "
                                             "'radius': 0.2}, 'velocity': [1, 0], 'opening': 0.5}");
    assert_matches_document(s);
    scene_destroy(s);
}

static void a_new_shape_or_threshold_displaces_the_old(void **state) {
    (void)state;
    scene *s = create();
    apply(scene_set_object, s, "ink", "{'point': [1, 1]}");
    apply(scene_set_object, s, "goal", "{'below': 3}");
    assert_int_equal(scene_find(s, "ink")->shape.type, SHAPE_POINT);
    assert_false(scene_find(s, "goal")->trigger.is_above);
    scene_destroy(s);
}

static void null_returns_a_setting_to_its_default(void **state) {
    (void)state;
    scene *s = create();
    apply(scene_set_section, s, "params", "{'density': null, 'dye_decay': 0.5}");
    apply(scene_set_section, s, "play", "{'valves': null, 'max_objects': 2}");
    assert_true(s->params.grid.density == 1000 && s->params.grid.dye_decay == 0.5);
    assert_true(!s->play.valves && s->play.max_objects == 2);
    assert_matches_document(s);
    scene_destroy(s);
}

static void a_refused_edit_changes_nothing(void **state) {
    (void)state;
    const status invalid = STATUS_INVALID_ARGUMENT;
    assert_refused(scene_put, "tap", "{'type': 'obstacle'}", invalid, "objects.tap: needs one of");
    assert_refused(scene_put, "time", "{'type': 'obstacle', " DISC "}", invalid, "reserved");
    assert_refused(scene_put, "t", "{'type': 'trigger', 'probe': 'inc', 'above': 1}", invalid,
                   "did you mean 'ink'?");
    assert_refused(scene_set_object, "tap", "{'dye': [0, 1, 0], 'opening': 2}", invalid,
                   "opening:");
    assert_refused(scene_set_object, "tap", "{'opning': null}", invalid, "unknown key");
    assert_refused(scene_set_object, "tap", "{'type': 'obstacle', 'dye': null}", invalid,
                   "cannot change");
    assert_refused(scene_set_object, "tpa", "{}", STATUS_NOT_FOUND, "did you mean 'tap'?");
    assert_refused(scene_set_section, "params", "{'dye_decay': 1, 'density': 0}", invalid,
                   "params.density:");
    assert_refused(turn, "ink", "1", invalid, "the probe 'ink' has no opening");
    assert_refused(remove_object, "rock", "null", STATUS_NOT_FOUND, "no object 'rock'");
}

static void a_watched_probe_stays_a_probe(void **state) {
    (void)state;
    assert_refused(remove_object, "ink", "null", STATUS_CONFLICT, "the trigger 'goal' watches");
    assert_refused(scene_put, "ink", "{'type': 'obstacle', " DISC "}", STATUS_CONFLICT, "watches");

    scene *s = create();
    apply(scene_put, s, "ink", "{'type': 'probe', 'point': [0, 0]}");
    apply(remove_object, s, "goal", "null");
    assert_false(try_edit(scene_put, s, "ink", "{'type': 'trigger', 'probe': 'ink', 'above': 1}",
                          &(fault){0}));
    apply(remove_object, s, "ink", "null");
    scene_destroy(s);
}

static void a_full_scene_takes_replacements_only(void **state) {
    (void)state;
    scene *s = create();
    json_t *rock = tree_of("{'type': 'obstacle', " DISC "}");
    fault f;
    while (s->object_count < SCENE_MAX_OBJECTS) {
        char name[32];
        snprintf(name, sizeof name, "z%04zu", s->object_count);
        assert_true(scene_put(s, name, rock, &f));
    }
    assert_false(scene_put(s, "more", rock, &f));
    assert_fault(&f, STATUS_RESOURCE_EXHAUSTED, "at most 4096");
    assert_true(scene_put(s, "tap", rock, &f));
    json_decref(rock);
    scene_destroy(s);
}

static void edit_at_random(scene *s, uint64_t *seed) {
    static const char *const names[] = {"tap", "ink", "goal", "a", "Z", "zz"};
    static const struct {
        edit_function *edit;
        const char *text;
    } edits[] = {
        {scene_put, "{'type': 'probe', 'point': [1, 1]}"},
        {scene_put, "{'type': 'emitter', " DISC ", 'dye': null}"},
        {scene_put, "{'type': 'trigger', 'probe': 'a', 'below': 1, 'then': []}"},
        {scene_set_object, "{'box': {'min': [0, 0], 'max': [1, 1]}}"},
        {scene_set_object, "{'probe': 'ink', 'then': [{'op': 'remove', 'name': 'a'}]}"},
        {turn, "0.25"},
        {remove_object, "null"},
    };
    size_t pick = next_random(seed) % COUNT_OF(edits);
    const char *name = names[next_random(seed) % COUNT_OF(names)];
    try_edit(edits[pick].edit, s, name, edits[pick].text, &(fault){0});
}

static void any_edits_leave_a_scene_that_loads_the_same(void **state) {
    (void)state;
    scene *s = create();
    uint64_t seed = 3;
    for (int i = 0; i < 500; i++) {
        edit_at_random(s, &seed);
        assert_matches_document(s);
    }
    scene_destroy(s);
}

// Returns the copy's document as text, and destroys the copy.
static void *write_and_destroy(void *copy) {
    byte_buffer text = {0};
    wire_write(WIRE_JSON, ((scene *)copy)->document, &text);
    scene_destroy(copy);
    return text.data;
}

static void a_copy_on_another_thread_never_sees_an_edit(void **state) {
    (void)state;
    scene *s = create();
    uint64_t seed = 4;
    for (int i = 0; i < 50; i++) {
        char *expected = write_and_destroy(scene_copy(s));
        pthread_t thread;
        assert_int_equal(pthread_create(&thread, NULL, write_and_destroy, scene_copy(s)), 0);
        for (int j = 0; j < 5; j++)
            edit_at_random(s, &seed);
        apply(scene_set_section, s, "look", i % 2 ? "{'glow': 1}" : "{'glow': 2}");
        void *seen = NULL;
        assert_int_equal(pthread_join(thread, &seen), 0);
        assert_string_equal(seen, expected);
        free(seen);
        free(expected);
    }
    scene_destroy(s);
}

static void a_copy_outlives_its_original(void **state) {
    (void)state;
    scene *s = create();
    scene *copy = scene_copy(s);
    apply(remove_object, s, "goal", "null");
    apply(scene_set_section, s, "play", "{'valves': []}");
    scene_destroy(s);
    assert_tree(scene_find(copy, "goal")->trigger.then, "[{'op': 'remove', 'name': 'tap'}]");
    assert_true(play_allows_valve(&copy->play, "tap"));
    assert_matches_document(copy);
    scene_destroy(copy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(set_merges_into_an_object),
        cmocka_unit_test(a_new_shape_or_threshold_displaces_the_old),
        cmocka_unit_test(null_returns_a_setting_to_its_default),
        cmocka_unit_test(a_refused_edit_changes_nothing),
        cmocka_unit_test(a_watched_probe_stays_a_probe),
        cmocka_unit_test(a_full_scene_takes_replacements_only),
        cmocka_unit_test(any_edits_leave_a_scene_that_loads_the_same),
        cmocka_unit_test(a_copy_on_another_thread_never_sees_an_edit),
        cmocka_unit_test(a_copy_outlives_its_original),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "tests/protocol/trees.h"

#include <glob.h>
#include <string.h>

#include "protocol/schema.h"
#include "sim/scene/advice.h"
#include "sim/scene/load.h"

static const char yaml[] =
    "kind: grid\n"
    "size: [2, 1]\n"
    "cells: [32, 16]\n"
    "on_gpu: {cells: [64, 32]}\n"
    "objects:\n"
    "  tap: &tap\n"
    "    type: emitter\n"
    "    circle: {center: [0.2, 0.5], radius: 5e-2}\n"
    "  other: {<<: *tap, opening: 0}\n"
    "  ink: {type: probe, point: [1, 1], label: \"é\"}\n"
    "  goal: {type: trigger, probe: ink, above: 1, then: [{op: remove, name: tap}]}\n";

// `overrides` is NULL, or ends in NULL.
static scene *load(const char *name, const char *text, const char *const *overrides, fault *f) {
    load_options options = {.scene.has_gpu = true, .overrides = overrides};
    while (overrides && overrides[options.override_count])
        options.override_count++;
    return scene_load(&(document_source){name, text, strlen(text)}, &options, f);
}

static void assert_refused(const char *name, const char *text, const char *const *overrides,
                           const char *message) {
    fault f;
    assert_null(load(name, text, overrides, &f));
    assert_fault(&f, STATUS_INVALID_ARGUMENT, message);
}

static void an_error_starts_with_its_place(void **state) {
    (void)state;
    assert_refused("a.yaml", "kind: grid\nsize: [2, 1]\ncells: [32, 16.5]\n", NULL,
                   "a.yaml:3:13: cells[1]: must be an integer");
    assert_refused("a.yaml", "kind: grid\nsize: [2, 1]\ncells: [8, 4]\nparams:\n  dye_decay: 0,1\n",
                   NULL,
                   "a.yaml:5:3: params.dye_decay: must be a number from 0 to 1000 1/s, not "
                   "'0,1'; write decimals with a point");
    assert_refused("a.json", "{\n  \"kind\": \"grid\",\n  \"sise\": [2, 1]\n}", NULL,
                   "a.json:3:3: sise: unknown key 'sise'; did you mean 'size'?");
    assert_refused("a.yaml", "# note\nkind: grid\n", NULL, "a.yaml:2:1: size: missing");
    assert_refused("a.yaml", "just words", NULL, "a.yaml:1:1: a scene must be a map");
}

static void a_scene_saved_as_json_is_the_same(void **state) {
    (void)state;
    fault f;
    scene *s = load("a.yaml", yaml, NULL, &f);
    assert_true(scene_find(s, "other")->shape.radius == 0.05);
    byte_buffer json = {0};
    wire_write(WIRE_JSON, s->document, &json);
    scene *again = load("a.json", json.data, NULL, &f);
    assert_true(json_equal(again->document, s->document));
    byte_buffer_clear(&json);
    scene_destroy(again);
    scene_destroy(s);
}

static void overrides_apply_in_order(void **state) {
    (void)state;
    fault f;
    scene *s = load("a", yaml,
                    WORDS("params.dye_decay=1", "params.dye_decay=1e-2",
                          "objects.tap.circle.radius=0.5", "objects.goal=null"),
                    &f);
    assert_true(s->params.grid.dye_decay == 0.01 && s->settings.grid.cells[0] == 64);
    assert_true(scene_find(s, "tap")->shape.radius == 0.5);
    assert_true(scene_find(s, "other")->shape.radius == 0.05);
    assert_null(scene_find(s, "goal"));
    scene_destroy(s);
}

static void overridden_cells_hold_on_a_gpu_too(void **state) {
    (void)state;
    fault f;
    scene *s = load("a", yaml, WORDS("cells=[16, 8]"), &f);
    assert_int_equal(s->settings.grid.cells[0], 16);
    scene_destroy(s);
}

static void an_error_in_an_override_names_the_override(void **state) {
    (void)state;
    assert_refused("a", yaml, WORDS("params.densty=1"), "--set params.densty=1: params.densty:");
    assert_refused("a", yaml, WORDS("parms.density=1"), "--set parms.density=1: parms: unknown");
    assert_refused("a", yaml, WORDS("cells=[1, 1]"), "--set cells=[1, 1]: cells[0]:");
    assert_refused("a", yaml, WORDS("seed"), "--set seed: expected KEY=VALUE");
    assert_refused("a", "kind: grid\nsise: 1", WORDS("seed=1"), "a:2:1: sise:");
}

static void a_file_that_cannot_be_read_is_named(void **state) {
    (void)state;
    fault f;
    assert_null(scene_load_file("scenes/none.yaml", &(load_options){0}, &f));
    assert_fault(&f, STATUS_NOT_FOUND, "scenes/none.yaml: No such file");
    assert_null(scene_load_file("scenes", &(load_options){0}, &f));
    assert_fault(&f, STATUS_INVALID_ARGUMENT, "scenes: Is a directory");
}

static void the_gallery_loads_without_advice(void **state) {
    (void)state;
    glob_t files;
    assert_int_equal(glob("scenes/*.yaml", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        fault f;
        scene *s = scene_load_file(files.gl_pathv[i], &(load_options){0}, &f);
        if (!s)
            fail_msg("%s", f.message);
        json_t *advice = scene_advice(s);
        assert_tree(advice, "[]");
        json_decref(advice);
        scene_destroy(s);
    }
    globfree(&files);
}

static void a_corrupt_file_loads_or_is_refused_with_a_place(void **state) {
    (void)state;
    fault f;
    scene *original = load("a", yaml, NULL, &f);
    uint64_t seed = 5;
    int loaded_count = 0;
    for (int i = 0; i < 2000; i++) {
        byte_buffer text = {0};
        if (i % 2)
            wire_write(WIRE_JSON, original->document, &text);
        else
            byte_buffer_print(&text, "%s", yaml);
        corrupt(&text, &seed);
        scene *s =
            scene_load(&(document_source){"a", text.data, text.length}, &(load_options){0}, &f);
        if (!s)
            assert_true(strncmp(f.message, "a:", 2) == 0 && f.message[2] > '0' &&
                        f.message[2] <= '9');
        loaded_count += s != NULL;
        scene_destroy(s);
        byte_buffer_clear(&text);
    }
    assert_in_range(loaded_count, 20, 1000);
    scene_destroy(original);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_starts_with_its_place),
        cmocka_unit_test(a_scene_saved_as_json_is_the_same),
        cmocka_unit_test(overrides_apply_in_order),
        cmocka_unit_test(overridden_cells_hold_on_a_gpu_too),
        cmocka_unit_test(an_error_in_an_override_names_the_override),
        cmocka_unit_test(a_file_that_cannot_be_read_is_named),
        cmocka_unit_test(the_gallery_loads_without_advice),
        cmocka_unit_test(a_corrupt_file_loads_or_is_refused_with_a_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Liquid scenes, and what differs between two and three dimensions.
#include "tests/scene/scenes.h"

#include <stdio.h>

#include "sim/kind.h"
#include "sim/scene/advice.h"
#include "sim/scene/kind_schema.h"

#define BALL "'sphere': {'center': [1, 0.5, 0.5], 'radius': 0.1}"

static void assert_vector(const double found[3], double x, double y, double z) {
    assert_true(found[0] == x && found[1] == y && found[2] == z);
}

static void a_bare_liquid_is_water_on_earth_with_room_for_a_full_tank(void **state) {
    (void)state;
    scene *s = create_liquid(3, "{'substeps': 5}");
    assert_true(s->dimensions == 3 && s->settings.liquid.capacity == 20 * 10 * 10);
    assert_true(s->params.liquid.density == 1000 && s->params.liquid.compression == 0.01);
    assert_vector(s->params.liquid.gravity, 0, -9.81, 0);

    assert_edits(scene_set_section, s, "params", "{'gravity': [1, 2, 3]}");
    assert_vector(s->params.liquid.gravity, 1, 2, 3);
    assert_edits(scene_set_section, s, "params", "{'gravity': -2}");
    assert_vector(s->params.liquid.gravity, 0, -2, 0);
    assert_edits(scene_set_section, s, "params", "{'gravity': null}");
    assert_vector(s->params.liquid.gravity, 0, -9.81, 0);
    assert_true(s->substeps == 1 && s->settings.liquid.least_substeps == 5);
    scene_destroy(s);
}

static void a_gpu_takes_its_own_sizes_and_a_saved_scene_keeps_them(void **state) {
    (void)state;
    const char *text =
        "{'kind': 'liquid', 'size': [2, 1], 'spacing': 0.1, 'on_gpu': {'spacing': 0.05}}";
    json_t *document = tree_of(text);
    scene *fine = scene_create(document, &(scene_options){.has_gpu = true}, &(fault){0});
    scene *again = scene_create(fine->document, &(scene_options){0}, &(fault){0});
    assert_true(again->settings.liquid.spacing == 0.05 && again->settings.liquid.capacity == 800);
    scene_destroy(again);
    scene_destroy(fine);
    json_decref(document);
}

static void shapes_and_motions_have_three_dimensions(void **state) {
    (void)state;
    scene *s = create_liquid(3, "{}");
    assert_edits(scene_put, s, "a",
                 "{'type': 'obstacle', 'line': {'points': [[0, 0, 0], [1, 1, 3]]}, 'rotation': 2, "
                 "'motion': {'spin': [1, 0, 0], 'orbit': {'center': [0, 0, 0], 'axis': [0, 2, 0], "
                 "'period': 9}}}");
    const object *o = scene_find(s, "a");
    assert_vector(o->shape.position, 0.5, 0.5, 1.5);
    assert_vector(o->shape.rotation, 0, 0, 2);
    assert_vector(o->motion.spin, 1, 0, 0);
    assert_vector(o->motion.axis, 0, 2, 0);

    move_args move = {"a", .has_to = true, .to = {1, 2, 3}, .has_rotation = true,
                      .rotation = {0, 1, 0}};
    assert_true(scene_move(s, &move, &(fault){0}));
    assert_vector(scene_find(s, "a")->shape.position, 1, 2, 3);
    assert_vector(scene_find(s, "a")->shape.rotation, 0, 1, 0);

    assert_edits(scene_put, s, "a", "{'type': 'body', 'density': 500, " BALL "}");
    assert_edits(scene_set_object, s, "a", "{'circle': {'radius': 0.2}}");
    assert_true(scene_find(s, "a")->shape.radius == 0.2 && scene_find(s, "a")->body.density == 500);
    scene_destroy(s);
}

static void bad_settings_are_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{'spacing': null}", "spacing: missing"},
        {"{'size': [1]}", "size: must be a list of 2 or 3 numbers"},
        {"{'size': [2, 1, 0.29]}", "at least 3 spacings each way, and in z it is 0.29 m"},
        {"{'on_gpu': {'spacing': 0.5}}", "on_gpu.spacing: 0.5 m is too coarse"},
        {"{'capacity': 0}", "capacity: must be an integer from 1 to 16000000"},
        {"{'params': {'gravity': [0, -9]}}", "not a list of 2; this world is 3D"},
        {"{'params': {'gravity': 1001}}", "a number or a list of 3 numbers from -1000 to 1000"},
        {"{'params': {'buoyancy': 1}}", "unknown key \"buoyancy\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fault f;
        assert_null(try_create_liquid(3, cases[i][0], &f));
        assert_fault(&f, STATUS_INVALID_ARGUMENT, cases[i][1]);
    }
}

#define THEN(command) "'type': 'trigger', 'probe': 'p', 'above': 1, 'then': [{" command "}]"

static void each_world_refuses_what_it_lacks(void **state) {
    (void)state;
    enum {
        GRID,
        FLAT,
        DEEP
    };
    static const struct {
        int world;
        const char *object;
        const char *message;
    } cases[] = {
        {GRID, "'type': 'body', 'density': 1, " DISC, "only a liquid carries a \"body\""},
        {GRID, "'type': 'fill', 'velocity': [1, 0], " DISC, "fill has one; use an emitter"},
        {GRID, "'type': 'probe', 'measure': 'level', " DISC, "a measure of liquids"},
        {GRID, THEN("'op': 'pour', 'at': [1, 1]"), "\"pour\" is for liquids"},
        {FLAT, "'type': 'fill', " BALL, "not a list of 3; this world is 2D"},
        {FLAT, "'type': 'fill', 'rotation': [0, 0, 1], " DISC, "this world is 2D"},
        {FLAT, "'type': 'body', " DISC, "density: missing"},
        {FLAT, "'type': 'body', 'density': 1, 'image': 'data:,'", "a body cannot be an image"},
        {FLAT, "'type': 'body', 'density': 1, 'motion': {'spin': 1}, " DISC, "unknown key"},
        {FLAT, "'type': 'probe', 'measure': 'vorticity', " DISC, "a measure of grids"},
        {FLAT, "'type': 'probe', 'measure': 'torque.x', 'of': 'p'", "a 2D liquid has none"},
        {FLAT, "'type': 'probe', 'measure': 'count', 'point': [1, 1]", "needs an area"},
        {FLAT, "'type': 'probe', 'measure': 'bodies', 'reduce': 'max', " DISC, "takes none"},
        {FLAT, "'type': 'probe', 'measure': 'level', 'reduce': 'fraction', " DISC,
         "takes \"mean\""},
        {FLAT,
         "'type': 'drain', 'motion': {'orbit': {'center': [0, 0], 'period': 9, 'axis': [1, 0, "
         "0]}}, " DISC,
         "axis: is for 3D worlds"},
        {DEEP, "'type': 'fill', " DISC, "not a list of 2; this world is 3D"},
        {DEEP, "'type': 'fill', 'polygon': [[0, 0, 0], [1, 0, 0], [0, 1, 0]]", "of 2D worlds"},
        {DEEP, "'type': 'fill', 'box': {'min': [0, 0, 1], 'max': [1, 1, 1]}", "\"min\" in z"},
        {DEEP, "'type': 'gate', 'opening': 0, 'direction': [0, 0, 0], " BALL, "must not be zero"},
        {DEEP, THEN("'op': 'pour', 'at': [1, 1]"), "then[0].at: must be a list of 3"},
        {DEEP, THEN("'op': 'set', 'params': {'gravity': [0, 1]}"), "this world is 3D"},
        {DEEP, THEN("'op': 'set', 'name': 'a', 'values': {'position': [0, 1]}"), "is 3D"},
    };
    const char *gauge = "{'objects': {'p': {'type': 'probe', 'input': 0}}}";
    scene *worlds[] = {create(gauge, false), create_liquid(2, gauge), create_liquid(3, gauge)};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, "{%s}", cases[i].object);
        assert_edit_refused(scene_put, worlds[cases[i].world], "a", text, STATUS_INVALID_ARGUMENT,
                            cases[i].message);
    }
    for (size_t i = 0; i < COUNT_OF(worlds); i++)
        scene_destroy(worlds[i]);
}

static bool refuse_dense_things(const scene *s, fault *f) {
    const object *body = scene_find(s, "a");
    return (s->params.liquid.density <= 1000 && (!body || body->body.density <= 1000)) ||
           fail(f, STATUS_TOO_LARGE, "too dense");
}

static void an_edit_that_the_kind_refuses_is_undone(void **state) {
    (void)state;
    scene *s = create_liquid(3, "{}");
    kind_schema strict_schema = *s->kind->schema;
    strict_schema.check = refuse_dense_things;
    kind strict = *s->kind;
    strict.schema = &strict_schema;
    s->kind = &strict;

    assert_edit_refused(scene_put, s, "a", "{'type': 'body', 'density': 2000, " BALL "}",
                        STATUS_TOO_LARGE, "too dense");
    assert_edits(scene_put, s, "a", "{'type': 'body', 'density': 500, " BALL "}");
    assert_edit_refused(scene_set_object, s, "a", "{'density': 2000}", STATUS_TOO_LARGE,
                        "too dense");
    assert_edit_refused(scene_set_section, s, "params", "{'density': 2000}", STATUS_TOO_LARGE,
                        "too dense");
    assert_true(s->params.liquid.density == 1000);
    scene_destroy(s);
}

static void advice_sees_what_is_behind_the_tank(void **state) {
    (void)state;
    scene *s = create_liquid(3, "{'objects': {'a': {'type': 'obstacle', 'box': {'min': [0, 0, "
                                "1.4], 'max': [2, 1, 1.6]}}}}");
    json_t *advice = scene_advice(s);
    assert_int_equal(json_array_size(advice), 1);
    json_decref(advice);
    assert_edits(scene_set_object, s, "a", "{'rotation': [0, 1.5, 0]}");
    advice = scene_advice(s);
    assert_int_equal(json_array_size(advice), 0);
    json_decref(advice);
    scene_destroy(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bare_liquid_is_water_on_earth_with_room_for_a_full_tank),
        cmocka_unit_test(a_gpu_takes_its_own_sizes_and_a_saved_scene_keeps_them),
        cmocka_unit_test(shapes_and_motions_have_three_dimensions),
        cmocka_unit_test(bad_settings_are_refused),
        cmocka_unit_test(each_world_refuses_what_it_lacks),
        cmocka_unit_test(an_edit_that_the_kind_refuses_is_undone),
        cmocka_unit_test(advice_sees_what_is_behind_the_tank),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "tests/scene/scenes.h"

#include <stdio.h>

#include "protocol/tree.h"
#include "sim/scene/advice.h"
#include "sim/scene/scene.h"

#define PROBE "'p': {'type': 'probe', 'point': [1, 1]}"
#define TRIGGER "'t': {'type': 'trigger', 'probe': 'p', "

static void assert_then_refused(const char *sent, const char *message) {
    char objects[768];
    snprintf(objects, sizeof objects, PROBE ", " TRIGGER "'above': 1, 'then': [%s]}", sent);
    assert_objects_refused(objects, message);
}

static void a_bare_scene_is_plain_physics(void **state) {
    (void)state;
    scene *s = create("{}", false);
    const grid_params *p = &s->params.grid;
    assert_string_equal(scene_kind_name(s), "grid");
    assert_true(s->dimensions == 2 && s->size[0] == 2 && s->size[1] == 1 && s->tick_rate == 60);
    assert_true(p->density == 1000 && p->pressure_tolerance == 0.01);
    assert_true(p->confinement == 0 && p->velocity_decay == 0 && p->dye_decay == 0);
    assert_true(s->settings.grid.dye_cells[0] == 32 && s->settings.grid.dye_cells[1] == 16);
    assert_true(!s->pauses_when_idle && s->object_count == 0);
    for (side at = 0; at < SIDE_COUNT; at++)
        assert_int_equal(s->settings.grid.edges[at].type, EDGE_WALL);
    scene_destroy(s);
}

static void settings_fill_their_members(void **state) {
    (void)state;
    scene *s = create("{'edges': {'right': 'open', 'top': 'open'}, 'idle': 'pause', 'tick_rate': "
                      "120, 'seed': 5000000000, 'dye_cells': [33.0, 47], 'params': {'dye_decay': "
                      "0.5, 'velocity_decay': 0.25, 'confinement': 2}}",
                      false);
    const grid_settings *grid = &s->settings.grid;
    assert_true(grid->edges[SIDE_LEFT].type == EDGE_WALL &&
                grid->edges[SIDE_RIGHT].type == EDGE_OPEN);
    assert_true(grid->edges[SIDE_BOTTOM].type == EDGE_WALL &&
                grid->edges[SIDE_TOP].type == EDGE_OPEN);
    assert_true(grid->dye_cells[0] == 33 && grid->dye_cells[1] == 47);
    assert_true(s->pauses_when_idle && s->tick_rate == 120 && s->seed == 5000000000);
    assert_true(s->params.grid.dye_decay == 0.5 && s->params.grid.velocity_decay == 0.25);
    assert_true(s->params.grid.confinement == 2);
    scene_destroy(s);
}

static void objects_fill_their_members_in_the_order_of_their_names(void **state) {
    (void)state;
    scene *s =
        create("{'objects': {" TRIGGER "'below': 2, 'hold': 0.5, 'once': true},"
               "'p': {'type': 'probe', 'point': [1, 2], 'measure': 'speed', 'reduce': 'max'},"
               "'e': {'type': 'emitter', " DISC ", 'dye': [1, 2, 3]},"
               "'b': {'type': 'obstacle', 'box': {'min': [1, 0], 'max': [2, 0.5]}, "
               "'rotation': 0.5}}}",
               false);
    const shape *box = &s->objects[0].shape;
    assert_true(box->type == SHAPE_BOX && box->center[0] == 1.5 && box->center[1] == 0.25);
    assert_true(box->half_size[0] == 0.5 && box->half_size[1] == 0.25 && box->rotation[2] == 0.5);

    const object *e = &s->objects[1];
    assert_true(e->shape.type == SHAPE_CIRCLE && e->shape.radius == 0.1 && e->shape.center[0] == 1);
    assert_true(e->emitter.has_dye && e->emitter.dye[2] == 3);
    assert_true(!e->emitter.has_velocity && e->opening == 1);

    const object *p = &s->objects[2];
    assert_true(p->shape.type == SHAPE_POINT && p->shape.center[1] == 2);
    assert_true(p->probe.measure == MEASURE_SPEED && p->probe.reduce == REDUCE_MAX);

    const trigger *t = &s->objects[3].trigger;
    assert_string_equal(t->probe, "p");
    assert_true(!t->is_above && t->threshold == 2 && t->rearm == 2);
    assert_true(t->hold_seconds == 0.5 && t->once && !t->then);
    scene_destroy(s);
}

static void the_resolved_document_makes_the_same_scene_on_any_device(void **state) {
    (void)state;
    for (int has_gpu = 0; has_gpu <= 1; has_gpu++) {
        scene *s = create("{'on_gpu': {'cells': [64, 32]}, 'objects': {" PROBE "}}", has_gpu);
        assert_int_equal(s->settings.grid.cells[0], has_gpu ? 64 : 32);
        assert_int_equal(s->settings.grid.dye_cells[0], has_gpu ? 64 : 32);
        fault f;
        scene *again = scene_create(s->document, &(scene_options){.has_gpu = !has_gpu}, &f);
        assert_true(json_equal(again->document, s->document));
        assert_memory_equal(&again->settings, &s->settings, sizeof s->settings);
        scene_destroy(again);
        scene_destroy(s);
    }
}

static void bad_settings_are_refused(void **state) {
    (void)state;
    assert_refused("{'kind': 'gird'}", "did you mean 'grid'?");
    assert_refused("{'cells': null}", "cells: missing");
    assert_refused("{'cells': [3, 4]}", "cells[0]: must be an integer from 4 to 16384, not 3");
    assert_refused("{'size': [0, 1]}", "size[0]: must be a number from 0.001 to 100000 m");
    assert_refused("{'params': {'confinment': 1}}", "params.confinment: unknown key");
    assert_refused("{'edges': {'left': 'opne'}}",
                   "edges.left: must be 'wall', 'open', 'slip' or 'wrap', or");
    assert_refused("{'dye_cells': [64, 15]}", "dye_cells: must be at least as fine as 'cells'");
    assert_refused("{'play': {'ops': ['stir']}}", "play.ops[0]");
    assert_refused("{'objects': []}", "objects: must be a map");
}

static void cells_may_be_as_long_as_four_to_one(void **state) {
    (void)state;
    scene_destroy(create("{'size': [0.3, 0.1], 'cells': [9, 12]}", false));
    assert_refused("{'cells': [32, 65]}", "cells: a cell would be 0.0625 by 0.0154 m");
    assert_refused("{'cells': [129, 16]}", "beyond 4:1");
}

static void sizes_for_a_gpu_are_checked_without_one(void **state) {
    (void)state;
    assert_refused("{'dye_cells': [32, 16], 'on_gpu': {'cells': [64, 32]}}", "on_gpu.dye_cells:");
}

static void bad_objects_are_refused(void **state) {
    (void)state;
    assert_objects_refused("'a': {'type': 'emiter'}", "did you mean 'emitter'?");
    assert_objects_refused("'a': {'tpye': 'emitter'}", "objects.a.tpye: unknown key");
    assert_objects_refused("'a': {'type': 'obstacle'}", "needs one of 'point', 'circle', 'sphere'");
    assert_objects_refused("'a': {'type': 'probe', 'point': [0, 0], " DISC "}", "takes only one");
    assert_objects_refused("'a': {'type': 'obstacle', 'box': {'min': [0, 1], 'max': [1, 1]}}",
                           "objects.a.box: 'max' must be above 'min' in y");
    assert_objects_refused("'a': {'type': 'probe', 'point': [0, 0], 'reduce': 'integral'}",
                           "needs an area");
    assert_objects_refused("'my tap': {}", "objects.my tap: a name must be");
    assert_objects_refused("'tick': {}", "reserved");
    assert_objects_refused("'time': {}", "reserved");
    assert_objects_refused("'__proto__': {}", "reserved");
}

static void a_trigger_needs_a_probe_and_one_threshold(void **state) {
    (void)state;
    assert_objects_refused(TRIGGER "'above': 1}", "objects.t.probe: there is no probe 'p'");
    assert_objects_refused(TRIGGER "'above': 1}, 'p': {'type': 'obstacle', " DISC "}",
                           "not a probe");
    assert_objects_refused(PROBE ", " TRIGGER "'once': true}", "needs one of 'above' or 'below'");
    assert_objects_refused(PROBE ", " TRIGGER "'above': 1, 'below': 0}", "takes only one");
    assert_objects_refused(PROBE ", " TRIGGER "'above': 1, 'rearm': 2}", "must be at most 'above'");
    assert_objects_refused(PROBE ", " TRIGGER "'below': 1, 'rearm': 0}",
                           "must be at least 'below'");
}

static void the_commands_of_a_trigger_are_checked_in_depth(void **state) {
    (void)state;
    assert_then_refused("{'op': 'valve', 'name': 'a', 'opening': 2}", "objects.t.then[0].opening:");
    assert_then_refused("{'op': 'sample', 'at': []}", "a trigger cannot sample");
    assert_then_refused("{'op': 'put', 'name': 'a', 'object': {'type': 'obstacle'}}",
                        "then[0].object: needs one of");
    assert_then_refused("{'op': 'set', 'params': {'density': 0}}", "then[0].params.density:");
    assert_then_refused("{'op': 'set', 'name': 'a', 'values': {'dye': [1, 1, 1], 'openin': 1}}",
                        "did you mean 'opening'?");
    assert_then_refused(
        "{'op': 'set', 'name': 'a', 'values': {'then': [{'op': 'set', 'name': 'a', "
        "'values': {'then': [{'op': 'set', 'name': 'a', 'values': {'then': []}}]}}]}}",
        "nested more than 3 deep");
}

static void a_trigger_keeps_the_nulls_that_remove_keys(void **state) {
    (void)state;
#define THEN "[{'op': 'set', 'name': 'e', 'values': {'dye': null, 'circle': {'radius': 1}}}]"
    scene *s = create("{'objects': {" PROBE ", " TRIGGER "'above': 1, 'then': " THEN "}}}", false);
    assert_tree(scene_find(s, "t")->trigger.then, THEN);
    scene_destroy(s);
}

static void players_stir_turn_valves_and_place_obstacles_by_default(void **state) {
    (void)state;
    scene *s = create("{}", false);
    assert_true(play_allows_op(&s->play, "force") && play_allows_valve(&s->play, "tap"));
    assert_true(play_allows_type(&s->play, OBJECT_OBSTACLE));
    assert_false(play_allows_type(&s->play, OBJECT_TRIGGER) ||
                 play_allows_writing(&s->play, "tap"));
    scene_destroy(s);

    s = create("{'play': {'ops': ['dye'], 'valves': [], 'writable': ['tap'], 'types': ['probe']}}",
               false);
    assert_true(play_allows_op(&s->play, "dye") && play_allows_writing(&s->play, "tap"));
    assert_true(play_allows_type(&s->play, OBJECT_PROBE));
    assert_false(play_allows_op(&s->play, "force") || play_allows_valve(&s->play, "tap"));
    assert_false(play_allows_type(&s->play, OBJECT_OBSTACLE));
    scene_destroy(s);
}

static void likely_mistakes_get_advice(void **state) {
    (void)state;
    scene *s = create("{'play': {'valves': ['far', 'gone']}, 'objects': {" PROBE ", " TRIGGER
                      "'above': 1, 'then': [{'op': 'remove', 'name': 'fra'}]},"
                      "'far': {'type': 'probe', 'point': [200, 100]},"
                      "'turned': {'type': 'obstacle', 'box': {'min': [0, 1.2], 'max': [2, 1.3]}, "
                      "'rotation': 1}}}",
                      false);
    json_t *advice = scene_advice(s);
    assert_tree(
        advice,
        "['objects.far: lies outside the world; positions are in metres, from 0 to \\'size\\'',"
        "'objects.t.then[0]: there is no object \\'fra\\'; did you mean \\'far\\'?',"
        "'play.valves[1]: there is no object \\'gone\\'']");
    json_decref(advice);
    scene_destroy(s);
}

static void a_field_is_found_by_name(void **state) {
    (void)state;
    scene *s = create("{}", false);
    fault f;
    assert_int_equal(scene_find_field(s, "dye", &f)->channels, 3);
    assert_null(scene_find_field(s, "velocty", &f));
    assert_fault(&f, STATUS_NOT_FOUND, "did you mean 'velocity'?");
    scene_destroy(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bare_scene_is_plain_physics),
        cmocka_unit_test(settings_fill_their_members),
        cmocka_unit_test(objects_fill_their_members_in_the_order_of_their_names),
        cmocka_unit_test(the_resolved_document_makes_the_same_scene_on_any_device),
        cmocka_unit_test(bad_settings_are_refused),
        cmocka_unit_test(cells_may_be_as_long_as_four_to_one),
        cmocka_unit_test(sizes_for_a_gpu_are_checked_without_one),
        cmocka_unit_test(bad_objects_are_refused),
        cmocka_unit_test(a_trigger_needs_a_probe_and_one_threshold),
        cmocka_unit_test(the_commands_of_a_trigger_are_checked_in_depth),
        cmocka_unit_test(a_trigger_keeps_the_nulls_that_remove_keys),
        cmocka_unit_test(players_stir_turn_valves_and_place_obstacles_by_default),
        cmocka_unit_test(likely_mistakes_get_advice),
        cmocka_unit_test(a_field_is_found_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

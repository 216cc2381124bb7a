// Shapes, motions, the objects that have them, and edges.
#include "tests/scene/scenes.h"

#include "sim/scene/advice.h"

#define ROCK(keys) "'a': {'type': 'obstacle', " keys "}"
#define MOVING(motion) ROCK(DISC ", 'motion': " motion)
#define OBJECTS(members) "{'objects': {" members "}}"

#define assert_pair(pair, x, y) assert_true((pair)[0] == (x) && (pair)[1] == (y))

static void a_line_or_a_polygon_is_centred_on_the_box_around_it(void **state) {
    (void)state;
    scene *s = create(
        OBJECTS(ROCK(
            "'line': {'points': [[0, 0], [1, 0], [1, 3]], 'width': 0.5}") ", "
                                                                          "'b': {'type': 'drain', "
                                                                          "'polygon': [[0, 0], [1, "
                                                                          "0], [1, 3.0]], "
                                                                          "'position': [2, 2]}"),
        false);
    const shape *line = &scene_find(s, "a")->shape;
    const shape *polygon = &scene_find(s, "b")->shape;
    assert_true(line->type == SHAPE_LINE && line->radius == 0.25);
    assert_pair(line->half_size, 0.5, 1.5);
    assert_pair(line->position, 0.5, 1.5);
    assert_true(polygon->type == SHAPE_POLYGON && polygon->digest == line->digest);
    assert_pair(polygon->center, 0.5, 1.5);
    assert_pair(polygon->position, 2, 2);
    uint64_t digest = polygon->digest;
    assert_edits(scene_set_object, s, "b", "{'polygon': [[0, 0], [0, 3], [1, 3]]}");
    assert_int_not_equal(scene_find(s, "b")->shape.digest, digest);
    scene_destroy(s);
}

static void a_gate_slides_up_in_a_second_unless_told(void **state) {
    (void)state;
    scene *s = create(OBJECTS("'g': {'type': 'gate', " DISC ", 'opening': 0}, "
                              "'d': {'type': 'drain', 'point': [1, 1]}"),
                      false);
    assert_pair(scene_find(s, "g")->gate.direction, 0, 1);
    assert_true(scene_find(s, "g")->gate.travel_seconds == 1 && scene_find(s, "d")->opening == 1);
    fault f;
    assert_true(scene_set_opening(s, "g", 0.5, &f) && scene_set_opening(s, "d", 0.25, &f));
    assert_true(scene_find(s, "g")->opening == 0.5 && scene_find(s, "d")->opening == 0.25);
    scene_destroy(s);
}

static void an_object_that_makes_no_sense_is_refused_with_the_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'a': {'type': 'gate', " DISC "}", "a.opening: missing"},
        {"'a': {'type': 'gate', " DISC ", 'opening': 0, 'direction': [0, 0]}", "must not be zero"},
        {"'a': {'type': 'fill', " DISC "}", "a fill needs 'dye'"},
        {"'a': {'type': 'fill', " DISC ", 'motion': {'spin': 1}}", "unknown key 'motion'"},
        {ROCK(DISC ", 'invert': true"), "only an 'image'"},
        {ROCK("'polygon': [[0, 0], [1, 1]]"), "a list of 3 to 256"},
        {ROCK("'image': 'mask.png'"), "a.image: must be a data: URL"},
        {MOVING("{}"), "needs 'path', 'orbit' or 'spin'"},
        {MOVING("{'path': [[0, 0], [1, 1]]}"), "needs a 'period'"},
        {MOVING("{'path': [[0, 0], [1, 1]], 'period': 0}"), "motion.period: must be at least"},
        {MOVING("{'spin': 1, 'period': 1}"), "belongs beside 'path'"},
        {MOVING("{'path': [[0, 0], [1, 1]], 'orbit': {'center': [0, 0], 'period': 1}}"),
         "only one of"},
        {MOVING("{'path': [[0, 0], [600, 0]], 'period': 1}"), "would move at 1200 m/s"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_objects_refused(cases[i][0], cases[i][1]);
}

static void a_new_course_displaces_the_old_and_keeps_the_spin(void **state) {
    (void)state;
    scene *s = create(OBJECTS(MOVING("{'path': [[0, 0], [1, 1]], 'period': 2, 'spin': 3}")), false);
    const motion *m = &s->objects[0].motion;
    assert_true(m->course == COURSE_PATH && m->period == 2);
    assert_tree(m->path, "[[0, 0], [1, 1]]");
    assert_edits(scene_set_object, s, "a",
                 "{'motion': {'orbit': {'center': [1, 0], 'period': -4}}}");
    assert_true(m->course == COURSE_ORBIT && m->period == -4 && m->spin[2] == 3 && !m->path);
    assert_pair(m->center, 1, 0);
    assert_edits(scene_set_object, s, "a", "{'motion': null}");
    assert_true(m->course == COURSE_NONE && m->spin[2] == 0);
    scene_destroy(s);
}

static void a_moved_object_stays_there_until_it_is_redrawn(void **state) {
    (void)state;
    scene *s = create(OBJECTS(ROCK(DISC)), false);
    const object *a = &s->objects[0];
    assert_true(scene_move(s, &(move_args){"a", .has_to = true, .to = {2, 1}}, &(fault){0}));
    assert_edits(scene_set_object, s, "a", "{'circle': {'radius': 0.2}}");
    assert_pair(a->shape.position, 2, 1);
    assert_pair(a->shape.center, 1, 0.5);
    assert_edits(scene_set_object, s, "a", "{'box': {'min': [0, 0], 'max': [1, 1]}}");
    assert_pair(a->shape.position, 0.5, 0.5);
    scene_destroy(s);
}

static void edits_tell_what_was_last_done_to_an_object(void **state) {
    (void)state;
    scene *s = create(OBJECTS(ROCK(DISC) ", 'b': {'type': 'probe', 'input': 1}"), false);
    const object_edits *a = &s->objects[0].edits;
    const object_edits *b = &s->objects[1].edits;
    move_args turn = {"a", .has_rotation = true, .rotation = {0, 0, 1}, .seconds = 2};
    assert_true(scene_move(s, &turn, &(fault){0}));
    assert_edits(scene_set_object, s, "a", "{'label': 'A'}");
    assert_true(a->put == 1 && a->placed == 2 && a->glide_seconds == 2);
    assert_edits(scene_set_object, s, "a", "{'rotation': null}");
    assert_true(a->put == 1 && a->placed == 4 && a->glide_seconds == 0);

    assert_edits(scene_set_section, s, "params", "{'viscosity': 1}");
    assert_edits(scene_set_object, s, "b", "{'input': 1}");
    assert_edits(scene_set_object, s, "b", "{'stale_after': 1}");
    assert_int_equal(b->input, 5);
    assert_edits(scene_put, s, "a", "{'type': 'obstacle', " DISC "}");
    assert_true(a->put == 7 && b->put == 1);
    scene_destroy(s);
}

static void only_what_is_free_to_move_is_moved(void **state) {
    (void)state;
    scene *s =
        create(OBJECTS(MOVING(
                   "{'path': [[0, 0], [1, 1]], 'period': 2}") ", "
                                                              "'b': {'type': 'probe', 'input': 1}, "
                                                              "'c': {'type': 'fill', " DISC
                                                              ", 'dye': [1, 1, 1]}"),
               false);
    fault f;
    assert_false(scene_move(s, &(move_args){"a", .has_to = true}, &f));
    assert_fault(&f, STATUS_CONFLICT, "follows a path");
    assert_false(scene_move(s, &(move_args){"b", .has_to = true}, &f));
    assert_fault(&f, STATUS_INVALID_ARGUMENT, "no shape");
    assert_false(scene_move(s, &(move_args){"c", .has_to = true}, &f));
    assert_fault(&f, STATUS_INVALID_ARGUMENT, "put it again");
    scene_destroy(s);
}

static void edges_are_words_or_velocities(void **state) {
    (void)state;
    scene *s = create("{'edges': {'left': {'inflow': [2, 0], 'profile': 'parabolic'}, "
                      "'right': 'open', 'bottom': 'slip', 'top': {'wall': [-1, 0]}}}",
                      false);
    assert_edits(scene_set_section, s, "params", "{'buoyancy': -2}");
    const edge *e = s->settings.grid.edges;
    assert_true(e[SIDE_LEFT].type == EDGE_INFLOW && e[SIDE_LEFT].is_parabolic);
    assert_pair(e[SIDE_LEFT].velocity, 2, 0);
    assert_true(e[SIDE_RIGHT].type == EDGE_OPEN && e[SIDE_BOTTOM].type == EDGE_SLIP);
    assert_true(e[SIDE_TOP].type == EDGE_WALL && e[SIDE_TOP].velocity[0] == -1);
    scene_destroy(s);

    assert_refused("{'edges': {'top': 'wrap'}}", "edges.top: 'wrap' joins two edges, so 'bottom'");
    assert_refused("{'edges': {'left': {'wall': [1, 0]}}}", "its x velocity must be 0");
    assert_refused("{'edges': {'left': {'wall': [0, 1], 'profile': 'flat'}}}", "only an 'inflow'");
    assert_refused("{'edges': {'left': 'inflow'}}", "needs a velocity");
    assert_refused("{'edges': {'left': 'slipp'}}", "did you mean 'slip'?");
}

static size_t count_advice(const char *changes) {
    scene *s = create(changes, false);
    json_t *advice = scene_advice(s);
    size_t count = json_array_size(advice);
    json_decref(advice);
    scene_destroy(s);
    return count;
}

static void an_inflow_with_no_way_out_draws_a_warning(void **state) {
    (void)state;
    assert_int_equal(count_advice("{'edges': {'left': {'inflow': [1, 0]}}}"), 1);
    assert_int_equal(count_advice("{'edges': {'left': {'inflow': [1, 0]}, 'top': 'open'}}"), 0);
    assert_int_equal(
        count_advice("{'edges': {'left': {'inflow': [1, 0]}, 'top': {'inflow': [0, 0.5]}}}"), 0);
}

static void a_tick_of_too_much_work_is_refused(void **state) {
    (void)state;
    scene_destroy(create("{'cells': [1024, 1024], 'substeps': 64}", false));
    assert_refused("{'cells': [2048, 1024], 'substeps': 33}", "at most 67108864");
    assert_refused("{'on_gpu': {'dye_cells': [16384, 8192]}}", "on_gpu.dye_cells: too much work");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_or_a_polygon_is_centred_on_the_box_around_it),
        cmocka_unit_test(a_gate_slides_up_in_a_second_unless_told),
        cmocka_unit_test(an_object_that_makes_no_sense_is_refused_with_the_cause),
        cmocka_unit_test(a_new_course_displaces_the_old_and_keeps_the_spin),
        cmocka_unit_test(a_moved_object_stays_there_until_it_is_redrawn),
        cmocka_unit_test(edits_tell_what_was_last_done_to_an_object),
        cmocka_unit_test(only_what_is_free_to_move_is_moved),
        cmocka_unit_test(edges_are_words_or_velocities),
        cmocka_unit_test(an_inflow_with_no_way_out_draws_a_warning),
        cmocka_unit_test(a_tick_of_too_much_work_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

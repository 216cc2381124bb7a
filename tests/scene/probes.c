// What probes read, and the references between objects.
#include "tests/scene/scenes.h"

#include <stdio.h>

#define PROBE(keys) "'p': {'type': 'probe', " keys "}"

static scene *create_probes(void) {
    return create("{'objects': {'rock': {'type': 'obstacle', " DISC "},"
                  "'drag': {'type': 'probe', 'of': 'rock', 'measure': 'force.x'},"
                  "'clock': {'type': 'probe', 'measure': 'time'},"
                  "'dial': {'type': 'probe', 'input': 0, 'stale_after': 2},"
                  "'lead': {'type': 'probe', 'difference': ['dial', 'clock']},"
                  "'swirl': {'type': 'probe', " DISC ", 'measure': 'vorticity'}}}",
                  false);
}

static void its_keys_say_what_a_probe_reads(void **state) {
    (void)state;
    scene *s = create_probes();
    const probe *drag = &scene_find(s, "drag")->probe;
    const probe *dial = &scene_find(s, "dial")->probe;
    const probe *lead = &scene_find(s, "lead")->probe;
    assert_true(drag->source == PROBE_OBJECT && drag->measure == MEASURE_FORCE_X);
    assert_string_equal(drag->operands[0], "rock");
    assert_true(dial->source == PROBE_INPUT && dial->stale_seconds == 2);
    assert_int_equal(lead->source, PROBE_DIFFERENCE);
    assert_string_equal(lead->operands[1], "clock");
    assert_int_equal(scene_find(s, "clock")->probe.source, PROBE_TIME);
    assert_int_equal(scene_find(s, "swirl")->probe.source, PROBE_SHAPE);
    scene_destroy(s);
}

static void keys_that_do_not_go_together_are_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {PROBE("'measure': 'ink'"), "needs a shape"},
        {PROBE(DISC ", 'input': 1"), "only one of 'circle' and 'input'"},
        {PROBE(DISC ", 'measure': 'force.x'"), "takes 'of'"},
        {PROBE(DISC ", 'measure': 'time'"), "not a shape"},
        {PROBE(DISC ", 'measure': 'count'"), "'count' is a measure of liquids and swarms,"},
        {PROBE(DISC ", 'measure': 'velocity.z'"), "a 2D grid has none"},
        {PROBE(DISC ", 'stale_after': 1"), "p.stale_after: a probe over a shape takes none"},
        {PROBE("'input': 1, 'reduce': 'max'"), "p.reduce: a probe of an input takes none"},
        {PROBE("'line': {'points': [[0, 0], [1, 1]]}, 'reduce': 'integral'"), "needs an area"},
        {PROBE("'of': 'p'"), "with 'of' it must be"},
        {PROBE("'of': 'p', 'measure': 'position.x'"), "not an object with a shape"},
        {PROBE("'of': 'q', 'measure': 'torque.z'"), "p.of: there is no object 'q'"},
        {PROBE("'difference': ['p', 'q']"), "p.difference[1]: there is no probe 'q'"},
        {PROBE("'difference': ['p', 'p']"), "form a loop"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_objects_refused(cases[i][0], cases[i][1]);
}

static void no_edit_breaks_a_reference(void **state) {
    (void)state;
    scene *s = create_probes();
    fault f;
    assert_false(scene_remove(s, "rock", &f));
    assert_fault(&f, STATUS_CONFLICT, "the probe 'drag' reads 'rock'");
    assert_false(scene_remove(s, "clock", &f));
    assert_fault(&f, STATUS_CONFLICT, "the probe 'lead' reads 'clock'");
    assert_edit_refused(scene_put, s, "rock", "{'type': 'drain', " DISC "}", STATUS_CONFLICT,
                        "drag");
    assert_edit_refused(scene_put, s, "dial", "{'type': 'probe', 'difference': ['clock', 'lead']}",
                        STATUS_INVALID_ARGUMENT, "form a loop");
    assert_edit_refused(scene_put, s, "new",
                        "{'type': 'probe', 'of': 'swirl', 'measure': 'force.y'}",
                        STATUS_INVALID_ARGUMENT, "not an obstacle, a gate or a body");

    assert_edits(scene_put, s, "rock", "{'type': 'gate', 'opening': 0, " DISC "}");
    assert_true(scene_remove(s, "drag", &f) && scene_remove(s, "rock", &f));
    scene_destroy(s);
}

static void a_chain_of_differences_cannot_grow_past_its_limit_at_either_end(void **state) {
    (void)state;
    scene *s = create_probes();
    assert_edits(scene_put, s, "d0", "{'type': 'probe', 'input': 0}");
    for (int link = 1; link <= SCENE_MAX_DIFFERENCE_DEPTH + 1; link++) {
        char name[16];
        char text[96];
        snprintf(name, sizeof name, "d%d", link);
        snprintf(text, sizeof text, "{'type': 'probe', 'difference': ['clock', 'd%d']}", link - 1);
        if (link <= SCENE_MAX_DIFFERENCE_DEPTH)
            assert_edits(scene_put, s, name, text);
        else
            assert_edit_refused(scene_put, s, name, text, STATUS_INVALID_ARGUMENT, "more than 8");
    }
    assert_edit_refused(scene_set_object, s, "d0", "{'difference': ['clock', 'clock']}",
                        STATUS_INVALID_ARGUMENT, "more than 8");
    scene_destroy(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_keys_say_what_a_probe_reads),
        cmocka_unit_test(keys_that_do_not_go_together_are_refused),
        cmocka_unit_test(no_edit_breaks_a_reference),
        cmocka_unit_test(a_chain_of_differences_cannot_grow_past_its_limit_at_either_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The scenes of swarms.
#include "tests/scene/scenes.h"

#include <math.h>
#include <string.h>

#define SWARM "{'kind': 'swarm', 'size': [2, 1], "

static scene *try_swarm(const char *text, bool has_gpu, fault *f) {
    json_t *document = tree_of(text);
    scene *made = scene_create(document, &(scene_options){.has_gpu = has_gpu}, f);
    json_decref(document);
    return made;
}

static void a_bare_swarm_has_a_map_and_a_radius_that_suit_it(void **state) {
    (void)state;
    scene *s = try_swarm(SWARM "'count': 10, 'on_gpu': {'count': 1000}}", true, &(fault){0});
    const swarm_settings *own = &s->settings.swarm;
    assert_true(own->count == 1000 && !own->is_flock && own->cells[0] == 512 &&
                own->cells[1] == 256);
    double radius = s->params.swarm.radius;
    assert_true(fabs(M_PI * radius * radius * 1000 / 2 - 20) < 1e-9);
    assert_edits(scene_set_section, s, "params", "{'radius': 0.5}");
    assert_true(s->params.swarm.radius == 0.5);
    assert_edits(scene_set_section, s, "params", "{'radius': null}");
    assert_true(s->params.swarm.radius == radius);
    scene_destroy(s);
}

static void what_a_swarm_lacks_is_refused_with_the_reason(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {SWARM "'count': 16777217}", "16777216"},
        {SWARM "'count': 9, 'behavior': 'boid'}", "boids"},
        {SWARM "'count': 9, 'cells': [4096, 2048]}", "a density map has at most"},
        {SWARM "'count': 16777216, 'substeps': 64, 'objects': {'a': {'type': 'attractor', " DISC
               "}, 'b': {'type': 'obstacle', " DISC "}}}",
         "too much work"},
        {SWARM "'count': 9, 'objects': {'a': {'type': 'obstacle', 'polygon': [[0, 0], [900, 0], "
               "[0, 900]]}}}",
         "is too large"},
        {SWARM "'count': 9, 'objects': {'a': {'type': 'emitter', " DISC "}}}", "attractor"},
        {SWARM "'count': 9, 'objects': {'a': {'type': 'probe', " DISC "}}}",
         "\"count\", \"speed\" or a velocity"},
        {SWARM
         "'count': 9, 'objects': {'a': {'type': 'probe', 'point': [1, 1], 'measure': 'speed'}}}",
         "needs an area"},
        {SWARM "'count': 9, 'objects': {'a': {'type': 'probe', 'measure': 'pressure', " DISC "}}}",
         "a 2D swarm has none"},
        {"{'kind': 'swarm', 'size': [1, 1, 1], 'count': 9, 'objects': {'a': {'type': 'obstacle', "
         "'point': [0, 0, 0]}, 'b': {'type': 'probe', 'of': 'a', 'measure': 'force.z'}}}",
         "a 3D swarm has none"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fault f;
        assert_null(try_swarm(cases[i][0], false, &f));
        if (!strstr(f.message, cases[i][1]))
            fail_msg("%s lacks %s", f.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bare_swarm_has_a_map_and_a_radius_that_suit_it),
        cmocka_unit_test(what_a_swarm_lacks_is_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

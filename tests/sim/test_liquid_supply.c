// Adding, removing, measuring and saving liquid.

#include "tests/sim/liquids.h"

static void an_emitter_pours_its_width_times_its_speed(void **state) {
    for (int opened = 1; opened <= 2; opened++) {
        world w = world_make(*state,
                             "{kind: liquid, size: [2, 1], spacing: 0.02, objects: {tap: {type: "
                             "emitter, box: {min: [0.95, 0.8], max: [1.04, 0.85]}, velocity: "
                             "[0, -2], opening: %g}}}",
                             opened / 2.0);
        world_step(w, 60);
        assert_near(world_stat(w, "particles") * 0.02 * 0.02 / (0.09 * opened), 1, 0.05);
        world_end(w);
    }
}

static void an_emitter_under_water_fills_the_tank_calmly(void **state) {
    world w = world_make(
        *state, "{kind: liquid, size: [1, 1], spacing: 0.025, objects: {water: {type: fill, box: "
                "{min: [0, 0], max: [1, 0.4]}}, tap: {type: emitter, velocity: [1, 0], "
                "box: {min: [0.1, 0.1], max: [0.15, 0.2]}}}}");
    world_step(w, 120);
    assert_near(world_stat(w, "particles"), 640 + 320, 32);
    assert_below(world_stat(w, "top_speed"), 3);
    world_end(w);
}

static void a_tank_drains_to_nothing_and_fills_to_capacity_many_times(void **state) {
    world w = world_make(
        *state, "{kind: liquid, size: [0.6, 0.6], spacing: 0.03, capacity: 101, objects: {"
                "tap: {type: emitter, circle: {center: [0.3, 0.45], radius: 0.1}, dye: [1, 0, 0]},"
                "sink: {type: drain, box: {min: [0, 0], max: [0.6, 0.04]}, opening: 0},"
                "level: {type: probe, box: {min: [0, 0], max: [0.6, 0.6]}, measure: level}}}");
    for (int round = 0; round < 10; round++) {
        world_step(w, 60);
        liquid_check(w);
        assert_near(world_stat(w, "particles"), 101, 0);
        assert_near(world_stat(w, "full"), 1, 0);
        assert_near(liquid_sum(w, "dye", 0), 101, 1e-3);
        world_turn(w, "tap", 0);
        world_turn(w, "sink", 1);
        world_step(w, 60);
        assert_near(world_stat(w, "particles") + world_stat(w, "full"), 0, 0);
        assert_true(isnan(world_probe(w, "level")));
        world_turn(w, "tap", 1);
        world_turn(w, "sink", 0);
    }
    world_end(w);
}

static void a_pour_fills_only_what_is_empty(void **state) {
    world w = world_make(*state, "{kind: liquid, size: [1, 1], spacing: 0.02, objects: {water: "
                                 "{type: fill, box: {min: [0, 0], max: [1, 0.4]}}}}");
    world_step(w, 30);
    const stroke ball = {.at = {0.5, 0.4}, .radius = 0.2, .dye = {0, 1, 0}, .pours = true};
    sim_add_stroke(w.sim, &ball);
    sim_add_stroke(w.sim, &ball);
    world_step(w, 1);
    assert_near(world_stat(w, "particles") - 1000, M_PI * 100 / 2, 12);
    assert_near(liquid_sum(w, "dye", 1), world_stat(w, "particles") - 1000, 0.01);
    world_step(w, 10);
    assert_below(world_stat(w, "top_speed"), 2.5);
    world_end(w);
}

static void probes_read_a_pool(void **state) {
    world w = world_make(
        *state, "{kind: liquid, size: [1, 1], spacing: 0.025, objects: {"
                "water: {type: fill, box: {min: [0, 0], max: [1, 0.5]}, dye: [0.5, 0.25, 0]},"
                "ball: {type: body, density: 500, circle: {center: [0.8, 0.5], radius: 0.08}},"
                "level: {type: probe, box: {min: [0, 0], max: [0.5, 1]}, measure: level},"
                "staff: {type: probe, point: [0.2, 0.1], measure: level},"
                "count: {type: probe, box: {min: [0, 0], max: [0.5, 0.25]}, measure: count},"
                "head: {type: probe, circle: {center: [0.3, 0.2], radius: 0.1}, measure: pressure},"
                "ink: {type: probe, box: {min: [0, 0], max: [0.5, 1]}, reduce: integral},"
                "air: {type: probe, point: [0.5, 0.9], measure: pressure},"
                "afloat: {type: probe, box: {min: [0, 0.4], max: [1, 1]}, measure: bodies}}}");
    world_step(w, 180);
    assert_near(world_probe(w, "level"), 0.5, 0.012);
    assert_near(world_probe(w, "staff"), 0.5, 0.015);
    assert_near(world_probe(w, "count"), 200, 15);
    assert_near(world_probe(w, "head"), 9810 * 0.3, 150);
    assert_near(world_probe(w, "ink"), 0.75 * 0.25, 0.006);
    assert_true(isnan(world_probe(w, "air")));
    assert_near(world_probe(w, "afloat"), 1, 0);
    world_end(w);
}

static void a_world_saved_in_mid_stroke_goes_on_bit_for_bit(void **state) {
    const char *scenes[] = {busy_flat_liquid, busy_spatial_liquid};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        world first = world_make(*state, "%s", scenes[i]);
        if (i == 0)
            world_turn(first, "door", 1);
        sim_add_stroke(first.sim,
                       &(stroke){.at = {0.5, 0.2}, .radius = 0.2, .velocity = {2}, .seconds = 1});
        liquid_stir(first, 1, 17, 2);

        fault f;
        world second = {scene_copy(first.scene), sim_create(*state, first.scene, &f)};
        world_load(second, world_save(first));
        assert_int_equal(world_hash(first), world_hash(second));
        assert_near(
            rasters_differ_by(world_field(first, "boundary"), world_field(second, "boundary")), 0,
            1e-5);
        liquid_stir(first, 2, 20, 2);
        liquid_stir(second, 2, 20, 2);
        assert_int_equal(world_hash(first), world_hash(second));
        world_end(first);
        world_end(second);
    }
}

static void the_threads_change_nothing(void **state) {
    fault f;
    device *team = device_open(
        &(device_options){.backend = device_describe(*state)->backend, .threads = 3}, &f);
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        world w = world_make(i ? team : *state, "%s", busy_spatial_liquid);
        world_put(w, "more", "{type: fill, box: {min: [0, 0, 0], max: [0.8, 0.55, 0.4]}}");
        liquid_stir(w, 3, 15, 2);
        hashes[i] = world_hash(w);
        world_end(w);
    }
    assert_int_equal(hashes[0], hashes[1]);
    device_close(team);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_emitter_pours_its_width_times_its_speed),
        cmocka_unit_test(an_emitter_under_water_fills_the_tank_calmly),
        cmocka_unit_test(a_tank_drains_to_nothing_and_fills_to_capacity_many_times),
        cmocka_unit_test(a_pour_fills_only_what_is_empty),
        cmocka_unit_test(probes_read_a_pool),
        cmocka_unit_test(a_world_saved_in_mid_stroke_goes_on_bit_for_bit),
        cmocka_unit_test(the_threads_change_nothing),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}

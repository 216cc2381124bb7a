// What dabs, lines and emitters add.

#include "tests/sim/worlds.h"

static world still_world(device *d, const char *objects) {
    return world_make(d,
                      "{kind: grid, size: [2, 1], cells: [40, 20], dye_cells: [120, 60], objects: {"
                      "all: {type: probe, box: {min: [0, 0], max: [2, 1]}, reduce: integral}, %s}}",
                      objects);
}

static void a_dab_is_a_gaussian(void **state) {
    world w = still_world(*state, "");
    sim_add_stroke(w.sim, &(stroke){.at = {1, 0.5}, .radius = 0.15, .dye = {2, 0, 1}});
    world_step(w, 1);
    assert_near(world_sample(w, MEASURE_DYE_R, 1, 0.5), 2, 0.02);
    assert_near(world_sample(w, MEASURE_DYE_B, 1.15, 0.5), exp(-1), 0.005);
    assert_true(world_sample(w, MEASURE_DYE_G, 1, 0.5) == 0);
    assert_near(world_probe(w, "all"), 3 * M_PI * 0.15 * 0.15, 1e-4);
    world_end(w);
}

static void a_dab_narrower_than_a_cell_adds_the_same_total_anywhere(void **state) {
    for (int i = 0; i < 4; i++) {
        world w = still_world(*state, "");
        sim_add_stroke(w.sim, &(stroke){.at = {1 + 0.004 * i, 0.5}, .radius = 1e-3, .dye = {1}});
        world_step(w, 1);
        assert_near(world_probe(w, "all") / (M_PI * 1e-6), 1, 0.04);
        world_end(w);
    }
}

static world after_a_line(device *d, int pieces) {
    world w = still_world(d, "");
    for (int i = 0; i < pieces; i++) {
        double from = (double)i / pieces;
        double to = (double)(i + 1) / pieces;
        sim_add_stroke(w.sim, &(stroke){.at = {0.4 + 1.2 * from, 0.3 + 0.5 * from},
                                        .has_to = true,
                                        .to = {0.4 + 1.2 * to, 0.3 + 0.5 * to},
                                        .radius = 0.065,
                                        .velocity = {0.1, 0.2},
                                        .dye = {1, 0, 0}});
    }
    world_step(w, 1);
    return w;
}

static void a_line_adds_the_same_however_it_is_cut(void **state) {
    world whole = after_a_line(*state, 1);
    assert_near(world_probe(whole, "all"), 1.3 / 0.065 * M_PI * 0.065 * 0.065, 1e-3);
    for (int pieces = 3; pieces < 2000; pieces *= 8) {
        world cut = after_a_line(*state, pieces);
        assert_below(rasters_differ_by(world_field(cut, "dye"), world_field(whole, "dye")), 2e-3);
        assert_below(
            rasters_differ_by(world_field(cut, "velocity"), world_field(whole, "velocity")), 2e-3);
        world_end(cut);
    }
    world_end(whole);
}

static void seconds_spread_a_dab_over_time(void **state) {
    world w = still_world(*state, "");
    double total = M_PI * 0.1 * 0.1;
    sim_add_stroke(w.sim, &(stroke){.at = {1, 0.5}, .radius = 0.1, .dye = {1}, .seconds = 0.2});
    world_step(w, 6);
    assert_near(world_probe(w, "all"), total / 2, 1e-5);
    world_step(w, 10);
    assert_near(world_probe(w, "all"), total, 1e-5);
    world_end(w);
}

static void an_emitter_holds_its_dye_as_far_as_it_is_open(void **state) {
    world w = still_world(*state, "tap: {type: emitter, circle: {center: [1, 0.5], radius: 0.1},"
                                  " dye: [2, 0, 0], opening: 0}");
    world_step(w, 2);
    assert_true(world_probe(w, "all") == 0);

    world_turn(w, "tap", 0.25);
    world_step(w, 2);
    assert_near(world_sample(w, MEASURE_INK, 1, 0.5), 0.5, 1e-6);
    assert_true(world_sample(w, MEASURE_INK, 1.15, 0.5) == 0);
    world_end(w);
}

static void a_fill_is_applied_once_each_time_that_it_is_put(void **state) {
    static const char fill[] =
        "{type: fill, box: {min: [0.5, 0.25], max: [1.5, 0.75]}, dye: [2, 0, 0]}";
    world w = still_world(*state, "sink: {type: drain, box: {min: [0, 0], max: [1, 1]}}");
    for (int round = 0; round < 2; round++) {
        world_turn(w, "sink", 0);
        world_put(w, "ink", fill);
        world_step(w, 1);
        assert_near(world_probe(w, "all"), 1, 1e-5);
        world_turn(w, "sink", 1);
        world_step(w, 1);
        world_turn(w, "sink", 0);
        world_step(w, 1);
        assert_near(world_probe(w, "all"), 0.5, 1e-5);
    }
    world_end(w);
}

static void a_half_open_drain_takes_dye_at_a_rate_per_second(void **state) {
    world w =
        still_world(*state, "sink: {type: drain, box: {min: [0, 0], max: [2, 1]}, opening: 0.5},"
                            "ink: {type: fill, box: {min: [0, 0], max: [2, 1]}, dye: [1, 0, 0]}");
    world_step(w, 6);
    assert_near(world_probe(w, "all"), 2 * exp(-1), 1e-4);
    world_end(w);
}

static uint64_t runs_in_a_tick(device *d, int dabs) {
    world w = still_world(d, "");
    for (int i = 0; i < dabs; i++)
        sim_add_stroke(w.sim, &(stroke){.at = {i * 2.0 / dabs, 0.5}, .radius = 0.02, .dye = {1}});
    size_t count;
    device_start_profile(d);
    world_step(w, 1);
    const pass_time *passes = device_end_profile(d, &count);
    uint64_t runs = 0;
    for (size_t i = 0; i < count; i++)
        runs += passes[i].runs;
    world_end(w);
    return runs;
}

static void hundreds_of_dabs_take_no_more_passes_than_one(void **state) {
    assert_int_equal(runs_in_a_tick(*state, 900), runs_in_a_tick(*state, 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dab_is_a_gaussian),
        cmocka_unit_test(a_dab_narrower_than_a_cell_adds_the_same_total_anywhere),
        cmocka_unit_test(a_line_adds_the_same_however_it_is_cut),
        cmocka_unit_test(seconds_spread_a_dab_over_time),
        cmocka_unit_test(an_emitter_holds_its_dye_as_far_as_it_is_open),
        cmocka_unit_test(a_fill_is_applied_once_each_time_that_it_is_put),
        cmocka_unit_test(a_half_open_drain_takes_dye_at_a_rate_per_second),
        cmocka_unit_test(hundreds_of_dabs_take_no_more_passes_than_one),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}

// The liquid itself: its neighbours, its forces and its dye.

#include "tests/sim/liquids.h"

static world make_pool(device *d, const char *params, const char *objects) {
    return world_make(d,
                      "{kind: liquid, size: [1, 0.8], spacing: 0.025, params: {%s}, objects: {"
                      "water: {type: fill, box: {min: [0, 0], max: [1, 0.3]}}, %s}}",
                      params, objects);
}

static double poly6(double squared) {
    return pow(fmax(4 - squared, 0), 3);
}

// Distances are in spacings. Pairs within rounding of 1.99, where neighbours end, may count or not.
static void compare_with_all_pairs(world w) {
    double spacing = w.scene->settings.liquid.spacing;
    vectors places = liquid_field(w, "position");
    vectors counts = liquid_field(w, "neighbors");
    vectors densities = liquid_field(w, "density");
    double at_rest = w.scene->dimensions == 2 ? 204 : 330;
    int away_from_walls = 0;
    for (size_t i = 0; i < places.count; i++) {
        int surely = -1;
        int perhaps = -1;
        double crowd = 0;
        for (size_t j = 0; j < places.count; j++) {
            double apart = vector_length(vector_minus(places.items[i], places.items[j])) / spacing;
            surely += apart < 1.9898;
            perhaps += apart < 1.9901;
            crowd += poly6(apart * apart);
        }
        assert_in_range((int)counts.items[i].x, surely, perhaps);

        double gap = INFINITY;
        for (int axis = 0; axis < w.scene->dimensions; axis++) {
            double at = vector_part(places.items[i], axis);
            gap = fmin(gap, fmin(at, w.scene->size[axis] - at));
        }
        if (gap > 1.4 * spacing)
            assert_near(densities.items[i].x, 1000 * crowd / at_rest, 0.1);
        away_from_walls += gap > 1.4 * spacing;
    }
    assert_true(away_from_walls > 200);
    free(places.items);
    free(counts.items);
    free(densities.items);
}

static void the_sort_finds_the_neighbours_that_all_pairs_do(void **state) {
    const char *scenes[] = {
        "{kind: liquid, size: [1.03, 0.71], spacing: 0.02, objects: {a: {type: fill, "
        "circle: {center: [0.3, 0.4], radius: 0.28}, velocity: [3, -1]}}}",
        "{kind: liquid, size: [0.93, 0.8, 0.67], spacing: 0.04, objects: {a: {type: fill, "
        "sphere: {center: [0.3, 0.4, 0.3], radius: 0.29}, velocity: [2, -1, 1]}}}",
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        world w = world_make(*state, "%s", scenes[i]);
        for (int round = 0; round < 3; round++) {
            world_step(w, 9);
            compare_with_all_pairs(w);
        }
        world_end(w);
    }
}

static void a_drop_falls_freely_at_any_tick_rate(void **state) {
    for (int rate = 30; rate <= 240; rate *= 2) {
        world w = world_make(*state,
                             "{kind: liquid, size: [1, 3], spacing: 0.05, tick_rate: %d, objects: "
                             "{a: {type: fill, box: {min: [0.4, 2.4], max: [0.6, 2.6]}}}}",
                             rate);
        world_step(w, rate / 2);
        assert_near(liquid_mean(w, "velocity").y, -9.81 / 2, 0.01);
        assert_near(liquid_mean(w, "position").y, 2.5 - 9.81 / 8, 0.01);
        world_end(w);
    }
}

static void drops_that_collide_keep_their_momentum(void **state) {
    world w = world_make(
        *state, "{kind: liquid, size: [4, 4], spacing: 0.04, params: {gravity: [0, 0]}, objects: {"
                "a: {type: fill, box: {min: [1.2, 1.8], max: [1.6, 2.2]}, velocity: [2, 0]},"
                "b: {type: fill, box: {min: [2, 1.92], max: [2.4, 2.32]}, velocity: [-1, 0.5]}}}");
    world_step(w, 25);
    assert_near(liquid_mean(w, "velocity").x, 0.5, 1e-3);
    assert_near(liquid_mean(w, "velocity").y, 0.25, 1e-3);
    world_end(w);
}

// The period of the longest wave is 2 pi / sqrt(g k tanh(k h)).
static void a_tank_sloshes_at_its_natural_period(void **state) {
    world w = world_make(*state, "{kind: liquid, size: [1, 0.5], spacing: 0.0125, objects: {water: "
                                 "{type: fill, polygon: [[0, 0], [1, 0], [1, 0.25], [0, 0.35]]}}}");
    double crossings[2] = {0};
    double before = 1;
    for (int tick = 1, found = 0; found < 2 && tick < 300; tick++) {
        world_step(w, 1);
        double now = liquid_mean(w, "velocity").x;
        if (now * before < 0)
            crossings[found++] = (tick - now / (now - before)) / 60;
        before = now;
    }
    double period = 2 * M_PI / sqrt(9.81 * M_PI * tanh(M_PI * 0.3));
    assert_near(crossings[1] / period, 1, 0.05);
    world_end(w);
}

// Between walls a gap h apart, the mean speed is g h² / (12 viscosity).
static void thick_liquid_runs_down_a_slot_as_poiseuille_says(void **state) {
    world w = world_make(*state, "{kind: liquid, size: [0.2, 3], spacing: 0.0125, "
                                 "params: {viscosity: 0.1, compression: 0.05}, objects: {"
                                 "a: {type: fill, box: {min: [0, 1], max: [0.2, 3]}}}}");
    world_step(w, 15);
    assert_near(-liquid_mean(w, "velocity").y / (9.81 * 0.04 / 1.2), 1, 0.1);
    world_end(w);
}

static void a_force_adds_its_velocity_however_it_is_spread(void **state) {
    for (int seconds = 0; seconds < 2; seconds++) {
        world w = world_make(*state, "{kind: liquid, size: [4, 4], spacing: 0.05, params: {gravity:"
                                     " [0, 0]}, objects: {a: {type: fill, point: [2.02, 2.02]}}}");
        sim_add_stroke(
            w.sim,
            &(stroke){.at = {2, 2}, .radius = 50, .velocity = {0.3, -0.2}, .seconds = seconds});
        world_step(w, 70);
        assert_near(liquid_mean(w, "velocity").x, 0.3, 1e-3);
        assert_near(liquid_mean(w, "velocity").y, -0.2, 1e-3);
        world_end(w);
    }
}

static void a_pull_picks_water_up_and_lets_it_go(void **state) {
    world w = make_pool(*state, "", "");
    for (int tick = 0; tick < 90; tick++) {
        double height = 0.25 + 0.35 * fmin(tick / 60.0, 1);
        sim_add_stroke(w.sim, &(stroke){.at = {0.5, height}, .radius = 0.15, .pull = 1});
        world_step(w, 1);
    }
    assert_true(liquid_count_in(w, (vector){0.3, 0.45, 0}, (vector){0.7, 0.8, 0}) > 40);
    world_step(w, 120);
    assert_int_equal(liquid_count_in(w, (vector){0, 0.45, 0}, (vector){1, 0.8, 0}), 0);
    world_end(w);
}

static void dye_mixes_and_is_conserved(void **state) {
    world w = make_pool(*state, "dye_diffusion: 0.01",
                        "x: {type: fill, box: {min: [0, 0], max: [0.5, 0.3]}, dye: [1, 0, 0]}");
    world_step(w, 1);
    double total = liquid_sum(w, "dye", 0);
    assert_near(total, 240, 0.01);
    world_step(w, 59);
    assert_near(liquid_sum(w, "dye", 0), total, 0.01);
    double exact = erfc(0.1 / (2 * sqrt(0.01))) / 2;
    assert_near(world_sample(w, MEASURE_DYE_R, 0.6, 0.15), exact, 0.03);
    world_end(w);
}

static void the_hardest_strokes_lose_nothing(void **state) {
    const char *scenes[] = {busy_flat_liquid, busy_spatial_liquid};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        world w = world_make(*state, "%s", scenes[i]);
        for (uint64_t round = 0; round < 20; round++) {
            liquid_stir(w, round, 12, 1000);
            liquid_check(w);
        }
        world_end(w);
    }
}

static void the_edges_of_what_validates_come_to_no_harm(void **state) {
    const char *params[] = {"compression: 0.1",   "compression: 0.001", "viscosity: 1",
                            "gravity: [70, -70]", "gravity: [0, 0.01]", "density: 1"};
    for (size_t i = 0; i < COUNT_OF(params); i++) {
        world w = make_pool(*state, params[i],
                            "b: {type: body, circle: {center: [0.5, 0.4], radius: 0.1}, "
                            "density: 500}");
        world_step(w, 60);
        liquid_check(w);
        double fall = vector_length(vector_of(w.scene->params.liquid.gravity));
        assert_below(world_stat(w, "top_speed"), 0.5 + 3 * sqrt(2 * fall));
        world_end(w);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sort_finds_the_neighbours_that_all_pairs_do),
        cmocka_unit_test(a_drop_falls_freely_at_any_tick_rate),
        cmocka_unit_test(drops_that_collide_keep_their_momentum),
        cmocka_unit_test(a_tank_sloshes_at_its_natural_period),
        cmocka_unit_test(thick_liquid_runs_down_a_slot_as_poiseuille_says),
        cmocka_unit_test(a_force_adds_its_velocity_however_it_is_spread),
        cmocka_unit_test(a_pull_picks_water_up_and_lets_it_go),
        cmocka_unit_test(dye_mixes_and_is_conserved),
        cmocka_unit_test(the_hardest_strokes_lose_nothing),
        cmocka_unit_test(the_edges_of_what_validates_come_to_no_harm),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}

// Walls, gates and bodies in a liquid.

#include "tests/sim/liquids.h"

static world make_tank(device *d, double depth, const char *objects) {
    return world_make(d,
                      "{kind: liquid, size: [1, 0.8], spacing: 0.025, params: {compression: 0.02},"
                      " objects: {water: {type: fill, box: {min: [0, 0], max: [1, %g]}}, %s}}",
                      depth, objects);
}

static void hurl_right(world w, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        double way = tick % 12 < 8 ? 1000 : -1000;
        sim_add_stroke(w.sim, &(stroke){.radius = 100, .velocity = {way, way * (tick % 3 - 1)}});
        world_step(w, 1);
    }
}

static void the_thinnest_wall_holds_at_the_highest_speed(void **state) {
    const char *walls[] = {
        "box: {min: [0.6, -1], max: [0.6001, 2]}",
        "line: {points: [[0.55, -0.1], [0.62, 0.4], [0.55, 0.9]]}",
        "polygon: [[0.55, -0.1], [0.5501, -0.1], [0.6501, 0.9], [0.65, 0.9]]",
        "box: {min: [0.6, -1], max: [0.6001, 2]}, rotation: 0.1",
    };
    for (size_t i = 0; i < COUNT_OF(walls); i++) {
        world w = world_make(*state,
                             "{kind: liquid, size: [1, 0.8], spacing: 0.025, objects: {water: "
                             "{type: fill, box: {min: [0, 0], max: [0.4, 0.5]}}, "
                             "wall: {type: obstacle, %s}}}",
                             walls[i]);
        hurl_right(w, 92);
        liquid_check(w);
        assert_int_equal(liquid_count_in(w, (vector){0}, (vector){0.66, 1, 0}), 320);
        world_end(w);
    }
}

static void a_sheet_of_two_triangles_holds_too(void **state) {
    world w = world_make(*state, "%s",
                         "{kind: liquid, size: [1, 0.5, 0.5], spacing: 0.05, objects: {water: "
                         "{type: fill, box: {min: [0, 0, 0], max: [0.4, 0.4, 0.5]}}, wall: {type: "
                         "obstacle, mesh: 'data:,v 0.55 -0.1 -0.1%0Av 0.6 0.6 -0.1%0A"
                         "v 0.65 0.6 0.6%0Av 0.6 -0.1 0.6%0Af 1 2 3 4'}}}");
    hurl_right(w, 68);
    assert_int_equal(liquid_count_in(w, (vector){0}, (vector){0.66, 1, 1}), 640);
    world_end(w);
}

static void a_fast_paddle_leaves_nothing_behind_it(void **state) {
    world w = world_make(*state, "{kind: liquid, size: [2, 0.8], spacing: 0.025, objects: {water: "
                                 "{type: fill, box: {min: [0.3, 0], max: [2, 0.2]}}, paddle: {type:"
                                 " obstacle, box: {min: [0.2, -1], max: [0.21, 2]}}}}");
    world_step(w, 1);
    world_move(w, "paddle", 1.2, 0.5, 0.1);
    world_step(w, 40);
    assert_near(world_stat(w, "particles"), 544, 0);
    assert_int_equal(liquid_count_in(w, (vector){0}, (vector){1.2, 1, 0}), 0);
    world_end(w);
}

static void a_gate_holds_until_it_opens(void **state) {
    world w = world_make(
        *state, "{kind: liquid, size: [1, 0.8], spacing: 0.025, objects: {water: {type: fill, box: "
                "{min: [0, 0], max: [0.45, 0.4]}}, door: {type: gate, opening: 0, direction: [0, 1]"
                ", travel: 0.3, box: {min: [0.45, 0], max: [0.5, 0.6]}}}}");
    world_step(w, 60);
    assert_int_equal(liquid_count_in(w, (vector){0.45, 0, 0}, (vector){1, 1, 0}), 0);
    world_turn(w, "door", 1);
    world_step(w, 480);
    assert_near(liquid_count_in(w, (vector){0.5, 0, 0}, (vector){1, 1, 0}), 144, 15);
    world_end(w);
}

static void a_solid_that_appears_in_liquid_makes_room_gently(void **state) {
    const char *solids[] = {
        "{type: body, density: 1000, box: {min: [0.4, 0.1], max: [0.6, 0.3]}}",
        "{type: obstacle, circle: {center: [0.5, 0.2], radius: 0.15}}",
        "{type: obstacle, box: {min: [0.4, -0.1], max: [0.6, 0.3]}}",
    };
    for (size_t i = 0; i < COUNT_OF(solids); i++) {
        world w = make_tank(*state, 0.4, "");
        world_step(w, 20);
        world_put(w, "solid", solids[i]);
        assert_below(liquid_top_speed_over(w, 150), 2 * sqrt(2 * 9.81 * 0.4));
        assert_near(world_stat(w, "particles"), 640, 0);
        vector at = i == 0 ? world_pose(w, "solid").position : (vector){0.5, 0.2, 0};
        vector half = {0.07, 0.07, 0};
        assert_int_equal(liquid_count_in(w, vector_minus(at, half), vector_plus(at, half)), 0);
        world_end(w);
    }
}

static void no_particle_stays_buried_in_a_corner_or_a_stack(void **state) {
    world w = make_tank(*state, 0.4, "");
    world_step(w, 20);
    world_put(w, "slab", "{type: obstacle, box: {min: [0, 0], max: [0.7, 0.1]}}");
    world_put(w, "block", "{type: obstacle, box: {min: [0, 0.1], max: [0.3, 0.3]}}");
    world_put(w, "other", "{type: obstacle, box: {min: [0.3, 0.1], max: [0.7, 0.3]}}");
    world_step(w, 120);
    assert_int_equal(liquid_count_in(w, (vector){0}, (vector){0.7, 0.3, 0}), 0);
    assert_near(world_stat(w, "particles"), 640, 0);
    world_end(w);
}

static void a_body_that_starts_under_water_rises_calmly(void **state) {
    world w = make_tank(
        *state, 0.5, "cork: {type: body, density: 200, circle: {center: [0.5, 0.2], radius: 0.1}}");
    assert_below(liquid_top_speed_over(w, 300), 2 * sqrt(2 * 9.81 * 0.5));
    assert_near(world_pose(w, "cork").position.y, 0.53, 0.04);
    world_end(w);
}

static void a_plank_rights_itself(void **state) {
    world w = make_tank(*state, 0.35,
                        "plank: {type: body, density: 500, rotation: 1.2, "
                        "box: {min: [0.32, 0.4], max: [0.68, 0.5]}}");
    world_step(w, 420);
    assert_near(sin(world_pose(w, "plank").rotation.z), 0, 0.06);
    world_end(w);
}

static void the_lightest_and_heaviest_bodies_come_to_rest(void **state) {
    world w =
        make_tank(*state, 0.3,
                  "foam: {type: body, density: 5, box: {min: [0.1, 0.5], max: [0.35, 0.6]}},"
                  "lead: {type: body, density: 20000, box: {min: [0.6, 0.5], max: [0.8, 0.65]}}");
    world_step(w, 420);
    assert_near(world_pose(w, "foam").position.y, 0.38, 0.025);
    assert_near(world_pose(w, "lead").position.y, 0.075, 0.035);
    assert_below(world_stat(w, "top_speed"), 0.4);
    world_end(w);
}

static void bodies_stack_without_liquid(void **state) {
    world w = world_make(
        *state, "{kind: liquid, size: [1, 1, 1], spacing: 0.04, objects: {"
                "step: {type: obstacle, box: {min: [0.2, 0, 0.2], max: [0.8, 0.1, 0.8]}},"
                "a: {type: body, density: 300, box: {min: [0.3, 0.2, 0.3], max: [0.7, 0.4, 0.7]}},"
                "b: {type: body, density: 900, box: {min: [0.4, 0.6, 0.4], max: [0.6, 0.8, 0.6]}},"
                "c: {type: body, density: 500, sphere: {center: [0.1, 0.8, 0.1], radius: 0.08}}}}");
    world_step(w, 120);
    assert_near(world_pose(w, "a").position.y, 0.2, 0.01);
    assert_near(world_pose(w, "b").position.y, 0.4, 0.015);
    assert_near(world_pose(w, "b").position.x, 0.5, 0.02);
    assert_near(world_pose(w, "c").position.y, 0.08, 0.01);
    world_end(w);
}

static void a_body_is_drawn_to_where_it_is_moved_and_then_let_go(void **state) {
    world w =
        make_tank(*state, 0.4,
                  "cork: {type: body, density: 300, circle: {center: [0.2, 0.42], radius: 0.08}}");
    world_step(w, 10);
    world_move(w, "cork", 0.7, 0.15, 0.5);
    world_step(w, 75);
    assert_near(world_pose(w, "cork").position.x, 0.7, 0.03);
    assert_near(world_pose(w, "cork").position.y, 0.15, 0.04);
    world_step(w, 200);
    assert_near(world_pose(w, "cork").position.y, 0.43, 0.05);
    world_end(w);
}

static void a_hollow_hull_carries_what_would_sink(void **state) {
    world w = make_tank(*state, 0.3,
                        "hull: {type: body, density: 1200, line: {width: 0.04, points: "
                        "[[0.2, 0.52], [0.25, 0.33], [0.75, 0.33], [0.8, 0.52]]}}");
    world_step(w, 240);
    assert_near(world_pose(w, "hull").position.y, 0.37, 0.04);
    world_end(w);
}

// It leans at 45°, with its centre at the surface.
static void an_obstacle_feels_the_torque_of_uneven_buoyancy(void **state) {
    world w = make_tank(*state, 0.4,
                        "oar: {type: obstacle, box: {min: [0.2, 0.325], max: [0.8, 0.475]}, "
                        "rotation: 0.7854}, lift: {type: probe, of: oar, measure: force.y},"
                        "twist: {type: probe, of: oar, measure: torque.z}");
    world_step(w, 300);
    // The wet half's centroid, along the oar and across it.
    double along = -0.15 + 0.15 * 0.15 / (24 * 0.3);
    double across = -0.15 * 0.15 / (12 * 0.3);
    double lift = 9810 * 0.3 * 0.15;
    assert_near(world_probe(w, "lift") / lift, 1, 0.08);
    assert_near(world_probe(w, "twist") / (lift * (along - across) * M_SQRT1_2), 1, 0.1);
    world_end(w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_thinnest_wall_holds_at_the_highest_speed),
        cmocka_unit_test(a_sheet_of_two_triangles_holds_too),
        cmocka_unit_test(a_fast_paddle_leaves_nothing_behind_it),
        cmocka_unit_test(a_gate_holds_until_it_opens),
        cmocka_unit_test(a_solid_that_appears_in_liquid_makes_room_gently),
        cmocka_unit_test(no_particle_stays_buried_in_a_corner_or_a_stack),
        cmocka_unit_test(a_body_that_starts_under_water_rises_calmly),
        cmocka_unit_test(a_plank_rights_itself),
        cmocka_unit_test(the_lightest_and_heaviest_bodies_come_to_rest),
        cmocka_unit_test(bodies_stack_without_liquid),
        cmocka_unit_test(a_body_is_drawn_to_where_it_is_moved_and_then_let_go),
        cmocka_unit_test(a_hollow_hull_carries_what_would_sink),
        cmocka_unit_test(an_obstacle_feels_the_torque_of_uneven_buoyancy),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}

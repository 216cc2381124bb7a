// Where a liquid meets several things at once: cracks, corners, odd sizes and edits.

#include "sim/scene/load.h"
#include "tests/sim/liquids.h"

static world make_pool(device *d, const char *keys, const char *objects) {
    return world_make(d,
                      "{kind: liquid, size: [0.8, 0.6], spacing: 0.02, objects: {water: {type: "
                      "fill, box: {min: [0, 0], max: [0.8, 0.4]}}, %s}, %s}",
                      objects, keys);
}

static void a_light_box_leaves_whatever_it_lies_on(void **state) {
    const char *beds[] = {
        "type: obstacle, box: {min: [0, 0], max: [0.1, 0.1]}",
        "type: obstacle, box: {min: [0.2, 0], max: [0.6, 0.1]}",
        "type: body, density: 3000, box: {min: [0.2, 0], max: [0.6, 0.1]}",
    };
    for (size_t i = 0; i < COUNT_OF(beds); i++) {
        world w = world_make(*state,
                             "{kind: liquid, size: [0.8, 0.6], spacing: 0.02, objects: {water: "
                             "{type: fill, box: {min: [0, 0], max: [0.8, 0.4]}}, bed: {%s}, crate: "
                             "{type: body, density: 500, box: {min: [0.3, 0], max: [0.5, 0.12]}, "
                             "position: [0.4, %g]}}}",
                             beds[i], i == 0 ? 0.06 : 0.16);
        world_step(w, 180);
        assert_near(world_pose(w, "crate").position.y, 0.385, 0.03);
        world_end(w);
    }
}

static void a_light_box_leaves_the_floor_in_space_too(void **state) {
    world w = world_make(
        *state, "{kind: liquid, size: [0.4, 0.4, 0.4], spacing: 0.025, objects: {water: {type: "
                "fill, box: {min: [0, 0, 0], max: [0.4, 0.25, 0.4]}}, crate: {type: body, density: "
                "400, box: {min: [0.1, 0, 0.1], max: [0.3, 0.1, 0.3]}}}}");
    world_step(w, 120);
    assert_near(world_pose(w, "crate").position.y, 0.235, 0.03);
    world_end(w);
}

static void a_heavy_box_stays_and_weighs_what_it_does_in_water(void **state) {
    world w = make_pool(*state, "",
                        "shelf: {type: obstacle, box: {min: [0.2, 0.1], max: [0.6, 0.2]}},"
                        "stone: {type: body, density: 1500, box: {min: [0.3, 0.2], max: [0.5, "
                        "0.3]}}, lift: {type: probe, of: shelf, measure: force.y}");
    world_step(w, 180);
    assert_near(world_pose(w, "stone").position.y, 0.25, 0.002);
    assert_near(world_probe(w, "lift") / (9810 * (0.04 - 0.5 * 0.02)), 1, 0.08);
    world_end(w);
}

static world make_dam(device *d) {
    return world_make(d, "{kind: liquid, size: [1, 0.6], spacing: 0.02, objects: {water: {type: "
                         "fill, box: {min: [0, 0], max: [0.59, 0.3]}}, wall: {type: obstacle, box: "
                         "{min: [0.6, -1], max: [0.61, 2]}}}}");
}

static void what_is_buried_does_not_leave_through_a_thin_wall(void **state) {
    const char *rams[] = {
        "{type: obstacle, box: {min: [0.4, 0.05], max: [0.6, 0.25]}}",
        "{type: obstacle, box: {min: [0.2, 0.05], max: [0.4, 0.25]}}",
        "{type: obstacle, box: {min: [0, -1], max: [0.05, 1.3]}}",
    };
    for (size_t i = 0; i < COUNT_OF(rams); i++) {
        world w = make_dam(*state);
        world_step(w, 10);
        world_put(w, "ram", rams[i]);
        world_step(w, 20);
        world_move(w, "ram", i < 2 ? 0.52 : 0.57, 0.15, 0.5);
        world_step(w, 80);
        assert_int_equal(liquid_count_in(w, (vector){0}, (vector){0.6, 1, 0}), 435);
        world_end(w);
    }
}

static void nor_when_a_solid_jumps_about_beside_it(void **state) {
    uint64_t seed = 1;
    world w = make_dam(*state);
    world_put(w, "ram", "{type: obstacle, circle: {center: [0.3, 0.5], radius: 0.08}}");
    for (int i = 0; i < 40; i++) {
        world_step(w, 10);
        double x = random_between(&seed, 0.48, 0.6);
        world_move(w, "ram", x, random_between(&seed, 0, 0.25), i % 3 == 2 ? 0.15 : 0);
    }
    assert_int_equal(liquid_count_in(w, (vector){0}, (vector){0.6, 1, 0}), 435);
    world_end(w);
}

static void a_gate_that_shuts_traps_nothing_under_it(void **state) {
    world w = make_pool(*state, "",
                        "door: {type: gate, box: {min: [0.3, 0], max: [0.5, 0.5]}, opening: 1, "
                        "travel: 0.5}");
    world_step(w, 10);
    world_turn(w, "door", 0);
    world_step(w, 150);
    assert_int_equal(liquid_count_in(w, (vector){0.3, 0, 0}, (vector){0.5, 0.5, 0}), 0);
    assert_below(world_stat(w, "density_max"), 1020);
    world_end(w);
}

static void a_pool_starts_at_rest_in_a_tank_of_any_size(void **state) {
    const char *sizes[] = {"0.4101, 0.411", "0.413, 0.4", "0.407, 0.415"};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        world w = world_make(*state,
                             "{kind: liquid, size: [%s], spacing: 0.02, objects: {water: {type: "
                             "fill, box: {min: [0, 0], max: [1, 1]}}}}",
                             sizes[i]);
        assert_below(liquid_top_speed_over(w, 60), 0.5);
        assert_below(world_stat(w, "density_max"), 1012);
        assert_near(world_stat(w, "particles"), w.scene->size[0] * w.scene->size[1] / 4e-4, 21);
        world_end(w);
    }
}

static void a_pool_is_stiffened_gently_and_can_be_saved_meanwhile(void **state) {
    fault f;
    world w = make_pool(*state, "params: {compression: 0.1}", "");
    world_step(w, 30);
    json_t *values = json_pack("{sf}", "compression", 0.002);
    assert_true(scene_set_section(w.scene, "params", values, &f));
    json_decref(values);
    sim_set_scene(w.sim, scene_copy(w.scene));
    assert_below(liquid_top_speed_over(w, 20), 0.5);

    world copy = {scene_copy(w.scene), sim_create(*state, w.scene, &f)};
    world_load(copy, world_save(w));
    world_step(copy, 100);
    assert_below(liquid_top_speed_over(w, 100), 0.5);
    assert_int_equal(world_hash(w), world_hash(copy));
    assert_below(world_stat(w, "density_max"), 1002);
    world_end(w);
    world_end(copy);
}

static void points_on_the_floor_and_in_corners_reach_the_liquid(void **state) {
    world w = world_make(
        *state, "{kind: liquid, size: [0.2, 0.4, 0.2], spacing: 0.02, objects: {"
                "water: {type: fill, box: {min: [0, 0, 0], max: [0.2, 0.2, 0.2]}},"
                "depth: {type: probe, point: [0.1, 0, 0.1], measure: level},"
                "corner: {type: probe, point: [0, 0, 0], measure: pressure},"
                "speck: {type: probe, sphere: {center: [0.1, 0.1, 0.1], radius: 0.001}}}}");
    world_step(w, 1);
    assert_near(world_probe(w, "speck"), 0, 0);
    world_step(w, 60);
    assert_near(world_probe(w, "depth"), 0.2, 0.005);
    assert_near(world_probe(w, "corner") / (9810 * 0.2), 1, 0.3);
    world_put(w, "plughole", "{type: drain, point: [0.1, 0, 0.1]}");
    world_step(w, 60);
    assert_below(world_stat(w, "particles"), 900);
    world_end(w);
}

// From a step, the mean over a metre beside it is √(D t / π). In so thin a layer it is a little
// less.
static void dye_diffuses_as_fast_as_is_asked_at_any_tick_rate(void **state) {
    for (int rate = 10; rate <= 100; rate *= 10) {
        world w = world_make(*state,
                             "{kind: liquid, size: [2, 0.1], spacing: 0.02, tick_rate: %d, params: "
                             "{dye_diffusion: 0.1}, objects: {"
                             "a: {type: fill, box: {min: [0, 0], max: [1, 0.1]}, dye: [1, 0, 0]},"
                             "b: {type: fill, box: {min: [1, 0], max: [2, 0.1]}},"
                             "ink: {type: probe, box: {min: [1, 0], max: [2, 0.1]}}}}",
                             rate);
        world_step(w, rate);
        assert_near(world_probe(w, "ink") / sqrt(0.1 / M_PI), 1, 0.06);
        world_end(w);
    }
}

static void diffusion_past_the_limit_is_refused(void **state) {
    (void)state;
    fault f;
    const char *text = "{kind: liquid, size: [1, 1], spacing: 0.02, params: {dye_diffusion: 100}}";
    assert_null(
        scene_load(&(document_source){"scene", text, strlen(text)}, &(load_options){0}, &f));
    assert_non_null(strstr(f.message, "dye_diffusion: is too fast"));
}

static void a_tilted_stirrer_turns_the_right_way_however_long_a_tick_is(void **state) {
    world w = world_make(
        *state, "{kind: liquid, size: [0.4, 0.4, 0.4], spacing: 0.04, tick_rate: 2, objects: {"
                "water: {type: fill, box: {min: [0, 0, 0], max: [0.4, 0.3, 0.4]}},"
                "blade: {type: obstacle, box: {min: [0.08, 0.1, 0.18], max: [0.32, 0.2, 0.22]},"
                "        rotation: [0.2, 0, 0], motion: {spin: [0, 9, 0]}},"
                "drag: {type: probe, of: blade, measure: torque.y}}}");
    world_step(w, 1);
    assert_below(world_probe(w, "drag"), 0);
    world_end(w);
}

static void a_level_leaves_out_what_is_falling(void **state) {
    world w = make_pool(
        *state, "", "level: {type: probe, box: {min: [0, 0], max: [0.8, 0.6]}, measure: level}");
    sim_add_stroke(w.sim, &(stroke){.at = {0.4, 0.53}, .radius = 0.06, .pours = true});
    world_step(w, 2);
    assert_near(world_probe(w, "level"), 0.4, 0.006);
    world_end(w);
}

static void a_body_cannot_be_dragged_into_the_walls(void **state) {
    world w =
        make_pool(*state, "params: {compression: 0.05}",
                  "ball: {type: body, density: 500, circle: {center: [0.4, 0.4], radius: 0.1}}");
    world_move(w, "ball", 50, -8, 0);
    world_step(w, 55);
    assert_near(world_pose(w, "ball").position.x, 0.7, 0.02);
    assert_true(world_pose(w, "ball").position.y > 0.09);
    world_end(w);
}

static void a_body_far_larger_than_the_tank_is_refused(void **state) {
    (void)state;
    const char text[] =
        "{kind: liquid, size: [1, 1, 1], spacing: 0.25, objects: {hull: {type: body, density: 500, "
        "mesh: 'data:,v 0 0 0%0Av 90 0 0%0Av 0 1 0%0Av 0 0 1%0Af 1 3 2%0Af 1 2 4%0Af 1 4 3%0Af 2 3 "
        "4'}}}";
    fault f;
    assert_null(
        scene_load(&(document_source){"scene", text, sizeof text - 1}, &(load_options){0}, &f));
    assert_non_null(strstr(f.message, "give it a \"scale\""));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_light_box_leaves_whatever_it_lies_on),
        cmocka_unit_test(a_light_box_leaves_the_floor_in_space_too),
        cmocka_unit_test(a_heavy_box_stays_and_weighs_what_it_does_in_water),
        cmocka_unit_test(what_is_buried_does_not_leave_through_a_thin_wall),
        cmocka_unit_test(nor_when_a_solid_jumps_about_beside_it),
        cmocka_unit_test(a_gate_that_shuts_traps_nothing_under_it),
        cmocka_unit_test(a_pool_starts_at_rest_in_a_tank_of_any_size),
        cmocka_unit_test(a_pool_is_stiffened_gently_and_can_be_saved_meanwhile),
        cmocka_unit_test(points_on_the_floor_and_in_corners_reach_the_liquid),
        cmocka_unit_test(dye_diffuses_as_fast_as_is_asked_at_any_tick_rate),
        cmocka_unit_test(diffusion_past_the_limit_is_refused),
        cmocka_unit_test(a_tilted_stirrer_turns_the_right_way_however_long_a_tick_is),
        cmocka_unit_test(a_level_leaves_out_what_is_falling),
        cmocka_unit_test(a_body_cannot_be_dragged_into_the_walls),
        cmocka_unit_test(a_body_far_larger_than_the_tank_is_refused),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}

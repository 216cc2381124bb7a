// Pipe worlds whose flow is solved.

#include "protocol/byte_buffer.h"
#include "tests/sim/worlds.h"

#define INLET "type: inlet, box: {min: [0, 0.4], max: [0.1, 0.6]}"
#define OUTLET "type: outlet, box: {min: [1.9, 0.4], max: [2, 0.6]}"
#define MAIN "main: {type: pipe, line: {points: [[0, 0.5], [2, 0.5]], width: 0.1}}"
#define METERS                                                                                     \
    "q_in: {type: probe, of: in, measure: flow}, q_out: {type: probe, of: out, measure: flow}"
#define TANK "type: tank, box: {min: [0.8, 0.3], max: [1.2, 0.7]}"
#define GAUGE "level: {type: probe, of: tank, measure: level}"

static world make_plant(device *d, const char *objects) {
    return world_make(d, "{kind: pipes, size: [2, 1], cells: [128, 64], objects: {%s}}", objects);
}

static object_note note_of(world w, const char *name) {
    const sim_report *report = sim_last_report(w.sim);
    for (size_t i = 0; i < report->note_count; i++) {
        if (strcmp(w.scene->objects[report->notes[i].object].name, name) == 0)
            return report->notes[i];
    }
    return (object_note){.flow = NAN};
}

static void world_set(world w, const char *name, const char *key, double value) {
    fault f;
    json_t *values = json_pack("{sf}", key, value);
    assert_true(scene_set_object(w.scene, name, values, &f));
    json_decref(values);
    sim_set_scene(w.sim, scene_copy(w.scene));
}

static void a_pipe_resists_by_its_length_over_its_width_at_any_angle(void **state) {
    for (int degrees = 0; degrees <= 90; degrees += 9) {
        world w = world_make(
            *state,
            "{kind: pipes, size: [2, 2], cells: [128, 128], depth: 0.5, params: {resistance: "
            "2000}, objects: {"
            "main: {type: pipe, box: {min: [0.2, 0.95], max: [1.8, 1.033]}, rotation: %1$g},"
            "in: {type: inlet, pressure: 300, box: {min: [0, 0], max: [0.2, 0.2]}, rotation: %1$g, "
            "position: [%2$g, %3$g]},"
            "out: {type: outlet, box: {min: [0, 0], max: [0.2, 0.2]}, rotation: %1$g, position: "
            "[%4$g, %5$g]}," METERS "}}",
            degrees * M_PI / 180, 1 - 0.85 * cos(degrees * M_PI / 180),
            0.9915 - 0.85 * sin(degrees * M_PI / 180), 1 + 0.85 * cos(degrees * M_PI / 180),
            0.9915 + 0.85 * sin(degrees * M_PI / 180));
        world_step(w, 1);
        assert_near(world_probe(w, "q_in") / (300 * 0.083 * 0.5 / 2000 / 1.5), 1, 0.04);
        assert_near(world_probe(w, "q_out") / world_probe(w, "q_in"), 1, 1e-9);
        world_end(w);
    }
}

static void dye_arrives_after_length_over_speed_as_a_sharp_front(void **state) {
    for (int speed = 1; speed <= 9; speed += 4) {
        world w = make_plant(*state,
                             MAIN ", in: {" INLET ", flow: 0, dye: [1, 0, 0]}, out: {" OUTLET "}");
        world_set(w, "in", "flow", 0.1 * speed / 3);
        world_step(w, 180 / speed);
        assert_near(world_sample(w, MEASURE_DYE_R, 1.1, 0.5), 0.5, 0.2);
        assert_near(world_sample(w, MEASURE_DYE_R, 1.03, 0.5), 1, 0.03);
        assert_near(world_sample(w, MEASURE_DYE_R, 1.17, 0.5), 0, 0.03);
        assert_near(world_sample(w, MEASURE_SPEED, 1, 0.5), speed / 3.0, 0.02 * speed / 3);
        world_end(w);
    }
}

static void a_shut_valve_passes_nothing_and_names_what_it_cuts_off(void **state) {
    const char *shapes[] = {"point: [1, 0.47]", "circle: {center: [1, 0.5], radius: 0.06}",
                            "line: {points: [[0.9, 0.4], [1.1, 0.6]]}"};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        world w = world_make(*state,
                             "{kind: pipes, size: [2, 1], cells: [128, 64], params: "
                             "{dye_diffusion: 0.02}, objects: {" MAIN ", in: {" INLET
                             ", pressure: 500, dye: [1, 1, 1]}, out: {" OUTLET "}," METERS
                             ", v: {type: valve, opening: 0, %s}}}",
                             shapes[i]);
        sim_add_stroke(w.sim, &(stroke){.at = {0.6, 0.5}, .radius = 0.05, .dye = {9, 9, 9}});
        world_step(w, 120);
        assert_true(world_sample(w, MEASURE_INK, 0.85, 0.5) > 0.5);
        assert_near(world_sample(w, MEASURE_INK, 1.15, 0.5), 0, 0);
        assert_near(world_probe(w, "q_out") + world_stat(w, "top_speed") + world_stat(w, "solves"),
                    0, 0);
        assert_true(note_of(w, "out").is_cut_off && note_of(w, "main").is_cut_off &&
                    note_of(w, "in").is_blocked);

        double before = 0;
        for (int quarter = 1; quarter <= 4; quarter++) {
            world_turn(w, "v", quarter / 4.0);
            world_step(w, 1);
            assert_true(world_probe(w, "q_out") > 1.01 * before);
            before = world_probe(w, "q_out");
            assert_near(note_of(w, "v").flow / before, 1, 0.02);
        }
        assert_false(note_of(w, "out").is_cut_off || note_of(w, "in").is_blocked);
        world_end(w);
    }
}

static void a_fixed_flow_into_a_sealed_branch_stands_still(void **state) {
    world w = make_plant(*state, MAIN ", in: {" INLET ", flow: 0.1, dye: [1, 0, 0]}");
    world_step(w, 10);
    assert_true(note_of(w, "in").is_blocked);
    assert_near(world_stat(w, "top_speed") + note_of(w, "in").flow, 0, 0);
    world_put(w, "draw", "{type: inlet, flow: -0.1, point: [1.5, 0.5]}");
    world_step(w, 1);
    assert_false(note_of(w, "in").is_blocked);
    assert_near(note_of(w, "draw").flow, -0.1, 1e-9);
    world_end(w);
}

static void a_pump_adds_its_pressure(void **state) {
    world w =
        make_plant(*state, MAIN ", in: {" INLET ", pressure: 300}, out: {" OUTLET "}," METERS);
    world_step(w, 1);
    double unaided = world_probe(w, "q_in");
    world_put(w, "pump", "{type: pump, point: [1, 0.5], pressure: 900, direction: [-2, 0.5]}");
    world_step(w, 1);
    assert_near(world_probe(w, "q_in") / unaided, -2, 1e-6);
    assert_near(note_of(w, "pump").flow / unaided, 2, 1e-5);
    world_end(w);

    w = make_plant(*state, "ring: {type: pipe, line: {width: 0.1, points: [[0.2, 0.2], [1.8, 0.2], "
                           "[1.8, 0.8], [0.2, 0.8], [0.2, 0.2]]}},"
                           "pump: {type: pump, circle: {center: [1, 0.2], radius: 0.08}, pressure: "
                           "440, direction: [1, 0]}");
    world_step(w, 1);
    assert_near(world_sample(w, MEASURE_VELOCITY_X, 1, 0.8), -0.1, 0.005);
    world_end(w);
}

static void a_tank_fills_until_it_pushes_back_as_hard(void **state) {
    world w = make_plant(*state,
                         "feed: {type: pipe, box: {min: [0, 0.45], max: [0.9, 0.55]}}, in: {" INLET
                         ", pressure: 4905}, tank: {" TANK "}," GAUGE);
    world_step(w, 7);
    double time_constant = 0.16 / 9810 * 1000 * 0.7 / 0.1;
    assert_near(world_probe(w, "level"), 0.5 * (1 - exp(-7 / 60.0 / time_constant)), 0.02);
    world_step(w, 300);
    assert_near(world_probe(w, "level"), 0.5, 1e-6);
    assert_near(world_stat(w, "solves"), 0, 0);

    world_set(w, "in", "pressure", 1e8);
    world_step(w, 3);
    assert_near(world_probe(w, "level"), 1, 0);
    assert_near(world_stat(w, "top_speed"), 0, 1e-6);
    world_set(w, "in", "pressure", -1e8);
    world_step(w, 3);
    assert_near(world_probe(w, "level") + world_stat(w, "top_speed"), 0, 1e-6);
    world_end(w);
}

static void a_full_tank_shares_with_an_empty_one(void **state) {
    world w = make_plant(
        *state,
        MAIN ", a: {type: tank, level: 1, dye: [1, 0, 0], box: {min: [0, 0.3], max: [0.4, 0.7]}},"
             "b: {type: tank, box: {min: [1.6, 0.1], max: [2, 0.9]}}");
    world_step(w, 400);
    assert_near(note_of(w, "a").level, 1 / 3.0, 1e-4);
    assert_near(note_of(w, "b").level, 1 / 3.0, 1e-4);
    assert_near(world_sample(w, MEASURE_DYE_R, 0.2, 0.5), 1, 1e-4);
    world_end(w);
}

static double strongest_dye(world w, int ticks) {
    double strongest = 0;
    for (int tick = 0; tick < ticks; tick++) {
        world_step(w, 1);
        raster dye = world_field(w, "dye");
        for (int i = 0; i < 3 * 128 * 64; i++)
            strongest = fmax(strongest, dye.values[i]);
        free(dye.values);
    }
    return strongest;
}

static void a_tank_that_drains_keeps_its_mixture(void **state) {
    world w = make_plant(*state, MAIN ", out: {" OUTLET "}, tank: {type: tank, level: 0.5, "
                                      "dye: [1, 0, 0], box: {min: [1.5, 0.4], max: [1.7, 0.6]}}");
    assert_near(strongest_dye(w, 120), 1, 1e-3);
    assert_near(note_of(w, "tank").level, 0, 1e-8);
    world_end(w);
}

static void an_empty_tank_passes_dye_on_as_it_came_when_the_flow_drops(void **state) {
    world w = make_plant(*state, MAIN ", in: {" INLET ", flow: 0.2, dye: [1, 0, 0]}, tank: {" TANK
                                      "}, out: {" OUTLET ", pressure: -20000}");
    assert_near(strongest_dye(w, 120), 1, 1e-3);
    assert_near(note_of(w, "tank").level, 0, 0);
    assert_near(world_sample(w, MEASURE_DYE_R, 1.6, 0.5), 1, 1e-3);
    world_set(w, "in", "flow", 0.002);
    assert_near(strongest_dye(w, 10), 1, 1e-3);
    world_end(w);
}

static void an_outlet_in_a_pump_s_loop_makes_no_dye(void **state) {
    world w = make_plant(
        *state, MAIN ", in: {" INLET ", flow: 0.05, dye: [1, 0, 0]}, out: {" OUTLET "},"
                     "loop: {type: pipe, line: {width: 0.1, points: [[1.95, 0.5], [1.95, 0.8], "
                     "[1.6, 0.8], [1.6, 0.5]]}},"
                     "pump: {type: pump, point: [1.8, 0.8], direction: [-1, 0], pressure: 5000}");
    assert_near(strongest_dye(w, 300), 1, 1e-3);
    world_end(w);
}

// Each liquid's volume in the pipes and the tank.
static double stored(world w, int colour) {
    raster dye = world_field(w, "dye");
    raster solid = world_field(w, "solid");
    double sum = 0;
    for (int i = 0; i < 128 * 64; i++) {
        int x = i % 128;
        int y = i / 128;
        bool is_in_tank = x >= 48 && x < 80 && y >= 16 && y < 48;
        double weight = is_in_tank          ? note_of(w, "tank").level
                        : x >= 8 && x < 120 ? 1 - solid.values[i]
                                            : 0;
        sum += dye.values[3 * i + colour] * weight / 64 / 64;
    }
    free(dye.values);
    free(solid.values);
    return sum;
}

static void what_comes_in_goes_out_or_is_stored_for_each_liquid(void **state) {
    world w = make_plant(
        *state, "pipes: {type: pipe, line: {width: 0.07, points: [[0, 0.8], [0.4, 0.5], [0, 0.2], "
                "[0.4, 0.5], [2, 0.5]]}},"
                "red: {type: inlet, flow: 0.02, dye: [1, 0, 0], box: {min: [0, 0.625], max: "
                "[0.125, 0.875]}},"
                "blue: {type: inlet, flow: 0.01, dye: [0, 0, 1], box: {min: [0, 0.125], max: "
                "[0.125, 0.375]}},"
                "tank: {type: tank, box: {min: [0.75, 0.25], max: [1.25, 0.75]}, level: 0.1},"
                "v: {type: valve, point: [1.5, 0.5], opening: 0.25},"
                "out: {type: outlet, box: {min: [1.875, 0.375], max: [2, 0.625]}}");
    double left[4] = {0};
    for (int tick = 0; tick <= 900; tick++) {
        double flow = note_of(w, "out").flow;
        world_step(w, 1);
        for (int colour = 0; tick > 0 && colour < 3; colour++)
            left[colour] += world_sample(w, MEASURE_DYE_R + colour, 1.95, 0.5) * flow / 60;
        left[3] += note_of(w, "out").flow / 60;
    }
    double carrier = (left[3] + (note_of(w, "tank").level - 0.1) * 0.25) / (0.03 * 901 / 60) - 1;
    double red = (left[0] + stored(w, 0)) / (0.02 * 901 / 60) - 1;
    double blue = (left[2] + stored(w, 2)) / (0.01 * 901 / 60) - 1;
    print_message("the carrier is off by %.1e, red by %.1e and blue by %.1e\n", carrier, red, blue);
    assert_near(carrier, 0, 1e-6);
    assert_near(red, 0, 0.002);
    assert_near(blue, 0, 0.002);
    assert_near(world_sample(w, MEASURE_DYE_R, 1.95, 0.5) /
                    world_sample(w, MEASURE_DYE_B, 1.95, 0.5),
                2, 0.05);
    world_end(w);
}

static void cutting_a_pipe_into_ten_changes_nothing(void **state) {
    raster found[2];
    for (int round = 0; round < 2; round++) {
        int count = round ? 10 : 1;
        byte_buffer objects = {0};
        for (int i = 0; i < count; i++)
            byte_buffer_print(
                &objects, "p%d: {type: pipe, line: {width: 0.06, points: [[%g, %g], [%g, %g]]}}, ",
                7 * i % 10, 2.0 * i / count, 0.43 + 0.13 * i / count, 2.0 * (i + 1) / count,
                0.43 + 0.13 * (i + 1) / count);
        byte_buffer_print(&objects,
                          "in: {" INLET ", pressure: 900, dye: [1, 0, 0]}, out: {" OUTLET "}");
        world w = make_plant(*state, objects.data);
        world_step(w, 90);
        found[round] = world_field(w, "dye");
        byte_buffer_clear(&objects);
        world_end(w);
    }
    assert_below(rasters_differ_by(found[0], found[1]), 1e-6);
}

static void nothing_bleeds_into_a_pipe_alongside(void **state) {
    world w = world_make(
        *state,
        "{kind: pipes, size: [2, 1], cells: [128, 64], params: {dye_diffusion: 0.01}, objects: {"
        "a: {type: pipe, line: {width: 0.05, points: [[0, 0.2], [2, 0.7]]}},"
        "b: {type: pipe, line: {width: 0.05, points: [[0.4, 0.375], [1.6, 0.675]]}},"
        "in: {type: inlet, point: [0.04, 0.21], pressure: 9000, dye: [1, 1, 1]},"
        "out: {type: outlet, point: [1.96, 0.69]}}}");
    world_step(w, 90);
    assert_near(world_sample(w, MEASURE_INK, 1, 0.45), 3, 0.01);
    assert_near(world_sample(w, MEASURE_INK, 1, 0.525), 0, 0);
    world_end(w);
}

static void a_world_saved_while_it_fills_goes_on_bit_for_bit(void **state) {
    world first = make_plant(
        *state, MAIN ", in: {" INLET ", flow: 0.2, dye: [1, 0, 0]}, out: {" OUTLET "}, tank: {" TANK
                     ", level: 0.2, dye: [0, 1, 0]}, v: {type: valve, point: [1.5, 0.5]}");
    world_step(first, 10);
    world_turn(first, "v", 0.3);
    world_step(first, 60);
    fault f;
    world second = {scene_copy(first.scene), sim_create(*state, first.scene, &f)};
    world_load(second, world_save(first));
    assert_int_equal(world_hash(first), world_hash(second));
    world_step(first, 30);
    world_step(second, 30);
    assert_int_equal(world_hash(first), world_hash(second));
    world_end(first);
    world_end(second);
}

static void a_flow_of_any_speed_flushes_its_pipe(void **state) {
    world w = make_plant(*state, MAIN ", in: {" INLET
                                      ", pressure: 1e9, dye: [1, 0.5, 0]}, out: {" OUTLET "}");
    world_step(w, 12);
    assert_near(world_stat(w, "dye_lags"), 1, 0);
    assert_near(world_sample(w, MEASURE_DYE_G, 1.8, 0.5), 0.5, 1e-4);
    assert_near(world_sample(w, MEASURE_DYE_G, 1.95, 0.5), 0.5, 1e-3);
    world_end(w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pipe_resists_by_its_length_over_its_width_at_any_angle),
        cmocka_unit_test(dye_arrives_after_length_over_speed_as_a_sharp_front),
        cmocka_unit_test(a_shut_valve_passes_nothing_and_names_what_it_cuts_off),
        cmocka_unit_test(a_fixed_flow_into_a_sealed_branch_stands_still),
        cmocka_unit_test(a_pump_adds_its_pressure),
        cmocka_unit_test(a_tank_fills_until_it_pushes_back_as_hard),
        cmocka_unit_test(a_full_tank_shares_with_an_empty_one),
        cmocka_unit_test(a_tank_that_drains_keeps_its_mixture),
        cmocka_unit_test(an_empty_tank_passes_dye_on_as_it_came_when_the_flow_drops),
        cmocka_unit_test(an_outlet_in_a_pump_s_loop_makes_no_dye),
        cmocka_unit_test(what_comes_in_goes_out_or_is_stored_for_each_liquid),
        cmocka_unit_test(cutting_a_pipe_into_ten_changes_nothing),
        cmocka_unit_test(nothing_bleeds_into_a_pipe_alongside),
        cmocka_unit_test(a_world_saved_while_it_fills_goes_on_bit_for_bit),
        cmocka_unit_test(a_flow_of_any_speed_flushes_its_pipe),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}

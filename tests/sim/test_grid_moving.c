// Obstacles that move: what they do to the fluid, and what it does to them.

#include <stdio.h>

#include "tests/sim/worlds.h"

static void a_piston_pushes_what_it_sweeps(void **state) {
    world w = world_make(
        *state, "{kind: grid, size: [2, 0.5], cells: [80, 20], edges: {left: open, right: open},"
                " objects: {piston: {type: obstacle, box: {min: [0.4, -1], max: [0.6, 2]}}}}");
    world_move(w, "piston", 1.3, 0.5, 2);
    for (int tick = 0; tick < 100; tick++) {
        world_step(w, 1);
        assert_near(world_sample(w, MEASURE_VELOCITY_X, 1.8, 0.25), 0.4, 0.01);
        assert_near(world_sample(w, MEASURE_VELOCITY_X, 0.2, 0.25), 0.4, 0.01);
    }
    world_step(w, 30);
    assert_below(world_stat(w, "top_speed"), 0.02);
    world_end(w);
}

static void a_jump_moves_no_fluid(void **state) {
    world w = world_make(
        *state, "{kind: grid, size: [2, 1], cells: [40, 20],"
                " objects: {rock: {type: obstacle, circle: {center: [0.5, 0.5], radius: 0.2}}}}");
    world_move(w, "rock", 1.5, 0.5, 0);
    world_step(w, 1);
    assert_true(isnan(world_sample(w, MEASURE_SPEED, 1.5, 0.5)));
    assert_true(world_stat(w, "top_speed") == 0);
    world_end(w);
}

static void wading_keeps_the_dye_and_leaves_an_even_one_even(void **state) {
    static const char *const waders[] = {
        "circle: {center: [0.75, 0.5], radius: 0.1}, motion: {orbit: {center: [0.5, 0.5], period: "
        "3}}",
        "circle: {center: [0.75, 0.5], radius: 0.1}, motion: {orbit: {center: [0.5, 0.5], period: "
        "0.4}}",
        "line: {points: [[0.2, 0.5], [0.8, 0.5]]}, motion: {spin: 6}",
        "box: {min: [0.1, 0.1], max: [0.3, 0.2]}, motion: {path: [[0.2, 0.2], [0.8, 0.7]], period: "
        "2, spin: -2}",
    };
    for (size_t i = 0; i < COUNT_OF(waders); i++) {
        world w = world_make(
            *state,
            "{kind: grid, size: [1, 1], cells: [64, 64], dye_cells: [128, 128], objects: {"
            " wader: {type: obstacle, %s},"
            " a: {type: fill, box: {min: [0, 0], max: [1, 1]}, dye: [1, 0, 0]},"
            " b: {type: fill, box: {min: [0.4, 0.5], max: [0.9, 0.9]}, dye: [1, 1, 0]},"
            " green: {type: probe, box: {min: [0, 0], max: [1, 1]}, measure: dye.g, reduce: "
            "integral},"
            " palest: {type: probe, box: {min: [0, 0], max: [1, 1]}, measure: dye.r, reduce: "
            "min}}}",
            waders[i]);
        double total = world_probe(w, "green");
        for (int tick = 0; tick < 240; tick++) {
            world_step(w, 1);
            assert_below(world_stat(w, "residual"), 0.01);
        }
        printf("wader %zu: total %+.3f%%, palest %.3f, top speed %.2f\n", i,
               100 * (world_probe(w, "green") / total - 1), world_probe(w, "palest"),
               world_stat(w, "top_speed"));
        assert_near(world_probe(w, "green"), total, 1e-5 * total);
        assert_near(world_probe(w, "palest"), 1, 0.05);
        world_end(w);
    }
}

static void a_thin_wall_that_outruns_its_thickness_passes_no_dye(void **state) {
    world w = world_make(
        *state, "{kind: grid, size: [2, 0.5], cells: [80, 20], objects: {"
                " wall: {type: obstacle, box: {min: [0.49, -1], max: [0.51, 2]}},"
                " ink: {type: fill, box: {min: [0.55, 0], max: [1.2, 0.5]}, dye: [1, 0, 0]},"
                " all: {type: probe, box: {min: [0, 0], max: [2, 1]}, reduce: integral},"
                " behind: {type: probe, box: {min: [0, 0], max: [1.4, 1]}, reduce: max}}}");
    double total = world_probe(w, "all");
    world_move(w, "wall", 1.4, 0.5, 0.17);
    world_step(w, 12);
    assert_true(world_probe(w, "behind") == 0);
    assert_near(world_probe(w, "all"), total, 1e-3 * total);
    world_end(w);
}

// Probes of the red dye in all of a world up to 2 m by 1.
#define RED_PROBES                                                                                 \
    " all: {type: probe, box: {min: [0, 0], max: [2, 1]}, measure: dye.r, reduce: integral},"      \
    " peak: {type: probe, box: {min: [0, 0], max: [2, 1]}, measure: dye.r, reduce: max}"

static const char *const dye_cells[] = {"64, 32", "128, 64", "100, 50"};

static void step_keeping_the_red(world w, int ticks, double highest) {
    double total = world_probe(w, "all");
    for (int tick = 0; tick < ticks; tick++) {
        world_step(w, 1);
        assert_near(world_probe(w, "all"), total, 1e-4 * total);
        assert_below(world_probe(w, "peak"), highest);
    }
}

// The far patch is paler, so that it would show if it were scaled.
static void wading_leaves_far_dye_alone(void **state) {
    for (size_t i = 0; i < 2 * COUNT_OF(dye_cells); i++) {
        world w = world_make(
            *state,
            "{kind: grid, size: [2, 1], cells: [64, 32], dye_cells: [%s], objects: {"
            " wader: {type: obstacle, circle: {center: [0.2, 0.5], radius: 0.1},"
            " motion: {path: [[0.2, 0.5], [0.8, 0.5]], period: 4}},"
            " near: {type: fill, box: {%s}, dye: [1, 0, 0]},"
            " patch: {type: fill, box: {min: [1.7, 0.3], max: [1.9, 0.7]}, dye: [0.5, 0, 0]},"
            " far: {type: probe, box: {min: [1.6, 0], max: [2, 1]}, reduce: integral}," RED_PROBES
            "}}",
            dye_cells[i / 2],
            i % 2 ? "min: [0, 0], max: [1.4, 1]" : "min: [0.4, 0.3], max: [0.6, 0.7]");
        double far = world_probe(w, "far");
        step_keeping_the_red(w, 240, 1.03);
        assert_near(world_probe(w, "far"), far, 1e-3 * far);
        assert_near(world_sample(w, MEASURE_INK, 1.8, 0.5), 0.5, 1e-5);
        world_end(w);
    }
}

static void a_slab_of_dye_rides_ahead_of_a_piston(void **state) {
    static const struct {
        const char *edges;
        double width;
        int ticks;
    } cases[] = {
        {"wall", 0.04, 120}, {"wall", 0.2, 120}, {"open", 0.04, 120},
        {"open", 0.2, 120},  {"open", 0.7, 120}, {"wrap", 0.2, 120},
        {"open", 0.04, 4},   {"open", 0.2, 4},   {"open", 0.04, 7},
    };
    for (size_t i = 0; i < COUNT_OF(cases) * COUNT_OF(dye_cells); i++) {
        size_t which = i % COUNT_OF(cases);
        double width = cases[which].width;
        // Two cells, and the way that the piston goes in a step.
        double blur = 0.0625 + 0.5 / cases[which].ticks;
        world w =
            world_make(*state,
                       "{kind: grid, size: [2, 1], cells: [64, 32], dye_cells: [%s],"
                       " edges: {left: %s, right: %s}, objects: {"
                       " piston: {type: obstacle, box: {min: [0.45, -1], max: [0.55, 2]}},"
                       " slab: {type: fill, box: {min: [0.55, 0], max: [%g, 1]}, dye: [1, 0, 0]},"
                       " ahead: {type: probe, box: {min: [1.05, 0], max: [%g, 1]}, reduce: "
                       "integral}," RED_PROBES "}}",
                       dye_cells[i / COUNT_OF(cases)], cases[which].edges, cases[which].edges,
                       0.55 + width, 1.05 + width + blur);
        world_move(w, "piston", 1, 0.5, cases[which].ticks / 60.0);
        step_keeping_the_red(w, cases[which].ticks, 1.12);
        assert_near(world_probe(w, "ahead") / world_probe(w, "all"), 1, 0.05);
        world_end(w);
    }
}

static void a_piston_squeezes_an_even_dye_evenly(void **state) {
    world w = world_make(
        *state,
        "{kind: grid, size: [2, 1], cells: [64, 32], objects: {"
        " piston: {type: obstacle, box: {min: [0.875, -1], max: [1, 2]}},"
        " ink: {type: fill, box: {min: [0, 0], max: [2, 1]}, dye: [1, 0, 0]}," RED_PROBES "}}");
    world_move(w, "piston", 1.4375, 0.5, 2);
    step_keeping_the_red(w, 120, 2.05);
    for (int i = 0; i < 10; i++) {
        assert_near(world_sample(w, MEASURE_INK, 0.05 + 0.14 * i, 0.5), 0.875 / 1.375, 0.02);
        assert_near(world_sample(w, MEASURE_INK, 1.53 + 0.05 * i, 0.5), 2, 0.05);
    }
    world_end(w);
}

// The dye to the right of a wall through the middle, which has turned this far from upright.
static double dye_beyond(world w, double angle) {
    raster dye = world_field(w, "dye");
    double sum = 0;
    for (int y = 0; y < dye.rows; y++) {
        for (int x = 0; x < dye.columns; x++) {
            double across = (x + 0.5 - dye.columns / 2.0) * cos(angle) +
                            (y + 0.5 - dye.rows / 2.0) * sin(angle);
            sum += across > 0 ? raster_at(dye, x, y, 0) : 0;
        }
    }
    free(dye.values);
    return sum;
}

static void no_dye_crosses_a_thin_wall_that_spins(void **state) {
    static const char *const walls[] = {
        "line: {points: [[0.5, -0.5], [0.5, 1.5]]}",
        "box: {min: [0.499, -0.5], max: [0.501, 1.5]}",
        "polygon: [[0.499, -0.5], [0.501, -0.5], [0.501, 1.5], [0.499, 1.5]]",
    };
    static const double spins[] = {0.5, 3, -10, 40, 150};
    for (size_t i = 0; i < COUNT_OF(walls) * COUNT_OF(spins); i++) {
        double spin = spins[i % COUNT_OF(spins)];
        world w = world_make(
            *state,
            "{kind: grid, size: [1, 1], cells: [48, 48], dye_cells: [%s], objects: {"
            " wall: {type: obstacle, %s, motion: {spin: %g}},"
            " ink: {type: fill, box: {min: [0, 0], max: [0.48, 1]}, dye: [1, 0, 0]}," RED_PROBES
            "}}",
            i % 2 ? "96, 96" : "48, 48", walls[i / COUNT_OF(spins)], spin);
        for (int tick = 10; tick <= 120; tick += 10) {
            step_keeping_the_red(w, 10, 1.1);
            assert_true(dye_beyond(w, spin * tick / 60) == 0);
        }
        world_end(w);
    }
}

// A stream runs along the front of the wall. Behind it the fluid has only to follow.
static void no_momentum_crosses_a_thin_wall_that_moves(void **state) {
    static const int ticks[] = {60, 15, 9, 4};
    for (size_t i = 0; i < COUNT_OF(ticks); i++) {
        world w = world_make(
            *state,
            "{kind: grid, size: [2, 0.5], cells: [80, 20], params: {pressure_tolerance: 1e-5},"
            " edges: {left: open, right: open, bottom: wrap, top: wrap}, objects: {"
            " wall: {type: obstacle, box: {min: [0.49, -1], max: [0.51, 2]}},"
            " fan: {type: emitter, box: {min: [0.52, -1], max: [2, 2]}, velocity: [0, 1]}}}");
        world_step(w, 1);
        world_put(w, "fan", NULL);
        world_move(w, "wall", 1.1, 0.5, ticks[i] / 60.0);
        world_step(w, ticks[i]);
        assert_near(world_sample(w, MEASURE_VELOCITY_Y, 1.5, 0.25), 1, 0.05);
        for (int column = 0; column < 43; column++)
            assert_near(world_sample(w, MEASURE_VELOCITY_Y, 0.025 * (column + 0.5), 0.25), 0, 1e-3);
        world_end(w);
    }
}

static void a_gate_stops_a_channel_until_it_has_slid_aside(void **state) {
    world w = world_make(
        *state,
        "{kind: grid, size: [2, 0.5], cells: [80, 20], edges: {left: open, right: open}, objects: {"
        " fan: {type: emitter, box: {min: [0.1, 0], max: [0.5, 0.5]}, velocity: [1, 0]},"
        " gate: {type: gate, box: {min: [1, 0], max: [1.1, 0.5]}, opening: 0, travel: 2},"
        " height: {type: probe, of: gate, measure: position.y},"
        " push: {type: probe, of: gate, measure: force.x},"
        " out: {type: probe, box: {min: [1.9, 0], max: [2, 0.5]}, measure: velocity.x}}}");
    world_step(w, 60);
    double push = world_probe(w, "push");
    world_step(w, 60);
    assert_true(world_probe(w, "out") == 0);
    // The fan stops 0.4 m of fluid at 1 m/s in each tick, and no more as time goes on.
    assert_near(push, 1000 * 0.4 * 0.5 * 60, 1000);
    assert_near(world_probe(w, "push"), push, 1e-3 * push);

    world_turn(w, "gate", 1);
    world_step(w, 60);
    assert_near(world_probe(w, "height"), 0.5, 1e-9);
    world_step(w, 120);
    assert_near(world_probe(w, "height"), 0.75, 1e-9);
    assert_near(world_probe(w, "out"), 1, 0.05);
    world_end(w);
}

// Going round a circle, it must accelerate its own mass of fluid towards the centre.
static void an_orbiting_cylinder_feels_its_added_mass(void **state) {
    world w = world_make(*state,
                         "{kind: grid, size: [3, 3], cells: [240, 240], tick_rate: 200, objects: {"
                         " rock: {type: obstacle, circle: {center: [1.52, 1.5], radius: 0.2},"
                         " motion: {orbit: {center: [1.5, 1.5], period: 0.5}}},"
                         " x: {type: probe, of: rock, measure: force.x},"
                         " y: {type: probe, of: rock, measure: force.y}}}");
    world_step(w, 10);
    double outward = 0;
    for (int tick = 11; tick <= 110; tick++) {
        world_step(w, 1);
        double angle = 2 * M_PI * tick / 100;
        outward += (world_probe(w, "x") * cos(angle) + world_probe(w, "y") * sin(angle)) / 100;
    }
    double confined = 1.03;
    assert_near(outward / (1000 * M_PI * 0.04 * pow(4 * M_PI, 2) * 0.02), confined, 0.05);
    world_end(w);
}

// Couette's torque between cylinders of radii a and b is 4 pi mu omega a² b² / (b² - a²).
static void a_spinning_cylinder_feels_the_torque_of_a_thick_fluid(void **state) {
    char ring[2048] = "";
    for (int i = 0; i <= 64; i++)
        snprintf(ring + strlen(ring), sizeof ring - strlen(ring), "[%.5f, %.5f],",
                 0.5 + 0.55 * cos(i * M_PI / 32), 0.5 + 0.55 * sin(i * M_PI / 32));
    world w = world_make(
        *state,
        "{kind: grid, size: [1, 1], cells: [80, 80], params: {viscosity: 0.1}, objects: {"
        " cup: {type: obstacle, line: {points: [%s], width: 0.2}},"
        " bob: {type: obstacle, circle: {center: [0.5, 0.5], radius: 0.2}, motion: {spin: 2}},"
        " torque: {type: probe, of: bob, measure: torque.z},"
        " reaction: {type: probe, of: cup, measure: torque.z}}}",
        ring);
    world_step(w, 90);
    double exact = 4 * M_PI * 100 * 2 * 0.04 * 0.2025 / (0.2025 - 0.04);
    assert_near(-world_probe(w, "torque") / exact, 1, 0.015);
    assert_near(world_probe(w, "reaction") / exact, 1, 0.015);
    world_end(w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_piston_pushes_what_it_sweeps),
        cmocka_unit_test(a_jump_moves_no_fluid),
        cmocka_unit_test(wading_keeps_the_dye_and_leaves_an_even_one_even),
        cmocka_unit_test(a_thin_wall_that_outruns_its_thickness_passes_no_dye),
        cmocka_unit_test(wading_leaves_far_dye_alone),
        cmocka_unit_test(a_slab_of_dye_rides_ahead_of_a_piston),
        cmocka_unit_test(a_piston_squeezes_an_even_dye_evenly),
        cmocka_unit_test(no_dye_crosses_a_thin_wall_that_spins),
        cmocka_unit_test(no_momentum_crosses_a_thin_wall_that_moves),
        cmocka_unit_test(a_gate_stops_a_channel_until_it_has_slid_aside),
        cmocka_unit_test(an_orbiting_cylinder_feels_its_added_mass),
        cmocka_unit_test(a_spinning_cylinder_feels_the_torque_of_a_thick_fluid),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}

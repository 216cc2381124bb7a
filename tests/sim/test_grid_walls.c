// Obstacles that stand still: what they keep apart, and what the projection makes of them.

#include <stdio.h>

#include "tests/scene/pngs.h"
#include "tests/sim/mazes.h"

// Each is one cell thick or less, and parts the points (0.2, 0.5) and (1.8, 0.5).
static const char *const thin_walls[] = {
    "box: {min: [1, 0], max: [1.025, 1]}",
    "box: {min: [1.014, 0], max: [1.039, 1]}",
    "box: {min: [1, -1], max: [1.001, 2]}, rotation: 0.7854",
    "line: {points: [[0.7, -0.1], [1.2, 0.4], [0.9, 0.6], [1.05, 1.1]]}",
    "polygon: [[0.6, -0.2], [0.625, -0.2], [1.425, 1.2], [1.4, 1.2]]",
    "box: {min: [1.006, 0], max: [1.044, 1]}",
    "box: {min: [1, -1], max: [1.05, 2]}, rotation: 0.3",
};

static void assert_right_side_is_untouched(world w) {
    raster velocity = world_field(w, "velocity");
    raster dye = world_field(w, "dye");
    for (int y = 0; y < velocity.rows; y++) {
        for (int x = velocity.columns * 3 / 4; x < velocity.columns; x++)
            assert_true(raster_at(velocity, x, y, 0) == 0 && raster_at(velocity, x, y, 1) == 0);
    }
    for (int y = 0; y < dye.rows; y++) {
        for (int x = dye.columns * 3 / 4; x < dye.columns; x++)
            assert_true(raster_at(dye, x, y, 0) == 0);
    }
    free(velocity.values);
    free(dye.values);
}

static void neither_dye_nor_momentum_crosses_a_thin_wall(void **state) {
    static const char *const params[] = {
        "confinement: 3",
        "viscosity: 0.01, dye_diffusion: 0.5, buoyancy: 1",
    };
    for (size_t i = 0; i < 2 * COUNT_OF(thin_walls); i++) {
        world w =
            world_make(*state,
                       "{kind: grid, size: [2, 1], cells: [80, 40], dye_cells: [%s], params: {%s},"
                       " objects: {wall: {type: obstacle, %s},"
                       " all: {type: probe, box: {min: [0, 0], max: [2, 1]}, reduce: integral}}}",
                       i % 3 ? "80, 40" : "130, 70", params[i % 2], thin_walls[i / 2]);
        sim_add_stroke(w.sim, &(stroke){.at = {0.4, 0.5}, .radius = 0.5, .dye = {1}});
        world_step(w, 1);
        double total = world_probe(w, "all");

        uint64_t seed = i;
        for (int tick = 0; tick < 90; tick++) {
            double speed = pow(10, tick / 30.0);
            sim_add_stroke(w.sim,
                           &(stroke){.at = {0.45, random_between(&seed, 0.2, 0.8)},
                                     .radius = 0.3,
                                     .velocity = {speed, random_between(&seed, -speed, speed)}});
            world_step(w, 1);
        }
        assert_right_side_is_untouched(w);
        assert_near(world_probe(w, "all"), total, 1e-3 * total);
        world_end(w);
    }
}

enum {
    PICTURE_COLUMNS = 400,
    PICTURE_ROWS = 200,
};

// A wall from the bottom to the top, which goes `lean` pixels to the right in each row.
static json_t *picture_of_wall(int middle, int thickness, double lean) {
    static char drawing[PICTURE_ROWS * (PICTURE_COLUMNS + 1)];
    char *next = drawing;
    for (int y = 0; y < PICTURE_ROWS; y++) {
        int first = middle + (int)floor(lean * (y - 0.5 * PICTURE_ROWS));
        for (int x = 0; x < PICTURE_COLUMNS; x++)
            *next++ = x >= first && x < first + thickness ? '#' : '.';
        *next++ = y + 1 < PICTURE_ROWS ? '/' : '\0';
    }
    return png_url(drawing);
}

// A cell is ten pixels across. Turned or shifted, the picture still spans the gap between the jaws.
static void a_wall_in_a_picture_blocks_however_thin(void **state) {
    static const int thicknesses[] = {1, 4, 7, 10, 12};
    static const double leans[] = {0, 0.3, -1};
    static const char *const poses[] = {"rotation: 0", "position: [1.02, 0.525]", "rotation: -0.2"};
    for (int i = 0; i < 45; i++) {
        json_t *url = picture_of_wall(190 + i % 11, thicknesses[i / 9], leans[i / 3 % 3]);
        world w = world_make(*state,
                             "{kind: grid, size: [2, 1], cells: [40, 20], objects: {"
                             " wall: {type: obstacle, image: '%s', %s},"
                             " lower_jaw: {type: obstacle, box: {min: [0, 0], max: [2, 0.2]}},"
                             " upper_jaw: {type: obstacle, box: {min: [0, 0.8], max: [2, 1]}}}}",
                             json_string_value(url), poses[i % 3]);
        json_decref(url);
        sim_add_stroke(w.sim,
                       &(stroke){.at = {0.2, 0.4}, .radius = 1, .velocity = {5, 1}, .dye = {1}});
        world_step(w, 3);
        assert_true(world_sample(w, MEASURE_INK, 0.2, 0.4) > 0.5);
        assert_right_side_is_untouched(w);
        world_end(w);
    }
}

static double solid_area(device *d, const char *keys) {
    world w = world_make(
        d, "{kind: grid, size: [2, 1], cells: [128, 64], objects: {a: {type: obstacle, %s}}}",
        keys);
    raster solid = world_field(w, "solid");
    double sum = 0;
    for (size_t i = 0; i < solid.count; i++)
        sum += solid.values[i];
    free(solid.values);
    world_end(w);
    return sum / 64 / 64;
}

static void every_shape_is_solid_over_its_area(void **state) {
    assert_near(solid_area(*state, "circle: {center: [1, 0.5], radius: 0.3}"), M_PI * 0.09, 1e-3);
    assert_near(solid_area(*state, "box: {min: [0.7, 0.4], max: [1.3, 0.6]}, rotation: 0.5"), 0.12,
                1e-3);
    assert_near(solid_area(*state, "line: {points: [[0.5, 0.2], [1.3, 0.8]], width: 0.1}"),
                0.1 + M_PI * 0.0025, 1e-3);
    assert_near(solid_area(*state, "polygon: [[0.2, 0.2], [1, 0.5], [1.8, 0.2], [1, 0.9]]"), 0.32,
                2e-3);
    assert_near(solid_area(*state, "image: '" CORNER_PNG "'"), 0.125, 1e-3);
    assert_near(solid_area(*state, "image: '" CORNER_PNG "', invert: true"), 1.875, 1e-3);
}

static void a_thick_wall_in_a_picture_is_no_thicker(void **state) {
    json_t *url = picture_of_wall(187, 11, 0.3);
    char keys[4096];
    snprintf(keys, sizeof keys, "image: '%s'", json_string_value(url));
    json_decref(url);
    assert_near(solid_area(*state, keys), 0.055, 1e-3);
}

// Ink that is even, or in level layers with the lightest on top, has nowhere to rise to.
static void buoyancy_stirs_no_fluid_that_is_in_balance(void **state) {
    static const char *const dye_cells[] = {"64, 32", "128, 64", "100, 50"};
    for (int i = 0; i < 6; i++) {
        world w = world_make(
            *state,
            "{kind: grid, size: [2, 1], cells: [64, 32], dye_cells: [%s],"
            " params: {buoyancy: 5}, objects: {"
            " rock: {type: obstacle, circle: {center: [0.5, 0.5], radius: 0.2}},"
            " ramp: {type: obstacle, box: {min: [1.2, 0.2], max: [1.7, 0.5]}, rotation: 0.4},"
            " ink: {type: fill, box: {min: [0, %g], max: [2, 1]}, dye: [1, 0, 0]}}}",
            dye_cells[i % 3], i < 3 ? 0 : 0.375);
        world_step(w, 1500);
        assert_below(world_stat(w, "top_speed"), i < 3 ? 1e-4 : 0.01);
        world_end(w);
    }
}

static void a_picture_stands_the_right_way_up(void **state) {
    world w = world_make(*state, "{kind: grid, size: [2, 1], cells: [32, 16], objects: {"
                                 "photo: {type: fill, image: '" CORNER_PNG "'}}}");
    assert_near(world_sample(w, MEASURE_INK, 0.2, 0.9), 3, 1e-5);
    assert_true(world_sample(w, MEASURE_INK, 0.2, 0.1) == 0);

    world_put(w, "mask", "{type: obstacle, image: '" CORNER_PNG "'}");
    world_step(w, 1);
    assert_true(isnan(world_sample(w, MEASURE_INK, 0.2, 0.9)));
    world_put(w, "mask", NULL);
    world_step(w, 1);
    assert_true(world_sample(w, MEASURE_INK, 0.2, 0.9) == 0);
    world_end(w);
}

// Potential flow round a cylinder in a narrow channel is smooth only if its faces are cut.
static void a_curved_wall_is_no_staircase(void **state) {
    world w = world_make(
        *state, "{kind: grid, size: [4, 4], cells: [200, 200], tick_rate: 1000,"
                " params: {pressure_tolerance: 1e-5}, edges: {left: {inflow: [1, 0]}, right: open},"
                " objects: {rock: {type: obstacle, circle: {center: [2, 2], radius: 0.2}}}}");
    world_step(w, 1);
    for (int i = 0; i < 24; i++) {
        double angle = i * M_PI / 12;
        double near = 0.2 * 0.2 / (0.235 * 0.235);
        double speed =
            world_sample(w, MEASURE_VELOCITY_X, 2 + 0.235 * cos(angle), 2 + 0.235 * sin(angle));
        assert_near(speed, 1.008 * (1 - near * cos(2 * angle)), 0.02);
    }
    world_end(w);
}

static void mazes_converge_and_pass_what_flows_in(void **state) {
    static const int sizes[][2] = {{8, 14}, {30, 1}, {25, 4}, {20, 12}, {60, 3}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        int corridor = sizes[i][1];
        world w = maze_make(*state, sizes[i][0], corridor);
        printf("%d² rooms, %d cells across. Iterations:", sizes[i][0], corridor);
        for (int tick = 0; tick < 8; tick++) {
            world_step(w, 1);
            printf(" %.0f", world_stat(w, "iterations"));
            assert_below(world_stat(w, "residual"), 0.01);
            assert_below(world_stat(w, "iterations"), 80);

            raster velocity = world_field(w, "velocity");
            for (int x = 0; x < velocity.columns; x++) {
                double flux = 0;
                for (int y = 0; y < velocity.rows; y++)
                    flux += raster_at(velocity, x, y, 0);
                assert_near(flux / corridor, 1, 0.01);
            }
            free(velocity.values);
        }
        printf("\n");
        world_end(w);
    }
}

static void a_field_of_sealed_pockets_converges(void **state) {
    world w = world_make(*state, "{kind: grid, size: [1, 1], cells: [90, 70]}");
    uint64_t seed = 11;
    for (int i = 0; i < 150; i++) {
        char name[24];
        char description[160];
        double x = random_between(&seed, 0, 1);
        double y = random_between(&seed, 0, 1);
        snprintf(name, sizeof name, "stick%d", i);
        snprintf(description, sizeof description,
                 "{type: obstacle, line: {points: [[%g, %g], [%g, %g]], width: %g}}", x, y,
                 x + random_between(&seed, -0.3, 0.3), y + random_between(&seed, -0.3, 0.3),
                 0.004 * (i % 10));
        world_put(w, name, description);
    }
    for (int tick = 0; tick < 40; tick++) {
        for (int i = 0; i < 10; i++) {
            stroke s = random_stroke(&seed, w, 1);
            sim_add_stroke(w.sim, &s);
        }
        world_step(w, 1);
        assert_below(world_stat(w, "residual"), 0.01);
    }
    world_end(w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neither_dye_nor_momentum_crosses_a_thin_wall),
        cmocka_unit_test(a_wall_in_a_picture_blocks_however_thin),
        cmocka_unit_test(every_shape_is_solid_over_its_area),
        cmocka_unit_test(a_thick_wall_in_a_picture_is_no_thicker),
        cmocka_unit_test(buoyancy_stirs_no_fluid_that_is_in_balance),
        cmocka_unit_test(a_picture_stands_the_right_way_up),
        cmocka_unit_test(a_curved_wall_is_no_staircase),
        cmocka_unit_test(mazes_converge_and_pass_what_flows_in),
        cmocka_unit_test(a_field_of_sealed_pockets_converges),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}

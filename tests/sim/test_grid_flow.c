// The velocity: what the projection leaves, and what decay, confinement and edges do.

#include "tests/sim/worlds.h"

static const double tick_rate = 60;

// The norm of the divergence, in cells a tick, from the saved faces alone.
static double divergence_of(world w) {
    int columns = w.scene->settings.grid.cells[0];
    int rows = w.scene->settings.grid.cells[1];
    sim_state state = world_save(w);
    const float *u = saved_array(state, "x_cells_per_step");
    const float *v = saved_array(state, "y_cells_per_step");
    double sum = 0;
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < columns; x++) {
            double along_x = (double)u[y * (columns + 1) + x + 1] - u[y * (columns + 1) + x];
            double along_y = (double)v[(y + 1) * columns + x] - v[y * columns + x];
            sum += pow(along_x + along_y, 2);
        }
    }
    sim_state_clear(&state);
    return sqrt(sum);
}

static double divergence_after_a_dab(device *d, const int cells[2], const char *rest,
                                     double tolerance) {
    double height = (double)cells[1] / cells[0];
    world w =
        world_make(d, "{kind: grid, size: [1, %g], cells: [%d, %d], params: {%s}, %s}", height,
                   cells[0], cells[1], tolerance == 1 ? "pressure_tolerance: 1" : "", rest);
    sim_add_stroke(w.sim, &(stroke){.at = {0.43, 0.55 * height},
                                    .radius = 0.06 * fmin(1, 2 * height),
                                    .velocity = {2, 1}});
    world_step(w, 1);
    double divergence = divergence_of(w);
    world_end(w);
    return divergence;
}

static void assert_one_percent_is_left(device *d, const int cells[2], const char *rest) {
    double before = divergence_after_a_dab(d, cells, rest, 1);
    assert_true(before > 0);
    assert_below(divergence_after_a_dab(d, cells, rest, 0.01) / before, 0.01);
}

static void the_projection_leaves_one_percent_at_any_size(void **state) {
    static const int sizes[][2] = {
        {4, 4},    {5, 7},    {33, 31},  {63, 65},     {100, 37},    {257, 129},
        {440, 82}, {17, 900}, {1000, 9}, {1023, 1025}, {1920, 1080}, {2048, 2048},
    };
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        assert_one_percent_is_left(*state, sizes[i], "");
}

static void the_projection_leaves_one_percent_among_obstacles_and_open_edges(void **state) {
    static const char *const settings[] = {
        "edges: {left: open, top: open}",
        "objects: {a: {type: obstacle, circle: {center: [0.5, 0.3], radius: 0.07}}}",
        "objects: {a: {type: obstacle, box: {min: [0.45, -1], max: [0.451, 1]}, rotation: 0.3}}",
    };
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        assert_one_percent_is_left(*state, (int[]){75, 41}, settings[i]);
        assert_one_percent_is_left(*state, (int[]){700, 400}, settings[i]);
    }
}

static double kinetic_energy(world w) {
    raster velocity = world_field(w, "velocity");
    double sum = 0;
    for (size_t i = 0; i < velocity.count; i++)
        sum += pow(velocity.values[i], 2);
    free(velocity.values);
    return sum;
}

// Of the energy of a small push, after that many ticks.
static double share_left(device *d, const char *params, double speed, int ticks) {
    world w = world_make(d, "{kind: grid, size: [1, 1], cells: [96, 96], params: {%s}}", params);
    sim_add_stroke(w.sim, &(stroke){.at = {0.3, 0.5}, .radius = 0.08, .velocity = {speed, 0}});
    world_step(w, 1);
    double first = kinetic_energy(w);
    world_step(w, ticks);
    double share = kinetic_energy(w) / first;
    world_end(w);
    return share;
}

static void a_bare_flow_keeps_most_of_its_energy_and_gains_none(void **state) {
    double share = share_left(*state, "", 0.5, 60);
    assert_below(share, 1);
    assert_below(0.85, share);
}

static void a_stirred_flow_that_is_left_alone_only_slows(void **state) {
    static const char *const settings[] = {
        "cells: [48, 48]",
        "cells: [20, 20]",
        "cells: [48, 48], edges: {left: wrap, right: wrap, bottom: wrap, top: wrap}",
        "cells: [48, 48], objects: {a: {type: obstacle, circle: {center: [.4, .4], radius: .1}}}",
    };
    for (size_t i = 0; i < 3 * COUNT_OF(settings); i++) {
        world w = world_make(*state, "{kind: grid, size: [1, 1], %s}", settings[i / 3]);
        uint64_t seed = i;
        for (int tick = 0; tick < 20; tick++) {
            stroke s = random_stroke(&seed, w, pow(4, (double)(i % 3)));
            sim_add_stroke(w.sim, &s);
            world_step(w, 1);
        }
        world_step(w, 30);
        for (int lap = 0; lap < 4; lap++) {
            double before = kinetic_energy(w);
            world_step(w, 200);
            assert_below(kinetic_energy(w), before);
        }
        world_end(w);
    }
}

static void decay_is_a_rate_per_second(void **state) {
    assert_near(share_left(*state, "velocity_decay: 0.7", 1e-3, (int)tick_rate), exp(-1.4), 2e-3);
}

static void confinement_keeps_swirls_alive(void **state) {
    assert_below(1.05 * share_left(*state, "", 1, 120),
                 share_left(*state, "confinement: 1", 1, 120));
}

static void what_a_jet_pushes_in_leaves_through_the_open_edge(void **state) {
    world w = world_make(*state, "kind: grid\nsize: [2, 0.5]\ncells: [128, 32]\n"
                                 "edges: {left: open, right: open}\n"
                                 "objects:\n"
                                 "  fan: {type: emitter, box: {min: [0.2, 0], max: [0.6, 0.5]},"
                                 " velocity: [1, 0]}\n"
                                 "  out: {type: probe, box: {min: [1.9, 0], max: [2, 0.5]},"
                                 " measure: velocity.x}\n");
    world_step(w, 120);
    assert_near(world_probe(w, "out"), world_sample(w, MEASURE_VELOCITY_X, 0.4, 0.25), 1e-3);
    assert_near(world_probe(w, "out"), 1, 0.03);
    world_end(w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_projection_leaves_one_percent_at_any_size),
        cmocka_unit_test(the_projection_leaves_one_percent_among_obstacles_and_open_edges),
        cmocka_unit_test(a_bare_flow_keeps_most_of_its_energy_and_gains_none),
        cmocka_unit_test(a_stirred_flow_that_is_left_alone_only_slows),
        cmocka_unit_test(decay_is_a_rate_per_second),
        cmocka_unit_test(confinement_keeps_swirls_alive),
        cmocka_unit_test(what_a_jet_pushes_in_leaves_through_the_open_edge),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}

// Dye is conserved, bounded and sharp.

#include <stdio.h>

#include "tests/sim/worlds.h"

static void assert_between_zero_and(world w, double most) {
    raster dye = world_field(w, "dye");
    for (size_t i = 0; i < dye.count; i++)
        assert_near(dye.values[i], most / 2, most / 2);
    free(dye.values);
}

static void two_sealed_chambers_keep_their_totals(void **state) {
    world w = world_make(
        *state, "kind: grid\nsize: [2, 1]\ncells: [128, 64]\ndye_cells: [256, 128]\n"
                "params: {confinement: 0.5}\n"
                "objects:\n"
                "  wall: {type: obstacle, box: {min: [0.995, 0], max: [1.005, 1]}}\n"
                "  left: {type: probe, box: {min: [0, 0], max: [1, 1]}, reduce: integral}\n"
                "  right: {type: probe, box: {min: [1, 0], max: [2, 1]}, reduce: integral}\n"
                "  strayed: {type: probe, box: {min: [1, 0], max: [2, 1]}, measure: dye.r,"
                " reduce: max}\n");
    sim_add_stroke(w.sim, &(stroke){.at = {0.5, 0.5}, .radius = 0.1, .dye = {1, 0, 0}});
    sim_add_stroke(w.sim, &(stroke){.at = {1.5, 0.5}, .radius = 0.1, .dye = {0, 0, 1}});
    world_step(w, 1);
    double left = world_probe(w, "left");
    double right = world_probe(w, "right");

    double top_speed = 0;
    for (int tick = 0; tick < 600; tick++) {
        double turn = tick / 20.0;
        sim_add_stroke(w.sim,
                       &(stroke){.at = {0.5 + 0.35 * cos(turn), 0.5 + 0.35 * sin(1.3 * turn)},
                                 .radius = 0.08,
                                 .velocity = {-3 * sin(turn), 3 * cos(1.3 * turn)}});
        world_step(w, 1);
        top_speed = fmax(top_speed, world_stat(w, "top_speed"));
    }
    printf("chambers: %+.4f%% and %+.4f%%, at up to %.1f m/s\n",
           100 * (world_probe(w, "left") / left - 1), 100 * (world_probe(w, "right") / right - 1),
           top_speed);
    assert_below(5, top_speed);
    assert_near(world_probe(w, "left"), left, 0.01 * left);
    assert_near(world_probe(w, "right"), right, 0.01 * right);
    assert_true(world_probe(w, "strayed") == 0);
    assert_between_zero_and(w, 1);
    world_end(w);
}

// Zalesak's (1979) disc, on 100 by 100 cells, turns once in this many ticks.
enum {
    SIDE = 100,
    TICKS_PER_TURN = 200,
};

static float slotted_disc(int x, int y) {
    bool is_in_slot = fabs(x + 0.5 - 50) < 3 && y < 85;
    return hypot(x + 0.5 - 50, y + 0.5 - 75) < 15 && !is_in_slot;
}

static void set_rotation(world w, bool with_disc) {
    double turn = 2 * M_PI / TICKS_PER_TURN;
    sim_state saved = world_save(w);
    float *u = saved_array(saved, "x_cells_per_step");
    float *v = saved_array(saved, "y_cells_per_step");
    float *dye = saved_array(saved, "dye");
    for (int across = 0; across < SIDE; across++) {
        for (int face = 0; face <= SIDE; face++) {
            u[across * (SIDE + 1) + face] = -turn * (across + 0.5 - 50);
            v[face * SIDE + across] = turn * (across + 0.5 - 50);
        }
    }
    memcpy(saved_array(saved, "earlier_x_cells_per_step"), u, sizeof(float) * SIDE * (SIDE + 1));
    memcpy(saved_array(saved, "earlier_y_cells_per_step"), v, sizeof(float) * SIDE * (SIDE + 1));
    for (int i = 0; with_disc && i < SIDE * SIDE; i++)
        dye[3 * i] = slotted_disc(i % SIDE, i / SIDE);
    world_load(w, saved);
}

// Bilinear interpolation at the exact departure points, which is that scheme at its best.
static void carry_semi_lagrangian(const float *before, float *after) {
    double turn = -2 * M_PI / TICKS_PER_TURN;
    for (int i = 0; i < SIDE * SIDE; i++) {
        div_t cell = div(i, SIDE);
        double x = cell.rem - 49.5;
        double y = cell.quot - 49.5;
        double from_x = fmin(fmax(49.5 + x * cos(turn) - y * sin(turn), 0), SIDE - 1.001);
        double from_y = fmin(fmax(49.5 + x * sin(turn) + y * cos(turn), 0), SIDE - 1.001);
        const float *corner = &before[(int)from_y * SIDE + (int)from_x];
        double right = from_x - floor(from_x);
        double up = from_y - floor(from_y);
        after[i] = (1 - up) * ((1 - right) * corner[0] + right * corner[1]) +
                   up * ((1 - right) * corner[SIDE] + right * corner[SIDE + 1]);
    }
}

static double disc_error(const float *values, int stride) {
    double sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        sum += fabsf(values[i * stride] - slotted_disc(i % SIDE, i / SIDE));
    return sum;
}

static double semi_lagrangian_error(void) {
    static float grids[2][SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        grids[0][i] = slotted_disc(i % SIDE, i / SIDE);
    for (int tick = 0; tick < TICKS_PER_TURN; tick++)
        carry_semi_lagrangian(grids[tick % 2], grids[1 - tick % 2]);
    return disc_error(grids[TICKS_PER_TURN % 2], 1);
}

static void a_slotted_disc_has_half_the_semi_lagrangian_error(void **state) {
    world w = world_make(*state, "{kind: grid, size: [1, 1], cells: [100, 100], edges: "
                                 "{left: open, right: open, bottom: open, top: open}}");
    for (int tick = 0; tick < TICKS_PER_TURN; tick++) {
        set_rotation(w, tick == 0);
        world_step(w, 1);
    }
    raster dye = world_field(w, "dye");
    double ratio = disc_error(dye.values, 3) / semi_lagrangian_error();
    free(dye.values);
    printf("slotted disc: %.3f of the semi-Lagrangian error\n", ratio);
    assert_below(ratio, 0.5);
    assert_between_zero_and(w, 1);
    world_end(w);
}

static void dye_leaves_through_an_open_edge_and_not_before(void **state) {
    world w = world_make(
        *state, "kind: grid\nsize: [2, 0.5]\ncells: [128, 32]\nedges: {left: open, right: open}\n"
                "objects:\n"
                "  fan: {type: emitter, box: {min: [0.1, 0], max: [0.5, 0.5]}, velocity: [1, 0]}\n"
                "  all: {type: probe, box: {min: [0, 0], max: [2, 0.5]}, reduce: integral}\n");
    world_step(w, 60);
    sim_add_stroke(w.sim, &(stroke){.at = {1, 0.25}, .radius = 0.05, .dye = {1, 1, 0}});
    world_step(w, 1);
    double total = world_probe(w, "all");
    world_step(w, 40);
    assert_near(world_probe(w, "all"), total, 1e-3 * total);
    world_step(w, 20);
    assert_near(world_probe(w, "all"), 0.5 * total, 0.3 * total);
    world_step(w, 30);
    assert_below(world_probe(w, "all"), 1e-4 * total);
    world_end(w);
}

static void decay_does_not_depend_on_the_tick_rate(void **state) {
    for (int rate = 10; rate <= 1000; rate *= 10) {
        world w = world_make(*state,
                             "{kind: grid, size: [1, 1], cells: [16, 16], tick_rate: %d,"
                             " params: {dye_decay: 0.5}}",
                             rate);
        sim_add_stroke(w.sim, &(stroke){.at = {0.5, 0.5}, .radius = 100, .dye = {1, 0, 0}});
        world_step(w, 1 + 2 * rate);
        assert_near(world_sample(w, MEASURE_INK, 0.5, 0.5), exp(-1), 1e-3);
        world_end(w);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_sealed_chambers_keep_their_totals),
        cmocka_unit_test(a_slotted_disc_has_half_the_semi_lagrangian_error),
        cmocka_unit_test(dye_leaves_through_an_open_edge_and_not_before),
        cmocka_unit_test(decay_does_not_depend_on_the_tick_rate),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}

// Whatever validates leaves every value finite.

#include "tests/sim/worlds.h"

static void assert_all_finite(world w) {
    assert_true(sim_last_report(w.sim)->is_finite);
    size_t count;
    const field *fields = scene_fields(w.scene, &count);
    for (size_t i = 0; i < count; i++) {
        raster p = world_field(w, fields[i].name);
        for (size_t j = 0; j < p.count; j++) {
            if (!isfinite(p.values[j]))
                fail_msg("`%s` holds %g", fields[i].name, p.values[j]);
        }
        free(p.values);
    }
}

static double one_of(uint64_t *seed, double low, double usual, double high) {
    double roll = random_between(seed, 0, 3);
    return roll < 1 ? low : roll < 2 ? usual : high;
}

static stroke hardest_stroke(uint64_t *seed, world w) {
    stroke s = random_stroke(seed, w, LIMIT_SPEED);
    s.radius = one_of(seed, LIMIT_SHORTEST, fmin(s.radius, LIMIT_LENGTH), LIMIT_LENGTH);
    s.pull = one_of(seed, -LIMIT_SPEED, 0, LIMIT_SPEED);
    for (int axis = 0; axis < 2; axis++) {
        s.to[axis] = one_of(seed, -LIMIT_POSITION, s.to[axis], LIMIT_POSITION);
        s.velocity[axis] = one_of(seed, -LIMIT_SPEED, s.velocity[axis], LIMIT_SPEED);
    }
    for (int colour = 0; colour < 3; colour++)
        s.dye[colour] = LIMIT_DYE;
    return s;
}

static void the_corners_of_every_range_stay_finite(void **state) {
    uint64_t seed = 7;
    for (int round = 0; round < 60; round++) {
        double size = one_of(&seed, 0.001, 1, LIMIT_LENGTH);
        double tick_rate = one_of(&seed, 1, 60, 10000);
        double confinement = one_of(&seed, 0, 1, 100);
        double tolerance = one_of(&seed, 1e-6, 0.01, 1);
        world w = world_make(
            *state,
            "{kind: grid, size: [%g, %g], cells: [24, 13], dye_cells: [31, 26], tick_rate: %g,"
            " edges: {right: %s}, params: {confinement: %g, pressure_tolerance: %g,"
            " viscosity: %g, dye_diffusion: %g, buoyancy: %g},"
            " objects: {rock: {type: obstacle, circle: {center: [%g, %g], radius: %g}}}}",
            size, size, tick_rate, round % 2 ? "open" : "wall", confinement, tolerance,
            one_of(&seed, 0, 1e-3, 1e6), one_of(&seed, 0, 0, 1e6), one_of(&seed, -1000, 0, 1000),
            size / 2, size / 2, size / 8);
        for (int tick = 0; tick < 60; tick++) {
            for (int i = 0; i < 8; i++) {
                stroke s = hardest_stroke(&seed, w);
                sim_add_stroke(w.sim, &s);
            }
            world_step(w, 1);
        }
        assert_all_finite(w);
        world_end(w);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_corners_of_every_range_stay_finite),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}

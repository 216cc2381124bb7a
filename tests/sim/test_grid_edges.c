// What each kind of edge does, with viscosity, buoyancy and diffusion.

#include "tests/sim/worlds.h"

static double mean_of(world w, const char *name, int channel) {
    raster r = world_field(w, name);
    double sum = 0;
    for (size_t i = (size_t)channel; i < r.count; i += (size_t)r.channels)
        sum += r.values[i];
    free(r.values);
    return sum / r.columns / r.rows;
}

static void a_sliding_wall_gives_a_straight_profile_at_any_viscosity(void **state) {
    for (int power = 0; power <= 6; power += 2) {
        world w =
            world_make(*state,
                       "{kind: grid, size: [1, 1], cells: [16, 32], params: {viscosity: 1e%d},"
                       " edges: {left: wrap, right: wrap, top: {wall: [2, 0]}}}",
                       power);
        world_step(w, 90);
        for (int i = 1; i < 10; i++)
            assert_near(world_sample(w, MEASURE_VELOCITY_X, 0.3, 0.1 * i), 0.2 * i, 2e-3);
        world_end(w);
    }
}

static void a_wall_holds_the_flow_back_and_a_slip_edge_does_not(void **state) {
    double speeds[2];
    for (int slips = 0; slips < 2; slips++) {
        const char *type = slips ? "slip" : "wall";
        world w =
            world_make(*state,
                       "{kind: grid, size: [1, 1], cells: [24, 24], params: {viscosity: 0.05},"
                       " edges: {left: wrap, right: wrap, bottom: %s, top: %s}}",
                       type, type);
        sim_add_stroke(w.sim, &(stroke){.at = {0.5, 0.5}, .radius = 0.15, .velocity = {1, 0}});
        world_step(w, 1);
        double first = mean_of(w, "velocity", 0);
        world_step(w, 300);
        speeds[slips] = mean_of(w, "velocity", 0) / first;
        world_end(w);
    }
    assert_below(speeds[0], 0.15);
    assert_near(speeds[1], 1, 0.02);
}

// The vortices of Taylor and Green fade as exp(-2 nu k² t), and are carried along unchanged.
static double vortex_error(device *d, int substeps, double viscosity) {
    enum {
        COLUMNS = 61,
        ROWS = 47
    };
    world w = world_make(
        d,
        "{kind: grid, size: [1, 1], cells: [61, 47], substeps: %d, params: {viscosity: %g},"
        " edges: {left: wrap, right: wrap, bottom: wrap, top: wrap}}",
        substeps, viscosity);
    double k = 2 * M_PI;
    double step = 1.0 / 60 / substeps;
    sim_state saved = world_save(w);
    float *u = saved_array(saved, "x_cells_per_step");
    float *v = saved_array(saved, "y_cells_per_step");
    for (int y = 0; y <= ROWS; y++) {
        for (int x = 0; x <= COLUMNS; x++) {
            if (y < ROWS)
                u[y * (COLUMNS + 1) + x] =
                    step * COLUMNS * (0.5 + 0.3 * sin(k * x / COLUMNS) * cos(k * (y + 0.5) / ROWS));
            if (x < COLUMNS)
                v[y * COLUMNS + x] =
                    step * ROWS * (-0.5 - 0.3 * cos(k * (x + 0.5) / COLUMNS) * sin(k * y / ROWS));
        }
    }
    memcpy(saved_array(saved, "earlier_x_cells_per_step"), u, sizeof *u * (COLUMNS + 1) * ROWS);
    memcpy(saved_array(saved, "earlier_y_cells_per_step"), v, sizeof *v * COLUMNS * (ROWS + 1));
    world_load(w, saved);
    world_step(w, 120);

    double size = 0.3 * exp(-2 * viscosity * k * k * 2);
    double worst = 0;
    for (int i = 0; i <= 20; i++) {
        double x = i / 20.0;
        double y = fmod(0.37 * i, 1);
        double exact = 0.5 + size * sin(k * x) * cos(k * y);
        worst = fmax(worst, fabs(world_sample(w, MEASURE_VELOCITY_X, x, y) - exact));
    }
    world_end(w);
    return worst / 0.3;
}

static void vortices_cross_joined_edges_and_fade_as_they_should(void **state) {
    assert_below(vortex_error(*state, 1, 0), 0.04);
    assert_below(vortex_error(*state, 1, 0.005), 0.02);
    assert_below(vortex_error(*state, 3, 0.005), 0.02);
}

static world stirred_torus(device *d, double x, double y) {
    world w =
        world_make(d,
                   "{kind: grid, size: [2, 1], cells: [100, 50], dye_cells: [200, 100],"
                   " params: {pressure_tolerance: 1e-5, viscosity: 1e-3, dye_diffusion: 1e-3},"
                   " edges: {left: wrap, right: wrap, bottom: wrap, top: wrap},"
                   " objects: {rock: {type: obstacle, circle: {center: [%g, %g], radius: 0.107}}}}",
                   x + 0.153, y + 0.041);
    sim_add_stroke(w.sim,
                   &(stroke){.at = {x - 0.1, y}, .radius = 0.08, .velocity = {2, 0.5}, .dye = {1}});
    world_step(w, 20);
    return w;
}

static void nothing_shows_where_the_edges_are_joined(void **state) {
    world middle = stirred_torus(*state, 1, 0.5);
    world corner = stirred_torus(*state, 1.92, 0.98);
    raster a = world_field(middle, "dye");
    raster b = world_field(corner, "dye");
    for (int y = 0; y < 100; y++) {
        for (int x = 0; x < 200; x++)
            assert_near(raster_at(b, (x + 92) % 200, (y + 48) % 100, 0), raster_at(a, x, y, 0),
                        2e-3);
    }
    free(a.values);
    free(b.values);
    world_end(corner);
    world_end(middle);
}

static void an_inflow_has_its_mean_and_brings_no_dye(void **state) {
    static const char *const settings[] = {
        "left: {inflow: [0.8, 0]}, right: open",
        "left: {inflow: [0.8, 0], profile: parabolic}, right: open",
        "left: open, right: {inflow: [-0.8, 0], profile: parabolic}",
        "left: {inflow: [0.8, 0]}, right: {inflow: [0.8, 0]}",
    };
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        world w =
            world_make(*state,
                       "{kind: grid, size: [1, 0.5], cells: [32, 16], edges: {%s}, objects: {"
                       "ink: {type: fill, box: {min: [0, 0.15], max: [1, 0.35]}, dye: [1, 0, 0]}}}",
                       settings[i]);
        world_step(w, 150);
        assert_near(fabs(mean_of(w, "velocity", 0)), 0.8, 1e-3);
        assert_below(mean_of(w, "dye", 0), 2e-3);
        world_end(w);
    }
}

static void dye_lifts_the_fluid_by_its_buoyancy(void **state) {
    static const char scene_text[] =
        "{kind: grid, size: [1, 1], cells: [20, 20], dye_cells: [50, 50], params: {buoyancy: 0.5},"
        " edges: {bottom: %s, top: %s},"
        " objects: {ink: {type: fill, box: {min: [0, 0], max: [1, 1]}, dye: [1, 2, 0]}}}";
    world loose = world_make(*state, scene_text, "wrap", "wrap");
    world_step(loose, 60);
    assert_near(mean_of(loose, "velocity", 1), 1.5, 1e-3);
    world_end(loose);

    world boxed = world_make(*state, scene_text, "wall", "wall");
    world_step(boxed, 60);
    assert_below(world_stat(boxed, "top_speed"), 1e-4);
    assert_near(world_sample(boxed, MEASURE_PRESSURE, 0.5, 0.9), 1000 * 1.5 * 0.4, 1);
    world_end(boxed);
}

static void dye_spreads_at_its_diffusivity_however_high(void **state) {
    for (int ticks = 60; ticks >= 1; ticks /= 7) {
        // The square of a Gaussian's radius grows by 4 D t: here from 0.05² to 0.15².
        world w = world_make(*state,
                             "{kind: grid, size: [1, 1], cells: [40, 40], dye_cells: [160, 120],"
                             " params: {dye_diffusion: %g}}",
                             0.02 / 4 * 60 / ticks);
        sim_add_stroke(w.sim, &(stroke){.at = {0.5, 0.5}, .radius = 0.05, .dye = {9}});
        world_step(w, ticks);
        assert_near(world_sample(w, MEASURE_INK, 0.5, 0.5), 1, 0.04);
        assert_near(world_sample(w, MEASURE_INK, 0.65, 0.5), exp(-1), 0.02);
        assert_near(world_sample(w, MEASURE_INK, 0.5, 0.35), exp(-1), 0.02);
        assert_near(mean_of(w, "dye", 0), 9 * M_PI * 0.05 * 0.05, 1e-5);
        world_end(w);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sliding_wall_gives_a_straight_profile_at_any_viscosity),
        cmocka_unit_test(a_wall_holds_the_flow_back_and_a_slip_edge_does_not),
        cmocka_unit_test(vortices_cross_joined_edges_and_fade_as_they_should),
        cmocka_unit_test(nothing_shows_where_the_edges_are_joined),
        cmocka_unit_test(an_inflow_has_its_mean_and_brings_no_dye),
        cmocka_unit_test(dye_lifts_the_fluid_by_its_buoyancy),
        cmocka_unit_test(dye_spreads_at_its_diffusivity_however_high),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}

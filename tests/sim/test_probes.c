// What probes, samples and frames read from a world whose red dye is x and whose green dye is y.

#include <stdio.h>

#include "tests/sim/worlds.h"

static world ramp_world(device *d, const char *objects) {
    world w = world_make(d,
                         "{kind: grid, size: [2, 1], cells: [100, 50], dye_cells: [200, 100],"
                         " objects: {rock: {type: obstacle, box: {min: [1.6, 0], max: [1.8, 1]}},"
                         " %s}}",
                         objects);
    sim_state saved = world_save(w);
    float *dye = saved_array(saved, "dye");
    for (int y = 0; y < 100; y++) {
        for (int x = 0; x < 200; x++, dye += 3) {
            dye[0] = (x + 0.5f) / 100;
            dye[1] = (y + 0.5f) / 100;
        }
    }
    world_load(w, saved);
    world_step(w, 1);
    return w;
}

static double probe_of(device *d, const char *keys) {
    char *entry = NULL;
    assert_true(asprintf(&entry, "p: {type: probe, %s}", keys) > 0);
    world w = ramp_world(d, entry);
    double value = world_probe(w, "p");
    world_end(w);
    free(entry);
    return value;
}

#define BOX "box: {min: [0.2, 0.1], max: [1.4, 0.9]}, "

static void each_reduction_gives_its_value(void **state) {
    assert_near(probe_of(*state, BOX "measure: dye.r"), 0.8, 1e-4);
    assert_near(probe_of(*state, BOX "measure: ink"), 1.3, 1e-4);
    assert_near(probe_of(*state, BOX "measure: dye.g, reduce: min"), 0.105, 1e-5);
    assert_near(probe_of(*state, BOX "measure: dye.r, reduce: max"), 1.395, 1e-5);
    assert_near(probe_of(*state, BOX "measure: dye.g, reduce: integral"), 0.5 * 1.2 * 0.8, 1e-4);
    assert_near(probe_of(*state, BOX "measure: dye.r, reduce: fraction, threshold: 1.1"), 0.25,
                1e-5);
}

static void each_shape_covers_its_own_area(void **state) {
    assert_near(probe_of(*state, "point: [0.737, 0.2], measure: dye.r"), 0.737, 1e-5);
    assert_near(probe_of(*state, "circle: {center: [1, 0.5], radius: 0.3}, measure: dye.r,"
                                 " reduce: integral"),
                M_PI * 0.09, 1e-3);
    assert_near(probe_of(*state, "box: {min: [0.6, 0.45], max: [1.4, 0.55]}, rotation: 1.5707963,"
                                 " measure: dye.g, reduce: max"),
                0.895, 1e-5);
}

static void solids_and_the_outside_are_not_measured(void **state) {
    assert_near(probe_of(*state, "box: {min: [1.5, -1], max: [1.8, 2]}, measure: dye.r"), 1.55,
                1e-4);
    assert_true(isnan(probe_of(*state, "circle: {center: [1.7, 0.5], radius: 0.05}")));
    assert_true(isnan(probe_of(*state, "circle: {center: [3, 0.5], radius: 0.05}")));
    assert_true(isnan(probe_of(*state, "point: [-0.01, 0.5]")));

    world w = ramp_world(*state, "");
    assert_true(isnan(world_sample(w, MEASURE_INK, 1.7, 0.5)));
    assert_true(isnan(world_sample(w, MEASURE_INK, 1, 1.01)));
    assert_near(world_sample(w, MEASURE_DYE_R, 1.599, 0.5), 1.595, 1e-5);
    world_end(w);
}

static void a_frame_is_within_half_a_step_of_its_field(void **state) {
    world w = ramp_world(*state, "");
    sim_add_stroke(w.sim, &(stroke){.at = {1, 0.5}, .radius = 0.2, .velocity = {-3, 1}});
    world_step(w, 1);

    size_t count;
    const field *fields = scene_fields(w.scene, &count);
    for (size_t i = 0; i < count; i++) {
        fault f;
        double scale = 0;
        field_shape layout;
        int16_t *elements = sim_quantise_field(w.sim, &fields[i], &layout, &scale, &f);
        raster exact = world_field(w, fields[i].name);
        assert_int_equal(layout.count, exact.count);
        for (size_t j = 0; j < exact.count; j++)
            assert_near(scale * elements[j], exact.values[j], 0.501 * scale);
        free(exact.values);
        free(elements);
    }
    world_end(w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_reduction_gives_its_value),
        cmocka_unit_test(each_shape_covers_its_own_area),
        cmocka_unit_test(solids_and_the_outside_are_not_measured),
        cmocka_unit_test(a_frame_is_within_half_a_step_of_its_field),
    };
    return cmocka_run_group_tests(tests, open_cpu, close_device);
}

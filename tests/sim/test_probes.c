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

static void lines_polygons_and_pictures_are_shapes_too(void **state) {
    assert_near(
        probe_of(*state, "line: {points: [[0.2, 0.3], [1, 0.3]], width: 0.1}, measure: dye.g"), 0.3,
        1e-4);
    assert_near(probe_of(*state, "line: {points: [[0.2, 0.1], [1, 0.9]]}, measure: dye.r"), 0.6,
                0.005);
    assert_near(probe_of(*state, "polygon: [[0, 0], [1.2, 0], [0, 0.9]], measure: dye.r"), 0.4,
                0.005);
    assert_near(probe_of(*state, "image: '" CORNER_PNG "', measure: dye.g"), 0.875, 1e-4);
    assert_near(probe_of(*state, BOX "measure: density, reduce: integral"), 1000 * 1.2 * 0.8, 0.1);
}

static void a_probe_moves_with_its_motion(void **state) {
    world w = ramp_world(*state, "p: {type: probe, point: [0.5, 0.5], measure: dye.r,"
                                 " motion: {path: [[0.2, 0.5], [1.2, 0.5]], period: 1}},"
                                 "x: {type: probe, of: p, measure: position.x}");
    world_step(w, 14);
    assert_near(world_probe(w, "x"), 0.7, 1e-9);
    assert_near(world_probe(w, "p"), 0.7, 1e-5);
    world_step(w, 39);
    assert_near(world_probe(w, "p"), 0.4, 1e-5);
    world_end(w);
}

static void set_input(world w, const char *name, double value) {
    fault f;
    json_t *values = json_pack("{sf}", "input", value);
    assert_true(scene_set_object(w.scene, name, values, &f));
    json_decref(values);
    sim_set_scene(w.sim, scene_copy(w.scene));
}

static void differences_follow_the_clock_and_an_input_until_it_is_stale(void **state) {
    world w = world_make(
        *state, "{kind: grid, size: [1, 1], cells: [4, 4], tick_rate: 10, substeps: 3, objects: {"
                " a: {type: probe, difference: [b, clock]},"
                " b: {type: probe, difference: [sensor, clock]},"
                " clock: {type: probe, measure: time},"
                " sensor: {type: probe, input: 5, stale_after: 0.5}}}");
    world_step(w, 5);
    assert_true(world_probe(w, "clock") == 0.5 && world_probe(w, "a") == 4);
    world_step(w, 1);
    assert_true(isnan(world_probe(w, "sensor")) && isnan(world_probe(w, "a")));
    set_input(w, "sensor", 5);
    world_step(w, 4);
    assert_true(world_probe(w, "a") == 3);
    world_end(w);
}

// u = (y, 3x) has a curl of 2, and adding (x, 0) gives it a divergence of 1.
static void vorticity_and_divergence_are_per_second(void **state) {
    world w = world_make(*state, "{kind: grid, size: [2, 1], cells: [10, 10], substeps: 2}");
    sim_state saved = world_save(w);
    for (int across = 0; across < 10; across++) {
        for (int face = 0; face <= 10; face++) {
            saved_array(saved, "x_cells_per_step")[across * 11 + face] =
                (0.1 * (across + 0.5) + 0.2 * face) / 0.2 / 120;
            saved_array(saved, "y_cells_per_step")[face * 10 + across] =
                3 * 0.2 * (across + 0.5) / 0.1 / 120;
        }
    }
    world_load(w, saved);
    assert_near(world_sample(w, MEASURE_VORTICITY, 1, 0.5), 2, 1e-4);
    raster divergence = world_field(w, "divergence");
    assert_near(raster_at(divergence, 4, 6, 0), 1, 1e-4);
    free(divergence.values);
    world_end(w);
}

static void a_thousand_probes_each_read_their_own_place(void **state) {
    char *objects = NULL;
    size_t length = 0;
    FILE *text = open_memstream(&objects, &length);
    for (int i = 0; i < 1000; i++)
        fprintf(text, "p%03d: {type: probe, point: [%g, 0.5], measure: dye.r},", i, 0.1 + 1e-3 * i);
    fclose(text);
    world w = ramp_world(*state, objects);
    for (int i = 0; i < 1000; i++)
        assert_near(sim_last_report(w.sim)->probes[i], 0.1 + 1e-3 * i, 1e-5);
    world_end(w);
    free(objects);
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
        cmocka_unit_test(lines_polygons_and_pictures_are_shapes_too),
        cmocka_unit_test(a_probe_moves_with_its_motion),
        cmocka_unit_test(differences_follow_the_clock_and_an_input_until_it_is_stale),
        cmocka_unit_test(vorticity_and_divergence_are_per_second),
        cmocka_unit_test(a_thousand_probes_each_read_their_own_place),
        cmocka_unit_test(solids_and_the_outside_are_not_measured),
        cmocka_unit_test(a_frame_is_within_half_a_step_of_its_field),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}

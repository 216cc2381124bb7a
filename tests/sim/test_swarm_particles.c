// Particles, and what both kinds of swarm share: probes, strokes, fields and their state.

#include "tests/sim/swarms.h"

#define STILL "kind: swarm, size: [4, 4], cells: [8, 8], params: {speed: 0, life: 10000}"

static double distance_between(vector a, vector b) {
    return vector_length(vector_minus(a, b));
}

static void particles_are_born_round_attractors_by_their_strengths(void **state) {
    world w = world_make(
        *state, "{" STILL ", count: 4000, objects: {"
                "a: {type: attractor, circle: {center: [1, 1], radius: 0.5}, strength: 3},"
                "b: {type: attractor, circle: {center: [3, 3], radius: 0.2}},"
                "c: {type: attractor, circle: {center: [1, 3], radius: 0.2}, strength: -5},"
                "in_a: {type: probe, circle: {center: [1, 1], radius: 0.5001}, measure: count},"
                "core: {type: probe, circle: {center: [1, 1], radius: 0.25}, measure: count},"
                "in_b: {type: probe, circle: {center: [3, 3], radius: 0.2001}, measure: count}}}");
    assert_near(world_probe(w, "in_a") + world_probe(w, "in_b"), 4000, 0);
    assert_near(world_probe(w, "in_a"), 3000, 100);
    assert_near(world_probe(w, "core") / world_probe(w, "in_a"), 0.25, 0.03);
    world_end(w);
}

static void an_attractor_accelerates_as_its_keys_say_at_any_tick_rate(void **state) {
    for (int rate = 50; rate <= 200; rate *= 4) {
        world w = world_make(*state, "{" STILL ", count: 300, tick_rate: %d}", rate);
        vectors before = liquid_field(w, "position");
        world_put(w, "a",
                  "{type: attractor, circle: {center: [2, 2], radius: 0.3}, strength: 0.5, swirl: "
                  "0.25, reach: 1.5}");
        world_step(w, rate / 50);
        vectors velocities = liquid_field(w, "velocity");
        for (size_t i = 0; i < before.count; i++) {
            vector way = vector_minus((vector){2, 2, 0}, before.items[i]);
            double squared = vector_dot(way, way);
            double weight = pow(fmax(1 - squared / 2.25, 0), 2) / sqrt(squared + 0.09) / 50;
            vector expected = {0.5 * way.x + 0.25 * way.y, 0.5 * way.y - 0.25 * way.x, 0};
            assert_below(distance_between(velocities.items[i], vector_times(expected, weight)),
                         1e-5);
        }
        free(velocities.items);
        free(before.items);
        world_end(w);
    }
}

static void particles_age_and_are_reborn_evenly(void **state) {
    world w = world_make(
        *state, "{kind: swarm, size: [4, 4, 4], cells: [8, 8], count: 3000, params: {life: 0.5}}");
    for (int tick = 0; tick < 70; tick++) {
        vectors before = liquid_field(w, "age");
        world_step(w, 1);
        vectors ages = liquid_field(w, "age");
        vectors phases = liquid_field(w, "phase");
        int reborn = 0;
        for (size_t i = 0; i < ages.count; i++) {
            reborn += ages.items[i].x < before.items[i].x;
            assert_near(remainder(ages.items[i].x - before.items[i].x - 1.0 / 60, 0.5), 0, 1e-5);
            assert_near(phases.items[i].x, ages.items[i].x / 0.5, 1e-4);
        }
        assert_near(reborn, 100, 40);
        free(phases.items);
        free(ages.items);
        free(before.items);
    }
    world_end(w);
}

static void the_longest_life_passes_in_the_shortest_steps(void **state) {
    world w = world_make(*state, "{kind: swarm, size: [1, 1], cells: [8, 8], count: 16, tick_rate: "
                                 "1000, substeps: 8, params: {life: 10000}}");
    vectors before = liquid_field(w, "phase");
    world_step(w, 2000);
    vectors after = liquid_field(w, "phase");
    for (size_t i = 0; i < after.count; i++)
        assert_near(after.items[i].x - before.items[i].x, 2e-4, 1e-5);
    free(after.items);
    free(before.items);
    world_end(w);
}

static void a_stroke_adds_its_gaussian(void **state) {
    world w = world_make(*state, "{" STILL ", count: 2000}");
    vectors before = liquid_field(w, "position");
    sim_add_stroke(w.sim, &(stroke){.at = {2, 2}, .radius = 0.3, .velocity = {1, -0.5}});
    world_step(w, 1);
    vectors velocities = liquid_field(w, "velocity");
    for (size_t i = 0; i < before.count; i++) {
        double weight = exp(-pow(distance_between(before.items[i], (vector){2, 2, 0}) / 0.3, 2));
        assert_below(distance_between(velocities.items[i], (vector){weight, -weight / 2, 0}), 1e-5);
    }
    free(velocities.items);
    free(before.items);
    world_end(w);
}

static void a_flood_of_strokes_is_shared_out_and_adds_the_same_in_all(void **state) {
    world w = world_make(*state, "{" STILL ", count: 8192}");
    for (int i = 0; i < 500; i++)
        sim_add_stroke(
            w.sim,
            &(stroke){.at = {2, 2}, .radius = 100, .velocity = {i % 2 ? 0.0004 : 0, 0.0002}});
    world_step(w, 1);
    assert_below(distance_between(liquid_mean(w, "velocity"), (vector){0.1, 0.1, 0}), 0.002);
    world_end(w);
}

static void probes_and_stats_agree_with_the_fields(void **state) {
    for (int i = 0; i < 2; i++) {
        world w = busy_swarm(*state, 2, i ? "boids" : "particles", 5000);
        world_put(
            w, "low",
            "{type: probe, box: {min: [0.5, 1], max: [2, 2]}, measure: velocity.y, reduce: min}");
        world_put(w, "mean", "{type: probe, box: {min: [0.5, 1], max: [2, 2]}, measure: speed}");
        world_put(w, "fast",
                  "{type: probe, box: {min: [0.5, 1], max: [2, 2]}, measure: speed, reduce: "
                  "fraction, threshold: 2}");
        world_put(w, "none", "{type: probe, box: {min: [5, 5], max: [6, 6]}, measure: speed}");
        world_step(w, 10);
        vectors positions = liquid_field(w, "position");
        vectors velocities = liquid_field(w, "velocity");
        double count = 0;
        double speeds = 0;
        double fast = 0;
        double lowest = INFINITY;
        vector headings = {0};
        for (size_t j = 0; j < positions.count; j++) {
            vector at = positions.items[j];
            headings = vector_plus(headings, vector_unit(velocities.items[j]));
            if (at.x < 0.5 || at.x > 2 || at.y < 1 || at.y > 2)
                continue;
            count++;
            speeds += vector_length(velocities.items[j]);
            fast += vector_length(velocities.items[j]) > 2;
            lowest = fmin(lowest, velocities.items[j].y);
        }
        assert_near(world_probe(w, "net"), count, 0);
        assert_near(world_probe(w, "mean"), speeds / count, 1e-4);
        assert_near(world_probe(w, "fast"), fast / count, 1e-9);
        assert_near(world_probe(w, "low"), lowest, 0);
        assert_true(count > 100 && isnan(world_probe(w, "none")));
        assert_near(world_stat(w, "polarization"), vector_length(headings) / 5000, 1e-4);
        free(velocities.items);
        free(positions.items);
        world_end(w);
    }
}

static void an_id_stays_with_its_boid_and_the_first_are_those_of_the_whole(void **state) {
    world w = world_make(
        *state, "{kind: swarm, behavior: boids, size: [4, 4, 4], cells: [8, 8], count: 900}");
    vectors before = liquid_field(w, "position");
    world_step(w, 3);
    vectors after = liquid_field(w, "position");
    vectors ids = liquid_field(w, "id");
    fault f;
    field_shape layout;
    float *first =
        sim_read_first(w.sim, scene_find_field(w.scene, "position", &f), 40, &layout, &f);
    assert_int_equal(layout.count, 120);
    for (size_t i = 0; i < after.count; i++) {
        assert_near(ids.items[i].x, (double)i, 0);
        assert_below(distance_between(before.items[i], after.items[i]), 3 * 2.0 / 60);
        assert_true(i >= 40 || first[3 * i + 2] == after.items[i].z);
    }
    free(first);
    free(ids.items);
    free(after.items);
    free(before.items);
    world_end(w);
}

static void a_saved_swarm_goes_on_bit_for_bit_however_it_is_read_or_threaded(void **state) {
    fault f;
    device *other = device_open(
        &(device_options){.backend = device_describe(*state)->backend, .threads = 3}, &f);
    for (int i = 0; i < 4; i++) {
        world first = busy_swarm(*state, 2 + i % 2, i < 2 ? "particles" : "boids", 4000);
        world second = busy_swarm(other, 2 + i % 2, i < 2 ? "particles" : "boids", 4000);
        sim_add_stroke(first.sim, &(stroke){.at = {1, 1}, .radius = 1, .pull = 9, .seconds = 1});
        world_step(first, 4);
        world_load(second, world_save(first));
        assert_near(world_stat(second, "polarization"), world_stat(first, "polarization"), 0);
        for (int tick = 0; tick < 4; tick++) {
            free(liquid_field(second, "velocity").items);
            world_step(first, 1);
            world_step(second, 1);
        }
        assert_int_equal(world_hash(first), world_hash(second));
        world_end(second);
        world_end(first);
    }
    device_close(other);
}

static void the_most_extreme_settings_stay_finite_and_inside(void **state) {
    const char *sizes[] = {"0.001, 0.001", "100000, 0.001", "0.001, 100000, 100000",
                           "0.001, 0.001, 0.001"};
    const char *params[] = {"speed: 0, radius: 1e-6, life: 0.001",
                            "speed: 1000, radius: 1e-6, separation: 1000, beat: 1000, variation: 1",
                            "speed: 1e-30, radius: 100000, cohesion: 1000",
                            "speed: 1000, radius: 100000, life: 10000"};
    for (int i = 0; i < 32; i++) {
        world w = world_make(
            *state,
            "{kind: swarm, behavior: %s, size: [%s], cells: [4, 4], tick_rate: %d, count: 50, "
            "params: {%s}, objects: {a: {type: attractor, point: [1e6, 0%s], strength: 1e5, swirl: "
            "-1e5}, b: {type: attractor, point: [0, 0%s], reach: 1e-6}}}",
            i % 2 ? "boids" : "particles", sizes[i / 2 % 4], i % 3 ? 1 : 10000, params[i / 8],
            i / 2 % 4 < 2 ? "" : ", 0", i / 2 % 4 < 2 ? "" : ", 0");
        sim_add_stroke(
            w.sim, &(stroke){.radius = 1e5, .velocity = {1000, 1000}, .pull = -1000, .seconds = 5});
        world_step(w, 10);
        assert_true(sim_last_report(w.sim)->is_finite);
        liquid_check(w);
        world_load(w, world_save(w));
        world_end(w);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(particles_are_born_round_attractors_by_their_strengths),
        cmocka_unit_test(an_attractor_accelerates_as_its_keys_say_at_any_tick_rate),
        cmocka_unit_test(particles_age_and_are_reborn_evenly),
        cmocka_unit_test(the_longest_life_passes_in_the_shortest_steps),
        cmocka_unit_test(a_stroke_adds_its_gaussian),
        cmocka_unit_test(a_flood_of_strokes_is_shared_out_and_adds_the_same_in_all),
        cmocka_unit_test(probes_and_stats_agree_with_the_fields),
        cmocka_unit_test(an_id_stays_with_its_boid_and_the_first_are_those_of_the_whole),
        cmocka_unit_test(a_saved_swarm_goes_on_bit_for_bit_however_it_is_read_or_threaded),
        cmocka_unit_test(the_most_extreme_settings_stay_finite_and_inside),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}

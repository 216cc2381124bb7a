// Boids against their rules and as flocks, and both kinds of swarm among obstacles.

#include "tests/scene/pngs.h"
#include "tests/sim/swarms.h"

#define BOIDS "kind: swarm, behavior: boids, cells: [8, 8], "

static const char *const behaviors[] = {"particles", "boids"};

// The rules

typedef struct sighting {
    int neighbours;
    vector velocity;
} sighting;

// The rules of docs/swarm.md, over all pairs, for a speed of 0.5 and every strength at 1.
static sighting follow_the_rules(vectors positions, vectors velocities, size_t self, double radius,
                                 int dimensions) {
    const double speed = 0.5;
    const double pace = speed / radius / 60;
    sighting found = {0};
    double weights = 0;
    vector lag = {0};
    vector offset = {0};
    vector parting = {0};
    for (size_t i = 0; i < positions.count; i++) {
        vector way =
            vector_times(vector_minus(positions.items[i], positions.items[self]), 1 / radius);
        double squared = vector_dot(way, way);
        if (i == self || squared >= 1)
            continue;
        found.neighbours++;
        weights += 1 - squared;
        lag = vector_along(lag, vector_minus(velocities.items[i], velocities.items[self]),
                           1 - squared);
        offset = vector_along(offset, way, 1 - squared);
        parting =
            vector_along(parting, way, -pow(fmax(1 - 4 * squared, 0), 2) / sqrt(squared + 1e-4));
    }
    vector v = vector_along(velocities.items[self], lag, -expm1(-32 * pace) / fmax(weights, 0.25));
    v = vector_along(v, offset, speed * -expm1(-8 * pace) / fmax(weights, 0.25));
    v = vector_along(v, parting,
                     speed * -expm1((dimensions == 2 ? -2.25 : -6) * pace) /
                         fmax(vector_length(parting) / 2, 1));
    double wanted = speed + (vector_length(v) - speed) * exp(-fmax(pace, 1.0 / 60));
    found.velocity = vector_times(vector_unit(v), fmin(fmax(wanted, speed / 2), 2 * speed));
    return found;
}

static bool is_near_a_wall(world w, vector at, double radius) {
    bool is_near = false;
    for (int axis = 0; axis < w.scene->dimensions; axis++)
        is_near |= fmin(vector_part(at, axis), w.scene->size[axis] - vector_part(at, axis)) <
                   fmax(radius, 0.125);
    return is_near;
}

static void check_one_step(world w, double radius) {
    vectors positions = liquid_field(w, "position");
    vectors velocities = liquid_field(w, "velocity");
    world_step(w, 1);
    vectors new_positions = liquid_field(w, "position");
    vectors new_velocities = liquid_field(w, "velocity");
    vectors neighbours = liquid_field(w, "neighbors");
    int miscounts = 0;
    int compared = 0;
    for (size_t i = 0; i < positions.count; i++) {
        sighting expected = follow_the_rules(positions, velocities, i, radius, w.scene->dimensions);
        miscounts += abs(expected.neighbours - (int)neighbours.items[i].x);
        if (is_near_a_wall(w, positions.items[i], radius))
            continue;
        vector place = vector_along(positions.items[i], expected.velocity, 1.0 / 60);
        assert_below(vector_length(vector_minus(new_velocities.items[i], expected.velocity)), 1e-5);
        assert_below(vector_length(vector_minus(new_positions.items[i], place)), 1e-5);
        compared++;
    }
    // A pair may lie at the radius, to within rounding.
    assert_true(miscounts <= 2 && compared > 1000);
    vectors all[] = {positions, velocities, new_positions, new_velocities, neighbours};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        free(all[i].items);
}

static void one_step_equals_the_rules_over_all_pairs(void **state) {
    world flat = world_make(
        *state, "{" BOIDS "size: [9, 7], count: 3000, params: {speed: 0.5, radius: 0.4}}");
    check_one_step(flat, 0.4);
    world_step(flat, 20);
    check_one_step(flat, 0.4);
    world_set_params(flat, "{radius: 0.01}");
    check_one_step(flat, 0.01);
    world_end(flat);

    world spatial = world_make(
        *state, "{" BOIDS "size: [6, 5, 4], count: 3000, params: {speed: 0.5, radius: 0.55}}");
    check_one_step(spatial, 0.55);
    world_step(spatial, 20);
    check_one_step(spatial, 0.55);
    world_end(spatial);
}

static void a_small_flock_sees_all_pairs_however_close_it_is(void **state) {
    world w = world_make(*state, "{" BOIDS "size: [60, 60, 60], count: 500, params: {radius: 1, "
                                 "speed: 10, separation: 0}, objects: {a: {type: attractor, point: "
                                 "[30, 30, 30], strength: 200}}}");
    world_step(w, 400);
    vectors positions = liquid_field(w, "position");
    world_step(w, 1);
    assert_true(world_stat(w, "neighbors_mean") > 50);
    vectors neighbours = liquid_field(w, "neighbors");
    int miscounts = 0;
    for (size_t i = 0; i < positions.count; i++)
        miscounts += abs(follow_the_rules(positions, positions, i, 1, 3).neighbours -
                         (int)neighbours.items[i].x);
    assert_true(miscounts <= 2);
    free(neighbours.items);
    free(positions.items);
    world_end(w);
}

static void a_crowd_is_sampled_fairly(void **state) {
    world w = world_make(*state, "{" BOIDS
                                 "size: [4, 4, 4], count: 20000, params: {speed: 0.5, radius: 1}}");
    vectors positions = liquid_field(w, "position");
    world_step(w, 1);
    vectors neighbours = liquid_field(w, "neighbors");
    double seen = 0;
    double there = 0;
    for (size_t i = 0; i < 500; i++) {
        seen += neighbours.items[i].x;
        there += follow_the_rules(positions, positions, i, 1, 3).neighbours;
    }
    assert_true(there / 500 > 900);
    assert_near(seen / there, 1, 0.02);
    free(neighbours.items);
    free(positions.items);
    world_end(w);
}

// Flocks

static void a_flock_lines_up_with_alignment_and_not_without(void **state) {
    const struct {
        const char *world;
        const char *params;
    } flocks[] = {
        {"size: [10, 10], count: 1000", "radius: 1, speed: 2"},
        {"size: [2, 1], count: 1000", "radius: 0.1, speed: 0.5"},
        {"size: [20, 20], count: 500", "speed: 4, variation: 0.3"},
        {"size: [10, 10, 10], count: 1000", "speed: 2"},
        {"size: [6, 4, 3], count: 500", "radius: 1"},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(flocks); i++) {
        bool is_aligned = i % 2;
        world w = world_make(*state, "{" BOIDS "%s, params: {%s, alignment: %d}}",
                             flocks[i / 2].world, flocks[i / 2].params, is_aligned);
        assert_below(world_stat(w, "polarization"), 0.1);
        flock_order found = swarm_order_over(w, 1500);
        print_message("%s, alignment %d: at most %.2f, mean %.2f\n", flocks[i / 2].world,
                      is_aligned, found.highest, found.mean);
        assert_true(is_aligned ? found.highest > 0.8 : found.highest < 0.3);
        world_end(w);
    }
}

static void boids_seek_an_attractor_and_flee_one_of_negative_strength(void **state) {
    for (int sign = -1; sign <= 1; sign += 2) {
        world w =
            world_make(*state,
                       "{" BOIDS "size: [10, 10], count: 400, params: {radius: 0.5}, objects: {a: "
                       "{type: attractor, point: [3, 6], strength: %d}, near: {type: "
                       "probe, circle: {center: [3, 6], radius: 2.4}, measure: count}}}",
                       2 * sign);
        assert_near(world_probe(w, "near"), 72, 25);
        world_step(w, 600);
        assert_near(world_probe(w, "near"), sign > 0 ? 400 : 0, 10);
        world_end(w);
    }
}

static void a_boid_s_phase_follows_its_speed_and_variation_sets_that(void **state) {
    world w = world_make(*state, "{" BOIDS "size: [1000, 1000], count: 300, params: {radius: 0.1, "
                                 "speed: 2, beat: 3, variation: 0.8}}");
    world_step(w, 10);
    vectors before = liquid_field(w, "phase");
    world_step(w, 1);
    vectors after = liquid_field(w, "phase");
    vectors velocities = liquid_field(w, "velocity");
    double slowest = INFINITY;
    for (size_t i = 0; i < after.count; i++) {
        double speed = vector_length(velocities.items[i]);
        slowest = fmin(slowest, speed);
        assert_near(remainder(after.items[i].x - before.items[i].x, 1), 3 * speed / 2 / 60, 1e-5);
    }
    assert_near(slowest, 1.2, 0.03);
    assert_near(world_stat(w, "top_speed"), 2.8, 0.03);
    free(velocities.items);
    free(after.items);
    free(before.items);
    world_end(w);
}

static void a_boid_s_age_keeps_to_the_clock(void **state) {
    world w = world_make(*state, "{" BOIDS "size: [1, 1], count: 1, tick_rate: 1000, substeps: 4}");
    world_step(w, 2500);
    vectors ages = liquid_field(w, "age");
    assert_near(ages.items[0].x, 2.5, 1e-6);
    free(ages.items);
    world_end(w);
}

// Obstacles

static void boids_turn_before_they_meet_an_obstacle(void **state) {
    const char *shapes[] = {"circle: {center: [5, 5], radius: 1.5}",
                            "polygon: [[3.5, 5], [5, 3.5], [6.5, 5], [5, 6.5]]"};
    const char *skins[] = {"circle: {center: [5, 5], radius: 1.55}",
                           "polygon: [[3.4, 5], [5, 3.4], [6.6, 5], [5, 6.6]]"};
    for (int i = 0; i < 2; i++) {
        world w = world_make(
            *state,
            "{" BOIDS
            "size: [10, 10], count: 200, params: {radius: 0.7, alignment: 0, cohesion: 0}, "
            "objects: {rock: {type: obstacle, %s}, skin: {type: probe, %s, measure: count}}}",
            shapes[i], skins[i]);
        world_step(w, 60);
        for (int tick = 0; tick < 1200; tick++) {
            world_step(w, 1);
            assert_near(world_probe(w, "skin"), 0, 0);
        }
        world_end(w);
    }
}

static vector local_to(world w, const char *name, vector at) {
    object_pose placed = world_pose(w, name);
    return turn_apply(vector_times(placed.rotation, -1), vector_minus(at, placed.position));
}

// Judged by the shapes as they were drawn, and not by the solver's distances.
static void check_outside_the_shapes(world w) {
    liquid_check(w);
    vectors positions = liquid_field(w, "position");
    for (size_t i = 0; i < positions.count; i++) {
        vector at = positions.items[i];
        vector in_bar = local_to(w, "bar", at);
        assert_false(fabs(in_bar.x) < 1.2 && fabs(in_bar.y) < 0.1 && fabs(in_bar.z) < 3);
        assert_true(vector_length(local_to(w, "ball", at)) >= 0.5);
        assert_false(w.scene->dimensions == 2 && at.x > 2.5 && at.y > 2 &&
                     (at.x - 2.5) + 1.3 * (at.y - 2) < 1.3);
    }
    free(positions.items);
}

// The bar sweeps a wall, and the ball runs through both.
static void none_leaves_the_world_or_enters_an_obstacle(void **state) {
    const char *worlds[] = {
        "size: [4, 3], objects: {bait: {type: attractor, point: [1, 1], strength: 30},"
        "bar: {type: obstacle, box: {min: [-0.2, 0.9], max: [2.2, 1.1]}, motion: {spin: 3}},"
        "ball: {type: obstacle, circle: {center: [0, 0], radius: 0.5}, motion: {path: [[0, 0], [4, "
        "3]], period: 2}},"
        "wedge: {type: obstacle, polygon: [[2.5, 2], [3.8, 2], [2.5, 3]]}}",
        "size: [4, 3, 2], objects: {bait: {type: attractor, point: [1, 1, 1], strength: 30},"
        "bar: {type: obstacle, box: {min: [-0.2, 0.9, -2], max: [2.2, 1.1, 4]}, motion: {spin: [0, "
        "0, 3]}},"
        "ball: {type: obstacle, sphere: {center: [0, 0, 0], radius: 0.5}, motion: {path: [[0, 0, "
        "0], [4, 3, 2]], period: 2}}}",
    };
    uint64_t seed = 3;
    for (int i = 0; i < 4; i++) {
        world w = world_make(*state,
                             "{kind: swarm, behavior: %s, cells: [8, 8], count: 1500, params: "
                             "{speed: 3, life: 1}, %s}",
                             behaviors[i % 2], worlds[i / 2]);
        for (int tick = 0; tick < 240; tick++) {
            stroke gust = random_stroke(&seed, w, tick % 40 ? 10 : 1000);
            sim_add_stroke(w.sim, &gust);
            world_step(w, 1);
            check_outside_the_shapes(w);
        }
        world_end(w);
    }
}

static void none_passes_the_thinnest_wall_at_the_highest_speed(void **state) {
    const char *walls[] = {
        "box: {min: [2, -1], max: [2.000001, 4]}",
        "line: {points: [[1.8, -1], [2.1, 1.5], [1.9, 4]]}",
        "polygon: [[1.8, -1], [2.2, 4], [2.2001, 4]]",
    };
    for (size_t i = 0; i < 2 * COUNT_OF(walls); i++) {
        world w = world_make(*state,
                             "{kind: swarm, behavior: %s, size: [4, 3], cells: [8, 8], count: "
                             "2000, params: {life: 10000}, objects: {wall: {type: obstacle, %s}}}",
                             behaviors[i % 2], walls[i / 2]);
        vectors before = liquid_field(w, "position");
        for (int tick = 0; tick < 30; tick++) {
            double speed = tick < 20 ? 3 : 1000;
            sim_add_stroke(
                w.sim, &(stroke){.radius = 100, .velocity = {speed, tick % 2 ? speed : -speed}});
            world_step(w, 1);
        }
        vectors after = liquid_field(w, "position");
        for (size_t j = 0; j < after.count; j++)
            assert_true(before.items[j].x > 1.8 || after.items[j].x < 2.2);
        free(after.items);
        free(before.items);
        world_end(w);
    }
}

// The wall goes several times its thickness in a step.
static void a_thin_wall_that_moves_drives_all_before_it(void **state) {
    const char *walls[] = {"box: {min: [0.5, -1], max: [0.52, 4]}",
                           "line: {points: [[0.5, -1], [0.5, 4]]}"};
    for (size_t i = 0; i < 2 * COUNT_OF(walls); i++) {
        world w = world_make(
            *state,
            "{kind: swarm, behavior: %s, size: [4, 3], cells: [8, 8], count: 500, params: {life: "
            "10000}, objects: {wall: {type: obstacle, %s, motion: {path: [[0.5, 1.5], [3, 1.5]], "
            "period: 1}}}}",
            behaviors[i % 2], walls[i / 2]);
        vectors before = liquid_field(w, "position");
        world_step(w, 30);
        double wall = world_pose(w, "wall").position.x;
        assert_near(wall, 3, 0.01);
        vectors after = liquid_field(w, "position");
        for (size_t j = 0; j < after.count; j++)
            assert_int_equal(before.items[j].x > 0.5, after.items[j].x > wall);
        free(after.items);
        free(before.items);
        world_end(w);
    }
}

// Each of its walls falls differently between the nodes of its relief.
static void none_enters_or_passes_the_walls_of_an_image(void **state) {
    json_t *stripes = png_url(".#.#.#.#.#.#.");
    for (size_t i = 0; i < COUNT_OF(behaviors); i++) {
        world w = world_make(*state,
                             "{kind: swarm, behavior: %s, size: [3.9, 0.3], cells: [8, 8], count: "
                             "500, params: {life: 10000, speed: 5}, objects: {walls: {type: "
                             "obstacle, image: '%s'}}}",
                             behaviors[i], json_string_value(stripes));
        vectors before = liquid_field(w, "position");
        for (int tick = 0; tick < 60; tick++) {
            sim_add_stroke(w.sim, &(stroke){.radius = 100, .velocity = {tick % 2 ? 40 : -40}});
            world_step(w, 1);
            vectors after = liquid_field(w, "position");
            for (size_t j = 0; j < after.count; j++) {
                int stripe = (int)(after.items[j].x / 0.3);
                assert_true(stripe % 2 == 0 && stripe == (int)(before.items[j].x / 0.3));
            }
            free(after.items);
        }
        free(before.items);
        world_end(w);
    }
    json_decref(stripes);
}

// The room is a hundredth of the world, and then jumps to its other end.
static void none_is_in_an_obstacle_that_leaves_little_room(void **state) {
    for (size_t i = 0; i < COUNT_OF(behaviors); i++) {
        world w = world_make(*state,
                             "{kind: swarm, behavior: %s, size: [4, 3], cells: [8, 8], count: 500, "
                             "params: {life: 0.05}, objects: {rock: {type: obstacle, box: {min: "
                             "[0.04, -9], max: [9, 9]}}, room: {type: probe, box: {min: [0, 0], "
                             "max: [0.04, 3]}, measure: count}, other: {type: probe, box: {min: "
                             "[3.96, 0], max: [4, 3]}, measure: count}}}",
                             behaviors[i]);
        for (int tick = 0; tick < 10; tick++) {
            assert_near(world_probe(w, "room"), 500, 0);
            world_step(w, 1);
        }
        world_put(w, "rock", "{type: obstacle, box: {min: [-0.5, -9], max: [3.96, 9]}}");
        world_step(w, 1);
        assert_near(world_probe(w, "other"), 500, 0);
        world_end(w);
    }
}

static void a_swarm_waits_while_obstacles_fill_its_world(void **state) {
    for (size_t i = 0; i < COUNT_OF(behaviors); i++) {
        world w = world_make(*state,
                             "{kind: swarm, behavior: %s, size: [4, 3], cells: [8, 8], count: 200, "
                             "params: {life: 10000}}",
                             behaviors[i]);
        vectors before = liquid_field(w, "position");
        world_put(w, "rock", "{type: obstacle, circle: {center: [2, 1.5], radius: 3}}");
        world_step(w, 3);
        vectors after = liquid_field(w, "position");
        assert_memory_equal(before.items, after.items, after.count * sizeof *after.items);
        free(after.items);
        free(before.items);
        world_end(w);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_step_equals_the_rules_over_all_pairs),
        cmocka_unit_test(a_small_flock_sees_all_pairs_however_close_it_is),
        cmocka_unit_test(a_crowd_is_sampled_fairly),
        cmocka_unit_test(boids_seek_an_attractor_and_flee_one_of_negative_strength),
        cmocka_unit_test(a_boid_s_phase_follows_its_speed_and_variation_sets_that),
        cmocka_unit_test(a_boid_s_age_keeps_to_the_clock),
        cmocka_unit_test(boids_turn_before_they_meet_an_obstacle),
        cmocka_unit_test(none_leaves_the_world_or_enters_an_obstacle),
        cmocka_unit_test(none_passes_the_thinnest_wall_at_the_highest_speed),
        cmocka_unit_test(a_thin_wall_that_moves_drives_all_before_it),
        cmocka_unit_test(none_enters_or_passes_the_walls_of_an_image),
        cmocka_unit_test(none_is_in_an_obstacle_that_leaves_little_room),
        cmocka_unit_test(a_swarm_waits_while_obstacles_fill_its_world),
        cmocka_unit_test(a_flock_lines_up_with_alignment_and_not_without),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}

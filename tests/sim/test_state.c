// The state is a function of the scene and the strokes, and nothing else.

#include "sim/compute/backend.h"
#include "tests/sim/mazes.h"

static world make(device *d, int columns, int rows) {
    return world_make(d,
                      "kind: grid\nsize: [1, 1]\ncells: [%d, %d]\nedges: {top: open}\n"
                      "params: {confinement: 1}\n"
                      "objects:\n"
                      "  rock: {type: obstacle, circle: {center: [0.5, 0.5], radius: 0.1}}\n"
                      "  wall: {type: obstacle, box: {min: [0.2, 0], max: [0.21, 1]}}\n"
                      "  ink: {type: probe, box: {min: [0, 0], max: [1, 1]}}\n",
                      columns, rows);
}

static void add_strokes(world w, uint64_t seed) {
    for (int i = 0; i < 4; i++) {
        stroke s = random_stroke(&seed, w, 2);
        s.seconds = 0.05 * i;
        sim_add_stroke(w.sim, &s);
    }
}

static uint64_t hash_after_stirring(device *d, int columns, int rows, uint64_t seed) {
    world w = make(d, columns, rows);
    add_strokes(w, seed);
    world_step(w, 3);
    uint64_t hash = world_hash(w);
    world_end(w);
    return hash;
}

static device *open_with_threads(int threads) {
    fault f;
    return device_open(&(device_options){.backend = BACKEND_CPU, .threads = threads}, &f);
}

static void the_hash_follows_the_inputs(void **state) {
    assert_int_equal(hash_after_stirring(*state, 40, 30, 1),
                     hash_after_stirring(*state, 40, 30, 1));
    assert_int_not_equal(hash_after_stirring(*state, 40, 30, 1),
                         hash_after_stirring(*state, 40, 30, 2));
}

static void the_count_of_threads_changes_nothing(void **state) {
    device *shared = open_with_threads(3);
    assert_int_equal(hash_after_stirring(shared, 401, 333, 1),
                     hash_after_stirring(*state, 401, 333, 1));
    device_close(shared);
}

static void other_worlds_and_readers_change_nothing(void **state) {
    device *shared = open_with_threads(2);
    world w = make(shared, 40, 30);
    world other = make(shared, 30, 41);
    add_strokes(w, 1);
    add_strokes(other, 2);
    for (int tick = 0; tick < 3; tick++) {
        fault f;
        assert_true(sim_step((sim *[]){other.sim, w.sim}, 2, &f));
        world_sample(w, MEASURE_SPEED, 0.3, 0.3);
        size_t count;
        const field *fields = scene_fields(w.scene, &count);
        for (size_t i = 0; i < count; i++)
            free(world_field(w, fields[i].name).values);
    }
    assert_int_equal(world_hash(w), hash_after_stirring(*state, 40, 30, 1));
    world_end(other);
    world_end(w);
    device_close(shared);
}

// The copy is made from the scene as edits have left it.
static void assert_goes_on_alike(device *d, world saved) {
    fault f;
    world loaded = {scene_create(saved.scene->document, &(scene_options){0}, &f), NULL};
    assert_non_null(loaded.scene);
    loaded.sim = sim_create(d, loaded.scene, &f);
    world_load(loaded, world_save(saved));
    for (int ticks = 0; ticks < 40; ticks += 10) {
        const sim_report *report = sim_last_report(saved.sim);
        assert_int_equal(world_hash(loaded), world_hash(saved));
        assert_memory_equal(sim_last_report(loaded.sim)->probes, report->probes,
                            report->probe_count * sizeof(double));
        world_step(saved, 10);
        world_step(loaded, 10);
    }
    world_end(loaded);
    world_end(saved);
}

static void a_world_saved_in_mid_stroke_goes_on_alike(void **state) {
    world w = make(*state, 40, 30);
    add_strokes(w, 3);
    world_step(w, 4);
    assert_goes_on_alike(*state, w);
}

static void a_world_saved_with_parts_in_motion_goes_on_alike(void **state) {
    world w = world_make(
        *state,
        "kind: grid\nsize: [1, 1]\ncells: [30, 25]\ndye_cells: [45, 40]\nsubsteps: 2\n"
        "edges: {left: wrap, right: wrap}\nparams: {viscosity: 0.003, buoyancy: 1}\n"
        "objects:\n"
        "  ink: {type: fill, box: {min: [0, 0], max: [1, 0.4]}, dye: [1, 0, 0]}\n"
        "  rock: {type: obstacle, circle: {center: [0.2, 0.2], radius: 0.1}}\n"
        "  blade: {type: obstacle, line: {points: [[0.5, 0.5], [0.9, 0.5]]}, motion: {spin: 3}}\n"
        "  gate: {type: gate, box: {min: [0.3, 0.6], max: [0.4, 1]}, opening: 0}\n"
        "  drag: {type: probe, of: rock, measure: force.x}\n"
        "  head: {type: probe, point: [0.1, 0.8], measure: pressure}\n");
    world_step(w, 2);
    world_move(w, "rock", 0.9, 0.15, 0.4);
    world_turn(w, "gate", 0.5);
    world_step(w, 7);
    assert_goes_on_alike(*state, w);
}

static void a_maze_goes_on_alike(void **state) {
    world w = maze_make(*state, 8, 2);
    world_step(w, 2);
    assert_goes_on_alike(*state, w);
}

static void the_state_of_another_size_is_refused(void **state) {
    world small = make(*state, 20, 20);
    world large = make(*state, 30, 30);
    sim_state saved = world_save(small);
    fault f;
    assert_false(sim_load(large.sim, &saved, &f));
    assert_non_null(strstr(f.message, "does not fit the scene"));
    sim_state_clear(&saved);
    world_end(large);
    world_end(small);
}

static void a_world_past_the_memory_that_is_left_is_refused(void **state) {
    (void)state;
    device *d = open_with_threads(1);
    world first = make(d, 400, 400);
    d->info.memory_bytes = 2 * d->used_bytes;
    fault f;
    assert_null(sim_create(d, first.scene, &f));
    assert_int_equal(f.status, STATUS_RESOURCE_EXHAUSTED);
    assert_non_null(strstr(f.message, "MB of memory"));
    world_end(first);
    world_end(make(d, 400, 400));
    device_close(d);
}

// The first solve takes more than one batch, and probes are recorded at the end of each.
static void a_probe_of_pressure_leaves_the_solve_alone(void **state) {
    const char *objects[] = {"", "gauge: {type: probe, point: [2, 0.5], measure: pressure}"};
    world worlds[2];
    for (int i = 0; i < 2; i++) {
        worlds[i] = world_make(*state,
                               "{kind: grid, size: [4, 1], cells: [60, 30], objects: {%s}, "
                               "edges: {left: {inflow: [1, 0]}, right: open}}",
                               objects[i]);
        world_step(worlds[i], 2);
    }
    assert_near(
        rasters_differ_by(world_field(worlds[0], "velocity"), world_field(worlds[1], "velocity")),
        0, 0);
    world_end(worlds[0]);
    world_end(worlds[1]);
}

static void a_grid_takes_at_most_80_bytes_a_cell(void **state) {
    (void)state;
    device *d = open_with_threads(1);
    world w =
        world_make(d, "{kind: grid, size: [1, 1], cells: [1024, 1024], params: {confinement: 1, "
                      "viscosity: 1e-7, dye_diffusion: 1e-6}, objects: {rock: {type: "
                      "obstacle, circle: {center: [0.5, 0.5], radius: 0.1}}}}");
    world_step(w, 1);
    assert_below((double)device_used_bytes(d) / (1024 * 1024), 80);
    world_end(w);
    device_close(d);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hash_follows_the_inputs),
        cmocka_unit_test(the_count_of_threads_changes_nothing),
        cmocka_unit_test(other_worlds_and_readers_change_nothing),
        cmocka_unit_test(a_world_saved_in_mid_stroke_goes_on_alike),
        cmocka_unit_test(a_world_saved_with_parts_in_motion_goes_on_alike),
        cmocka_unit_test(a_maze_goes_on_alike),
        cmocka_unit_test(the_state_of_another_size_is_refused),
        cmocka_unit_test(a_probe_of_pressure_leaves_the_solve_alone),
        cmocka_unit_test(a_grid_takes_at_most_80_bytes_a_cell),
        cmocka_unit_test(a_world_past_the_memory_that_is_left_is_refused),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}

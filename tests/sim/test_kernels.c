// Compares the two bodies of every kernel, on the buffers that real worlds give them, and the two
// back ends as wholes. `--no-validation` runs it where Vulkan's validation layer is not installed.

#include "protocol/codec/film/shot.h"
#include "protocol/codec/shell.h"
#include "sim/codec/shell_finder.h"
#include "tests/sim/liquids.h"
#include "tests/sim/mazes.h"
#include "tests/sim/swarms.h"
#include "tests/sim/twin.h"

static const char busy_scene[] =
    "kind: grid\n"
    "size: [2, 1.1]\n"
    "cells: [67, 35]\n"
    "dye_cells: [101, 53]\n"
    "edges: {right: open, top: open}\n"
    "params: {confinement: 1, velocity_decay: 0.2, dye_decay: 0.1}\n"
    "objects:\n"
    "  tap: {type: emitter, circle: {center: [0.2, 0.5], radius: 0.1}, velocity: [4, 1],\n"
    "        dye: [1, 0.5, 0.1]}\n"
    "  rock: {type: obstacle, circle: {center: [0.5, 0.6], radius: 0.13}}\n"
    "  wall: {type: obstacle, box: {min: [1.2, -1], max: [1.21, 2]}, rotation: 0.2}\n"
    "  mean: {type: probe, box: {min: [0, 0], max: [2, 1]}}\n"
    "  peak: {type: probe, circle: {center: [0.4, 0.5], radius: 0.3}, measure: speed, reduce: "
    "max}\n"
    "  spot: {type: probe, point: [0.33, 0.52], measure: velocity.y}\n";

// A viscous channel that wraps, with every shape, and walls that move.
static const char moving_scene[] =
    "kind: grid\n"
    "size: [1.5, 1]\n"
    "cells: [59, 37]\n"
    "substeps: 2\n"
    "edges: {left: wrap, right: wrap, top: {wall: [1, 0]}, bottom: slip}\n"
    "params: {viscosity: 0.01, dye_diffusion: 0.02, buoyancy: 2, confinement: 1}\n"
    "objects:\n"
    "  paddle: {type: obstacle, polygon: [[0.3, 0.3], [0.61, 0.33], [0.4, 0.52]],\n"
    "           motion: {spin: 7}}\n"
    "  boat: {type: obstacle, circle: {center: [1.45, 0.7], radius: 0.11},\n"
    "         motion: {orbit: {center: [1.4, 0.5], period: 0.2}}}\n"
    "  fence: {type: obstacle, line: {points: [[0.9, -1], [0.83, 0.4], [0.95, 2]]}}\n"
    "  mask: {type: obstacle, image: '" CORNER_PNG "'}\n"
    "  ink: {type: fill, box: {min: [0.2, 0.1], max: [1.45, 0.8]}, dye: [1, 0.5, 0]}\n"
    "  photo: {type: fill, image: '" CORNER_PNG "', position: [1.3, 0.1], rotation: 0.3}\n"
    "  sink: {type: drain, circle: {center: [0.2, 0.7], radius: 0.1}, opening: 0.5}\n"
    "  drag: {type: probe, of: paddle, measure: torque.z}\n"
    "  head: {type: probe, polygon: [[0.1, 0.1], [1, 0.2], [0.5, 0.9]], measure: pressure}\n";

static bool validate = true;

static int open_twin(void **state) {
    *state = twin_open(validate);
    return *state ? 0 : -1;
}

static void stir(world w, uint64_t seed, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        for (int i = 0; i < 12; i++) {
            stroke s = random_stroke(&seed, w, 3);
            s.pull = i % 3;
            sim_add_stroke(w.sim, &s);
        }
        world_step(w, 1);
    }
}

static void quantise_every_field(world w) {
    size_t count;
    const field *fields = scene_fields(w.scene, &count);
    for (size_t i = 0; i < count; i++) {
        fault f;
        double scale;
        int16_t *elements = sim_quantise_field(w.sim, &fields[i], &(field_shape){0}, &scale, &f);
        assert_non_null(elements);
        free(elements);
    }
}

static void film(world w, const char *name, int shrink, int frames) {
    fault f;
    shot taken = {0};
    const field *which = scene_find_field(w.scene, name, &f);
    for (int i = 0; i < frames; i++) {
        shot_order order = {
            .shrink = shrink, .wants_join = i == 2, .step = 0.02, .is_tight = i == 2};
        shooting next = {w.sim, which, &order, &taken, .failure = &f};
        sim_shoot(&next, 1);
        assert_true(next.is_taken);
        stir(w, (uint64_t)i, i + 1 < frames);
    }
    shot_clear(&taken);
}

static void the_bodies_agree_on_films(void **state) {
    world w = world_make(*state, busy_scene);
    stir(w, 1, 1);
    film(w, "dye", 0, 3);
    film(w, "dye", 1, 1);
    film(w, "velocity", 0, 2);
    world_end(w);

    w = world_make(*state, "{kind: grid, size: [1, 1], cells: [4, 4], dye_cells: [33, 9100]}");
    stir(w, 2, 1);
    film(w, "dye", 0, 1);
    film(w, "pressure", 2, 1);
    world_end(w);
}

static void the_bodies_agree_in_a_busy_world(void **state) {
    world w = world_make(*state, busy_scene);
    stir(w, 1, 2);
    world_put(w, "wall", NULL);
    stir(w, 2, 1);
    quantise_every_field(w);
    world_end(w);
}

static void the_bodies_agree_among_moving_walls(void **state) {
    world w = world_make(*state, moving_scene);
    stir(w, 5, 1);
    quantise_every_field(w);
    world_end(w);
}

static void the_bodies_agree_in_a_world_that_wraps_both_ways(void **state) {
    world w =
        world_make(*state, "{kind: grid, size: [1, 1], cells: [51, 45], params: {confinement: 1},"
                           " edges: {left: wrap, right: wrap, bottom: wrap, top: wrap}}");
    stir(w, 6, 2);
    world_end(w);
}

// Cells of dye that are far from an edge may still be in the flow's first half cell.
static void the_bodies_agree_under_a_much_finer_dye(void **state) {
    const char *edges[] = {"{}", "{left: wrap, right: wrap, bottom: wrap, top: wrap}"};
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        world w = world_make(
            *state, "{kind: grid, size: [1, 1], cells: [12, 12], dye_cells: [96, 96], edges: %s}",
            edges[i]);
        stir(w, 13, 3);
        world_end(w);
    }
}

// Its last faces are a native stretch of their own.
static void the_bodies_agree_in_a_long_row(void **state) {
    world w = world_make(*state,
                         "{kind: grid, size: [9, 0.25], cells: [288, 8], params: {confinement: 1},"
                         " edges: {left: wrap, right: wrap}}");
    stir(w, 14, 2);
    world_end(w);
}

// The projection has shorter ways for tiles that are far from walls and edges.
static void the_bodies_agree_in_a_wide_world(void **state) {
    world w = world_make(*state, "{kind: grid, size: [2, 1], cells: [261, 131], edges: {top: open},"
                                 " objects: {rock: {type: obstacle, circle: {center: [1.7, 0.4],"
                                 " radius: 0.1}}}}");
    stir(w, 12, 1);
    world_end(w);
}

// It takes enough steps for the pressure to be levelled.
static void the_bodies_agree_where_an_inflow_has_no_way_out(void **state) {
    world w = world_make(*state, "{kind: grid, size: [1, 1], cells: [7, 6], substeps: 32, edges: "
                                 "{left: {inflow: [1, 0.2], profile: parabolic}}}");
    stir(w, 7, 1);
    world_end(w);
}

static void the_bodies_agree_in_a_maze(void **state) {
    world w = maze_make(*state, 8, 2);
    world_step(w, 1);
    world_end(w);
}

static void the_bodies_agree_in_the_smallest_world(void **state) {
    world w = world_make(*state, "{kind: grid, size: [1, 3], cells: [4, 5]}");
    stir(w, 3, 2);
    quantise_every_field(w);
    world_end(w);
}

static void the_bodies_agree_in_the_textbook_step(void **state) {
    fault f;
    textbook *t = textbook_create(*state, 20, &f);
    textbook_input input = {.at = {{0.4, 0.5}}, .velocity = {{3, 1}}, .radius = 0.2, .decay = 1};
    assert_true(t && textbook_step(t, &input, &f));
    textbook_destroy(t);
}

static void the_bodies_agree_on_a_shell(void **state) {
    enum {
        COUNT = 1500
    };
    static vec4 positions[COUNT];
    static float ids[COUNT];
    const double tank[3] = {35.4, 9, 6};
    uint64_t seed = 8;
    for (int i = 0; i < COUNT; i++) {
        for (int axis = 0; axis < 3; axis++)
            positions[i][axis] = (float)random_between(&seed, 0, axis == 1 ? 6 : tank[axis]);
        ids[i] = (float)(COUNT - 1 - i);
    }
    fault f;
    arena *memory = arena_create(*state);
    shell_source source = {
        .positions = arena_buffer(memory, COUNT, sizeof(vec4)),
        .ids = arena_buffer(memory, COUNT, sizeof(float)),
        .dye = arena_buffer(memory, COUNT, sizeof(vec4)),
        .count = COUNT,
        .size = tank,
        .spacing = 1,
    };
    assert_true(arena_commit(memory, &f) &&
                buffer_copy_in(*state, source.positions, positions, sizeof positions, &f) &&
                buffer_copy_in(*state, source.ids, ids, sizeof ids, &f) &&
                buffer_copy_in(*state, source.dye, positions, sizeof positions, &f));

    shell_finder *finder = shell_finder_create(*state, &f);
    shell found = {0};
    for (source.dimensions = 2; source.dimensions <= 3; source.dimensions++) {
        int pitch = 1;
        assert_true(shell_finder_run(finder, &source, &pitch, 400, &found, &f));
        assert_int_equal(pitch, source.dimensions - 1);
    }
    shell_clear(&found);
    shell_finder_destroy(finder);
    arena_destroy(memory);
}

static void the_bodies_agree_in_liquids(void **state) {
    const char *scenes[] = {busy_flat_liquid, busy_spatial_liquid};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        world w = world_make(*state, "%s", scenes[i]);
        liquid_stir(w, 9, 2, 2);
        world_end(w);
    }
}

static void the_bodies_agree_in_pipes(void **state) {
    world w = world_make(
        *state,
        "{kind: pipes, size: [2, 1], cells: [61, 33], params: {dye_diffusion: 0.01, "
        "dye_decay: 2}, objects: {"
        "main: {type: pipe, line: {points: [[0, 0.3], [1, 0.7], [2, 0.4]], width: 0.13}},"
        "in: {type: inlet, circle: {center: [0.1, 0.3], radius: 0.1}, flow: 0.5, dye: [1, 0.5, 0]},"
        "tank: {type: tank, circle: {center: [0.45, 0.5], radius: 0.15}, level: 0.3, dye: [0, 0, "
        "1]},"
        "out: {type: outlet, point: [1.9, 0.43]}, ink: {type: probe, box: {min: [0, 0], max: [2, "
        "1]}}}}");
    stir(w, 10, 3);
    world_end(w);
}

static void the_bodies_agree_in_swarms(void **state) {
    for (int i = 0; i < 4; i++) {
        world w = busy_swarm(*state, 2 + i % 2, i < 2 ? "particles" : "boids", 700);
        stir(w, 11, 2);
        free(liquid_field(w, "position").items);
        free(world_field(w, "density_map").values);
        world_end(w);
    }
}

static void the_bodies_agree_in_a_crowd(void **state) {
    world w = world_make(*state, "{kind: swarm, behavior: boids, size: [1, 1], count: 2500, cells: "
                                 "[8, 8], params: {radius: 0.6}}");
    world_step(w, 2);
    world_end(w);
}

static void the_bodies_agree_on_a_copy(void **state) {
    fault f;
    copier *c = copier_create(*state, 70000, &f);
    assert_true(c && copier_run(c, 1, &f));
    copier_destroy(c);
}

static void every_kernel_has_been_compared(void **state) {
    const char *name = twin_untried_kernel(*state);
    if (name)
        fail_msg("no world in this file gives %s anything to do", name);
}

static device *open_backend(backend which) {
    fault f;
    device *d = device_open(&(device_options){.backend = which, .validate = validate}, &f);
    if (!d)
        fail_msg("%s", f.message);
    return d;
}

// Here whole batches go to Vulkan, two at once, so the validation layer sees their barriers.
static void vulkan_goes_on_from_a_native_checkpoint_and_repeats_itself(void **state) {
    (void)state;
    device *cpu = open_backend(BACKEND_CPU);
    device *vulkan = open_backend(BACKEND_VULKAN);
    world native = world_make(cpu, busy_scene);
    world first = world_make(vulkan, busy_scene);
    world second = world_make(vulkan, busy_scene);
    stir(native, 4, 5);
    world_load(first, world_save(native));
    world_load(second, world_save(native));
    assert_int_equal(world_hash(first), world_hash(native));

    fault f;
    for (int tick = 0; tick < 3; tick++)
        assert_true(sim_step((sim *[]){first.sim, second.sim}, 2, &f));
    world_step(native, 3);
    assert_int_equal(world_hash(first), world_hash(second));
    assert_below(rasters_differ_by(world_field(first, "dye"), world_field(native, "dye")), 0.01);
    assert_near(world_probe(first, "peak"), world_probe(native, "peak"), 0.01);
    quantise_every_field(first);

    world_end(second);
    world_end(first);
    world_end(native);
    device_close(vulkan);
    device_close(cpu);
}

// For each unit of mass.
static double energy_of(world w) {
    vectors velocities = liquid_field(w, "velocity");
    double sum = 0;
    for (size_t i = 0; i < velocities.count; i++)
        sum += pow(vector_length(velocities.items[i]), 2) / 2;
    free(velocities.items);
    return sum / (double)velocities.count + 9.81 * liquid_mean(w, "position").y;
}

static void the_back_ends_agree_on_a_breaking_dam(void **state) {
    (void)state;
    device *devices[] = {open_backend(BACKEND_CPU), open_backend(BACKEND_VULKAN),
                         open_backend(BACKEND_VULKAN)};
    world worlds[3];
    for (int i = 0; i < 3; i++) {
        worlds[i] =
            world_make(devices[i],
                       "{kind: liquid, size: [1, 0.6], spacing: 0.03, params: {compression: 0.05},"
                       "objects: {water: {type: fill, box: {min: [0, 0], max: [0.45, 0.45]}}, log: "
                       "{type: body, density: 500, circle: {center: [0.2, 0.5], radius: 0.06}}}}");
        world_step(worlds[i], 15);
    }
    assert_int_equal(world_hash(worlds[1]), world_hash(worlds[2]));
    assert_near(energy_of(worlds[1]) / energy_of(worlds[0]), 1, 0.002);
    assert_near(liquid_mean(worlds[1], "density").x, liquid_mean(worlds[0], "density").x, 1);
    for (int i = 1; i < 7; i++)
        assert_near(world_sample(worlds[1], MEASURE_LEVEL, 0.1 * i, 0.02),
                    world_sample(worlds[0], MEASURE_LEVEL, 0.1 * i, 0.02), 0.003);
    for (int i = 0; i < 3; i++) {
        world_end(worlds[i]);
        device_close(devices[i]);
    }
}

// Boids arrive in their cells in any order, and in a crowd each sees only some of the others.
static void a_crowd_repeats_itself_on_vulkan(void **state) {
    (void)state;
    device *vulkan = open_backend(BACKEND_VULKAN);
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        world w = world_make(vulkan,
                             "{kind: swarm, behavior: boids, size: [1, 1], count: %d, cells: [8, "
                             "8], params: {radius: 0.5}}",
                             device_describe(vulkan)->is_gpu ? 1000000 : 2500);
        world_step(w, 3);
        hashes[i] = world_hash(w);
        world_end(w);
    }
    assert_int_equal(hashes[0], hashes[1]);
    device_close(vulkan);
}

int main(int argc, char **argv) {
    validate = argc < 2 || strcmp(argv[1], "--no-validation") != 0;
    const struct CMUnitTest bodies[] = {
        cmocka_unit_test(the_bodies_agree_in_a_busy_world),
        cmocka_unit_test(the_bodies_agree_among_moving_walls),
        cmocka_unit_test(the_bodies_agree_in_a_world_that_wraps_both_ways),
        cmocka_unit_test(the_bodies_agree_under_a_much_finer_dye),
        cmocka_unit_test(the_bodies_agree_in_a_long_row),
        cmocka_unit_test(the_bodies_agree_in_a_wide_world),
        cmocka_unit_test(the_bodies_agree_where_an_inflow_has_no_way_out),
        cmocka_unit_test(the_bodies_agree_in_a_maze),
        cmocka_unit_test(the_bodies_agree_in_the_smallest_world),
        cmocka_unit_test(the_bodies_agree_in_the_textbook_step),
        cmocka_unit_test(the_bodies_agree_on_a_shell),
        cmocka_unit_test(the_bodies_agree_on_films),
        cmocka_unit_test(the_bodies_agree_in_liquids),
        cmocka_unit_test(the_bodies_agree_in_pipes),
        cmocka_unit_test(the_bodies_agree_in_swarms),
        cmocka_unit_test(the_bodies_agree_in_a_crowd),
        cmocka_unit_test(the_bodies_agree_on_a_copy),
        cmocka_unit_test(every_kernel_has_been_compared),
    };
    const struct CMUnitTest back_ends[] = {
        cmocka_unit_test(vulkan_goes_on_from_a_native_checkpoint_and_repeats_itself),
        cmocka_unit_test(the_back_ends_agree_on_a_breaking_dam),
        cmocka_unit_test(a_crowd_repeats_itself_on_vulkan),
    };
    return cmocka_run_group_tests(bodies, open_twin, close_device) +
           cmocka_run_group_tests(back_ends, NULL, NULL);
}

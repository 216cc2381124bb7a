// How a solved flow divides among pipes. Each test prints the figure that docs/validation.md gives.

#include "sim/scene/asset.h"
#include "tests/scene/pngs.h"
#include "tests/sim/worlds.h"

#define INLET "in: {type: inlet, pressure: 2000, dye: [1, 0, 0], "
#define METER(name) "q_" #name ": {type: probe, of: " #name ", measure: flow}"

// Its arms slant, and its axis is off the lines of the lattice.
static void a_symmetric_tee_splits_evenly(void **state) {
    world w = world_make(
        *state, "{kind: pipes, size: [2, 2], cells: [256, 256], objects: {"
                "stem: {type: pipe, line: {width: 0.05, points: [[0, 1.003], [1, 1.003]]}},"
                "arms: {type: pipe, line: {width: 0.05, points: [[1.3, 1.803], [1, 1.003], [1.3, "
                "0.203]]}}," INLET "circle: {center: [0.05, 1.003], radius: 0.05}},"
                "up: {type: outlet, circle: {center: [1.3, 1.803], radius: 0.05}},"
                "down: {type: outlet, circle: {center: [1.3, 0.203], radius: 0.05}}," METER(
                    up) "," METER(down) "}}");
    world_step(w, 1);
    double ratio = world_probe(w, "q_up") / world_probe(w, "q_down");
    print_message("the tee splits %.4f to 1\n", ratio);
    assert_near(ratio, 1, 0.01);
    world_end(w);
}

// Between the junctions one branch is 3 m long, and the other 6 m.
static world make_branches(device *d, const char *const names[4], double opening) {
    return world_make(
        d,
        "{kind: pipes, size: [4, 2], cells: [256, 128], objects: {"
        "%s: {type: pipe, line: {width: 0.05, points: [[0, 0.25], [4, 0.25]]}},"
        "%s: {type: pipe, line: {width: 0.05, points: [[0.5, 0.25], [0.5, 1.75], [3.5, 1.75], "
        "[3.5, 0.25]]}},"
        "%s: {type: inlet, pressure: 6000, dye: [1, 0, 0], box: {min: [0, 0.1], max: [0.1, 0.4]}},"
        "%s: {type: outlet, box: {min: [3.9, 0.1], max: [4, 0.4]}},"
        "near: {type: valve, point: [2, 0.25], opening: %g}, far: {type: valve, point: [2, "
        "1.75]}," METER(near) "," METER(far) "}}",
        names[0], names[1], names[2], names[3], opening);
}

static const char *const plain_names[] = {"a", "b", "x", "y"};

static void branches_of_lengths_one_and_two_split_two_to_one(void **state) {
    world w = make_branches(*state, plain_names, 1);
    world_step(w, 1);
    double ratio = world_probe(w, "q_near") / world_probe(w, "q_far");
    print_message("the branches split %.4f to 1\n", ratio);
    assert_near(ratio / 2, 1, 0.05);
    world_end(w);
}

// Objects are kept in the order of their names.
static void the_order_of_objects_changes_nothing(void **state) {
    world first = make_branches(*state, plain_names, 0.4);
    world second = make_branches(*state, (const char *const[]){"y", "x", "b", "a"}, 0.4);
    world_step(first, 90);
    world_step(second, 90);
    assert_true(world_sample(first, MEASURE_DYE_R, 0.6, 0.25) > 0.9);
    assert_near(rasters_differ_by(world_field(first, "dye"), world_field(second, "dye")), 0, 0);
    world_end(first);
    world_end(second);
}

static void the_flow_reroutes_on_the_tick_after_a_turn(void **state) {
    const double openings[] = {0.2, 0.7, 0, 1};
    world turned = make_branches(*state, plain_names, 1);
    world_step(turned, 5);
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        double before = world_probe(turned, "q_far");
        world fresh = make_branches(*state, plain_names, openings[i]);
        world_turn(turned, "near", openings[i]);
        world_step(turned, 1);
        world_step(fresh, 1);
        assert_true(fabs(world_probe(turned, "q_far") / before - 1) > 0.1);
        assert_near(
            rasters_differ_by(world_field(turned, "velocity"), world_field(fresh, "velocity")), 0,
            0);
        world_step(turned, 1);
        assert_near(world_stat(turned, "solves"), 0, 0);
        world_end(fresh);
    }
    world_end(turned);
}

static void dye_arrives_after_length_over_speed_in_a_slanting_pipe(void **state) {
    world w = world_make(
        *state, "{kind: pipes, size: [2, 2], cells: [128, 128], objects: {"
                "main: {type: pipe, line: {width: 0.0625, points: [[0.2, 0.3], [1.8, 1.5]]}},"
                "in: {type: inlet, flow: 0.03125, dye: [1, 0, 0], circle: {center: [0.2, 0.3], "
                "radius: 0.1}},"
                "out: {type: outlet, circle: {center: [1.8, 1.5], radius: 0.1}}}}");
    int ticks = 0;
    for (; ticks < 400 && world_sample(w, MEASURE_DYE_R, 1.8, 1.5) < 0.5; ticks++)
        world_step(w, 1);
    double expected = 60 * 1.8 / 0.5;
    print_message("dye arrives after %d ticks, against %.0f\n", ticks, expected);
    assert_near(ticks / expected, 1, 0.05);
    world_end(w);
}

// A maze

enum {
    SIDE = 512,
    PITCH = 4, // Three cells of pipe, and one of wall.
    ROOMS = SIDE / PITCH,
};

static void wet_between(uint8_t *pixels, int room, int other) {
    int low = room < other ? room : other;
    int high = room + other - low;
    for (int y = low / ROOMS * PITCH; y < (high / ROOMS + 1) * PITCH - 1; y++)
        for (int x = low % ROOMS * PITCH; x < (high % ROOMS + 1) * PITCH - 1; x++)
            pixels[(SIDE - 1 - y) * SIDE + x] = 255;
}

// One that the walk has not been in, or -1.
static int choose_next_room(const int *came_from, int room, uint64_t *seed) {
    int first = (int)random_between(seed, 0, 4);
    for (int i = first; i < first + 4; i++) {
        int way = i / 2 % 2 ? 1 : -1;
        int x = room % ROOMS + (i % 2 ? 0 : way);
        int y = room / ROOMS + (i % 2 ? way : 0);
        if (x >= 0 && y >= 0 && x < ROOMS && y < ROOMS && came_from[y * ROOMS + x] < 0)
            return y * ROOMS + x;
    }
    return -1;
}

// Returns its mask, and how many cells long the one way between its far corners is.
static json_t *draw_maze(int *length) {
    uint8_t *pixels = allocate(SIDE, SIDE);
    int *came_from = allocate((size_t)ROOMS * ROOMS, sizeof *came_from);
    for (int i = 1; i < ROOMS * ROOMS; i++)
        came_from[i] = -1;
    uint64_t seed = 1;
    int room = 0;
    do {
        int next = choose_next_room(came_from, room, &seed);
        if (next >= 0) {
            came_from[next] = room;
            wet_between(pixels, room, next);
        }
        room = next >= 0 ? next : came_from[room];
    } while (room != 0);
    for (room = ROOMS * ROOMS - 1; room != 0; room = came_from[room])
        *length += PITCH;

    struct spng_ihdr header = {.width = SIDE, .height = SIDE, .bit_depth = 8};
    byte_buffer png = png_of_rows(header, pixels, (size_t)SIDE * SIDE);
    json_t *url = asset_url(&image_asset, png.data, png.length);
    byte_buffer_clear(&png);
    free(came_from);
    free(pixels);
    return url;
}

static void a_winding_maze_three_cells_wide_is_solved_at_once(void **state) {
    int length = 0;
    json_t *mask = draw_maze(&length);
    world w =
        world_make(*state,
                   "{kind: pipes, size: [512, 512], cells: [512, 512], mask: '%s', objects: {" INLET
                   "box: {min: [0, 0], max: [3, 3]}},"
                   "out: {type: outlet, box: {min: [508, 508], max: [511, 511]}}}}",
                   json_string_value(mask));
    world_step(w, 1);
    double lost = world_stat(w, "outflow") / world_stat(w, "inflow") - 1;
    double ratio = world_stat(w, "outflow") / (2000.0 * 3 / 1000 / length);
    print_message(
        "the way is %d cells long, and passes %.3f of a straight pipe's flow, losing %.1e\n",
        length, ratio, lost);
    assert_near(lost, 0, 1e-6);
    // A bend shortens the way by less than half of the width, and a room has at most one.
    assert_true(ratio > 1 && ratio < PITCH / (PITCH - 3 * 0.5));
    json_decref(mask);
    world_end(w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_symmetric_tee_splits_evenly),
        cmocka_unit_test(branches_of_lengths_one_and_two_split_two_to_one),
        cmocka_unit_test(the_order_of_objects_changes_nothing),
        cmocka_unit_test(the_flow_reroutes_on_the_tick_after_a_turn),
        cmocka_unit_test(dye_arrives_after_length_over_speed_in_a_slanting_pipe),
        cmocka_unit_test(a_winding_maze_three_cells_wide_is_solved_at_once),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}

// Dividing a world's work, and running another's in between, changes neither.

#include "tests/sim/liquids.h"

enum {
    TICKS = 3
};

static const char wide_grid[] =
    "{kind: grid, size: [1, 1], cells: [301, 333], params: {confinement: 1}, objects: {rock: "
    "{type: obstacle, circle: {center: [0.5, 0.5], radius: 0.1}, motion: {spin: 1}}}}";
static const char small_grid[] = "{kind: grid, size: [1, 1], cells: [16, 16]}";

typedef struct guest {
    world world;
    int interludes;
} guest;

static void step_guest(void *context) {
    guest *g = context;
    if (g->interludes++ < TICKS)
        world_step(g->world, 1);
}

static world start(device *d, const char *text) {
    uint64_t seed = 1;
    world w = world_make(d, "%s", text);
    stroke s = random_stroke(&seed, w, 2);
    sim_add_stroke(w.sim, &s);
    return w;
}

static uint64_t hash_alone(device *d, const char *text) {
    world w = start(d, text);
    world_step(w, TICKS);
    uint64_t hash = world_hash(w);
    world_end(w);
    return hash;
}

static void compare(const device_options *options) {
    device *d = device_open(options, &(fault){0});
    assert_non_null(d);
    const char *const texts[] = {wide_grid, busy_flat_liquid, small_grid};
    world worlds[] = {start(d, texts[0]), start(d, texts[1])};
    guest g = {.world = start(d, texts[2])};

    device_set_interlude(d, (interlude){step_guest, &g});
    for (int tick = 0; tick < TICKS; tick++)
        assert_true(sim_step((sim *[]){worlds[0].sim, worlds[1].sim}, 2, &(fault){0}));
    device_set_interlude(d, (interlude){0});

    assert_true(g.interludes > 4 * TICKS);
    assert_true(sim_last_report(worlds[0].sim)->pass_count > 0);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        world w = i < COUNT_OF(worlds) ? worlds[i] : g.world;
        assert_int_equal(world_hash(w), hash_alone(d, texts[i]));
        world_end(w);
    }
    device_close(d);
}

static void interludes_change_nothing_on_the_native_kernels(void **state) {
    (void)state;
    compare(&(device_options){.backend = BACKEND_CPU, .threads = 1});
    compare(&(device_options){.backend = BACKEND_CPU, .threads = 3});
}

static void interludes_change_nothing_on_vulkan(void **state) {
    (void)state;
    compare(&(device_options){.backend = BACKEND_VULKAN});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(interludes_change_nothing_on_the_native_kernels),
        cmocka_unit_test(interludes_change_nothing_on_vulkan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Worlds that are stepped and filmed together come out as they do alone.

#include "protocol/codec/film/shot.h"
#include "shaders/common/table.h"
#include "tests/sim/worlds.h"

enum {
    ROOM_COUNT = TABLE_ROWS + 8, // More of one size than a dispatch holds.
    ODD_EVERY = 16,
    TICKS = 2,
};

typedef struct room {
    world world;
    uint64_t seed;
    shot taken;
} room;

static room open_room(device *d, int index) {
    const char *size =
        index % ODD_EVERY == 1 ? "[23, 17], edges: {left: wrap, right: wrap}" : "[16, 16]";
    world w = world_make(d,
                         "{kind: grid, size: [1, 1], cells: %s, params: {dye_decay: %d}, objects: "
                         "{goal: {type: probe, measure: ink, box: {min: [0, 0], max: [1, 1]}}}}",
                         size, index % 5);
    return (room){w, .seed = (uint64_t)index + 1};
}

static void close_room(room *r) {
    shot_clear(&r->taken);
    world_end(r->world);
}

static void play(room *rooms, size_t count) {
    sim *sims[ROOM_COUNT];
    shooting shots[ROOM_COUNT];
    fault f;
    for (int tick = 0; tick < TICKS; tick++) {
        for (size_t i = 0; i < count; i++) {
            world w = rooms[i].world;
            stroke s = random_stroke(&rooms[i].seed, w, 2);
            sim_add_stroke(w.sim, &s);
            sims[i] = w.sim;
            static const shot_order order = {.step = 0.002, .is_tight = true};
            shots[i] = (shooting){w.sim, scene_find_field(w.scene, "dye", &f), &order,
                                  &rooms[i].taken, .failure = &f};
        }
        assert_true(sim_step(sims, count, &f));
        sim_shoot(shots, count);
        for (size_t i = 0; i < count; i++)
            assert_true(shots[i].is_taken);
    }
}

static void assert_same_frame(const shot *a, const shot *b) {
    slab scratch = {0};
    packet frames[2] = {0};
    assert_true(shot_write(a, &scratch, &frames[0]) && shot_write(b, &scratch, &frames[1]));
    assert_int_equal(frames[0].size, frames[1].size);
    assert_memory_equal(frames[0].bytes.items, frames[1].bytes.items, frames[0].size);
    slab_clear(&frames[0].bytes);
    slab_clear(&frames[1].bytes);
    slab_clear(&scratch);
}

static void compare(backend chosen) {
    device *d = device_open(&(device_options){.backend = chosen}, &(fault){0});
    assert_non_null(d);
    room *rooms = allocate(ROOM_COUNT, sizeof *rooms);
    for (int i = 0; i < ROOM_COUNT; i++)
        rooms[i] = open_room(d, i);
    play(rooms, ROOM_COUNT);

    for (int i = 0; i < ROOM_COUNT; i++) {
        room alone = open_room(d, i);
        play(&alone, 1);
        assert_int_equal(world_hash(rooms[i].world), world_hash(alone.world));
        assert_true(world_probe(alone.world, "goal") > 0);
        assert_near(world_probe(rooms[i].world, "goal"), world_probe(alone.world, "goal"), 0);
        assert_same_frame(&rooms[i].taken, &alone.taken);
        close_room(&alone);
        close_room(&rooms[i]);
    }
    free(rooms);
    device_close(d);
}

static void company_changes_nothing_on_the_native_kernels(void **state) {
    (void)state;
    compare(BACKEND_CPU);
}

static void company_changes_nothing_on_vulkan(void **state) {
    (void)state;
    compare(BACKEND_VULKAN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(company_changes_nothing_on_the_native_kernels),
        cmocka_unit_test(company_changes_nothing_on_vulkan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Files that earlier versions wrote. They are never written again: whatever changes must still load
// them. Each is at tick 30, with a stroke under way and a player's object. The grid and the liquid
// have a gate on its way up, and the pipes have a tank that is draining. The swarms have an
// attractor that a player holds.

#include <math.h>
#include <stdio.h>

#include "server/core/checkpoint_file.h"
#include "server/core/playback.h"
#include "tests/core/rig.h"

static checkpoint *read_stored(const char *path) {
    static char bytes[1 << 16];
    FILE *in = fopen(path, "rb");
    assert_non_null(in);
    size_t size = fread(bytes, 1, sizeof bytes, in);
    fclose(in);
    fault f;
    checkpoint *c = checkpoint_decode(bytes, size, &f);
    if (!c)
        fail_msg("%s: %s", path, f.message);
    return c;
}

// Takes the checkpoint.
static json_t *run_ten_ticks(rig *r, checkpoint *c) {
    fault f;
    playback *p = playback_start(r->device, rig_time(r), "w", c, &f);
    assert_non_null(p);
    for (int tick = 0; tick < 10; tick++)
        assert_true(playback_tick(p, &f));
    json_t *result = rig_keep(r, playback_result(p, &f));
    playback_destroy(p);
    return result;
}

// `ink` is what the version that wrote it found ten ticks on.
static void check_stored(rig *r, const char *path, double ink) {
    checkpoint *c = read_stored(path);
    assert_int_equal(c->epoch, 3);
    assert_int_equal(c->stroke_count, 1);
    assert_string_equal(edition_owner(c->edition, "pebble"), "player");
    assert_null(scene_find(c->origin->scene, "pebble"));

    json_t *result = run_ten_ticks(r, c);
    assert_holds(r, result, "{tick: 40, epoch: 3, triggers: {goal: true}, events: []}");
    assert_true(fabs(number_at(result, "probes.lift") - 0.45) < 1e-9);
    assert_true(fabs(number_at(result, "bodies.paddle.rotation") - 2 * 40 / 60.0) < 1e-9);
    assert_true(fabs(number_at(result, "probes.ink") / ink - 1) < 0.05);
}

static void checkpoints_of_version_1_go_on(void **fixture) {
    check_stored(*fixture, "tests/stored/grid-1.checkpoint", 0.1025);
    check_stored(*fixture, "tests/stored/liquid-1.checkpoint", 0.1875);
}

static void a_checkpoint_of_pipes_goes_on(void **fixture) {
    rig *r = *fixture;
    checkpoint *c = read_stored("tests/stored/pipes-1.checkpoint");
    assert_int_equal(c->stroke_count, 1);
    assert_string_equal(edition_owner(c->edition, "spur"), "ann");

    json_t *result = run_ten_ticks(r, c);
    assert_holds(r, result, "{tick: 40, epoch: 2, events: []}");
    assert_true(fabs(number_at(result, "probes.level") - 0.09708) < 1e-4);
    assert_true(fabs(number_at(result, "probes.ink") / 0.4319 - 1) < 0.05);
}

// Every stored number must come back from the sim that is made of it.
static void check_swarm(rig *r, const char *path, size_t array_count) {
    checkpoint *c = read_stored(path);
    assert_int_equal(c->stroke_count, 1);
    assert_string_equal(edition_owner(c->edition, "hand"), "ann");
    assert_true(scene_find(c->edition->scene, "hand")->attractor.is_transient);

    fault f;
    sim *loaded = checkpoint_create_sim(c, r->device, &f);
    sim_state again;
    assert_non_null(loaded);
    assert_true(sim_save(loaded, &again, &f));
    assert_true(c->arrays.array_count >= array_count);
    assert_int_equal(sim_state_hash(&again), sim_state_hash(&c->arrays));
    sim_state_clear(&again);
    sim_destroy(loaded);

    assert_holds(r, run_ten_ticks(r, c), "{tick: 40, probes: {all: 60}, events: []}");
}

static void checkpoints_of_swarms_load_whole(void **fixture) {
    check_swarm(*fixture, "tests/stored/particles-1.checkpoint", 2);
    check_swarm(*fixture, "tests/stored/boids-1.checkpoint", 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(checkpoints_of_version_1_go_on),
        RIG_TEST(a_checkpoint_of_pipes_goes_on),
        RIG_TEST(checkpoints_of_swarms_load_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// A liquid's frames: plain and compact, joining, falling behind, and the budget.

#include <math.h>
#include <string.h>

#include "tests/core/rig.h"

// 300 particles that collapse, and a body that falls.
#define DAM_SCENE                                                                                  \
    "{kind: liquid, size: [2, 1.2], spacing: 0.05, tick_rate: 60, params: {compression: 0.05},"    \
    " objects: {water: {type: fill, box: {min: [0, 0], max: [0.75, 1]}, dye: [1, 0.5, 0]},"        \
    " ball: {type: body, density: 500, circle: {center: [1.5, 1], radius: 0.1}}}}"
#define COMPACT "{codec: compact, fields: [position, dye]}"

static void create_running(rig *r) {
    rig_create_as(r, &admin, "w", DAM_SCENE, (world_options){0});
}

// What a viewer has read. It fails the test on a frame that could not be decoded.
typedef struct tally {
    json_int_t last_tick;
    int joins;
    int predicted;
    int shells;
    int switches; // To the shell and back.
    bool is_on_shell;
    double bytes;
} tally;

static void read_frames(client *c, tally *t) {
    json_t *frames = client_read(c, "frame");
    for (size_t i = 0; i < json_array_size(frames); i++) {
        const json_t *frame = json_array_get(frames, i);
        t->bytes += number_at(frame, "size");
        if (at(frame, "base"))
            assert_int_equal(number_at(frame, "base"), t->last_tick);
        if (strcmp(json_string_value(at(frame, "field")), "position") != 0)
            continue;
        bool is_shell = at(frame, "shell") != NULL;
        assert_false(at(frame, "base") && t->is_on_shell);
        t->last_tick = json_integer_value(at(frame, "tick"));
        *(is_shell ? &t->shells : at(frame, "base") ? &t->predicted : &t->joins) += 1;
        t->switches += is_shell != t->is_on_shell;
        t->is_on_shell = is_shell;
    }
}

static void watch_for(rig *r, int ticks, client *c, tally *t) {
    for (int tick = 0; tick < ticks; tick++) {
        rig_wait(r, 1.0 / 60);
        read_frames(c, t);
    }
}

static void plain_frames_of_a_tick_come_together_with_its_poses(void **fixture) {
    rig *r = *fixture;
    rig_create(r, DAM_SCENE);
    client *c = rig_join(r, &viewer, "{fields: [position, id, dye]}");
    client_read(c, NULL);
    rig_step(r, 6);
    rig_wait(r, 0.1);
    json_t *frames = client_read(c, "frame");
    assert_holds(r, frames,
                 "[{field: dye, tick: 6, shape: [300, 3]}, {field: id, tick: 6, shape: [300],"
                 " scale: 1}, {field: position, tick: 6, shape: [300, 2], dtype: <i2}]");
    assert_int_equal(number_at(frames, "1.values.299"), 299);
    assert_true(number_at(frames, "2.bodies.ball.position.1") < 0.99);
    assert_true(json_equal(at(frames, "2.bodies"), at(rig_describe(r, "w"), "bodies")));
}

static void plain_positions_stay_fine_in_a_long_tank(void **fixture) {
    rig *r = *fixture;
    rig_create(r, "{kind: liquid, size: [300, 0.5], spacing: 0.1, objects:"
                  " {drop: {type: fill, box: {min: [299.9, 0], max: [300, 0.1]}}}}");
    json_t *frames = client_read(rig_join(r, &viewer, "{fields: [position]}"), "frame");
    assert_holds(r, frames, "[{shape: [1, 2], dtype: <i4}]");
    assert_float_equal(number_at(frames, "0.values.0"), 299.95, 0.002);
}

static void viewers_share_each_predicted_frame(void **fixture) {
    rig *r = *fixture;
    create_running(r);
    client *first = rig_join(r, &viewer, COMPACT);
    client *second = rig_join(r, &viewer, "{codec: compact, fields: [dye], rate: 45}");
    tally seen[2] = {0};
    r->pool_task_count = 0;
    for (int tick = 0; tick < 30; tick++) {
        watch_for(r, 1, first, &seen[0]);
        read_frames(second, &seen[1]);
    }
    assert_int_equal(r->pool_task_count, 15);
    assert_true(seen[0].joins == 1 && seen[0].predicted == 15);
    assert_memory_equal(&seen[0], &seen[1], sizeof(tally));
    assert_ptr_equal(first->last_frame, second->last_frame);
}

static void a_slower_viewer_is_predicted_at_its_own_rate(void **fixture) {
    rig *r = *fixture;
    create_running(r);
    rig_join(r, &viewer, COMPACT);
    tally seen = {0};
    watch_for(r, 60, rig_join(r, &viewer, "{codec: compact, fields: [dye], rate: 10}"), &seen);
    assert_true(seen.joins == 1 && seen.predicted == 10);
}

static void joiners_share_a_kept_join_frame_and_disturb_nobody(void **fixture) {
    rig *r = *fixture;
    create_running(r);
    client *steady = rig_join(r, &viewer, COMPACT);
    client *joiners[12];
    tally seen = {0};
    tally joined[COUNT_OF(joiners)] = {0};
    for (size_t round = 0; round < 20; round++) {
        watch_for(r, 5, steady, &seen);
        if (round < COUNT_OF(joiners))
            joiners[round] = rig_join(r, &viewer, "{codec: compact, fields: [pressure]}");
        for (size_t i = 0; i <= round && i < COUNT_OF(joiners); i++)
            read_frames(joiners[i], &joined[i]);
    }
    assert_true(seen.joins == 1 && seen.predicted == 50);
    int join_ticks = 0;
    for (size_t i = 0; i < COUNT_OF(joiners); i++) {
        assert_true(joined[i].joins == 1 && joined[i].last_tick == seen.last_tick);
        join_ticks += i == 0 || joined[i].predicted != joined[i - 1].predicted;
    }
    assert_int_equal(join_ticks, 1);
}

static void a_short_stall_loses_nothing_and_a_long_one_ends_in_a_join(void **fixture) {
    rig *r = *fixture;
    create_running(r);
    client *c = rig_join(r, &viewer, COMPACT);
    tally seen = {0};
    read_frames(c, &seen);
    rig_wait(r, 0.1);
    read_frames(c, &seen);
    assert_true(seen.joins == 1 && seen.predicted == 3);

    rig_wait(r, 2);
    read_frames(c, &seen);
    rig_settle(r);
    read_frames(c, &seen);
    assert_true(seen.joins == 2 && seen.predicted == 3 && seen.last_tick == 127);
    watch_for(r, 40, c, &seen);
    assert_true(seen.joins == 2 && seen.last_tick >= 165);
}

static void a_paused_world_gives_a_joiner_new_fields_and_then_rests(void **fixture) {
    rig *r = *fixture;
    rig_create(r, DAM_SCENE);
    client *first = rig_join(r, &viewer, COMPACT);
    rig_step(r, 2);
    rig_wait(r, 1);
    client_read(first, NULL);
    client *second = rig_join(r, &viewer, "{codec: compact, fields: [density]}");
    assert_holds(r, client_read(second, "frame"),
                 "[{field: density, tick: 2}, {field: position, tick: 2}]");
    rig_wait(r, 1);
    assert_true(isinf(rig_settle(r)));
    assert_holds(r, client_read(first, "frame"), "[]");

    rig_step(r, 1);
    assert_holds(r, client_read(first, "frame"), "[{tick: 3, base: 2}, {tick: 3, base: 2}]");
    assert_holds(r, client_read(second, "frame"), "[{tick: 3, base: 2}, {tick: 3, base: 2}]");
}

static void a_new_epoch_starts_with_a_join(void **fixture) {
    rig *r = *fixture;
    create_running(r);
    client *c = rig_join(r, &viewer, COMPACT);
    r->now += 0.05;
    hub_advance(r->hub);
    rig_run_task(r); // The tick. Its frames are still to be made.
    assert_ok(r, rig_send(r, &admin, "[{op: pause}, {op: reset}]"));
    json_t *frames = client_read(c, "frame");
    assert_holds(r, frames, "[{epoch: 2, tick: 0}, {epoch: 2, tick: 0}]");
    assert_null(at(frames, "1.base"));
}

// 3,000 particles, which a drain thins out.
static void past_its_budget_a_viewer_gets_the_shell_until_the_particles_fit(void **fixture) {
    rig *r = *fixture;
    const double budget_bytes = 45000;
    rig_limit(r, (hub_limits){.viewer_bits_per_second = 8 * budget_bytes});
    rig_create_as(r, &admin, "w",
                  "{kind: liquid, size: [6, 6], spacing: 0.1, tick_rate: 30, params: {compression:"
                  " 0.05}, objects: {water: {type: fill, box: {min: [0, 0], max: [6, 5]}},"
                  " sink: {type: drain, box: {min: [0, 0.5], max: [6, 6]}, opening: 0}}}",
                  (world_options){0});
    client *c = rig_join(r, &viewer, COMPACT);
    tally seen = {0};
    watch_for(r, 30, c, &seen);
    assert_true(seen.shells == 16 && seen.joins == 0);
    assert_true(seen.bytes < 16 * budget_bytes / 30);

    assert_ok(r, rig_send(r, &admin, "{op: valve, name: sink, opening: 1}"));
    watch_for(r, 120, c, &seen);
    assert_true(!seen.is_on_shell && seen.switches == 2 && seen.predicted > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(plain_frames_of_a_tick_come_together_with_its_poses),
        RIG_TEST(plain_positions_stay_fine_in_a_long_tank),
        RIG_TEST(viewers_share_each_predicted_frame),
        RIG_TEST(a_slower_viewer_is_predicted_at_its_own_rate),
        RIG_TEST(joiners_share_a_kept_join_frame_and_disturb_nobody),
        RIG_TEST(a_short_stall_loses_nothing_and_a_long_one_ends_in_a_join),
        RIG_TEST(a_paused_world_gives_a_joiner_new_fields_and_then_rests),
        RIG_TEST(a_new_epoch_starts_with_a_join),
        RIG_TEST(past_its_budget_a_viewer_gets_the_shell_until_the_particles_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

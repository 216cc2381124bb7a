// A grid's compact frames: sharing, joining, resting, and parts.

#include <math.h>
#include <string.h>

#include "protocol/byte_buffer.h"
#include "tests/core/remote.h"

#define JET_SCENE                                                                                  \
    SMALL_SCENE ", dye_cells: [64, 64], objects: {jet: {type: emitter, circle: {center: [0.3,"     \
                " 0.5], radius: 0.1}, velocity: [1, 0.2], dye: [1, 0.5, 0]}}}"
#define DYE "{codec: compact, fields: [dye]}"

static const remote_options at_home = {.acks_per_second = 5};

static remotes start(rig *r, const char *text) {
    rig_create_as(r, &admin, "w", text, (world_options){0});
    return (remotes){.rig = r};
}

static void forty_viewers_cost_one_encode(void **fixture) {
    rig *r = *fixture;
    remotes group = start(r, JET_SCENE);
    remote_state *last = NULL;
    for (int i = 0; i < 40; i++)
        last = remotes_add(&group, DYE, at_home);
    remotes_wait(&group, 0.01);
    remotes_zero_tallies(&group);
    r->pool_task_count = 0;
    remotes_wait(&group, 1);
    assert_int_equal(r->pool_task_count, 30);
    assert_true(last->tally.frames == 30 && last->tally.joins == 0);
    remotes_clear(&group);
}

static void the_top_tier_comes_at_the_rate_asked_for_up_to_sixty(void **fixture) {
    remotes group = start(*fixture, JET_SCENE);
    remote_state *fast = remotes_add(&group, "{codec: compact, fields: [dye], rate: 144}", at_home);
    remotes_wait(&group, 0.01);
    remotes_zero_tallies(&group);
    remotes_wait(&group, 1);
    assert_int_equal(fast->tally.frames, 60);
    remotes_clear(&group);
}

static void joiners_have_a_picture_at_once_from_two_join_frames_a_second(void **fixture) {
    remotes group = start(*fixture, JET_SCENE);
    remote_state *steady = remotes_add(&group, DYE, at_home);
    int join_count = 0;
    json_int_t last_join = -1;
    for (int i = 0; i < 40; i++) {
        remote_state *joiner = remotes_add(&group, DYE, at_home);
        remotes_wait(&group, 0.05);
        assert_true(joiner->tally.joins == 1 && joiner->tick == steady->tick);
        json_int_t joined_after = steady->tally.frames - joiner->tally.frames;
        join_count += joined_after != last_join;
        last_join = joined_after;
    }
    assert_in_range(join_count, 3, 5);
    assert_int_equal(steady->tally.joins, 1);
    remotes_clear(&group);
}

static void coming_and_going_makes_no_more_join_frames(void **fixture) {
    rig *r = *fixture;
    rig_create(r, JET_SCENE);
    client *c = rig_join(r, &viewer, NULL);
    for (int i = 0; i < 50; i++) {
        client_send(c, "{op: subscribe, codec: compact, fields: [dye]}");
        assert_holds(r, client_read(c, "frame"), "[{tick: 0, tier: 0}]");
        client_send(c, "{op: subscribe}");
        rig_wait(r, 0.02);
    }
    assert_in_range(r->pool_task_count, 2, 3);
}

static void a_paused_world_gives_a_joiner_its_picture_and_then_rests(void **fixture) {
    rig *r = *fixture;
    remotes group = start(r, JET_SCENE);
    remote_state *first = remotes_add(&group, DYE, at_home);
    remotes_wait(&group, 1);
    assert_ok(r, rig_send(r, &admin, "{op: pause}"));
    remotes_wait(&group, 1);
    remote_state *second = remotes_add(&group, DYE, at_home);
    remotes_wait(&group, 0.004);
    assert_true(second->tally.frames == 1 && second->tick == first->tick);
    remotes_wait(&group, 1);
    assert_true(isinf(rig_settle(r)));

    remotes_zero_tallies(&group);
    rig_step(r, 1);
    remotes_wait(&group, 0.1);
    assert_true(first->tally.frames == 1 && second->tally.frames == 1 && second->tally.joins == 0);
    remotes_clear(&group);
}

static void a_world_at_rest_sends_nothing_and_wakes_at_a_stroke(void **fixture) {
    rig *r = *fixture;
    remotes group = start(r, TAP_SCENE);
    remote_state *first = remotes_add(&group, DYE, at_home);
    remotes_wait(&group, 1);
    remote_state *second = remotes_add(&group, DYE, at_home);
    remotes_wait(&group, 1);
    remotes_zero_tallies(&group);
    r->pool_task_count = 0;
    remotes_wait(&group, 2.1);
    assert_true(first->tally.bytes == 0 && second->tally.bytes == 0);
    assert_in_range(r->pool_task_count, 4, 5);

    double tick = number_at(rig_send(r, &ann, "{" DAB "}"), "tick");
    remotes_wait(&group, 0.036);
    assert_true(first->tick >= tick && second->tick >= tick);
    remotes_clear(&group);
}

static void poses_arrive_though_the_picture_is_still(void **fixture) {
    remotes group = start(*fixture, SMALL_SCENE
                          ", objects: {eye: {type: probe, point: [0.2, 0.5], measure: ink,"
                          " motion: {orbit: {center: [0.5, 0.5], period: 2}}}}}");
    remote_state *v = remotes_add(&group, DYE, at_home);
    remotes_wait(&group, 1.01);
    assert_int_equal(v->tally.frames, 31);
    remotes_clear(&group);
}

static void low_tiers_are_smaller(void **fixture) {
    rig *r = *fixture;
    rig_limit(r, (hub_limits){.viewer_bits_per_second = 1.5e5});
    rig_create(r, SMALL_SCENE ", dye_cells: [256, 128]}");
    assert_holds(r, client_read(rig_join(r, &viewer, DYE), "frame"),
                 "[{tier: 4, shape: [32, 64, 3]}]");
}

static void an_ack_has_no_reply_and_leaves_no_record(void **fixture) {
    rig *r = *fixture;
    rig_create(r, JET_SCENE);
    client *c = rig_join(r, &viewer, DYE);
    client_read(c, NULL);
    client_send(c, "{op: ack, tick: 0}");
    client_send(c, "{op: ack, tick: 1000000}");
    assert_holds(r, client_read(c, NULL), "[]");
    assert_int_equal(rig_world(r)->journal.count, 0);
    assert_refused(r, rig_send(r, &viewer, "{op: ack, tick: 0}"), "invalid_argument",
                   "ack works only on a WebSocket");
}

static void a_large_frame_comes_in_parts_with_nothing_between_them(void **fixture) {
    rig *r = *fixture;
    rig_create(r, JET_SCENE);
    rig_step(r, 60);
    client *whole = rig_join(r, &viewer, "{fields: [dye]}");
    client *c = rig_join(r, &viewer, "{fields: [dye], max_message: 1024}");
    client_read(whole, NULL);
    const message *expected = whole->last_frame; // The world still holds it.

    byte_buffer joined = {0};
    for (int index = 0; joined.length < expected->size;) {
        message *m = peer_take(c->peer);
        json_t *part = rig_keep(r, client_parse(c, m));
        if (index > 0 || at(part, "index")) {
            assert_holds(r, part, "{type: part, index: %d, count: %zu}", index++,
                         (expected->size + 959) / 960);
            assert_true(m->size <= 1024);
            byte_buffer_append(&joined, c->last_data, c->last_data_size);
            client_send(c, "{id: 1, op: ack, tick: 0}");
        }
        message_release(m);
    }
    assert_true(joined.length == expected->size && joined.length > 1024);
    assert_memory_equal(joined.data, expected->bytes, joined.length);
    assert_true(json_array_size(client_read(c, "reply")) > 1);
    byte_buffer_clear(&joined);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(forty_viewers_cost_one_encode),
        RIG_TEST(the_top_tier_comes_at_the_rate_asked_for_up_to_sixty),
        RIG_TEST(joiners_have_a_picture_at_once_from_two_join_frames_a_second),
        RIG_TEST(coming_and_going_makes_no_more_join_frames),
        RIG_TEST(a_paused_world_gives_a_joiner_its_picture_and_then_rests),
        RIG_TEST(a_world_at_rest_sends_nothing_and_wakes_at_a_stroke),
        RIG_TEST(poses_arrive_though_the_picture_is_still),
        RIG_TEST(low_tiers_are_smaller),
        RIG_TEST(an_ack_has_no_reply_and_leaves_no_record),
        RIG_TEST(a_large_frame_comes_in_parts_with_nothing_between_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

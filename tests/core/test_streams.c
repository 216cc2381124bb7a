// Frames and summaries: who gets which, how often, and at what cost.

#include <math.h>

#include "tests/core/rig.h"

static void create_running(rig *r) {
    rig_create_as(r, &admin, "w", TAP_SCENE, (world_options){0});
}

// Lets time pass for clients that read all the while, and counts what each gets of one type.
static void count_messages(rig *r, int ticks, client *const *clients, size_t client_count,
                           const char *type, size_t *counts) {
    for (size_t i = 0; i < client_count; i++)
        client_read(clients[i], NULL);
    for (int tick = 0; tick < ticks; tick++) {
        rig_wait(r, 1.0 / 60);
        for (size_t i = 0; i < client_count; i++)
            counts[i] += json_array_size(client_read(clients[i], type));
    }
}

static void a_frame_stands_alone_and_holds_the_field(void **fixture) {
    rig *r = *fixture;
    rig_create(r, SMALL_SCENE ", dye_cells: [32, 16]}");
    assert_ok(
        r, rig_send(r, &admin, "{op: dye, at: [0.515625, 0.28125], radius: 0.2, dye: [0, 3, 0]}"));
    rig_step(r, 1);
    json_t *frames = client_read(rig_join(r, &viewer, "{fields: [dye, velocity]}"), "frame");
    assert_holds(r, frames,
                 "[{field: dye, epoch: 1, tick: 1, codec: plain, shape: [16, 32, 3], dtype: <i2,"
                 " bytes: 3072, offset: 0}, {field: velocity, shape: [16, 16, 2]}]");
    double sampled =
        number_at(rig_send(r, &viewer, "{op: sample, at: [[0.515625, 0.28125]]}"), "values.0");
    const json_t *green = json_array_get(at(frames, "0.values"), (4 * 32 + 16) * 3 + 1);
    assert_true(sampled > 2.5);
    assert_float_equal(json_number_value(green), sampled, number_at(frames, "0.scale"));
}

static void a_paused_world_sends_one_frame_and_then_nothing(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    client *first = rig_join(r, &viewer, "{fields: [dye], summary: 10}");
    rig_wait(r, 1);
    assert_holds(r, client_read(first, NULL),
                 "[{type: presence}, {type: summary, tick: 0}, {type: frame, tick: 0}]");
    rig_wait(r, 10);
    assert_holds(r, client_read(first, NULL), "[]");
    assert_true(isinf(rig_settle(r)));

    assert_holds(r, client_read(rig_join(r, &viewer, "{fields: [dye]}"), "frame"), "[{tick: 0}]");
    assert_int_equal(r->pool_task_count, 1);
}

static void the_last_tick_before_a_rest_always_arrives(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    client *frames = rig_join(r, &viewer, "{fields: [dye], rate: 1}");
    client *summaries = rig_join(r, &viewer, "{summary: 1}");
    rig_step(r, 7);
    rig_wait(r, 1);
    assert_holds(r, client_read(frames, "frame"), "[{tick: 7}]");
    assert_holds(r, client_read(summaries, "summary"), "[{tick: 7, probes: {ink: 0}}]");
}

static void each_viewer_gets_its_rate_and_all_share_each_encode(void **fixture) {
    rig *r = *fixture;
    create_running(r);
    client *clients[] = {
        rig_join(r, &viewer, "{fields: [dye]}"),
        rig_attach(r, (peer_options){.caller = &viewer}, "{fields: [dye]}"),
        rig_join(r, &viewer, "{fields: [dye], rate: 10}"),
        rig_join(r, &viewer, NULL),
    };
    size_t counts[COUNT_OF(clients)] = {0};
    r->pool_task_count = 0;
    count_messages(r, 60, clients, COUNT_OF(clients), "frame", counts);
    assert_memory_equal(counts, ((size_t[]){30, 30, 10, 0}), sizeof counts);
    assert_int_equal(r->pool_task_count, 30);
    assert_ptr_equal(clients[0]->last_frame, clients[1]->last_frame);
}

static void nothing_comes_more_often_than_once_a_tick(void **fixture) {
    rig *r = *fixture;
    create_running(r);
    client *c = rig_join(r, &viewer, "{fields: [dye], rate: 1000, summary: 1000}");
    size_t frames = 0;
    size_t summaries = 0;
    count_messages(r, 30, &c, 1, "frame", &frames);
    count_messages(r, 30, &c, 1, "summary", &summaries);
    assert_int_equal(frames, 30);
    assert_int_equal(summaries, 30);
}

static void a_frame_shows_the_tick_that_was_due_with_it(void **fixture) {
    rig *r = *fixture;
    create_running(r);
    client *c = rig_join(r, &viewer, "{fields: [dye]}");
    rig_wait(r, 2.0 / 60);
    assert_holds(r, client_read(c, "frame"), "[{tick: 3}]");
}

static void nothing_is_encoded_while_nobody_watches(void **fixture) {
    rig *r = *fixture;
    create_running(r);
    client *leaver = rig_join(r, &viewer, "{fields: [dye]}");
    client *quitter = rig_join(r, &viewer, "{fields: [velocity]}");
    rig_wait(r, 0.2);
    client_leave(leaver);
    client_send(quitter, "{op: subscribe}");
    r->pool_task_count = 0;
    rig_wait(r, 1);
    assert_int_equal(r->pool_task_count, 0);
    assert_holds(r, client_read(quitter, "frame"), "[]");
}

static void a_stalled_viewer_holds_only_the_newest_and_replies_go_first(void **fixture) {
    rig *r = *fixture;
    create_running(r);
    client *c = rig_join(r, &ann, "{fields: [dye], summary: 30}");
    int wake_count = c->wake_count;
    rig_wait(r, 2);
    client_send(c, "{id: 1, " DAB "}");
    assert_int_equal(c->wake_count, wake_count);
    assert_holds(
        r, client_read(c, NULL),
        "[{id: 1}, {type: presence}, {type: summary, tick: 120}, {type: frame, tick: 121}]");
}

static void a_slow_link_gets_every_field_in_turn(void **fixture) {
    rig *r = *fixture;
    create_running(r);
    client *c = rig_join(r, &viewer, "{fields: [dye, velocity], summary: 60}");
    client_read(c, NULL);
    size_t sizes[3];
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        rig_wait(r, 0.1);
        message *m = peer_take(c->peer);
        sizes[i] = m->size;
        message_release(m);
    }
    assert_true(sizes[0] != sizes[1] && sizes[1] != sizes[2] && sizes[0] != sizes[2]);
}

static void no_frame_of_an_old_epoch_follows_a_reset(void **fixture) {
    rig *r = *fixture;
    create_running(r);
    client *c = rig_join(r, &viewer, "{fields: [dye]}");
    r->now += 1;
    hub_advance(r->hub);
    rig_run_task(r); // The tick. Its frame is still to be made.
    assert_ok(r, rig_send(r, &admin, "[{op: pause}, {op: reset}]"));
    assert_holds(r, client_read(c, "frame"), "[{epoch: 2, tick: 0}]");
}

static void plain_frames_keep_within_a_budget_that_is_set(void **fixture) {
    rig *r = *fixture;
    rig_limit(r, (hub_limits){.viewer_bits_per_second = 8000});
    create_running(r);
    client *c = rig_join(r, &viewer, "{fields: [dye]}");
    double bytes = 0;
    for (int tick = 0; tick < 240; tick++) {
        rig_wait(r, 1.0 / 60);
        json_t *frames = client_read(c, "frame");
        bytes += json_array_size(frames) ? number_at(frames, "0.size") : 0;
    }
    assert_in_range(bytes, 4000, 4700); // Four seconds, a burst of half a second, and one frame.
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_frame_stands_alone_and_holds_the_field),
        RIG_TEST(a_paused_world_sends_one_frame_and_then_nothing),
        RIG_TEST(the_last_tick_before_a_rest_always_arrives),
        RIG_TEST(each_viewer_gets_its_rate_and_all_share_each_encode),
        RIG_TEST(nothing_comes_more_often_than_once_a_tick),
        RIG_TEST(a_frame_shows_the_tick_that_was_due_with_it),
        RIG_TEST(nothing_is_encoded_while_nobody_watches),
        RIG_TEST(a_stalled_viewer_holds_only_the_newest_and_replies_go_first),
        RIG_TEST(a_slow_link_gets_every_field_in_turn),
        RIG_TEST(plain_frames_keep_within_a_budget_that_is_set),
        RIG_TEST(no_frame_of_an_old_epoch_follows_a_reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

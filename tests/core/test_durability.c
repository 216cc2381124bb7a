// What waits for the store, what happens when it is slow or full, and how much it is given.

#include "server/core/durable/cursors.h"
#include "tests/core/vault.h"

static void a_change_is_acknowledged_after_its_commit_and_many_share_one(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    client *c = rig_join(r, &ann, NULL);
    size_t commits = vault_store(r)->commit_count;
    rig_stall_disk(r, true);
    client_send(c, "{id: 1, op: valve, name: tap, opening: 1}");
    for (int id = 2; id <= 4; id++)
        client_send(c, "{id: %d, key: k, " DAB "}", id);
    client_send(c, "{id: 5, op: sample, at: [[0, 0]]}");
    assert_holds(r, client_read(c, "reply"), "[]");
    assert_true(rig_ink(r) == 0);

    rig_stall_disk(r, false);
    rig_settle(r);
    assert_holds(r, client_read(c, "reply"),
                 "[{id: 1, ok: true}, {id: 2, ok: true}, {id: 3, ok: true}, {id: 4}, {id: 5}]");
    assert_int_equal(vault_store(r)->commit_count, commits + 2);
    assert_int_equal(fake_store_count(vault_store(r), "w", LOG_JOURNAL), 2);
}

static void strokes_and_checkpoints_are_stored_ten_times_a_second(void **fixture) {
    rig *r = *fixture;
    vault_stop(r, &(hub_limits){.checkpoint_seconds = 0.03});
    hub_begin(r->hub);
    rig_create_as(r, &admin, "w", TAP_SCENE, (world_options){0});
    client *c = rig_join(r, &ann, NULL);
    size_t commits = vault_store(r)->commit_count;
    for (int i = 0; i < 60; i++) {
        client_send(c, "{" DAB "}");
        rig_wait(r, 1.0 / 60);
    }
    assert_in_range(vault_store(r)->commit_count - commits, 8, 10);
    vault_linger(r);
    assert_int_equal(fake_store_count(vault_store(r), "w", LOG_JOURNAL), 60);

    client_send(c, "{key: k, " DAB "}");
    assert_int_equal(fake_store_count(vault_store(r), "w", LOG_JOURNAL), 61);
}

static void an_event_is_seen_nowhere_before_it_is_durable(void **fixture) {
    rig *r = *fixture;
    rig_create_as(r, &admin, "w", TAP_SCENE, (world_options){0});
    client *c = rig_join(r, &admin, NULL);
    rig_stall_disk(r, true);
    client_send(c, "{op: put, name: t, object: {type: trigger, probe: ink, below: 1}}");
    rig_wait(r, 0.5);
    assert_holds(r, rig_describe(r, "w"), "{tick: 31, seq: 0}");
    assert_holds(r, client_read(c, "event"), "[]");
    assert_holds(r, rig_events(r, 0), "{events: []}");

    rig_stall_disk(r, false);
    rig_settle(r);
    assert_holds(r, client_read(c, "event"), "[{seq: 1, tick: 2}]");
}

static void a_step_is_answered_after_its_events(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    assert_ok(r, rig_send(r, &admin,
                          "{op: put, name: t, object: {type: trigger, probe: ink, below: 1}}"));
    rig_stall_disk(r, true);
    ticket stepping;
    rig_post(r, &admin, rig_parse(r, "{op: step, ticks: 1}"), &stepping);
    rig_wait(r, 0.2);
    assert_holds(r, rig_describe(r, "w"), "{tick: 1, seq: 0}");
    assert_null(stepping.body);

    rig_stall_disk(r, false);
    rig_settle(r);
    assert_holds(r, rig_keep(r, stepping.body), "{ok: true, tick: 1}");
    assert_holds(r, rig_events(r, 0), "{events: [{seq: 1, tick: 1}]}");
}

static void a_deleted_world_s_last_event_reaches_the_next_of_its_name_once_durable(void **fixture) {
    rig *r = *fixture;
    rig_create(r, BEATING_SCENE);
    rig_stall_disk(r, true);
    client_send(rig_join(r, &admin, NULL), "{op: step}");
    assert_true(hub_delete_world(r->hub, &admin, "w", &(fault){0}));
    ticket t;
    hub_create_world(r->hub, &admin, "w", rig_scene(r, TAP_SCENE), &(world_options){0},
                     rig_responder(&t));
    rig_settle(r);
    client *c = rig_join(r, &viewer, "{after: 0}");
    assert_holds(r, rig_describe(r, "w"), "{epoch: 2, seq: 0}");

    rig_stall_disk(r, false);
    rig_settle(r);
    rig_keep(r, t.body);
    assert_holds(r, client_read(c, "event"), "[{epoch: 1, seq: 1}]");
    vault_crash(r);
    assert_holds(r, rig_events(r, 0), "{events: [{epoch: 1, seq: 1}]}");
}

static void worlds_hold_while_the_disk_is_a_second_behind(void **fixture) {
    rig *r = *fixture;
    rig_create_as(r, &admin, "w", TAP_SCENE, (world_options){0});
    client *c = rig_join(r, &ann, NULL);
    rig_stall_disk(r, true);
    client_send(c, "{id: 1, " DAB "}");
    rig_wait(r, 0.9);
    assert_healthy(r);
    rig_wait(r, 2);
    assert_holds(r, rig_describe(r, "w"), "{tick: 60}");
    assert_unhealthy(r, "behind");
    assert_logged(r, "the disk is a second behind");
    assert_refused(r, rig_send(r, &ann, "{" DAB "}"), "unavailable", "behind");
    assert_refused(r, rig_create_as(r, &admin, "x", TAP_SCENE, (world_options){0}), "unavailable",
                   "behind");
    assert_false(hub_delete_world(r->hub, &admin, "w", &(fault){0}));
    assert_true(rig_ink(r) > 0.5);

    rig_stall_disk(r, false);
    rig_wait(r, 0.5);
    assert_holds(r, client_read(c, "reply"), "[{id: 1, ok: true}]");
    assert_holds(r, rig_describe(r, "w"), "{tick: 91, stats: {late_ticks: 0}}");
    assert_healthy(r);
}

static void a_reply_does_not_wait_for_ever_on_a_disk_that_hangs(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    client *c = rig_join(r, &ann, NULL);
    rig_stall_disk(r, true);
    client_send(c, "[{id: 1, " DAB "}, {id: 2, " DAB "}]");
    rig_wait(r, 6);
    assert_holds(r, client_read(c, "reply"),
                 "[{id: 1, error: {code: unavailable}}, {id: 2, ok: false}]");
}

static void a_full_disk_acknowledges_nothing_and_a_retry_applies_once(void **fixture) {
    rig *r = *fixture;
    rig_create(r, BEATING_SCENE);
    vault_store(r)->refuses_commits = true;
    assert_refused(r, rig_send(r, &admin, "[{key: k, " DAB "}, {key: s, op: step}]"), "unavailable",
                   "same `key`");
    rig_wait(r, 3);
    assert_unhealthy(r, "cannot write");
    assert_holds(r, r->log, "['the disk is full; worlds hold until it can be written']");
    assert_holds(r, rig_events(r, 0), "{events: []}");
    assert_refused(r, rig_send(r, &admin, "{key: k, " DAB "}"), "unavailable", "cannot write");

    vault_store(r)->refuses_commits = false;
    rig_wait(r, 1);
    assert_healthy(r);
    assert_holds(r, rig_send(r, &admin, "[{key: k, " DAB "}, {key: s, op: step}]"),
                 "{ok: true, tick: 1}");
    assert_holds(r, rig_events(r, 0), "{events: []}");
    assert_int_equal(fake_store_count(vault_store(r), "w", LOG_JOURNAL), 1);
    rig_step(r, 30);
    assert_true(json_array_size(vault_events(r, 0)) > 0);
}

static void a_server_whose_disk_is_full_can_stop(void **fixture) {
    rig *r = *fixture;
    rig_create_as(r, &admin, "w", BEATING_SCENE, (world_options){0});
    vault_store(r)->refuses_commits = vault_store(r)->refuses_blobs = true;
    rig_wait(r, 1);
    vault_crash(r);
    assert_healthy(r);
}

static void a_checkpoint_that_cannot_be_written_is_tried_again(void **fixture) {
    rig *r = *fixture;
    vault_stop(r, &(hub_limits){.checkpoint_seconds = 0.1});
    hub_begin(r->hub);
    rig_create(r, BEATING_SCENE);
    vault_store(r)->refuses_blobs = true;
    rig_step(r, 20);
    assert_unhealthy(r, "checkpoints");
    assert_logged(r, "the disk is full; the checkpoints before it stay in use");
    assert_refused(r, rig_send(r, &admin, "{op: save, name: a}"), "unavailable", "disk");
    assert_int_equal(json_object_size(at(rig_describe(r, "w"), "saves")), 0);

    vault_store(r)->refuses_blobs = false;
    rig_wait(r, 6);
    assert_healthy(r);
    assert_int_equal(json_object_size(vault_store(r)->blobs), 1);
}

static void a_world_at_rest_writes_nothing_and_an_unstirred_one_little(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    rig_create_as(r, &admin, "idle", SMALL_SCENE ", idle: pause}", (world_options){0});
    fake_store before = *vault_store(r);
    rig_wait(r, 3600);
    assert_int_equal(vault_store(r)->commit_count, before.commit_count);

    assert_ok(r, rig_send(r, &admin, "{op: resume}"));
    before = *vault_store(r);
    rig_wait(r, 20);
    assert_in_range(vault_store(r)->commit_count - before.commit_count, 3, 5);
    assert_in_range(vault_store(r)->written_bytes - before.written_bytes, 1, 2000);
}

static void what_is_stored_levels_off_and_goes_with_its_world(void **fixture) {
    rig *r = *fixture;
    vault_stop(r, &(hub_limits){.events = 8, .checkpoint_seconds = 0.2, .history_seconds = 1});
    hub_begin(r->hub);
    rig_create(r, BEATING_SCENE);
    fake_store *s = vault_store(r);
    for (int round = 1; round <= 100; round++) {
        assert_ok(r, rig_send(r, &ann, "{op: force, at: [0, 0], pull: 0.1}"));
        rig_step(r, 6);
        vault_linger(r);
        assert_in_range(json_object_size(s->blobs), 0, 3);
        assert_in_range(fake_store_count(s, "w", LOG_JOURNAL), 1, 26);
        assert_in_range(fake_store_count(s, "w", LOG_EVENTS), 0, 48);
        if (round > 10)
            assert_in_range(6 * round - number_at(rig_describe(r, "w"), "earliest_tick"), 60, 156);
    }
    assert_true(number_at(rig_describe(r, "w"), "seq") > 100);

    assert_ok(r, rig_send(r, &admin, "{op: save, key: k, name: a}"));
    assert_true(hub_delete_world(r->hub, &admin, "w", &(fault){0}));
    vault_linger(r);
    assert_int_equal(json_object_size(s->blobs), 0);
    assert_int_equal(json_object_size(s->notes), 1);
    for (store_log log = 0; log < STORE_LOG_COUNT; log++)
        assert_int_equal(fake_store_count(s, "w", log) > 0, log == LOG_EVENTS);
}

static json_t *read_stored(rig *r, uint64_t after, size_t limit) {
    ticket t;
    hub_read_stored_events(r->hub, "w", after, limit, rig_responder(&t));
    rig_settle(r);
    return rig_keep(r, t.body);
}

static void a_cursor_and_the_events_after_it_outlive_a_crash_and_their_world(void **fixture) {
    rig *r = *fixture;
    rig_create(r, BEATING_SCENE);
    rig_step(r, 30);
    hub_set_cursor(r->hub, "w", "scores", 2);
    assert_true(hub_delete_world(r->hub, &admin, "w", &(fault){0}));
    vault_linger(r);
    vault_crash(r);
    assert_holds(r, hub_cursors(r->hub), "{w: {scores: 2}}");
    assert_holds(r, read_stored(r, 2, 2), "{events: [{seq: 3}, {seq: 4}]}");

    for (int i = 0; i < 64; i++) {
        char name[] = {'x', (char)('a' + i / 8), (char)('a' + i % 8), '\0'};
        rig_create_as(r, &admin, name, TAP_SCENE, (world_options){.paused = true});
        assert_true(hub_delete_world(r->hub, &admin, name, &(fault){0}));
    }
    rig_settle(r);
    assert_int_equal(json_object_size(hub_cursors(r->hub)), 0);
    rig_create(r, BEATING_SCENE);
    rig_step(r, 1);
    assert_holds(r, read_stored(r, 2, 2), "{gap: {after: 2}, events: [{epoch: 2}]}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        VAULT_TEST(a_change_is_acknowledged_after_its_commit_and_many_share_one),
        VAULT_TEST(strokes_and_checkpoints_are_stored_ten_times_a_second),
        VAULT_TEST(an_event_is_seen_nowhere_before_it_is_durable),
        VAULT_TEST(a_step_is_answered_after_its_events),
        VAULT_TEST(a_deleted_world_s_last_event_reaches_the_next_of_its_name_once_durable),
        VAULT_TEST(worlds_hold_while_the_disk_is_a_second_behind),
        VAULT_TEST(a_reply_does_not_wait_for_ever_on_a_disk_that_hangs),
        VAULT_TEST(a_full_disk_acknowledges_nothing_and_a_retry_applies_once),
        VAULT_TEST(a_server_whose_disk_is_full_can_stop),
        VAULT_TEST(a_checkpoint_that_cannot_be_written_is_tried_again),
        VAULT_TEST(a_world_at_rest_writes_nothing_and_an_unstirred_one_little),
        VAULT_TEST(what_is_stored_levels_off_and_goes_with_its_world),
        VAULT_TEST(a_cursor_and_the_events_after_it_outlive_a_crash_and_their_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

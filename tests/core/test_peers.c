// A peer's greeting, replies, presence and end.

#include "tests/core/rig.h"

static void hello_comes_first_and_says_where_the_world_stands(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    rig_step(r, 3);
    assert_ok(r, rig_send(r, &bob,
                          "{op: put, name: rock, object: {type: obstacle, circle: {center: [0, 0], "
                          "radius: 0.1}}}"));
    client *c = rig_attach(r, (peer_options){.caller = &ann, .guest = "secret"}, NULL);
    assert_int_equal(c->wake_count, 1);
    rig_settle(r);
    assert_holds(r, client_read(c, NULL),
                 "[{type: hello, protocol: 1, world: w, role: play, player: ann, guest: secret,"
                 " epoch: 1, tick: 3, seq: 0, paused: true, backend: cpu, connection: 1,"
                 " owners: {rock: bob}, scene: {objects: {rock: {type: obstacle}}},"
                 " ops: [force, dye, valve, sample, subscribe, ack, cursor, put, remove, move,"
                 " set]}, {type: presence, world: w, count: 1, cursors: []}]");
    assert_false(peer_has_output(c->peer));
}

static void a_bad_subscription_is_refused_before_anything_is_sent(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    const char *const subscriptions[] = {"{fields: [die]}", "{rate: 0}", "{feilds: [dye]}"};
    for (size_t i = 0; i < COUNT_OF(subscriptions); i++) {
        fault f;
        peer_options options = {.caller = &ann,
                                .subscription = rig_parse(r, "%s", subscriptions[i])};
        assert_null(peer_attach(r->hub, "w", &options, &f));
        assert_int_equal(f.status, STATUS_INVALID_ARGUMENT);
    }
    assert_holds(r, rig_keep(r, hub_list_worlds(r->hub, &ann)), "{worlds: [{viewers: 0}]}");
}

static void a_command_without_an_id_gets_failures_only(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    client *c = rig_join(r, &ann, NULL);
    client_send(c, "{" DAB "}");
    client_send(c, "[{" DAB "}, {" DAB "}]");
    assert_holds(r, client_read(c, "reply"), "[]");

    client_send(c, "{id: 0, " DAB "}");
    client_send(c, "{op: reset}");
    client_send(c, "[{" DAB "}, {op: reset}]");
    fault f;
    fail(&f, STATUS_INVALID_ARGUMENT, "not JSON");
    peer_refuse(c->peer, NULL, &f);
    assert_holds(r, client_read(c, "reply"),
                 "[{id: 0, ok: true}, {ok: false}, {ok: false, index: 1},"
                 " {ok: false, error: {message: not JSON}}]");
}

static void each_command_of_an_array_with_an_id_gets_its_own_reply(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    client *c = rig_join(r, &ann, NULL);
    client_send(c, "[{id: 1, " DAB "}, {" DAB "}, {id: 2, op: sample, at: [[0, 0]]}]");
    client_send(c, "[{id: 3, " DAB "}, {op: reset}, {id: 4, " DAB "}]");
    assert_holds(r, client_read(c, "reply"),
                 "[{id: 1, ok: true, tick: 1}, {id: 2, tick: 0, values: [0]},"
                 " {id: 3, ok: false}, {id: 4, error: {code: permission_denied}}]");
}

static void a_peer_may_leave_while_its_requests_wait(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    client *c = rig_join(r, &admin, "{fields: [dye]}");
    peer_receive(c->peer,
                 rig_parse(r, "[{id: 1, op: step, ticks: 5}, {id: 2, op: sample, at: []}]"));
    client_read(c, NULL);
    client_leave(c);
    int wake_count = c->wake_count;
    rig_wait(r, 1);
    assert_int_equal(c->wake_count, wake_count);
    assert_holds(r, rig_describe(r, "w"), "{tick: 5}");
}

static void presence_coalesces_and_follows_cursors_and_departures(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    client *watcher = rig_join(r, &viewer, NULL);
    client *mover = rig_join(r, &ann, NULL);
    for (int i = 1; i <= 10; i++) {
        client_send(mover, "{op: cursor, at: [%d, 0.5]}", i);
        rig_wait(r, 0.1);
    }
    assert_holds(r, client_read(watcher, NULL),
                 "[{count: 2, cursors: [{connection: 2, player: ann, at: [10, 0.5]}]}]");

    client_send(mover, "{op: cursor, at: null}");
    rig_wait(r, 0.1);
    assert_holds(r, client_read(watcher, NULL), "[{count: 2, cursors: []}]");
    client_send(mover, "{op: cursor, at: [0, 0]}");
    client_leave(mover);
    rig_wait(r, 0.1);
    assert_holds(r, client_read(watcher, NULL), "[{count: 1, cursors: []}]");
}

static void presence_holds_the_cursors_that_moved_last(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    client *c = NULL;
    for (int i = 1; i <= 40; i++) {
        c = rig_join(r, &ann, NULL);
        client_send(c, "{op: cursor, at: [0, 0]}");
    }
    rig_wait(r, 0.1);
    json_t *news = at(client_read(c, "presence"), "0");
    assert_holds(r, news, "{count: 40}");
    assert_int_equal(json_array_size(at(news, "cursors")), PRESENCE_MAX_CURSORS);
    assert_true(number_at(news, "cursors.0.connection") == 9);
}

static void a_cursor_placed_over_http_fades(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    client *c = rig_join(r, &viewer, NULL);
    assert_ok(r, rig_send(r, &ann, "{op: cursor, at: [1, 1]}"));
    rig_wait(r, 1);
    assert_holds(r, client_read(c, NULL), "[{cursors: [{connection: 0, player: ann}]}]");
    rig_wait(r, 5);
    assert_holds(r, client_read(c, NULL), "[{cursors: []}]");
}

static void a_peer_that_lets_messages_pile_up_is_ended_and_harms_nobody(void **fixture) {
    rig *r = *fixture;
    rig_limit(r, (hub_limits){.queued_bytes = 4096});
    rig_create(r, TAP_SCENE);
    client *stalled = rig_join(r, &viewer, NULL);
    client *reader = rig_join(r, &viewer, NULL);
    int wake_count = stalled->wake_count;
    for (int i = 0; i < 100; i++) {
        assert_ok(r, rig_send(r, &ann, "{op: valve, name: tap, opening: 1}"));
        assert_int_equal(json_array_size(client_read(reader, "change")), 1);
    }
    assert_null(peer_ending(reader->peer));
    assert_int_equal(peer_ending(stalled->peer)->status, STATUS_RESOURCE_EXHAUSTED);
    assert_int_equal(stalled->wake_count, wake_count + 1);
    assert_null(peer_take(stalled->peer));
}

static void a_peer_ends_when_its_token_does(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    caller brief = ann;
    brief.expiry_utc = hub_utc(r->hub) + 10;
    client *silent = rig_join(r, &brief, NULL);
    client *talker = rig_join(r, &brief, NULL);
    rig_wait(r, 9.5);
    assert_null(peer_ending(silent->peer));
    assert_float_equal(rig_settle(r) - r->now, 0.5, 1e-3);

    r->now += 1;
    client_send(talker, "{op: valve, name: tap, opening: 1}");
    assert_int_equal(peer_ending(talker->peer)->status, STATUS_UNAUTHENTICATED);
    assert_int_equal(peer_ending(silent->peer)->status, STATUS_UNAUTHENTICATED);
    assert_holds(r, rig_describe(r, "w"), "{scene: {objects: {tap: {opening: 0}}}}");
}

static void closing_the_hub_lets_peers_read_what_was_theirs(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    client *c = rig_join(r, &ann, NULL);
    client_send(c, "{id: 1, " DAB "}");
    hub_close(r->hub);
    assert_false(hub_is_closed(r->hub));
    assert_int_equal(peer_ending(c->peer)->status, STATUS_UNAVAILABLE);
    assert_holds(r, client_read(c, NULL), "[{id: 1, ok: true}]");
    assert_refused(r, rig_create_as(r, &admin, "x", TAP_SCENE, (world_options){0}), "unavailable",
                   "stopping");
    assert_true(hub_is_closed(r->hub));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(hello_comes_first_and_says_where_the_world_stands),
        RIG_TEST(a_bad_subscription_is_refused_before_anything_is_sent),
        RIG_TEST(a_command_without_an_id_gets_failures_only),
        RIG_TEST(each_command_of_an_array_with_an_id_gets_its_own_reply),
        RIG_TEST(a_peer_may_leave_while_its_requests_wait),
        RIG_TEST(presence_coalesces_and_follows_cursors_and_departures),
        RIG_TEST(presence_holds_the_cursors_that_moved_last),
        RIG_TEST(a_cursor_placed_over_http_fades),
        RIG_TEST(a_peer_that_lets_messages_pile_up_is_ended_and_harms_nobody),
        RIG_TEST(a_peer_ends_when_its_token_does),
        RIG_TEST(closing_the_hub_lets_peers_read_what_was_theirs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

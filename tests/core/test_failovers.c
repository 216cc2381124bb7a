// Worlds that lose their node.

#include <stdio.h>

#include "server/core/digest.h"
#include "tests/core/relays.h"

static void kill_owner(fake_cluster *all, double seconds_until_revoked) {
    fake_member *owner = fake_cluster_owner(all);
    owner->is_cut_off = true;
    rig_wait(all->rig, seconds_until_revoked);
    fake_node_revoke(owner);
}

static void a_failover_keeps_the_socket_and_never_turns_back_the_tick(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, JET_SCENE, false);
    client *c = enter(r, &ann, "{fields: [dye]}");
    rig_wait(r, 3);
    double last_tick = number_at(client_read(c, "frame"), "0.tick");
    fake_member *old = fake_cluster_owner(all);
    old->is_cut_off = true;
    uint64_t stopped_at = fake_cluster_world(all)->state.tick;
    client_send(c, "{" DAB ", id: 1}");
    rig_wait(r, 2);
    assert_int_equal(fake_cluster_world(all)->state.tick, stopped_at);
    assert_holds(r, client_read(c, NULL),
                 "[{id: 1, error: {code: unavailable}}, {type: service, available: false}]");

    client_send(c, "{" DAB ", id: 2}");
    fake_node_revoke(old);
    rig_settle(r);
    assert_true(fake_cluster_owner(all) != old);
    json_t *news = client_read(c, NULL);
    assert_holds(r, news,
                 "[{type: service, available: true}, {id: 2, ok: true}, {type: presence, count: 1},"
                 " {type: frame, epoch: 1}]");
    assert_true(number_at(news, "3.tick") >= last_tick);
    fake_cluster_destroy(all);
}

static void an_edit_that_was_never_stored_is_announced_as_undone(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, TAP_SCENE, true);
    client *c = enter(r, &admin, NULL);
    all->stored->refuses_commits = true;
    client_send(c, "[{op: put, name: rock, " ROCK "}, {op: valve, name: tap, opening: 1},"
                   " {op: set, params: {confinement: 0.5}}, {op: resume}]");
    assert_int_equal(json_array_size(client_read(c, "change")), 4);
    kill_owner(all, 2);
    all->stored->refuses_commits = false;
    rig_wait(r, 1);
    assert_holds(r, client_read(c, "change"),
                 "[{op: remove, name: rock, by: null}, {op: put, name: tap, object: {opening: 0}},"
                 " {op: set, params: {confinement: 0}}, {op: pause, paused: true}]");
    fake_cluster_destroy(all);
}

static void a_node_that_stops_hands_over_without_a_failure(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, TAP_SCENE, false);
    client *c = enter(r, &ann, NULL);
    rig_wait(r, 1);
    client_read(c, NULL);
    hub_close(fake_cluster_owner(all)->hub);
    peer_receive(c->peer, rig_parse(r, "{" DAB ", id: 1}"));
    client_send(c, "{" DAB ", id: 2}");
    rig_wait(r, 0.3);
    assert_holds(r, client_read(c, NULL), "[{id: 1, ok: true}, {id: 2, ok: true}, {count: 1}]");
    assert_int_equal(fake_cluster_world(all)->journal.count, 2);
    fake_cluster_destroy(all);
}

static void a_kick_holds_on_every_front_and_the_next_node(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, TAP_SCENE, true);
    client *kicked = enter(r, &ann, NULL);
    r->hub = fake_cluster_add_front(all)->hub;
    client_send(enter(r, &admin, NULL), "{op: kick, player: ann, seconds: 60}");
    assert_int_equal(peer_ending(kicked->peer)->status, STATUS_PERMISSION_DENIED);
    kill_owner(all, 2);
    rig_wait(r, 1);
    assert_false(hub_check_world(r->hub, &ann, "w", &(fault){0}));
    assert_true(hub_check_world(r->hub, &bob, "w", &(fault){0}));
    fake_cluster_destroy(all);
}

static void a_command_in_a_failover_waits_for_the_ticks_that_were_seen(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, JET_SCENE, false);
    client *c = enter(r, &ann, "{fields: [dye]}");
    rig_wait(r, 0.9);
    double last_tick = number_at(client_read(c, "frame"), "0.tick");
    fake_member *old = fake_cluster_owner(all);
    old->is_cut_off = true;
    rig_wait(r, 2);
    client_send(c, "{op: put, name: rock, " ROCK "}");
    fake_node_revoke(old);
    rig_settle(r);
    json_t *changes = client_read(c, "change");
    assert_holds(r, changes, "[{name: rock, by: ann}]");
    assert_true(number_at(changes, "0.tick") > last_tick);
    fake_cluster_destroy(all);
}

static void a_failover_spares_the_neighbours_of_a_kicked_guest(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, TAP_SCENE, true);
    caller guest = {.role = ROLE_PLAY, .player = "one", .is_guest = true, .address = "192.0.2.1"};
    client *kicked = enter(r, &guest, NULL);
    snprintf(guest.player, sizeof guest.player, "two");
    client *neighbour = enter(r, &guest, NULL);
    client_send(enter(r, &admin, NULL), "{op: kick, player: one, seconds: 60}");
    kill_owner(all, 2);
    rig_wait(r, 1);
    assert_true(peer_ending(kicked->peer) && !peer_ending(neighbour->peer));
    assert_int_equal(fake_cluster_world(all)->presence.count, 2);
    fake_cluster_destroy(all);
}

static void garbled_letters_abort_no_member(void **fixture) {
    static const char *const commands[] = {
        "{op: valve, name: jet, opening: 0.5, id: 1}",
        "[{op: subscribe, fields: [dye], summary: 30, after: 0}, {op: cursor, at: [0.5, 0.5]}]",
        "{op: set, params: {confinement: 0.5}}",
        "{op: subscribe, codec: compact, fields: [dye, velocity], id: 2}",
        "{op: reset}",
        "{op: kick, player: bob, seconds: 0.001}",
    };
    rig *r = *fixture;
    fake_cluster *all = start(r, BELL_SCENE, false);
    for (int round = 0; round < 20; round++) {
        all->garbling = 0.3;
        client *c = enter(r, &admin, "{fields: [dye], summary: 30, after: 0}");
        for (int i = 0; i < 30; i++) {
            client_send(c, "%s", commands[(size_t)i % COUNT_OF(commands)]);
            rig_wait(r, 0.03);
            for (message *m; (m = peer_take(c->peer));)
                message_release(m);
        }
        client_leave(c);
        all->garbling = 0;
        fake_node_revoke(fake_cluster_owner(all));
        rig_wait(r, 0.5);
    }
    client *c = enter(r, &ann, NULL);
    client_send(c, "{" DAB ", id: 1}");
    assert_holds(r, client_read(c, "reply"), "[{id: 1, ok: true}]");
    fake_cluster_destroy(all);
}

// What one client makes of all that it is sent.
typedef struct belief {
    json_t *objects;
    json_t *answered; // {ID: whether it succeeded}
    json_int_t seq;
} belief;

static void believe(belief *b, const json_t *news) {
    const char *name = json_string_value(at(news, "name"));
    if (at(news, "scene")) {
        json_object_clear(b->objects);
        json_object_update(b->objects, at(news, "scene.objects"));
    } else if (at(news, "object")) {
        json_object_set(b->objects, name, at(news, "object"));
    } else if (name) {
        assert_int_equal(json_object_del(b->objects, name), 0);
    } else if (at(news, "edge")) {
        assert_int_equal(json_integer_value(at(news, "seq")), ++b->seq);
    } else if (at(news, "id")) {
        assert_null(json_object_get(b->answered, json_string_value(at(news, "id"))));
        json_object_set(b->answered, json_string_value(at(news, "id")), at(news, "ok"));
    }
}

static void wait_and_listen(client *c, belief *b, double seconds) {
    rig_wait(c->rig, seconds);
    json_t *news = client_read(c, NULL);
    for (size_t i = 0; i < json_array_size(news); i++)
        believe(b, json_array_get(news, i));
}

static void disturb(fake_cluster *all) {
    fake_member *m = &all->members[(int)(3 * fake_cluster_random(all))];
    double choice = fake_cluster_random(all);
    if (choice < 0.03)
        m->is_cut_off = true;
    else if (choice < 0.2)
        m->is_cut_off = false;
    else if (choice < 0.25)
        fake_node_revoke(m);
    all->stored->refuses_commits = fake_cluster_random(all) < 0.05;
}

static void weather_storm(rig *r, uint64_t seed) {
    const int command_count = 150;
    fake_cluster *all = start(r, BELL_SCENE, false);
    client *c = enter(r, &admin, "{after: 0}");
    belief b = {rig_keep(r, json_object()), rig_keep(r, json_object()), 0};
    all->random = seed;
    all->loss = 0.02;
    for (int i = 0; i < command_count; i++) {
        disturb(all);
        client_send(c, "{op: put, id: r%d, name: r%d, " ROCK "}", i, i);
        wait_and_listen(c, &b, 0.2 * fake_cluster_random(all));
    }
    all->loss = 0;
    all->stored->refuses_commits = false;
    for (size_t i = 0; i < all->member_count; i++)
        all->members[i].is_cut_off = false;
    wait_and_listen(c, &b, 5);

    const world *w = fake_cluster_world(all);
    assert_null(peer_ending(c->peer));
    assert_int_equal(digest_tree(0, b.objects),
                     digest_tree(0, at(world_scene(w)->document, "objects")));
    assert_true(b.seq > 10 && (uint64_t)b.seq == w->events.last_seq);
    assert_int_equal(json_object_size(b.answered), command_count);
    const char *name;
    const json_t *has_succeeded;
    TREE_FOR_EACH(b.answered, name, has_succeeded) {
        assert_true(json_is_false(has_succeeded) || scene_find(world_scene(w), name));
    }
    fake_cluster_destroy(all);
}

static void no_storm_loses_a_reply_an_edit_or_an_event(void **fixture) {
    for (uint64_t seed = 1; seed <= 8; seed++) {
        weather_storm(*fixture, seed);
        rig_limit(*fixture, (hub_limits){0});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_failover_keeps_the_socket_and_never_turns_back_the_tick),
        RIG_TEST(an_edit_that_was_never_stored_is_announced_as_undone),
        RIG_TEST(a_node_that_stops_hands_over_without_a_failure),
        RIG_TEST(a_kick_holds_on_every_front_and_the_next_node),
        RIG_TEST(a_command_in_a_failover_waits_for_the_ticks_that_were_seen),
        RIG_TEST(a_failover_spares_the_neighbours_of_a_kicked_guest),
        RIG_TEST(garbled_letters_abort_no_member),
        RIG_TEST(no_storm_loses_a_reply_an_edit_or_an_event),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

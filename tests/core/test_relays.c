// Fronts and nodes, with letters that may be lost and leases that may be revoked.

#include <stdio.h>

#include "server/core/digest.h"
#include "server/core/node/claims.h"
#include "tests/core/fake_cluster.h"
#include "tests/core/remote.h"

#define JET                                                                                        \
    "jet: {type: emitter, circle: {center: [0.3, 0.5], radius: 0.1}, velocity: [1, 0.2],"          \
    " dye: [1, 0.5, 0]}"
#define JET_SCENE SMALL_SCENE ", objects: {" JET "}}"
// It crosses its threshold again and again by itself.
#define BELL_SCENE                                                                                 \
    SMALL_SCENE                                                                                    \
    ", objects: {" JET ", buoy: {type: obstacle, circle: {center: [0.7, 0.5], radius:"             \
    " 0.05}, motion: {orbit: {center: [0.7, 0.6], period: 0.5}}}, x: {type: probe, of:"            \
    " buoy, measure: position.x}, bell: {type: trigger, probe: x, above: 0.7}}}"
#define ROCK "object: {type: obstacle, circle: {center: [0.8, 0.2], radius: 0.05}}"
#define DYE "{codec: compact, fields: [dye]}"

static const remote_options at_home = {.acks_per_second = 5};

static fake_cluster *start(rig *r, const char *text, bool is_paused) {
    fake_cluster *all = fake_cluster_create(r);
    fake_member *first = fake_cluster_add_node(all);
    fake_cluster_add_node(all);
    fake_node_create(first, "w", text, is_paused);
    return all;
}

static client *enter(rig *r, const caller *who, const char *subscription) {
    client *c = rig_attach(r, (peer_options){.caller = who, .format = WIRE_JSON}, subscription);
    rig_settle(r);
    return c;
}

static void kill_owner(fake_cluster *all, double seconds_until_revoked) {
    fake_member *owner = fake_cluster_owner(all);
    owner->is_cut_off = true;
    rig_wait(all->rig, seconds_until_revoked);
    fake_node_revoke(owner);
}

static void hello_comes_first_with_the_nodes_scene(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, TAP_SCENE, true);
    client *first = rig_attach(r, (peer_options){.caller = &ann, .format = WIRE_JSON}, NULL);
    peer_refuse(first->peer, NULL, &(fault){STATUS_INVALID_ARGUMENT, .message = "nonsense"});
    assert_false(peer_has_output(first->peer));
    client_send(first, "{op: put, name: rock, id: 1, " ROCK "}");
    assert_holds(r, client_read(first, NULL),
                 "[{type: hello, epoch: 1, backend: cpu, paused: true}, {ok: false},"
                 " {type: change, name: rock}, {id: 1, ok: true}, {type: presence, count: 1}]");

    json_t *hello = at(client_read(enter(r, &bob, NULL), "hello"), "0");
    assert_holds(r, hello, "{owners: {rock: ann}}");
    assert_int_equal(digest_tree(0, at(hello, "scene")),
                     digest_tree(0, world_scene(fake_cluster_world(all))->document));
    fake_cluster_destroy(all);
}

static void a_nodes_letters_do_not_grow_with_viewers_or_fronts(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, JET_SCENE, false);
    fake_member *owner = fake_cluster_owner(all);
    hub *fronts[] = {r->hub, fake_cluster_add_front(all)->hub};
    remotes group = {.rig = r};
    size_t counts[2];
    for (int round = 0; round < 2; round++) {
        remote_state *last = NULL;
        for (int i = 0; i < (round == 0 ? 1 : 40); i++) {
            r->hub = fronts[i % 2];
            last = remotes_add(&group, DYE, at_home);
        }
        remotes_wait(&group, 1);
        remotes_zero_tallies(&group);
        owner->sent_count = 0;
        remotes_wait(&group, 1);
        assert_true(last->tally.frames == 30 && last->tally.joins == 0);
        counts[round] = owner->sent_count;
    }
    assert_int_equal(counts[1], counts[0]);
    assert_int_equal(fake_cluster_world(all)->presence.count, 41);
    remotes_clear(&group);
    fake_cluster_destroy(all);
}

static void a_world_at_rest_sends_each_viewer_one_plain_frame(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, TAP_SCENE, true);
    client *first = enter(r, &admin, "{fields: [dye], summary: 10}");
    assert_holds(r, client_read(first, "frame"), "[{field: dye, tick: 0}]");
    rig_wait(r, 1);
    client *second = enter(r, &viewer, "{fields: [dye, velocity], summary: 10}");
    assert_int_equal(json_array_size(client_read(second, "frame")), 2);
    rig_wait(r, 1);
    assert_holds(r, client_read(first, NULL), "[{type: presence}]");

    client_send(first, "{op: step, ticks: 3}");
    rig_wait(r, 1);
    assert_holds(r, client_read(second, "summary"), "[{tick: 3}]");
    assert_holds(r, client_read(enter(r, &viewer, NULL), "hello"), "[{tick: 3}]");
    fake_cluster_destroy(all);
}

static void a_subscription_in_an_array_counts_only_with_the_rest(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, TAP_SCENE, true);
    client *c = enter(r, &ann, NULL);
    client_send(c, "[{op: subscribe, fields: [dye]}, {op: valve, name: none, opening: 1}]");
    assert_holds(r, client_read(c, "frame"), "[]");
    client_send(c, "[{op: subscribe, fields: [dye]}, {op: valve, name: tap, opening: 1}]");
    assert_holds(r, client_read(c, "frame"), "[{field: dye}]");

    rig_stall_disk(r, true);
    client_send(c, "{op: valve, name: tap, opening: 0, id: 1}");
    client_send(c, "{op: subscribe, id: 2}");
    rig_stall_disk(r, false);
    rig_settle(r);
    assert_holds(r, client_read(c, "reply"), "[{id: 1, ok: true}, {id: 2, ok: true}]");
    fake_cluster_destroy(all);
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

static void strokes_that_await_no_reply_share_their_commits(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, TAP_SCENE, false);
    client *c = enter(r, &ann, NULL);
    all->stored->commit_count = 0;
    for (int i = 0; i < 60; i++) {
        client_send(c, "{" DAB "}");
        rig_wait(r, 1.0 / 60);
    }
    assert_in_range(all->stored->commit_count, 8, 11);
    client_send(c, "{" DAB ", id: 1}");
    assert_holds(r, client_read(c, "reply"), "[{id: 1, ok: true}]");
    assert_int_equal(fake_store_count(all->stored, "w", LOG_JOURNAL), 61);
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

static void a_deleted_world_frees_its_name_and_keeps_its_numbers(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, BELL_SCENE, false);
    client *c = enter(r, &ann, NULL);
    rig_wait(r, 1);
    uint64_t seq = fake_cluster_world(all)->last_seq;
    fake_member *owner = fake_cluster_owner(all);
    assert_true(seq > 0 && hub_delete_world(owner->hub, NULL, "w", &(fault){0}));
    rig_settle(r);
    assert_int_equal(peer_ending(c->peer)->status, STATUS_NOT_FOUND);
    assert_false(claims_have(owner->hub, "w"));
    assert_int_equal(json_object_size(all->stored->blobs), 0);

    fake_node_create(owner + 1, "w", TAP_SCENE, true);
    assert_holds(r, client_read(enter(r, &ann, NULL), "hello"), "[{epoch: 2, seq: %d}]", (int)seq);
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

static void viewers_of_frames_decode_through_lost_letters(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, JET_SCENE, false);
    remotes group = {.rig = r};
    remote_state *watching = remotes_add(&group, DYE, at_home);
    all->loss = 0.05;
    remotes_wait(&group, 10);
    all->loss = 0;
    remotes_wait(&group, 2);
    assert_true(watching->tally.joins > 3);
    assert_true((uint64_t)watching->tick + 2 >= fake_cluster_world(all)->state.tick);
    remotes_clear(&group);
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

static void a_command_counts_though_its_socket_closes_at_once(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, TAP_SCENE, true);
    client *c = rig_attach(r, (peer_options){.caller = &ann}, NULL);
    peer_receive(c->peer, rig_parse(r, "{op: put, name: rock, " ROCK "}"));
    client_leave(c);
    rig_settle(r);
    assert_non_null(scene_find(world_scene(fake_cluster_world(all)), "rock"));
    assert_int_equal(fake_cluster_world(all)->presence.count, 0);
    fake_cluster_destroy(all);
}

static void one_who_resumes_on_a_lagging_front_gets_no_event_twice(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, BELL_SCENE, false);
    client *earlier = enter(r, &viewer, NULL);
    all->members[0].is_lagging = true;
    rig_wait(r, 1);
    int seq = (int)fake_cluster_world(all)->events.last_seq;
    assert_true(seq > 0);
    char after[32];
    snprintf(after, sizeof after, "{after: %d}", seq);
    client *resuming = enter(r, &viewer, after);
    client_send(earlier, "{op: subscribe, after: %d}", seq);
    all->members[0].is_lagging = false;
    rig_settle(r);
    assert_holds(r, client_read(resuming, NULL), "[{type: hello, seq: %d}, {type: presence}]", seq);
    assert_holds(r, client_read(earlier, "gap"), "[]");
    assert_holds(r, client_read(enter(r, &viewer, "{after: 999}"), "gap"), "[{after: 999}]");
    fake_cluster_destroy(all);
}

static void a_lost_feed_leaves_no_front_wrong_about_a_world_at_rest(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, TAP_SCENE, true);
    fake_cluster_world(all)->origin = ORIGIN_DEMO;
    client *c = enter(r, &admin, NULL);
    assert_int_equal(hub_origin(r->hub, "w"), ORIGIN_DEMO);
    all->lost_topic = "news";
    fake_node_create(fake_cluster_owner(all), "w", JET_SCENE, true);
    assert_int_equal(hub_origin(r->hub, "w"), ORIGIN_CLIENT);
    client_send(c, "{op: step, ticks: 3}");
    assert_holds(r, client_read(enter(r, &viewer, NULL), "hello"), "[{epoch: 2, tick: 3}]");
    fake_cluster_destroy(all);
}

static void a_subscription_counts_before_the_steps_of_its_array(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, TAP_SCENE, true);
    client *c = enter(r, &admin, NULL);
    peer_receive(c->peer, rig_parse(r, "[{op: subscribe, fields: [dye]}, {op: step, ticks: 9}]"));
    peer_receive(c->peer, rig_parse(r, "{op: subscribe, fields: [velocity]}"));
    rig_wait(r, 1);
    assert_holds(r, client_read(c, "frame"), "[{field: velocity, tick: 9}]");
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

static void a_viewer_cannot_fill_the_way_to_a_node(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, TAP_SCENE, true);
    client *c = enter(r, &viewer, NULL);
    json_t *junk = rig_keep(r, json_pack("{s:o}", "op", json_sprintf("%500000s", "")));
    for (int i = 0; i < 40; i++)
        peer_receive(c->peer, junk);
    assert_in_range(all->members[0].sent_bytes, 500000, 6000000);
    rig_settle(r);
    assert_int_equal(json_array_size(client_read(c, "reply")), 40);
    fake_cluster_destroy(all);
}

static void do_nothing(void *context) {
    (void)context;
}

static void a_front_gets_more_worlds_than_nats_holds_at_once(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, TAP_SCENE, true);
    peer *peers[24];
    char names[COUNT_OF(peers)][8];
    for (size_t i = 0; i < COUNT_OF(peers); i++) {
        snprintf(names[i], sizeof names[i], "w%zu", i);
        fake_node_create(fake_cluster_owner(all), names[i], BELL_SCENE, true);
    }
    all->most_queued_bytes = 16000;
    peer_options options = {.caller = &viewer, .wake = do_nothing};
    for (size_t i = 0; i < COUNT_OF(peers); i++)
        peers[i] = peer_attach(r->hub, names[i], &options, &(fault){0});
    rig_settle(r);
    for (size_t i = 0; i < COUNT_OF(peers); i++) {
        assert_true(peer_has_output(peers[i]) && !peer_ending(peers[i]));
        peer_detach(peers[i]);
    }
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
        RIG_TEST(hello_comes_first_with_the_nodes_scene),
        RIG_TEST(a_nodes_letters_do_not_grow_with_viewers_or_fronts),
        RIG_TEST(a_world_at_rest_sends_each_viewer_one_plain_frame),
        RIG_TEST(a_subscription_in_an_array_counts_only_with_the_rest),
        RIG_TEST(a_failover_keeps_the_socket_and_never_turns_back_the_tick),
        RIG_TEST(an_edit_that_was_never_stored_is_announced_as_undone),
        RIG_TEST(strokes_that_await_no_reply_share_their_commits),
        RIG_TEST(a_node_that_stops_hands_over_without_a_failure),
        RIG_TEST(a_deleted_world_frees_its_name_and_keeps_its_numbers),
        RIG_TEST(a_kick_holds_on_every_front_and_the_next_node),
        RIG_TEST(viewers_of_frames_decode_through_lost_letters),
        RIG_TEST(a_command_in_a_failover_waits_for_the_ticks_that_were_seen),
        RIG_TEST(a_command_counts_though_its_socket_closes_at_once),
        RIG_TEST(one_who_resumes_on_a_lagging_front_gets_no_event_twice),
        RIG_TEST(a_lost_feed_leaves_no_front_wrong_about_a_world_at_rest),
        RIG_TEST(a_subscription_counts_before_the_steps_of_its_array),
        RIG_TEST(a_failover_spares_the_neighbours_of_a_kicked_guest),
        RIG_TEST(a_viewer_cannot_fill_the_way_to_a_node),
        RIG_TEST(a_front_gets_more_worlds_than_nats_holds_at_once),
        RIG_TEST(garbled_letters_abort_no_member),
        RIG_TEST(no_storm_loses_a_reply_an_edit_or_an_event),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Fronts and nodes, with letters that may be lost.

#include <stdio.h>

#include "server/core/digest.h"
#include "server/core/node/claims.h"
#include "server/core/peer_private.h"
#include "tests/core/relays.h"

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

static void a_viewer_is_told_of_plain_frames_too_large_to_relay(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, JET_SCENE, true);
    client *first = enter(r, &admin, "{fields: [solid]}");
    client_send(first, "{op: step, ticks: 30}");
    rig_wait(r, 1);
    client_read(first, "frame");
    for (size_t i = 0; i < all->member_count; i++)
        all->members[i].base.most_letter_bytes = 1536;

    client *second = enter(r, &viewer, NULL);
    for (int attempt = 0; attempt < 2; attempt++) {
        client_send(second, "{op: subscribe, fields: [solid, velocity]}");
        client_send(first, "{op: step}");
        rig_wait(r, 1);
        json_t *heard = client_read(second, "reply");
        assert_int_equal(json_array_size(heard), 1);
        assert_refused(r, at(heard, "0"), "too_large", "with `velocity`");
        assert_holds(r, client_read(first, "frame"), "[{field: solid, tick: %d}]", 31 + attempt);
    }
    client_send(second, "{op: subscribe, codec: compact, fields: [dye]}");
    assert_holds(r, client_read(second, "frame"), "[{field: dye, tick: 32}]");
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

static void strokes_are_settled_together_and_not_by_their_commit(void **fixture) {
    rig *r = *fixture;
    fake_cluster *all = start(r, TAP_SCENE, true);
    fake_member *owner = fake_cluster_owner(all);
    client *c = enter(r, &ann, NULL);
    rig_stall_disk(r, true);
    owner->sent_count = 0;
    for (int i = 0; i < 30; i++)
        client_send(c, "[{" DAB "}, {" DAB "}]");
    rig_wait(r, 0.05);
    assert_int_equal(c->peer->held_replies, 0);
    assert_in_range(owner->sent_count, 1, 3);

    client_send(c, "{op: valve, name: none, opening: 1}");
    assert_holds(r, client_read(c, "reply"), "[{ok: false, error: {code: not_found}}]");
    rig_stall_disk(r, false);
    rig_wait(r, 0.1);
    assert_int_equal(fake_store_count(all->stored, "w", LOG_JOURNAL), 60);
    assert_holds(r, client_read(c, "reply"), "[]");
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

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(hello_comes_first_with_the_nodes_scene),
        RIG_TEST(a_nodes_letters_do_not_grow_with_viewers_or_fronts),
        RIG_TEST(a_world_at_rest_sends_each_viewer_one_plain_frame),
        RIG_TEST(a_viewer_is_told_of_plain_frames_too_large_to_relay),
        RIG_TEST(a_subscription_in_an_array_counts_only_with_the_rest),
        RIG_TEST(strokes_that_await_no_reply_share_their_commits),
        RIG_TEST(strokes_are_settled_together_and_not_by_their_commit),
        RIG_TEST(a_deleted_world_frees_its_name_and_keeps_its_numbers),
        RIG_TEST(viewers_of_frames_decode_through_lost_letters),
        RIG_TEST(a_command_counts_though_its_socket_closes_at_once),
        RIG_TEST(one_who_resumes_on_a_lagging_front_gets_no_event_twice),
        RIG_TEST(a_lost_feed_leaves_no_front_wrong_about_a_world_at_rest),
        RIG_TEST(a_subscription_counts_before_the_steps_of_its_array),
        RIG_TEST(a_viewer_cannot_fill_the_way_to_a_node),
        RIG_TEST(a_front_gets_more_worlds_than_nats_holds_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

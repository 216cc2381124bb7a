// `save`, `load`, `rewind` and `fork`.

#include "tests/core/vault.h"

#define LIQUID_SCENE                                                                               \
    "{kind: liquid, size: [1, 0.8], spacing: 0.05, params: {compression: 0.05}, objects: {"        \
    " water: {type: fill, box: {min: [0, 0], max: [1, 0.2]}, dye: [0, 0, 1]},"                     \
    " tap: {type: emitter, point: [0.2, 0.6], velocity: [0, -2], dye: [1, 0, 0]},"                 \
    " paddle: {type: obstacle, box: {min: [0.7, 0.1], max: [0.9, 0.15]}, motion: {spin: 3}},"      \
    " ball: {type: body, density: 400, circle: {center: [0.5, 0.4], radius: 0.1}},"                \
    " clock: {type: probe, measure: time}, late: {type: trigger, probe: clock, above: 0.1,"        \
    " hold: 0.3, then: [{op: pour, at: [0.8, 0.6]}]}}}"

static const char *const scenes[] = {BEATING_SCENE, LIQUID_SCENE};

static void create(rig *r, const char *text) {
    rig_create_as(r, &admin, "w", text, (world_options){.replace = true, .paused = true});
    assert_ok(r, rig_send(r, &ann, "{op: force, at: [0.4, 0.2], pull: 1, seconds: 0.5}"));
    assert_ok(r, rig_send(r, &admin, "{op: move, name: tap, to: [0.4, 0.5], seconds: 0.6}"));
}

// The hash and the events that 40 more ticks give.
static json_t *future_of(rig *r, const char *name) {
    uint64_t seq = (uint64_t)number_at(rig_describe(r, name), "seq");
    ticket t;
    hub_command(r->hub, &admin, name, rig_parse(r, "{op: step, ticks: 40}"), rig_responder(&t));
    rig_settle(r);
    assert_ok(r, rig_keep(r, t.body));
    json_t *future = rig_keep(r, hub_events(r->hub, &admin, name, seq, &(fault){0}));
    json_t *events = at(future, "events");
    assert_true(json_array_size(events) > 0);
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *event = json_array_get(events, i);
        assert_int_equal(number_at(event, "seq"), seq + i + 1);
        for (const char *const *key = WORDS("world", "epoch", "seq", "utc"); *key; key++)
            json_object_del(event, *key);
    }
    json_object_set(future, "hash", at(rig_describe(r, name), "hash"));
    return future;
}

#define assert_future(r, name, wanted) check_holds(future_of(r, name), wanted, __FILE__, __LINE__)

static void a_save_or_a_fork_has_the_future_of_its_world(void **fixture) {
    rig *r = *fixture;
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        create(r, scenes[i]);
        rig_step(r, 15);
        assert_ok(r, rig_send(r, &ann, "[{" DAB "}, {op: valve, name: tap, opening: 0}]"));
        const char *hash = rig_hash(r);
        assert_holds(r, rig_send(r, &admin, "{op: save, name: a}"), "{ok: true, tick: 15}");
        assert_holds(r, rig_send(r, &admin, "{op: fork, world: twin}"), "{ok: true, tick: 15}");
        json_t *future = future_of(r, "w");

        create(r, scenes[1 - i]);
        if (r->more.store)
            vault_crash(r);
        assert_holds(r, rig_send(r, &admin, "{op: load, name: a}"), "{ok: true, tick: 15}");
        if (r->more.store)
            vault_crash(r);
        assert_holds(r, rig_describe(r, "w"), "{hash: '%s', earliest_tick: 15}", hash);
        assert_holds(r, rig_describe(r, "twin"), "{hash: '%s', paused: true}", hash);
        assert_future(r, "w", future);
        assert_future(r, "twin", future);
        assert_true(hub_delete_world(r->hub, &admin, "twin", &(fault){0}));
    }
}

static void rewinding_to_any_tick_gives_its_state_and_its_future(void **fixture) {
    rig *r = *fixture;
    vault_stop(r, &(hub_limits){.checkpoint_seconds = 0.1});
    hub_begin(r->hub);
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        for (int tick = 7; tick < 23; tick += 3) {
            create(r, scenes[i]);
            rig_step(r, tick);
            json_t *then = rig_describe(r, "w");
            json_t *future = future_of(r, "w");
            assert_ok(r, rig_send(r, &ann, "{" DAB "}"));
            assert_holds(r, rig_send(r, &admin, "{op: rewind, tick: %d}", tick), "{tick: %d}",
                         tick);
            assert_holds(r, rig_describe(r, "w"), "{epoch: %g, hash: '%s'}",
                         number_at(then, "epoch") + 1, json_string_value(at(then, "hash")));
            if (tick % 2)
                vault_crash(r);
            assert_future(r, "w", future);
        }
    }
}

static void rewinding_to_the_start_is_a_reset(void **fixture) {
    rig *r = *fixture;
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        create(r, scenes[i]);
        rig_step(r, 5);
        assert_ok(r, rig_send(r, &admin, "{op: rewind, tick: 0}"));
        rig_step(r, 10);
        const char *hash = rig_hash(r);
        assert_ok(r, rig_send(r, &admin, "[{op: reset}, {op: step, ticks: 10}]"));
        assert_string_equal(rig_hash(r), hash);
    }
}

static void viewers_are_told_and_a_running_world_runs_on(void **fixture) {
    rig *r = *fixture;
    rig_create_as(r, &admin, "w", TAP_SCENE, (world_options){0});
    client *c = rig_join(r, &admin, "{fields: [dye]}");
    rig_wait(r, 0.5);
    client_read(c, NULL);
    client_send(c, "{op: rewind, tick: 10}");
    assert_holds(r, client_read(c, "change"),
                 "[{op: rewind, by: root, epoch: 2, tick: 11, scene: {kind: grid}}]");
    rig_wait(r, 0.1);
    assert_holds(r, at(client_read(c, "frame"), "0"), "{epoch: 2}");
    assert_holds(r, rig_describe(r, "w"), "{tick: 17}");
}

static void trips_take_turns_and_a_retry_travels_once(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    rig_step(r, 3);
    client *c = rig_join(r, &admin, NULL);
    peer_receive(c->peer, rig_parse(r, "{id: 1, op: save, name: a}"));
    peer_receive(c->peer, rig_parse(r, "{id: 2, key: k, op: load, name: a}"));
    peer_receive(c->peer, rig_parse(r, "{id: 3, key: k, op: load, name: a}"));
    client_send(c, "{id: 4, key: k, op: rewind, tick: 3}");
    assert_holds(
        r, client_read(c, "reply"),
        "[{id: 1, ok: true}, {id: 2, tick: 3}, {id: 3, tick: 3}, {error: {code: conflict}}]");
    vault_crash(r);
    assert_ok(r, rig_send(r, &admin, "{key: k, op: load, name: a}"));
    assert_holds(r, rig_describe(r, "w"), "{epoch: 2}");

    assert_refused(r, rig_send(r, &admin, "{key: j, op: load, name: b}"), "not_found", "no save");
    assert_ok(r, rig_send(r, &admin, "{op: save, name: b}"));
    assert_ok(r, rig_send(r, &admin, "{key: j, op: load, name: b}"));
    assert_holds(r, rig_describe(r, "w"), "{epoch: 3}");
}

static void what_cannot_be_done_is_refused_and_changes_nothing(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    rig_step(r, 5);
    assert_ok(r, rig_send(r, &admin, "{op: save, name: start}"));
    const caller local = {.role = ROLE_ADMIN, .world = "w", .has_token = true};
    assert_refused(r, rig_send(r, &local, "{op: fork, world: x}"), "permission_denied", "");
    assert_refused(r, rig_send(r, &ann, "{op: save, name: x}"), "permission_denied", "admin");
    assert_refused(r, rig_send(r, &admin, "{op: fork, world: w}"), "conflict", "exists");
    assert_refused(r, rig_send(r, &admin, "{op: load, name: strat}"), "not_found", "start");
    assert_refused(r, rig_send(r, &admin, "{op: rewind, tick: 6}"), "invalid_argument", "0 to 5");
    assert_refused(r, rig_send(r, &admin, "[{op: pause}, {op: save, name: x}]"), "invalid_argument",
                   "by itself");
    fake_store_damage(vault_store(r), fake_store_newest_blob(vault_store(r)));
    assert_refused(r, rig_send(r, &admin, "{op: load, name: start}"), "internal", "corrupt");
    assert_unhealthy(r, "corrupt");
    rig_step(r, 1);
    assert_holds(r, rig_describe(r, "w"), "{epoch: 1, tick: 6}");
}

static void a_world_keeps_only_so_many_saves(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    for (int i = 0; i < MAX_SAVES; i++)
        assert_ok(r, rig_send(r, &admin, "{op: save, name: s%d}", i));
    assert_refused(r, rig_send(r, &admin, "{op: save, name: x}"), "resource_exhausted", "32");
    assert_ok(r, rig_send(r, &admin, "{op: save, name: s0}"));
    assert_ok(r, rig_send(r, &admin, "{op: save, name: s1, forget: true}"));
    assert_ok(r, rig_send(r, &admin, "{op: save, name: x}"));
    assert_int_equal(json_object_size(vault_store(r)->blobs), MAX_SAVES);
}

static void a_trip_that_is_cut_short_at_any_step_is_answered_and_leaves_no_file(void **fixture) {
    rig *r = *fixture;
    const char *const *requests = WORDS("{op: save, name: b}", "{op: load, name: a}",
                                        "{op: rewind, tick: 1}", "{op: fork, world: x}");
    for (int turn = 0; turn < 4 * 8 * 3; turn++) {
        vault_wipe(r);
        rig_create(r, TAP_SCENE);
        rig_step(r, 2);
        assert_ok(r, rig_send(r, &admin, "{op: save, name: a}"));
        ticket t;
        rig_post(r, &admin, rig_parse(r, "%s", requests[turn % 4]), &t);
        for (int steps = turn / 4 % 8; steps > 0; steps--)
            rig_run_task(r);
        if (turn / 32 == 1)
            assert_ok(r, rig_send(r, &admin, "{op: reset}"));
        if (turn / 32 == 2)
            vault_stop(r, NULL);
        assert_true(hub_delete_world(r->hub, &admin, "w", &(fault){0}));
        hub_delete_world(r->hub, &admin, "x", &(fault){0});
        vault_linger(r);
        rig_keep(r, t.body);
        if (turn / 32 == 1 && turn % 4 == 2 && !json_is_true(at(t.body, "ok")))
            assert_refused(r, t.body, "conflict", "began anew");
        else if (turn / 32 == 1)
            assert_ok(r, t.body);
        assert_int_equal(json_object_size(vault_store(r)->blobs), 0);
    }
}

static void a_rewind_does_not_undo_a_replacement_that_overtakes_it(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    rig_step(r, 5);
    ticket t;
    rig_post(r, &admin, rig_parse(r, "{op: rewind, tick: 3}"), &t);
    create(r, LIQUID_SCENE);
    assert_refused(r, rig_keep(r, t.body), "conflict", "began anew");
    vault_crash(r);
    assert_holds(r, rig_describe(r, "w"), "{epoch: 2, scene: {kind: liquid}}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        VAULT_TEST(a_save_or_a_fork_has_the_future_of_its_world),
        RIG_TEST(a_save_or_a_fork_has_the_future_of_its_world),
        VAULT_TEST(rewinding_to_any_tick_gives_its_state_and_its_future),
        RIG_TEST(rewinding_to_the_start_is_a_reset),
        VAULT_TEST(viewers_are_told_and_a_running_world_runs_on),
        VAULT_TEST(trips_take_turns_and_a_retry_travels_once),
        VAULT_TEST(what_cannot_be_done_is_refused_and_changes_nothing),
        VAULT_TEST(a_rewind_does_not_undo_a_replacement_that_overtakes_it),
        VAULT_TEST(a_world_keeps_only_so_many_saves),
        VAULT_TEST(a_trip_that_is_cut_short_at_any_step_is_answered_and_leaves_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// What a hub finds in its store after a stop or a crash.

#include "tests/core/vault.h"

// Another device, or a world that blows up, as the sim's reports would tell of it.
typedef struct sabotage {
    double probe_scale;
    bool is_non_finite_with_dye;
    double probes[4];
    sim_report report;
} sabotage;

static sabotage planned = {.probe_scale = 1};

__typeof__(sim_last_report) __real_sim_last_report, __wrap_sim_last_report;

const sim_report *__wrap_sim_last_report(const sim *s) {
    planned.report = *__real_sim_last_report(s);
    for (size_t i = 0; i < planned.report.probe_count; i++) {
        planned.probes[i] = planned.probe_scale * planned.report.probes[i];
        planned.report.is_finite &= !planned.is_non_finite_with_dye || planned.probes[i] == 0;
    }
    planned.report.probes = planned.probes;
    return &planned.report;
}

static rig *start(void **fixture, hub_limits limits) {
    rig *r = *fixture;
    planned = (sabotage){.probe_scale = 1};
    vault_stop(r, &limits);
    hub_begin(r->hub);
    return r;
}

// All that a client can tell a world by, but for timings.
static json_t *portray(rig *r) {
    json_t *portrait = rig_describe(r, "w");
    json_object_del(portrait, "stats");
    json_object_del(portrait, "earliest_tick");
    json_object_set(portrait, "history", rig_events(r, 0));
    probe_table table;
    assert_true(hub_read_probes(r->hub, &admin, "w", 0, UINT64_MAX, &table, &(fault){0}));
    json_t *readings = json_pack("[I]", (json_int_t)table.first_tick);
    for (size_t i = 0; i < table.tick_count * table.probe_count; i++)
        json_array_append_new(readings, json_real(table.readings[i]));
    json_object_set_new(portrait, "readings", readings);
    probe_table_clear(&table);
    return portrait;
}

#define assert_same(a, b) check_holds(a, b, __FILE__, __LINE__)

static void a_world_comes_back_as_it_was_after_a_crash_or_a_stop(void **fixture) {
    rig *r = start(fixture, (hub_limits){.checkpoint_seconds = 0.25});
    rig_create(r, BEATING_SCENE);
    assert_ok(r, rig_send(r, &ann, "{seconds: 2, " DAB "}"));
    rig_step(r, 40);
    assert_ok(r, rig_send(r, &ann,
                          "{op: put, name: mine, object: {type: obstacle, circle: {center: [0.8,"
                          " 0.8], radius: 0.05}}}"));
    json_t *before = portray(r);
    assert_holds(r, before, "{owners: {mine: ann}, paused: true}");
    vault_crash(r);
    assert_same(portray(r), before);
    vault_stop(r, NULL);
    assert_same(portray(r), before);
    assert_holds(r, r->log, "[]");
}

static void a_key_is_spent_across_restarts(void **fixture) {
    rig *r = start(fixture, (hub_limits){0});
    rig_create(r, TAP_SCENE);
    assert_ok(r, rig_send(r, &ann, "{key: k, " DAB "}"));
    assert_ok(r, rig_send(r, &admin, "{op: step, key: s, ticks: 3}"));
    vault_crash(r);
    assert_holds(r, rig_send(r, &ann, "{key: k, " DAB "}"), "{ok: true, tick: 1}");
    assert_holds(r, rig_send(r, &admin, "{op: step, key: s, ticks: 3}"), "{ok: true, tick: 3}");
    assert_refused(r, rig_send(r, &ann, "{key: k, seconds: 1, " DAB "}"), "conflict", "key");
    assert_int_equal(rig_world(r)->journal.count, 1);
    assert_holds(r, rig_describe(r, "w"), "{tick: 3}");
}

static double draw(uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (double)(*seed >> 11) * 0x1p-53;
}

static json_t *request_of_round(rig *r, int round) {
    const char *more = round == 30 ? ", {op: reset, key: again}" : "";
    return rig_parse(r,
                     "[{op: force, key: f%d, at: [0.3, 0.4], velocity: [%d, 1], radius: 0.2,"
                     " seconds: 0.1}%s, {op: step, key: s%d, ticks: 7}]",
                     round, round % 3, more, round);
}

static void play_round(rig *r, int round) {
    ticket t;
    rig_post(r, &admin, request_of_round(r, round), &t);
    rig_settle(r);
    assert_ok(r, rig_keep(r, t.body));
}

// Runs some of the hub's work, with a disk that stalls now and then.
static void work_at_random(rig *r, uint64_t *seed) {
    for (int turns = (int)(draw(seed) * 40); turns > 0; turns--) {
        if (draw(seed) < 0.2)
            rig_stall_disk(r, draw(seed) < 0.5);
        hub_advance(r->hub);
        rig_run_task(r);
    }
}

static void crashes_at_any_moment_lose_and_repeat_nothing(void **fixture) {
    rig *r = start(fixture, (hub_limits){.checkpoint_seconds = 0.2, .history_seconds = 0.5});
    rig_create(r, BEATING_SCENE);
    for (int round = 0; round < 60; round++)
        play_round(r, round);
    json_t *unbroken = rig_describe(r, "w");
    json_t *unbroken_events = vault_events(r, 0);
    assert_true(json_array_size(unbroken_events) > 60);

    for (uint64_t seed = 1, trial = 0; trial < 3; trial++) {
        vault_wipe(r);
        rig_create(r, BEATING_SCENE);
        for (int round = 0; round < 60; round++) {
            ticket t;
            rig_post(r, &admin, request_of_round(r, round), &t);
            work_at_random(r, &seed);
            json_t *released = rig_events(r, 0);
            bool was_acknowledged = t.body != NULL;
            vault_crash(r);
            rig_keep(r, t.body);

            json_t *found = at(rig_events(r, 0), "events");
            for (size_t i = 0; i < json_array_size(at(released, "events")); i++)
                assert_same(json_array_get(found, i), json_array_get(at(released, "events"), i));
            if (!was_acknowledged)
                play_round(r, round);
        }
        assert_string_equal(rig_hash(r), json_string_value(at(unbroken, "hash")));
        assert_same(vault_events(r, 0), unbroken_events);
        vault_linger(r);
        assert_in_range(json_object_size(vault_store(r)->blobs), 2, 3);
    }
}

static void a_corrupt_checkpoint_gives_way_to_the_one_before(void **fixture) {
    rig *r = start(fixture, (hub_limits){.checkpoint_seconds = 0.25, .history_seconds = 0.01});
    rig_create(r, BEATING_SCENE);
    for (int round = 0; round < 10; round++)
        assert_ok(r, rig_send(r, &admin, "[{seconds: 0.1, " DAB "}, {op: step, ticks: 7}]"));
    json_t *before = portray(r);
    fake_store_damage(vault_store(r), fake_store_newest_blob(vault_store(r)));
    vault_crash(r);
    assert_same(portray(r), before);
    assert_logged(r, ".checkpoint is corrupt");
    assert_unhealthy(r, "corrupt");

    rig_wait(r, 61);
    assert_healthy(r);
    vault_crash(r);
    assert_healthy(r);
    assert_same(portray(r), before);
}

static void a_base_that_moved_for_a_full_journal_leaves_a_spare(void **fixture) {
    rig *r = start(fixture, (hub_limits){.journal_records = 2});
    rig_create(r, BEATING_SCENE);
    for (int round = 0; round < 3; round++)
        assert_ok(r, rig_send(r, &admin, "[{" DAB "}, {" DAB "}, {op: step}]"));
    assert_holds(r, rig_describe(r, "w"), "{earliest_tick: 3}");
    json_t *before = portray(r);
    json_object_del(vault_store(r)->blobs, fake_store_newest_blob(vault_store(r)));
    vault_crash(r);
    assert_same(portray(r), before);
    assert_logged(r, "goes on from its checkpoint of tick 2");
}

static void a_world_with_no_sound_checkpoint_starts_over_with_its_events(void **fixture) {
    rig *r = start(fixture, (hub_limits){0});
    rig_create(r, BEATING_SCENE);
    rig_step(r, 20);
    assert_ok(r, rig_send(r, &admin, "{op: rewind, tick: 10}"));
    json_t *events = vault_events(r, 0);
    fake_store_damage(vault_store(r), fake_store_newest_blob(vault_store(r)));
    vault_crash(r);
    assert_holds(r, rig_describe(r, "w"), "{epoch: 3, tick: 0}");
    assert_same(vault_events(r, 0), events);
    assert_logged(r, "starts over");
    assert_unhealthy(r, "corrupt");
}

static void on_another_device_triggers_keep_to_the_history(void **fixture) {
    rig *r = start(fixture, (hub_limits){0});
    rig_create(r, SMALL_SCENE ", objects: {" TAP ", " INK
                              ", goal: {type: trigger, probe: ink, above: 0.5, once: true,"
                              " then: [{op: remove, name: tap}]},"
                              " never: {type: trigger, probe: ink, below: -0.5}}}");
    assert_ok(r, rig_send(r, &admin, "[{op: valve, name: tap, opening: 1}, {op: step, ticks: 9}]"));
    json_t *events = rig_events(r, 0);
    assert_holds(r, events, "{events: [{trigger: goal}]}");

    planned.probe_scale = -1;
    r->more.build = "another";
    vault_crash(r);
    planned.probe_scale = 1;
    assert_logged(r, "another device or build");
    json_t *found = rig_describe(r, "w");
    assert_holds(r, found, "{tick: 9, earliest_tick: 9, triggers: {goal: true, never: false}}");
    assert_null(at(found, "scene.objects.tap"));
    rig_step(r, 5);
    assert_same(rig_events(r, 0), events);
}

static void a_world_that_had_stopped_is_still_stopped_and_says_so_once(void **fixture) {
    rig *r = start(fixture, (hub_limits){0});
    planned.is_non_finite_with_dye = true;
    rig_create(r, TAP_SCENE);
    rig_step(r, 4);
    assert_refused(r, rig_send(r, &admin, "[{" DAB "}, {op: step}]"), "internal", "finite");
    vault_crash(r);
    assert_holds(r, rig_describe(r, "w"), "{tick: 5, seq: 1, stopped: {code: internal}}");
    assert_refused(r, rig_send(r, &admin, "{op: save, name: a}"), "conflict", "stopped");
    assert_refused(r, rig_send(r, &admin, "{op: rewind, tick: 5}"), "conflict", "stopped");
    assert_ok(r, rig_send(r, &admin, "{op: rewind, tick: 4}"));
    rig_step(r, 2);
}

static json_t *serve(rig *r, const char *text, uint64_t source) {
    ticket t;
    hub_serve_world(r->hub, "w", rig_scene(r, text), source, ORIGIN_OPERATOR, rig_responder(&t));
    rig_settle(r);
    hub_begin(r->hub);
    assert_null(at(rig_keep(r, t.body), "error"));
    return rig_send(r, &admin, "{op: pause}");
}

static void a_changed_scene_starts_anew_and_keeps_its_past_as_a_save(void **fixture) {
    rig *r = start(fixture, (hub_limits){0});
    vault_kill(r);
    serve(r, BEATING_SCENE, 10);
    rig_step(r, 20);
    const char *hash = rig_hash(r);
    double seq = number_at(rig_describe(r, "w"), "seq");
    vault_kill(r);
    serve(r, BEATING_SCENE, 10);
    assert_holds(r, rig_describe(r, "w"), "{epoch: 1, hash: '%s'}", hash);

    vault_kill(r);
    serve(r, TAP_SCENE, 20);
    assert_holds(r, rig_describe(r, "w"),
                 "{epoch: 2, seq: %g, saves: {before-change-1: {tick: 20}}}", seq);
    assert_ok(r, rig_send(r, &admin, "{op: load, name: before-change-1}"));
    vault_kill(r);
    serve(r, TAP_SCENE, 20);
    assert_holds(r, rig_describe(r, "w"), "{epoch: 3, hash: '%s'}", hash);

    for (uint64_t source = 30; source < 90; source += 10) {
        rig_step(r, 1);
        vault_kill(r);
        serve(r, TAP_SCENE, source);
    }
    assert_int_equal(json_object_size(at(rig_describe(r, "w"), "saves")), 4);
}

static void a_scene_that_is_not_named_keeps_its_world_for_later(void **fixture) {
    rig *r = start(fixture, (hub_limits){0});
    vault_kill(r);
    serve(r, BEATING_SCENE, 10);
    rig_step(r, 20);
    const char *hash = rig_hash(r);
    vault_stop(r, NULL);
    hub_begin(r->hub);
    assert_holds(r, rig_keep(r, hub_list_worlds(r->hub, &admin)), "{worlds: []}");
    assert_refused(r, rig_create_as(r, &admin, "w", TAP_SCENE, (world_options){0}), "conflict",
                   "stored");
    vault_kill(r);
    serve(r, BEATING_SCENE, 10);
    assert_string_equal(rig_hash(r), hash);
    assert_int_equal(hub_origin(r->hub, "w"), ORIGIN_OPERATOR);

    rig_create_as(r, &admin, "w", TAP_SCENE, (world_options){.replace = true, .paused = true});
    vault_kill(r);
    serve(r, BEATING_SCENE, 10);
    assert_holds(r, rig_describe(r, "w"), "{epoch: 2, tick: 0}");
    assert_int_equal(hub_origin(r->hub, "w"), ORIGIN_CLIENT);
}

static void a_ttl_runs_on_while_the_server_is_down_and_seq_outlives_it(void **fixture) {
    rig *r = start(fixture, (hub_limits){0});
    rig_create_as(r, &admin, "w", BEATING_SCENE, (world_options){true, .ttl_seconds = 10});
    rig_create_as(r, &admin, "later", TAP_SCENE, (world_options){true, .ttl_seconds = 30});
    rig_step(r, 20);
    double seq = number_at(rig_describe(r, "w"), "seq");
    r->now += 20;
    vault_crash(r);
    rig_wait(r, 9.9);
    assert_holds(r, rig_keep(r, hub_list_worlds(r->hub, &admin)), "{worlds: [{name: later}]}");
    rig_wait(r, 0.2);
    vault_crash(r);
    assert_holds(r, rig_keep(r, hub_list_worlds(r->hub, &admin)), "{worlds: []}");

    rig_create(r, BEATING_SCENE);
    rig_step(r, 1);
    vault_crash(r);
    assert_holds(r, rig_events(r, 0), "{gap: {next: %g}, events: [{seq: %g, epoch: 2}]}", seq + 1,
                 seq + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        VAULT_TEST(a_world_comes_back_as_it_was_after_a_crash_or_a_stop),
        VAULT_TEST(a_key_is_spent_across_restarts),
        VAULT_TEST(crashes_at_any_moment_lose_and_repeat_nothing),
        VAULT_TEST(a_corrupt_checkpoint_gives_way_to_the_one_before),
        VAULT_TEST(a_base_that_moved_for_a_full_journal_leaves_a_spare),
        VAULT_TEST(a_world_with_no_sound_checkpoint_starts_over_with_its_events),
        VAULT_TEST(on_another_device_triggers_keep_to_the_history),
        VAULT_TEST(a_world_that_had_stopped_is_still_stopped_and_says_so_once),
        VAULT_TEST(a_changed_scene_starts_anew_and_keeps_its_past_as_a_save),
        VAULT_TEST(a_scene_that_is_not_named_keeps_its_world_for_later),
        VAULT_TEST(a_ttl_runs_on_while_the_server_is_down_and_seq_outlives_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

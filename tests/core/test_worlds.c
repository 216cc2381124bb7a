// The life of a world, and when it ticks.

#include <math.h>
#include <stdlib.h>

#include "tests/core/rig.h"

static const world_options running = {0};

static double tick_of(rig *r, const char *name) {
    return number_at(rig_describe(r, name), "tick");
}

static void a_new_world_is_described_and_listed_by_name(void **fixture) {
    rig *r = *fixture;
    json_t *made = rig_create_as(r, &admin, "w", TAP_SCENE, (world_options){.paused = true});
    assert_holds(r, made,
                 "{world: w, epoch: 1, tick: 0, time: 0, paused: true, backend: cpu, "
                 "probes: {ink: null}, scene: {cells: [16, 16]}}");
    assert_int_equal(json_string_length(at(made, "hash")), 16);

    rig_create_as(r, &admin, "a", TAP_SCENE, running);
    assert_holds(r, rig_keep(r, hub_list_worlds(r->hub, &viewer)),
                 "{worlds: [{name: a, kind: grid}, {name: w, kind: grid}]}");
    caller narrow = {.role = ROLE_VIEW, .world = "w"};
    assert_holds(r, rig_keep(r, hub_list_worlds(r->hub, &narrow)), "{worlds: [{name: w}]}");
}

static void a_refused_creation_changes_nothing(void **fixture) {
    rig *r = *fixture;
    rig_limit(r, (hub_limits){.worlds = 2});
    rig_create(r, TAP_SCENE);
    const char *before = rig_hash(r);
    assert_refused(r, rig_create_as(r, &admin, "w", SMALL_SCENE "}", running), "conflict",
                   "exists");
    assert_refused(r, rig_create_as(r, &admin, "a b", TAP_SCENE, running), "invalid_argument",
                   "name");
    assert_refused(r, rig_create_as(r, &ann, "x", TAP_SCENE, running), "permission_denied",
                   "admin");
    rig_create_as(r, &admin, "x", TAP_SCENE, running);
    assert_refused(r, rig_create_as(r, &admin, "y", TAP_SCENE, running), "resource_exhausted",
                   "at most 2");
    assert_string_equal(rig_hash(r), before);
}

static void of_two_creations_at_once_only_one_gets_the_name(void **fixture) {
    rig *r = *fixture;
    ticket first;
    ticket second;
    hub_create_world(r->hub, NULL, "w", rig_scene(r, TAP_SCENE), &running, rig_responder(&first));
    hub_create_world(r->hub, NULL, "w", rig_scene(r, TAP_SCENE), &running, rig_responder(&second));
    rig_settle(r);
    assert_holds(r, rig_keep(r, first.body), "{world: w}");
    assert_refused(r, rig_keep(r, second.body), "conflict", "exists");
}

static void worlds_tick_at_their_own_rates(void **fixture) {
    rig *r = *fixture;
    rig_create_as(r, &admin, "w", TAP_SCENE, running);
    rig_create_as(r, &admin, "slow", "{kind: grid, size: [1, 1], cells: [8, 8], tick_rate: 25}",
                  running);
    rig_wait(r, 2);
    assert_holds(r, rig_describe(r, "w"), "{tick: 121, stats: {late_ticks: 0}}");
    assert_holds(r, rig_describe(r, "slow"), "{tick: 51, time: 2.04}");
    assert_float_equal(number_at(rig_describe(r, "w"), "stats.real_time_factor"), 1, 1e-3);
}

static void a_stall_is_reported_and_leaves_no_debt(void **fixture) {
    rig *r = *fixture;
    rig_create_as(r, &admin, "w", TAP_SCENE, running);
    r->now += 1;
    rig_settle(r);
    assert_holds(r, rig_describe(r, "w"), "{tick: 2, stats: {late_ticks: 59}}");
    rig_wait(r, 1);
    assert_holds(r, rig_describe(r, "w"), "{tick: 62, stats: {late_ticks: 59}}");
}

static void an_overloaded_world_runs_slow_and_says_so(void **fixture) {
    rig *r = *fixture;
    rig_create_as(r, &admin, "w", TAP_SCENE, running);
    r->now += 1.0 / 60;
    for (int i = 0; i < 60; i++) {
        hub_advance(r->hub);
        r->now += 2.0 / 60;
        task_queue_drain(&r->tasks);
    }
    json_t *described = rig_describe(r, "w");
    assert_holds(r, described, "{tick: 61}");
    assert_float_equal(number_at(described, "stats.real_time_factor"), 0.5, 1e-3);
}

static void a_paused_world_asks_for_no_wake_up_and_resumes_on_time(void **fixture) {
    rig *r = *fixture;
    rig_create_as(r, &admin, "w", TAP_SCENE, running);
    assert_ok(r, rig_send(r, &admin, "{op: pause}"));
    assert_true(isinf(rig_settle(r)));
    rig_wait(r, 5);
    assert_holds(r, rig_describe(r, "w"), "{tick: 1, paused: true, stats: {real_time_factor: 0}}");
    assert_holds(r, rig_send(r, &admin, "{op: resume}"), "{tick: 2}");
    rig_wait(r, 1);
    assert_holds(r, rig_describe(r, "w"), "{tick: 62, paused: false, stats: {late_ticks: 0}}");
}

static void step_needs_a_paused_world_and_replies_when_its_ticks_have_run(void **fixture) {
    rig *r = *fixture;
    rig_create_as(r, &admin, "w", TAP_SCENE, running);
    assert_refused(r, rig_send(r, &admin, "{op: step}"), "conflict", "pause");

    // A tick that is under way is not one of the step's.
    r->now += 1.0 / 60;
    hub_advance(r->hub);
    ticket first;
    ticket second;
    rig_post(r, &admin, rig_parse(r, "[{op: pause}, {op: step, ticks: 5}]"), &first);
    rig_post(r, &admin, rig_parse(r, "{op: step, ticks: 3}"), &second);
    assert_null(first.body);
    rig_settle(r);
    assert_holds(r, rig_keep(r, first.body), "{ok: true, tick: 7}");
    assert_holds(r, rig_keep(r, second.body), "{ok: true, tick: 10}");
    assert_true(tick_of(r, "w") == 10);
}

static void a_long_step_yields_to_other_worlds_and_a_reset_ends_it(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    rig_create_as(r, &admin, "other", TAP_SCENE, running);
    ticket step;
    rig_post(r, &admin, rig_parse(r, "{op: step, ticks: 1000000}"), &step);
    for (int i = 0; i < 40; i++) {
        r->now += 1.0 / 240;
        hub_advance(r->hub);
        task_queue_drain(&r->tasks);
    }
    assert_null(step.body);
    assert_holds(r, rig_send(r, &admin, "{op: reset}"), "{ok: true, tick: 1}");
    assert_refused(r, rig_keep(r, step.body), "conflict", "reset");
    assert_holds(r, rig_describe(r, "other"), "{tick: 11, stats: {late_ticks: 0}}");
    assert_holds(r, rig_describe(r, "w"), "{epoch: 2, tick: 0}");
}

static void an_idle_world_sleeps_until_a_peer_or_a_command_comes(void **fixture) {
    rig *r = *fixture;
    rig_create_as(r, &admin, "w", SMALL_SCENE ", idle: pause}", running);
    rig_keep(r, hub_list_worlds(r->hub, &admin));
    rig_wait(r, 1);
    assert_holds(r, rig_describe(r, "w"), "{tick: 0, paused: false}");

    client *c = rig_attach(r, (peer_options){.caller = &viewer, .is_event_stream = true}, NULL);
    rig_wait(r, 1);
    client_leave(c);
    rig_wait(r, 1);
    assert_true(tick_of(r, "w") == 61);

    assert_ok(r, rig_send(r, &ann, "{" DAB "}"));
    rig_wait(r, 5);
    assert_holds(r, rig_describe(r, "w"), "{tick: 181, stats: {late_ticks: 0}}");
    assert_true(isinf(rig_settle(r)));
}

static void a_world_ends_with_its_ttl(void **fixture) {
    rig *r = *fixture;
    rig_create_as(r, &admin, "w", TAP_SCENE, (world_options){.paused = true, .ttl_seconds = 10});
    client *c = rig_join(r, &viewer, NULL);
    rig_wait(r, 9.9);
    assert_null(peer_ending(c->peer));
    rig_wait(r, 0.2);
    assert_int_equal(peer_ending(c->peer)->status, STATUS_NOT_FOUND);
    assert_refused(r, rig_describe(r, "w"), "not_found", "no world");
}

static void reset_restores_the_scene_as_it_was_created(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    const char *fresh = rig_hash(r);
    assert_ok(r,
              rig_send(r, &admin, "[{op: valve, name: tap, opening: 1}, {op: remove, name: ink}]"));
    rig_step(r, 3);
    assert_ok(r, rig_send(r, &admin, "{" DAB "}"));
    assert_ok(r, rig_send(r, &admin, "{op: reset}"));
    assert_string_equal(rig_hash(r), fresh);
    rig_step(r, 1);
    assert_holds(r, rig_describe(r, "w"), "{epoch: 2, tick: 1, paused: true, probes: {ink: 0}}");
}

static void replacing_a_world_keeps_its_peers_and_tells_them(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    client *c = rig_join(r, &viewer, "{fields: [dye]}");
    client_read(c, NULL);
    rig_create_as(r, &admin, "w", "{kind: grid, size: [2, 1], cells: [8, 4]}",
                  (world_options){.replace = true, .paused = true});
    rig_wait(r, 1);
    assert_holds(r, client_read(c, NULL),
                 "[{type: change, op: reset, epoch: 2, paused: true, scene: {size: [2, 1]}},"
                 " {type: frame, epoch: 2, tick: 0, shape: [4, 8, 3]}]");
}

static void deleting_a_busy_world_answers_everyone_who_waits(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    client *c = rig_join(r, &admin, "{fields: [dye, velocity]}");
    ticket step;
    ticket sample;
    ticket described;
    r->now += 1;
    rig_post(r, &admin, rig_parse(r, "{op: step, ticks: 100}"), &step);
    hub_advance(r->hub);
    rig_post(r, &admin, rig_parse(r, "{op: sample, at: [[0.5, 0.5]]}"), &sample);
    hub_describe_world(r->hub, &admin, "w", rig_responder(&described));

    fault f;
    assert_false(hub_delete_world(r->hub, &ann, "w", &f));
    assert_true(hub_delete_world(r->hub, &admin, "w", &f));
    assert_int_equal(peer_ending(c->peer)->status, STATUS_NOT_FOUND);
    rig_settle(r);
    assert_refused(r, rig_keep(r, step.body), "not_found", "deleted");
    assert_holds(r, rig_keep(r, sample.body), "{values: [0]}");
    assert_refused(r, rig_keep(r, described.body), "not_found", "deleted");
    assert_int_equal(r->hub->holds, 0);
}

static void keep_field(void *context, const field_values *read, const fault *f) {
    *(field_values *)context = f ? (field_values){.tick = f->status} : *read;
}

static void a_field_is_read_with_row_zero_at_the_bottom(void **fixture) {
    rig *r = *fixture;
    rig_create(r, "{kind: grid, size: [2, 1], cells: [8, 4]}");
    assert_ok(r, rig_send(r, &admin, "{op: dye, at: [1.875, 0.125], radius: 0.3, dye: [0, 1, 0]}"));
    rig_step(r, 1);
    field_values read = {0};
    hub_read_field(r->hub, &viewer, "w", "dye", 0, (field_responder){keep_field, &read});
    rig_settle(r);
    assert_int_equal(read.tick, 1);
    assert_true(read.values && read.values[7 * 3 + 1] > 0.5);
    free(read.values);

    hub_read_field(r->hub, &viewer, "w", "die", 0, (field_responder){keep_field, &read});
    assert_int_equal(read.tick, STATUS_NOT_FOUND);
}

static void many_who_ask_for_a_large_world_s_hash_share_one_copy(void **fixture) {
    rig *r = *fixture;
    rig_create(r, "{kind: grid, size: [1, 1], cells: [256, 256]}");
    assert_ok(r, rig_send(r, &admin, "[{" DAB "}, {op: step}]"));
    int tasks_before = r->pool_task_count;
    const char *hash = rig_hash(r);
    int tasks_for_one = r->pool_task_count - tasks_before;
    assert_true(tasks_for_one > 0);

    ticket asked[100];
    for (size_t i = 0; i < COUNT_OF(asked); i++)
        hub_describe_world(r->hub, &viewer, "w", rig_responder(&asked[i]));
    rig_settle(r);
    assert_int_equal(r->pool_task_count, tasks_before + 2 * tasks_for_one);
    for (size_t i = 0; i < COUNT_OF(asked); i++)
        assert_holds(r, rig_keep(r, asked[i].body), "{tick: 1, hash: '%s'}", hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_new_world_is_described_and_listed_by_name),
        RIG_TEST(a_refused_creation_changes_nothing),
        RIG_TEST(of_two_creations_at_once_only_one_gets_the_name),
        RIG_TEST(worlds_tick_at_their_own_rates),
        RIG_TEST(a_stall_is_reported_and_leaves_no_debt),
        RIG_TEST(an_overloaded_world_runs_slow_and_says_so),
        RIG_TEST(a_paused_world_asks_for_no_wake_up_and_resumes_on_time),
        RIG_TEST(step_needs_a_paused_world_and_replies_when_its_ticks_have_run),
        RIG_TEST(a_long_step_yields_to_other_worlds_and_a_reset_ends_it),
        RIG_TEST(an_idle_world_sleeps_until_a_peer_or_a_command_comes),
        RIG_TEST(a_world_ends_with_its_ttl),
        RIG_TEST(reset_restores_the_scene_as_it_was_created),
        RIG_TEST(replacing_a_world_keeps_its_peers_and_tells_them),
        RIG_TEST(deleting_a_busy_world_answers_everyone_who_waits),
        RIG_TEST(a_field_is_read_with_row_zero_at_the_bottom),
        RIG_TEST(many_who_ask_for_a_large_world_s_hash_share_one_copy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

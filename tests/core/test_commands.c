// The gate: replies, arrays, keys and limits.

#include <math.h>

#include "server/core/gate.h"
#include "tests/core/rig.h"

#define ROCK "{type: obstacle, circle: {center: [0.2, 0.2], radius: 0.1}}"

static json_t *send_many(rig *r, const char *text, int count) {
    json_t *one = rig_parse(r, "%s", text);
    json_t *all = rig_keep(r, json_array());
    for (int i = 0; i < count; i++)
        json_array_append(all, one);
    ticket t;
    rig_post(r, &admin, all, &t);
    rig_settle(r);
    return rig_keep(r, t.body);
}

static void a_change_is_answered_at_once_and_takes_effect_in_its_tick(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    rig_step(r, 4);
    ticket t;
    rig_post(r, &ann, rig_parse(r, "{id: 7, " DAB "}"), &t);
    assert_true(json_equal(rig_keep(r, t.body),
                           rig_keep(r, json_pack("{si,sb,si}", "id", 7, "ok", true, "tick", 5))));
    assert_holds(r, rig_send(r, &viewer, "{op: sample, id: s, at: [[0.5, 0.5], [3, 3]]}"),
                 "{id: s, ok: true, tick: 4, values: [0, null]}");
    rig_step(r, 1);
    assert_float_equal(rig_ink(r), 1, 0.1);
}

static void a_command_during_a_tick_belongs_to_the_next(void **fixture) {
    rig *r = *fixture;
    rig_create_as(r, &admin, "w", TAP_SCENE, (world_options){0});
    r->now += 1.0 / 60;
    hub_advance(r->hub);
    assert_holds(r, rig_send(r, &ann, "{" DAB "}"), "{tick: 3}");
    assert_holds(r, rig_describe(r, "w"), "{tick: 2, probes: {ink: 0}}");
    rig_wait(r, 1.0 / 60);
    assert_true(rig_ink(r) > 0.5);
}

static void a_failure_names_its_cause_and_changes_nothing(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    rig_step(r, 1);
    const char *expected = rig_hash(r);
    assert_ok(r, rig_send(r, &admin, "{op: reset}"));

    assert_holds(r, rig_send(r, &admin, "{op: vavle, id: 3}"), "{id: 3, ok: false}");
    assert_refused(r, rig_send(r, &admin, "{op: vavle}"), "invalid_argument", "\"valve\"");
    assert_refused(r, rig_send(r, &admin, "7"), "invalid_argument", "map");
    assert_refused(r, rig_send(r, &admin, "[]"), "invalid_argument", "at least one");
    assert_refused(r, rig_send(r, &admin, "{op: valve, name: tap, opening: 2}"), "invalid_argument",
                   "opening");
    assert_refused(r, rig_send(r, &admin, "{op: valve, name: tpa, opening: 1}"), "not_found",
                   "\"tap\"");
    assert_refused(r, rig_send(r, &admin, "{op: remove, name: rock}"), "not_found", "rock");
    assert_refused(r, rig_send(r, &admin, "{op: put, name: x, object: {type: obstacle}}"),
                   "invalid_argument", "circle");
    assert_refused(r, rig_send(r, &admin, "{op: set, params: {dye_decay: 1}, look: {glow: -1}}"),
                   "invalid_argument", "glow");
    assert_refused(r, rig_send(r, &admin, "{op: subscribe}"), "invalid_argument", "WebSocket");
    rig_step(r, 1);
    assert_string_equal(rig_hash(r), expected);
}

static void an_array_applies_in_one_tick_and_sees_its_own_edits(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    assert_holds(r,
                 rig_send(r, &ann,
                          "[{op: put, id: 1, name: rock, object: " ROCK "}, {" DAB "},"
                          " {op: set, id: 2, name: rock, values: {rotation: 1}}]"),
                 "{ok: true, tick: 1, replies: [{id: 1, tick: 1}, {tick: 1}, {id: 2, tick: 1}]}");
    assert_holds(r, rig_describe(r, "w"),
                 "{scene: {objects: {rock: {rotation: 1}}}, owners: {rock: ann}}");
}

static void an_array_with_one_bad_command_applies_none(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    client *c = rig_join(r, &viewer, NULL);
    json_t *body = rig_send(r, &admin,
                            "[{op: resume}, {op: reset}, {key: k, " DAB "},"
                            " {op: valve, name: tap, opening: 1}, {op: remove, name: nothing}]");
    assert_refused(r, body, "not_found", "command 5 of 5");
    assert_holds(r, body, "{index: 4}");
    assert_holds(r, client_read(c, "change"), "[]");
    rig_step(r, 1);
    assert_holds(r, rig_describe(r, "w"), "{epoch: 1, tick: 1, paused: true, probes: {ink: 0}}");

    assert_holds(r, rig_send(r, &admin, "{key: k, " DAB "}"), "{tick: 2}");
    rig_step(r, 1);
    assert_true(rig_ink(r) > 0.5);
}

static void a_reset_in_an_array_drops_what_came_before_it(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    rig_step(r, 5);
    assert_holds(
        r,
        rig_send(r, &admin,
                 "[{" DAB
                 "}, {op: remove, name: ink}, {op: reset}, {op: put, name: rock, object: " ROCK
                 "}, {op: step}]"),
        "{ok: true, tick: 1}");
    assert_holds(r, rig_describe(r, "w"), "{epoch: 2, probes: {ink: 0}, owners: {rock: root}}");
}

static void a_retry_with_the_same_key_applies_once(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    assert_holds(r, rig_send(r, &ann, "{id: 1, key: k, " DAB "}"), "{id: 1, ok: true, tick: 1}");
    rig_step(r, 2);
    double once = rig_ink(r);
    assert_holds(r, rig_send(r, &ann, "{id: 2, key: k, " DAB "}"), "{id: 2, ok: true, tick: 1}");
    assert_refused(r, rig_send(r, &ann, "{key: k, op: valve, name: tap, opening: 1}"), "conflict",
                   "another command");
    rig_step(r, 1);
    assert_float_equal(rig_ink(r), once, 1e-4);

    // Another player's keys are their own, and one key twice in an array is a retry too.
    assert_holds(r, rig_send(r, &bob, "[{key: k, " DAB "}, {key: k, " DAB "}]"), "{tick: 4}");
    rig_step(r, 1);
    assert_float_equal(rig_ink(r), 2 * once, 1e-4);
}

static void a_guest_may_retry_under_a_new_id(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    caller before = {.role = ROLE_PLAY, .player = "guest-1", .is_guest = true};
    caller after = {.role = ROLE_PLAY, .player = "guest-2", .is_guest = true};
    assert_ok(r, rig_send(r, &before, "{key: k, " DAB "}"));
    rig_step(r, 1);
    assert_holds(r, rig_send(r, &after, "{key: k, " DAB "}"), "{tick: 1}");
    assert_holds(r, rig_send(r, &ann, "{key: k, " DAB "}"), "{tick: 2}");
}

static void a_line_adds_one_dab_for_each_radius_of_the_way(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    assert_ok(r, rig_send(r, &admin,
                          "{op: dye, at: [-1, 0.5], to: [2, 0.5], radius: 0.3, dye: [1, 0, 0]}"));
    rig_step(r, 1);
    assert_float_equal(rig_ink(r), sqrt(M_PI), 0.1);
}

static void a_retried_step_or_reset_is_not_repeated(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    ticket first;
    ticket retry;
    json_t *step = rig_parse(r, "{op: step, ticks: 5, key: s}");
    rig_post(r, &admin, step, &first);
    rig_post(r, &admin, step, &retry);
    assert_null(retry.body);
    rig_settle(r);
    assert_holds(r, rig_keep(r, first.body), "{tick: 5}");
    assert_holds(r, rig_keep(r, retry.body), "{tick: 5}");
    assert_holds(r, rig_send(r, &admin, "{op: step, ticks: 5, key: s}"), "{tick: 5}");

    assert_ok(r, rig_send(r, &admin, "{op: reset, key: r}"));
    assert_ok(r, rig_send(r, &admin, "{op: reset, key: r}"));
    assert_holds(r, rig_describe(r, "w"), "{epoch: 2, tick: 0}");
}

static void only_the_latest_keys_are_kept(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    json_t *pause = rig_parse(r, "{op: pause}");
    for (int i = 0; i <= GATE_KEPT_KEYS; i++) {
        ticket t;
        json_object_set_new(pause, "key", json_sprintf("%d", i));
        rig_post(r, &admin, pause, &t);
        json_decref(t.body);
    }
    assert_refused(r, rig_send(r, &admin, "{op: reset, key: '1'}"), "conflict", "key");
    assert_ok(r, rig_send(r, &admin, "{op: reset, key: '0'}"));
}

static void strokes_past_the_limit_are_refused_until_earlier_ones_end(void **fixture) {
    rig *r = *fixture;
    rig_create(r, "{kind: grid, size: [1, 1], cells: [4, 4], tick_rate: 60}");
    assert_ok(r, send_many(r, "{seconds: 0.05, " DAB "}", SIM_MAX_STROKES - 1));
    assert_refused(r, send_many(r, "{" DAB "}", 2), "resource_exhausted", "command 2 of 2");
    assert_ok(r, send_many(r, "{" DAB "}", 1));
    assert_refused(r, send_many(r, "{" DAB "}", 1), "resource_exhausted", "4096 strokes");
    rig_step(r, 2);
    assert_refused(r, send_many(r, "{" DAB "}", 2), "resource_exhausted", "strokes");
    rig_step(r, 1);
    assert_ok(r, send_many(r, "{" DAB "}", SIM_MAX_STROKES));
    rig_step(r, 1);
}

static void oversized_arrays_and_backlogs_of_reads_are_refused(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    assert_refused(r, send_many(r, "{op: pause}", GATE_MAX_COMMANDS + 1), "too_large", "4096");
    assert_refused(r, send_many(r, "{op: sample, at: [[0, 0]]}", 2000), "resource_exhausted",
                   "wait");
    assert_ok(r, send_many(r, "{op: sample, at: [[0, 0]]}", 1000));
}

static void edits_are_announced_at_once_in_a_paused_world(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    client *c = rig_join(r, &viewer, NULL);
    assert_ok(r, rig_send(r, &ann,
                          "[{op: put, name: rock, object: " ROCK "}, {" DAB
                          "}, {op: valve, name: tap, opening: 0.5}, {op: remove, owner: ann}]"));
    assert_ok(r,
              rig_send(r, &admin, "[{op: set, params: {dye_decay: 2}}, {op: pause}, {op: reset}]"));
    assert_ok(r, rig_send(r, &admin, "{op: resume}"));
    assert_holds(
        r, client_read(c, "change"),
        "[{op: put, world: w, epoch: 1, tick: 1, by: ann, name: rock, owner: ann, object: " ROCK
        "},"
        " {op: valve, name: tap, object: {type: emitter, opening: 0.5}},"
        " {op: remove, name: rock}, {op: set, by: root, params: {dye_decay: 2}},"
        " {op: reset, epoch: 2, owners: {}, scene: {objects: {tap: {opening: 0}}}},"
        " {op: resume, paused: false}]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_change_is_answered_at_once_and_takes_effect_in_its_tick),
        RIG_TEST(a_command_during_a_tick_belongs_to_the_next),
        RIG_TEST(a_failure_names_its_cause_and_changes_nothing),
        RIG_TEST(an_array_applies_in_one_tick_and_sees_its_own_edits),
        RIG_TEST(an_array_with_one_bad_command_applies_none),
        RIG_TEST(a_reset_in_an_array_drops_what_came_before_it),
        RIG_TEST(a_retry_with_the_same_key_applies_once),
        RIG_TEST(a_guest_may_retry_under_a_new_id),
        RIG_TEST(a_line_adds_one_dab_for_each_radius_of_the_way),
        RIG_TEST(a_retried_step_or_reset_is_not_repeated),
        RIG_TEST(only_the_latest_keys_are_kept),
        RIG_TEST(strokes_past_the_limit_are_refused_until_earlier_ones_end),
        RIG_TEST(oversized_arrays_and_backlogs_of_reads_are_refused),
        RIG_TEST(edits_are_announced_at_once_in_a_paused_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

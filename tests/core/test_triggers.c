// Triggers, and the history of their events.

#include <math.h>
#include <string.h>

#include "tests/core/rig.h"

#define GOAL_SCENE(keys)                                                                           \
    SMALL_SCENE ", play: {types: [trigger], writable: [goal], max_dye: 2}, objects: {" TAP         \
                ", " INK ", goal: {type: trigger, probe: ink, " keys "}}}"

// Feeds readings to a trigger at 10 ticks a second, and checks what it does with each: `+` enters,
// `-` exits and `.` is nothing.
static void check_crossings(trigger rule, const double *readings, const char *expected) {
    watch w = {0};
    char seen[32] = "";
    for (size_t i = 0; i < strlen(expected); i++) {
        watch_observe(&w, &rule, readings[i], 10);
        seen[i] = (const char[]){
            [CROSSING_NONE] = '.', [CROSSING_ENTER] = '+', [CROSSING_EXIT] = '-'}[w.crossed];
    }
    assert_string_equal(seen, expected);
}

static void set_level(rig *r, double level, int ticks) {
    assert_ok(r, rig_send(r, &admin, "{op: set, name: tap, values: {opening: 1, dye: [%g, 0, 0]}}",
                          level));
    rig_step(r, ticks);
}

static void a_trigger_exits_only_on_passing_rearm(void **fixture) {
    (void)fixture;
    check_crossings((trigger){.is_above = true, .threshold = 5, .rearm = 2},
                    (double[]){5, 6, 4, 6, 3, 1, 4, 6}, ".+...-.+");
    check_crossings((trigger){.threshold = 2, .rearm = 5}, (double[]){1, 3, 1, 6, 2, 1}, "+..-.+");
    // A probe that cannot go below zero still leaves `above: 0`.
    check_crossings((trigger){.is_above = true}, (double[]){0, 1, 0}, ".+-");
}

static void hold_needs_an_unbroken_time_and_null_changes_nothing(void **fixture) {
    (void)fixture;
    trigger rule = {.is_above = true, .threshold = 1, .rearm = 1, .hold_seconds = 0.3};
    check_crossings(rule, (double[]){2, 2, 2, 0, 2, 2, 2, 2, 0, 2}, ".......+-.");
    check_crossings(rule, (double[]){2, 2, NAN, 2, 2, NAN, 0}, "....+.-");
}

static void once_fires_one_event_in_all(void **fixture) {
    (void)fixture;
    check_crossings((trigger){.is_above = true, .threshold = 1, .rearm = 1, .once = true},
                    (double[]){0, 2, 0, 2}, ".+..");
}

static void an_event_says_what_crossed_and_when(void **fixture) {
    rig *r = *fixture;
    rig_create(r, GOAL_SCENE("above: 0.5"));
    client *c = rig_join(r, &viewer, NULL);
    rig_step(r, 29);
    set_level(r, 1, 1);
    assert_holds(r, rig_describe(r, "w"), "{triggers: {goal: true}}");
    set_level(r, 0, 1);
    json_t *events = client_read(c, "event");
    assert_holds(r, events,
                 "[{world: w, seq: 1, epoch: 1, tick: 30, time: 0.5, trigger: goal, edge: enter,"
                 " utc: '2023-11-14T22:30:00.000Z'}, {seq: 2, tick: 31, edge: exit}]");
    assert_float_equal(number_at(events, "0.value"), 1, 1e-3);
    assert_true(number_at(events, "0.probes.ink") == number_at(events, "0.value"));
    assert_true(json_equal(at(rig_events(r, 0), "events"), events));
}

static void then_applies_in_the_tick_after_entering(void **fixture) {
    rig *r = *fixture;
    rig_create(r, GOAL_SCENE("above: 0.5, then: [{op: set, name: tap, values: {dye: [0, 0, 0]}}]"));
    client *c = rig_join(r, &viewer, NULL);
    set_level(r, 1, 5);
    assert_holds(
        r, client_read(c, NULL),
        "[{op: set, tick: 1}, {edge: enter, tick: 1}, {op: set, tick: 2, trigger: goal, by: root},"
        " {edge: exit, tick: 2}, {type: presence}]");
}

static void set_keeps_a_triggers_state_and_put_starts_it_afresh(void **fixture) {
    rig *r = *fixture;
    rig_create(r, GOAL_SCENE("below: 0.5"));
    rig_step(r, 1);
    assert_ok(r, rig_send(r, &admin, "{op: set, name: goal, values: {below: 0.6}}"));
    rig_step(r, 1);
    assert_ok(r, rig_send(r, &admin,
                          "{op: put, name: goal, object: {type: trigger, probe: ink, below: 1}}"));
    rig_step(r, 1);
    assert_ok(r, rig_send(r, &admin, "{op: valve, name: tap, opening: 0}"));
    rig_step(r, 1);
    assert_holds(r, rig_events(r, 0), "{events: [{edge: enter, tick: 1}, {edge: enter, tick: 3}]}");
}

static void an_edit_during_a_tick_does_not_change_what_that_tick_finds(void **fixture) {
    rig *r = *fixture;
    rig_create(r, GOAL_SCENE("below: 0.5, then: [{" DAB "}]"));
    ticket step;
    rig_post(r, &admin, rig_parse(r, "{op: step, ticks: 2}"), &step);
    hub_advance(r->hub);
    assert_ok(r, rig_send(r, &admin, "[{op: remove, name: goal}, {op: remove, name: ink}]"));
    rig_keep(r, step.body);
    assert_holds(r, rig_events(r, 0), "{events: [{trigger: goal, tick: 1, probes: {ink: 0}}]}");
    assert_true(rig_ink(r) > 0.5);
}

static void then_has_its_authors_rights_and_each_failure_is_an_event(void **fixture) {
    rig *r = *fixture;
    rig_create(r, GOAL_SCENE("above: 9"));
    assert_ok(r,
              rig_send(r, &ann,
                       "{op: put, name: mine, object: {type: trigger, probe: ink, below: 1, then: ["
                       "{op: set, params: {dye_decay: 1}}, {op: dye, at: [0, 0], dye: [3, 0, 0]},"
                       "{op: remove, name: gone}, {op: valve, name: tap, opening: 1}]}}"));
    rig_step(r, 2);
    assert_holds(r, at(rig_events(r, 0), "events.1"),
                 "{trigger: mine, tick: 2, error: {code: permission_denied}}");
    assert_holds(r, at(rig_events(r, 0), "events.2"), "{error: {code: permission_denied}}");
    assert_holds(r, at(rig_events(r, 0), "events.3"), "{seq: 4, error: {code: not_found}}");
    assert_true(world_scene(rig_world(r))->params.grid.dye_decay == 0);
    assert_holds(r, rig_describe(r, "w"), "{scene: {objects: {tap: {opening: 1}}}}");
}

static void a_player_gains_no_rights_by_setting_a_trigger(void **fixture) {
    rig *r = *fixture;
    rig_create(r, GOAL_SCENE("below: -1, then: [{op: set, params: {dye_decay: 1}}]"));
    assert_ok(r, rig_send(r, &ann, "{op: set, name: goal, values: {below: 1}}"));
    assert_ok(r, rig_send(r, &admin, "{op: set, name: goal, values: {label: Goal}}"));
    rig_step(r, 2);
    assert_holds(r, rig_events(r, 1), "{events: [{error: {code: permission_denied}}]}");
}

static void a_trigger_can_pause_or_reset_its_world(void **fixture) {
    rig *r = *fixture;
    rig_create_as(r, &admin, "w", GOAL_SCENE("below: 1, hold: 0.05, then: [{op: pause}]"),
                  (world_options){0});
    rig_wait(r, 1);
    assert_holds(r, rig_describe(r, "w"), "{tick: 5, paused: true}");

    rig_create_as(r, &admin, "w", GOAL_SCENE("below: 1, hold: 0.05, then: [{op: reset}]"),
                  (world_options){.replace = true, .paused = true});
    assert_holds(r, rig_send(r, &admin, "{op: step, ticks: 10}"), "{ok: true, tick: 2}");
    assert_holds(r, rig_events(r, 1), "{events: [{epoch: 2, tick: 4}, {epoch: 3, tick: 4}]}");
}

static void seq_keeps_rising_through_reset_replace_and_delete(void **fixture) {
    rig *r = *fixture;
    rig_create(r, GOAL_SCENE("below: 1"));
    rig_step(r, 1);
    assert_ok(r, rig_send(r, &admin, "{op: reset}"));
    rig_step(r, 1);
    rig_create_as(r, &admin, "w", GOAL_SCENE("below: 1"),
                  (world_options){.replace = true, .paused = true});
    rig_step(r, 1);
    assert_holds(r, rig_events(r, 0),
                 "{events: [{seq: 1, epoch: 1}, {seq: 2, epoch: 2}, {seq: 3, epoch: 3}]}");

    fault f;
    assert_true(hub_delete_world(r->hub, &admin, "w", &f));
    rig_create(r, GOAL_SCENE("below: 1"));
    rig_step(r, 1);
    assert_holds(r, rig_events(r, 0), "{events: [{seq: 4, epoch: 4}], gap: {after: 0, next: 4}}");
    assert_null(at(rig_events(r, 3), "gap"));
}

static void after_resumes_and_a_gap_is_never_silent(void **fixture) {
    rig *r = *fixture;
    rig_limit(r, (hub_limits){.events = 3});
    rig_create(r, GOAL_SCENE("above: 0.5"));
    for (int i = 1; i <= 5; i++)
        set_level(r, i % 2, 1);
    assert_null(at(rig_events(r, 2), "gap"));
    assert_null(at(rig_events(r, 5), "gap"));
    assert_holds(r, rig_events(r, 1),
                 "{events: [{seq: 3}, {seq: 4}, {seq: 5}], gap: {after: 1, next: 3}}");
    assert_holds(r, rig_events(r, 9), "{events: [], gap: {after: 9, next: 6}}");

    client *resumed = rig_attach(r, (peer_options){.caller = &viewer}, "{after: 4}");
    client *late = rig_join(r, &viewer, NULL);
    client_send(late, "{op: subscribe, after: 0}");
    set_level(r, 0, 1);
    assert_holds(r, client_read(resumed, NULL),
                 "[{type: hello, seq: 5}, {seq: 5}, {type: change}, {seq: 6}, {type: presence}]");
    assert_holds(r, client_read(late, NULL),
                 "[{type: gap, world: w, after: 0, next: 3}, {seq: 3}, {seq: 4}, {seq: 5},"
                 " {type: change}, {seq: 6}, {type: presence}]");
}

static void an_event_stream_gets_whole_records_of_events_only(void **fixture) {
    rig *r = *fixture;
    rig_create(r, GOAL_SCENE("above: 0.5"));
    client *c =
        rig_attach(r, (peer_options){.caller = &viewer, .is_event_stream = true}, "{after: 7}");
    set_level(r, 1, 1);
    json_t *records = client_read(c, NULL);
    assert_int_equal(json_array_size(records), 2);
    const char *gap = json_string_value(at(records, "0"));
    const char *event = json_string_value(at(records, "1"));
    assert_ptr_equal(strstr(gap, "event: gap\ndata: {"), gap);
    assert_ptr_equal(strstr(event, "id: 1\ndata: {\"type\":\"event\""), event);
    assert_string_equal(strchr(strchr(event, '{'), '\n'), "\n\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_trigger_exits_only_on_passing_rearm),
        RIG_TEST(hold_needs_an_unbroken_time_and_null_changes_nothing),
        RIG_TEST(once_fires_one_event_in_all),
        RIG_TEST(an_event_says_what_crossed_and_when),
        RIG_TEST(then_applies_in_the_tick_after_entering),
        RIG_TEST(set_keeps_a_triggers_state_and_put_starts_it_afresh),
        RIG_TEST(an_edit_during_a_tick_does_not_change_what_that_tick_finds),
        RIG_TEST(then_has_its_authors_rights_and_each_failure_is_an_event),
        RIG_TEST(a_player_gains_no_rights_by_setting_a_trigger),
        RIG_TEST(a_trigger_can_pause_or_reset_its_world),
        RIG_TEST(seq_keeps_rising_through_reset_replace_and_delete),
        RIG_TEST(after_resumes_and_a_gap_is_never_silent),
        RIG_TEST(an_event_stream_gets_whole_records_of_events_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

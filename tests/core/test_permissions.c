// Roles, a token's claims, a scene's `play` rules, and ownership.

#include "tests/core/rig.h"

#define ROCK "{type: obstacle, circle: {center: [0.2, 0.2], radius: 0.1}}"
#define JET "type: emitter, circle: {center: [0.2, 0.2], radius: 0.1}"
#define PLAY_SCENE(rules) SMALL_SCENE ", play: {" rules "}, objects: {" TAP ", " INK "}}"

#define assert_denied(r, body, words) assert_refused(r, body, "permission_denied", words)

static void each_op_needs_its_role(void **fixture) {
    rig *r = *fixture;
    static const struct {
        const char *request;
        role least;
    } cases[] = {
        {"{op: sample, at: []}", ROLE_VIEW},
        {"{op: force, at: [0.5, 0.5], velocity: [1, 0]}", ROLE_PLAY},
        {"{" DAB "}", ROLE_PLAY},
        {"{op: valve, name: tap, opening: 1}", ROLE_PLAY},
        {"{op: cursor, at: [0, 0]}", ROLE_PLAY},
        {"{op: put, name: rock, object: " ROCK "}", ROLE_PLAY},
        {"{op: set, name: rock, values: {rotation: 1}}", ROLE_PLAY},
        {"{op: move, name: rock, to: [0, 0]}", ROLE_PLAY},
        {"{op: remove, name: rock}", ROLE_PLAY},
        {"{op: set, params: {dye_decay: 1}}", ROLE_ADMIN},
        {"{op: set, look: {glow: 1}}", ROLE_ADMIN},
        {"{op: set, play: {max_dye: 100}}", ROLE_ADMIN},
        {"{op: step}", ROLE_ADMIN},
        {"{op: resume}", ROLE_ADMIN},
        {"{op: pause}", ROLE_ADMIN},
        {"{op: reset}", ROLE_ADMIN},
    };
    rig_create(r, TAP_SCENE);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        caller who = ann;
        who.role = cases[i].least - 1;
        assert_denied(r, rig_send(r, &who, "%s", cases[i].request), "role");
        who.role = cases[i].least;
        assert_ok(r, rig_send(r, &who, "%s", cases[i].request));
    }
}

static void a_stranger_cannot_tell_which_worlds_exist(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    caller nobody = {0};
    caller elsewhere = {.role = ROLE_ADMIN, .world = "other", .has_token = true};
    const char *const names[] = {"w", "missing"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        fault f;
        assert_false(hub_check_world(r->hub, &nobody, names[i], &f));
        assert_int_equal(f.status, STATUS_UNAUTHENTICATED);
        assert_null(hub_events(r->hub, &elsewhere, names[i], 0, &f));
        assert_int_equal(f.status, STATUS_PERMISSION_DENIED);
        assert_null(peer_attach(r->hub, names[i], &(peer_options){.caller = &elsewhere}, &f));
        assert_int_equal(f.status, STATUS_PERMISSION_DENIED);
        assert_false(hub_delete_world(r->hub, &elsewhere, names[i], &f));
        assert_int_equal(f.status, STATUS_PERMISSION_DENIED);
    }
}

static void the_ops_claim_narrows_an_admin_too_but_lets_it_watch(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    caller narrow = admin;
    narrow.has_ops = true;
    narrow.ops = 1U << OP_DYE;
    assert_ok(r, rig_send(r, &narrow, "{" DAB "}"));
    assert_denied(r, rig_send(r, &narrow, "{op: reset}"), "ops");
    client *c = rig_attach(r, (peer_options){.caller = &narrow}, "{fields: [dye]}");
    assert_holds(r, client_read(c, "hello"), "[{ops: [dye, subscribe, ack]}]");
}

static void the_dye_claim_allows_one_colour_by_any_route(void **fixture) {
    rig *r = *fixture;
    rig_create(r, PLAY_SCENE("types: [emitter]"));
    caller orange = ann;
    orange.has_dye = true;
    orange.dye[0] = 1;
    orange.dye[1] = 0.3;
    assert_ok(r, rig_send(r, &orange, "{op: dye, at: [0, 0], dye: [1, 0.3, 0]}"));
    assert_ok(r, rig_send(r, &orange, "{op: dye, at: [0, 0], dye: [0.1, 0.03, 0]}"));
    assert_ok(r, rig_send(r, &orange, "{op: force, at: [0, 0], pull: 1}"));
    assert_denied(r, rig_send(r, &orange, "{op: dye, at: [0, 0], dye: [1, 0.3, 0.1]}"), "colour");
    assert_denied(r, rig_send(r, &orange, "{op: put, name: e, object: {" JET ", dye: [0, 0, 1]}}"),
                  "colour");
    assert_ok(r, rig_send(r, &orange, "{op: put, name: e, object: {" JET ", dye: [1, 0.3, 0]}}"));
    assert_denied(r, rig_send(r, &orange, "{op: set, name: e, values: {dye: [0, 0, 1]}}"),
                  "colour");
}

static void play_limits_hold_at_their_bounds_and_only_for_players(void **fixture) {
    rig *r = *fixture;
    static const struct {
        const char *within;
        const char *beyond;
        const char *rule;
    } cases[] = {
        {"op: force, pull: 1, radius: 0.2", "op: force, pull: 1, radius: 0.201", "max_radius"},
        {"op: force, velocity: [3, -4]", "op: force, velocity: [3, -4.01]", "max_speed"},
        {"op: force, pull: -5", "op: force, pull: -5.01", "max_speed"},
        {"op: dye, dye: [2, 2, 2]", "op: dye, dye: [0, 0, 2.01]", "max_dye"},
    };
    rig_create(r, PLAY_SCENE("max_radius: 0.2, max_speed: 5, max_dye: 2"));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(r, rig_send(r, &ann, "{at: [0.5, 0.5], %s}", cases[i].within));
        assert_denied(r, rig_send(r, &ann, "{at: [0.5, 0.5], %s}", cases[i].beyond), cases[i].rule);
        assert_ok(r, rig_send(r, &admin, "{at: [0.5, 0.5], %s}", cases[i].beyond));
    }
}

static void play_limits_hold_for_what_players_put_and_set(void **fixture) {
    rig *r = *fixture;
    rig_create(r,
               PLAY_SCENE("types: [obstacle, emitter], max_radius: 0.2, max_speed: 5, max_dye: 2"));
    assert_ok(r, rig_send(r, &ann,
                          "{op: put, name: e, object: {" JET ","
                          "velocity: [1, 0]}}"));
    assert_denied(r, rig_send(r, &ann, "{op: set, name: e, values: {velocity: [6, 0]}}"),
                  "max_speed");
    assert_denied(r, rig_send(r, &ann, "{op: set, name: e, values: {dye: [3, 0, 0]}}"), "max_dye");
    assert_denied(
        r, rig_send(r, &ann, "{op: set, name: e, values: {circle: {center: [0, 0], radius: 1}}}"),
        "max_radius");
    assert_denied(
        r,
        rig_send(r, &ann, "{op: put, name: p, object: {type: probe, point: [0, 0], measure: ink}}"),
        "play.types");
    assert_ok(
        r, rig_send(
               r, &ann,
               "{op: put, name: b, object: {type: obstacle, box: {min: [0, 0], max: [0.1, 1]}}}"));
    assert_denied(
        r,
        rig_send(r, &ann,
                 "{op: put, name: b, object: {type: obstacle, box: {min: [0, 0], max: [1, 1]}}}"),
        "max_radius");
    assert_holds(r, rig_describe(r, "w"),
                 "{scene: {objects: {e: {velocity: [1, 0]}, b: {box: {max: [0.1, 1]}}}}}");
}

static void play_lists_say_which_ops_valves_and_objects_are_open(void **fixture) {
    rig *r = *fixture;
    rig_create(r, PLAY_SCENE("ops: [valve, set], valves: [], writable: [tap], max_radius: 0.1"));
    assert_denied(r, rig_send(r, &ann, "{" DAB "}"), "play.ops");
    assert_denied(r, rig_send(r, &ann, "{op: valve, name: tap, opening: 1}"), "play.valves");
    assert_denied(r, rig_send(r, &ann, "{op: set, name: ink, values: {measure: speed}}"),
                  "not yours");
    assert_ok(r, rig_send(r, &ann, "{op: sample, at: []}"));
    // The tap is larger than a player could make it, which does not keep them from moving it.
    assert_ok(r, rig_send(r, &ann,
                          "{op: set, name: tap, values: {circle: {center: [0, 0], radius: 0.3}}}"));

    assert_ok(r, rig_send(r, &admin, "{op: set, play: {valves: [tap]}}"));
    assert_ok(r, rig_send(r, &ann, "{op: valve, name: tap, opening: 1}"));
}

static void players_change_only_their_own_objects(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    assert_ok(r, rig_send(r, &ann, "{op: put, name: rock, object: " ROCK "}"));
    assert_denied(r, rig_send(r, &bob, "{op: put, name: rock, object: " ROCK "}"), "not yours");
    assert_denied(r, rig_send(r, &bob, "{op: put, name: tap, object: " ROCK "}"), "not yours");
    assert_denied(r, rig_send(r, &bob, "{op: set, name: rock, values: {rotation: 1}}"),
                  "not yours");
    assert_denied(r, rig_send(r, &bob, "{op: remove, name: rock}"), "not yours");
    assert_denied(r, rig_send(r, &bob, "{op: remove, name: ink}"), "not yours");
    assert_denied(r, rig_send(r, &bob, "{op: remove, owner: ann}"), "their own");
    assert_ok(r, rig_send(r, &admin, "{op: remove, name: rock}"));
    assert_ok(r, rig_send(r, &bob, "{op: put, name: rock, object: " ROCK "}"));
}

static void a_player_owns_no_more_than_max_objects(void **fixture) {
    rig *r = *fixture;
    rig_create(r, PLAY_SCENE("max_objects: 1"));
    assert_ok(r, rig_send(r, &ann, "{op: put, name: a, object: " ROCK "}"));
    assert_ok(r, rig_send(r, &ann, "{op: put, name: a, object: " ROCK "}"));
    assert_refused(r, rig_send(r, &ann, "{op: put, name: b, object: " ROCK "}"),
                   "resource_exhausted", "max_objects");
    assert_ok(r, rig_send(r, &bob, "{op: put, name: c, object: " ROCK "}"));
    assert_ok(r,
              rig_send(r, &ann, "[{op: remove, name: a}, {op: put, name: b, object: " ROCK "}]"));
}

static void removal_by_owner_takes_a_trigger_with_its_probe(void **fixture) {
    rig *r = *fixture;
    rig_create(r, PLAY_SCENE("types: [obstacle, probe, trigger]"));
    assert_ok(r, rig_send(r, &bob, "{op: put, name: m, object: " ROCK "}"));
    assert_ok(r, rig_send(r, &ann,
                          "[{op: put, name: z, object: {type: probe, point: [0, 0], measure: ink}},"
                          " {op: put, name: a, object: {type: trigger, probe: z, above: 1}}]"));
    assert_ok(r, rig_send(r, &admin, "{op: remove, owner: ann}"));
    json_t *described = rig_describe(r, "w");
    assert_int_equal(json_object_size(at(described, "scene.objects")), 3);
    assert_true(json_equal(at(described, "owners"), rig_parse(r, "{m: bob}")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(each_op_needs_its_role),
        RIG_TEST(a_stranger_cannot_tell_which_worlds_exist),
        RIG_TEST(the_ops_claim_narrows_an_admin_too_but_lets_it_watch),
        RIG_TEST(the_dye_claim_allows_one_colour_by_any_route),
        RIG_TEST(play_limits_hold_at_their_bounds_and_only_for_players),
        RIG_TEST(play_limits_hold_for_what_players_put_and_set),
        RIG_TEST(play_lists_say_which_ops_valves_and_objects_are_open),
        RIG_TEST(players_change_only_their_own_objects),
        RIG_TEST(a_player_owns_no_more_than_max_objects),
        RIG_TEST(removal_by_owner_takes_a_trigger_with_its_probe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

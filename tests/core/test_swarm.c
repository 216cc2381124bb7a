// A swarm in a server: players' attractors, reads, and its past.

#include <math.h>

#include "tests/core/vault.h"

#define POINTER "{type: attractor, point: [0.3, 0.3], transient: true}"
#define PUT_BALL                                                                                   \
    "{op: put, name: %s, object: {type: attractor, circle: {center: [0.5, 0.5], radius: %g},"      \
    " strength: %g, swirl: %g}}"
#define FLAT "{kind: swarm, size: [1, 1], cells: [16, 16], count: 300"
#define SPATIAL "{kind: swarm, size: [1, 1, 1], cells: [16, 16], count: 300"

static bool has(rig *r, const char *name) {
    return scene_find(world_scene(rig_world(r)), name) != NULL;
}

static void a_transient_attractor_goes_soon_after_its_owner_s_last_socket(void **fixture) {
    rig *r = *fixture;
    rig_create(r, FLAT ", objects: {fixture: " POINTER "}}");
    client *other = rig_join(r, &bob, "{}");
    client *first = rig_join(r, &ann, "{}");
    client *second = rig_join(r, &ann, "{}");
    client_send(first, "[{op: put, name: hand, object: " POINTER "},"
                       " {op: put, name: star, object: {type: attractor, point: [0.5, 0.5]}}]");
    client_leave(first);
    rig_wait(r, 5);
    client_leave(second);
    rig_wait(r, 2.5);
    client *third = rig_join(r, &ann, "{}");
    rig_wait(r, 1);
    client_leave(third);
    rig_wait(r, 2.9);
    assert_true(has(r, "hand"));

    client_read(other, NULL);
    rig_wait(r, 0.7);
    assert_holds(r, client_read(other, "change"), "[{op: remove, name: hand}]");
    assert_true(has(r, "star") && has(r, "fixture"));
    rig_wait(r, 1);
    assert_true(isinf(rig_settle(r)));

    rig_step(r, 5);
    const char *hash = rig_hash(r);
    vault_crash(r);
    assert_false(has(r, "hand"));
    assert_string_equal(rig_hash(r), hash);
}

static void assert_it_goes(rig *r) {
    assert_true(has(r, "hand"));
    rig_wait(r, 3.6);
    assert_false(has(r, "hand"));
}

static void one_that_comes_back_with_the_past_goes_again(void **fixture) {
    rig *r = *fixture;
    rig_create(r, FLAT "}");
    assert_ok(r, rig_send(r, &ann, "{op: put, name: hand, object: " POINTER "}"));
    rig_step(r, 5);
    assert_ok(r, rig_send(r, &admin, "{op: save, name: held}"));
    vault_crash(r);
    assert_it_goes(r);
    rig_step(r, 5);
    assert_ok(r, rig_send(r, &admin, "{op: rewind, tick: 3}"));
    assert_it_goes(r);
    assert_ok(r, rig_send(r, &admin, "{op: load, name: held}"));
    assert_it_goes(r);
}

static void one_that_a_probe_refers_to_stays_until_that_has_gone(void **fixture) {
    rig *r = *fixture;
    rig_create(r, FLAT "}");
    assert_ok(r, rig_send(r, &ann, "{op: put, name: hand, object: " POINTER "}"));
    assert_ok(r,
              rig_send(r, &admin,
                       "{op: put, name: x, object: {type: probe, of: hand, measure: position.x}}"));
    rig_wait(r, 5);
    assert_ok(r, rig_send(r, &admin, "{op: remove, name: x}"));
    assert_it_goes(r);
}

static void the_rules_bound_a_player_s_attractor(void **fixture) {
    rig *r = *fixture;
    rig_create(r, FLAT ", play: {max_speed: 4, max_radius: 0.1, max_objects: 1, writable: [shark]},"
                       " objects: {shark: {type: attractor, point: [0.5, 0.5], strength: -50}}}");
    assert_refused(r, rig_send(r, &ann, PUT_BALL, "a", 0.1, -5.0, 0.0), "permission_denied",
                   "strength");
    assert_refused(r, rig_send(r, &ann, PUT_BALL, "a", 0.1, 1.0, -5.0), "permission_denied",
                   "swirl");
    assert_refused(r, rig_send(r, &ann, PUT_BALL, "a", 0.2, 1.0, 0.0), "permission_denied",
                   "radius");
    assert_ok(r, rig_send(r, &ann, PUT_BALL, "a", 0.1, 4.0, -4.0));
    assert_refused(r, rig_send(r, &ann, PUT_BALL, "b", 0.1, 1.0, 0.0), "resource_exhausted",
                   "at most");
    assert_refused(r, rig_send(r, &ann, "{op: set, name: a, values: {strength: 9}}"),
                   "permission_denied", "play.max_speed");
    assert_ok(r, rig_send(r, &ann, "{op: move, name: shark, to: [0.2, 0.2]}"));
}

static void a_player_s_thin_line_may_not_span_a_vast_box(void **fixture) {
    rig *r = *fixture;
    rig_create(r, "{kind: swarm, size: [2, 2, 2], count: 9, cells: [8, 8]}");
    assert_refused(r,
                   rig_send(r, &ann,
                            "{op: put, name: a, object: {type: obstacle, line: {points: [[0, 0, "
                            "0], [3, 3, 3]]}}}"),
                   "permission_denied", "too large for a player");
    assert_ok(r, rig_send(r, &ann,
                          "{op: put, name: a, object: {type: obstacle, line: {points: [[0, 1, 1], "
                          "[2, 1.2, 1.2]]}}}"));
    assert_refused(
        r,
        rig_send(r, &ann, "{op: set, name: a, values: {line: {points: [[0, 0, 0], [3, 3, 3]]}}}"),
        "permission_denied", "too large for a player");
}

static void eight_guests_of_one_address_may_steer_all_the_time(void **fixture) {
    rig *r = *fixture;
    rig_create_as(r, &admin, "w", FLAT "}", (world_options){0});
    caller guests[8];
    for (int i = 0; i < 8; i++) {
        guests[i] =
            (caller){ROLE_PLAY, {(char)('a' + i)}, .is_guest = true, .address = "192.0.2.1"};
        assert_ok(r, rig_send(r, &guests[i],
                              "{op: put, name: p%d, object: {type: attractor, point: [0, 0]}}", i));
    }
    for (int frame = 0; frame < 150; frame++) {
        for (int i = 0; i < 8; i++)
            assert_ok(r, rig_send(r, &guests[i],
                                  "{op: move, name: p%d, to: [%g, 0.5], seconds: 0.033}", i,
                                  frame / 150.0));
        rig_wait(r, 1.0 / 30);
    }
}

static void every_sort_of_swarm_has_its_past(void **fixture) {
    rig *r = *fixture;
    const char *const scenes[] = {FLAT ", params: {life: 0.2}}", SPATIAL ", params: {life: 0.2}}",
                                  FLAT ", behavior: boids}", SPATIAL ", behavior: boids}"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        rig_create_as(r, &admin, "w", scenes[i], (world_options){.replace = true, .paused = true});
        rig_step(r, 5);
        assert_ok(r,
                  rig_send(r, &admin, "[{op: set, params: {radius: 0.3, speed: 2}}, {op: clear}]"));
        rig_step(r, 5);
        assert_ok(r, rig_send(r, &admin, "{op: save, name: ten}"));
        rig_step(r, 10);
        const char *hash = rig_hash(r);
        assert_ok(r, rig_send(r, &admin, "{op: fork, world: copy%zu}", i));
        assert_holds(r, rig_describe(r, json_string_value(rig_keep(r, json_sprintf("copy%zu", i)))),
                     "{hash: '%s'}", hash);
        vault_crash(r);
        assert_string_equal(rig_hash(r), hash);
        assert_ok(r, rig_send(r, &admin, "{op: rewind, tick: 7}"));
        rig_step(r, 13);
        assert_string_equal(rig_hash(r), hash);
        assert_ok(r, rig_send(r, &admin, "{op: load, name: ten}"));
        rig_step(r, 10);
        assert_string_equal(rig_hash(r), hash);
    }
}

typedef struct outcome {
    size_t count;
    fault fault;
} outcome;

static void keep_outcome(void *context, const field_values *read, const fault *f) {
    *(outcome *)context = f ? (outcome){.fault = *f} : (outcome){.count = read->layout.lengths[0]};
    if (read)
        field_values_clear((field_values *)read);
}

static outcome download(rig *r, const char *name, size_t first) {
    outcome found = {0};
    hub_read_field(r->hub, &viewer, "w", name, first, (field_responder){keep_outcome, &found});
    rig_settle(r);
    return found;
}

static void a_large_swarm_is_downloaded_only_in_part(void **fixture) {
    rig *r = *fixture;
    rig_create(r, "{kind: swarm, size: [1, 1], cells: [16, 16], count: 1048577}");
    assert_int_equal(download(r, "age", 0).fault.status, STATUS_TOO_LARGE);
    assert_int_equal(download(r, "age", 2000000).fault.status, STATUS_TOO_LARGE);
    assert_int_equal(download(r, "age", 1000).count, 1000);
    assert_int_equal(download(r, "density_map", 0).count, 16);
    assert_int_equal(download(r, "density_map", 4).fault.status, STATUS_INVALID_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        VAULT_TEST(a_transient_attractor_goes_soon_after_its_owner_s_last_socket),
        VAULT_TEST(one_that_comes_back_with_the_past_goes_again),
        VAULT_TEST(one_that_a_probe_refers_to_stays_until_that_has_gone),
        VAULT_TEST(the_rules_bound_a_player_s_attractor),
        VAULT_TEST(a_player_s_thin_line_may_not_span_a_vast_box),
        VAULT_TEST(eight_guests_of_one_address_may_steer_all_the_time),
        VAULT_TEST(every_sort_of_swarm_has_its_past),
        VAULT_TEST(a_large_swarm_is_downloaded_only_in_part),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

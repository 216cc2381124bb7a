// What one caller may take of a world, and `kick` and `clear`.

#include <stdio.h>

#include "tests/core/rig.h"

#define SPECK "op: dye, at: [0.5, 0.5], radius: 0.001, dye: [1, 0, 0]"
#define assert_exhausted(r, body, words) assert_refused(r, body, "resource_exhausted", words)

static caller guest_at(const char *address, int number) {
    caller who = {.role = ROLE_PLAY, .is_guest = true};
    snprintf(who.player, sizeof who.player, "guest-%d", number);
    snprintf(who.address, sizeof who.address, "%s", address);
    return who;
}

static json_t *repeat(rig *r, int count, const char *text) {
    json_t *array = rig_keep(r, json_array());
    json_t *one = rig_parse(r, "{%s}", text);
    for (int i = 0; i < count; i++)
        json_array_append(array, one);
    return array;
}

static json_t *send_many(rig *r, const caller *who, int count, const char *text) {
    ticket t;
    rig_post(r, who, repeat(r, count, text), &t);
    rig_settle(r);
    return rig_keep(r, t.body);
}

static int count_taken(rig *r, const caller *who, const char *text) {
    int count = 0;
    while (count < 1000 && !at(rig_send(r, who, "{%s}", text), "error"))
        count++;
    return count;
}

static void commands_are_limited_for_each_player_and_earned_back(void **fixture) {
    rig *r = *fixture;
    rig_limit(r, (hub_limits){.commands_per_second = 64});
    rig_create(r, TAP_SCENE);
    assert_int_equal(count_taken(r, &ann, "op: cursor"), 128);
    assert_exhausted(r, rig_send(r, &ann, "{" DAB "}"), "64 commands a second");
    assert_ok(r, rig_send(r, &bob, "{" DAB "}"));
    assert_int_equal(count_taken(r, &admin, "op: cursor"), 1000);
    rig_wait(r, 0.5);
    assert_int_equal(count_taken(r, &ann, "op: cursor"), 32);
    rig_wait(r, 60);
    assert_in_range(count_taken(r, &ann, "op: valve, name: tap, opening: 1"), 40, 64);
}

static void a_program_may_send_16_wide_dabs_in_each_tick(void **fixture) {
    rig *r = *fixture;
    rig_create_as(r, &admin, "w", TAP_SCENE, (world_options){0});
    for (int tick = 0; tick < 600; tick++) {
        assert_ok(r, send_many(r, &ann, 16, DAB));
        rig_wait(r, 1.0 / 60);
    }
}

static void wide_dabs_cost_more_in_a_world_that_has_no_time_to_spare(void **fixture) {
    rig *r = *fixture;
    rig_limit(r, (hub_limits){.commands_per_second = 32});
    rig_create(r, TAP_SCENE);
    assert_int_equal(count_taken(r, &ann, DAB), 32);
    rig_world(r)->found.step_ms = 15;
    assert_int_equal(count_taken(r, &bob, DAB), 8);
}

static void new_ids_gain_a_guest_only_the_share_of_an_address(void **fixture) {
    rig *r = *fixture;
    rig_limit(r, (hub_limits){.commands_per_second = 64});
    rig_create(r, TAP_SCENE);
    int taken = 0;
    for (int number = 0; number < 20; number++) {
        caller who = guest_at("192.0.2.1", number);
        taken += count_taken(r, &who, "op: cursor");
    }
    assert_int_equal(taken, 4 * 128);
    caller elsewhere = guest_at("192.0.2.2", 0);
    assert_int_equal(count_taken(r, &elsewhere, "op: cursor"), 128);
}

static void nobody_takes_all_the_room_for_strokes(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    for (int number = 0; number < 4; number++) {
        caller who = guest_at("192.0.2.1", number);
        assert_ok(r, send_many(r, &who, 512, SPECK ", seconds: 0.05"));
        assert_exhausted(r, rig_send(r, &who, "{" SPECK "}"), "at most 512 strokes");
    }
    caller fifth = guest_at("192.0.2.1", 5);
    assert_exhausted(r, rig_send(r, &fifth, "{" SPECK "}"), "one address");
    assert_exhausted(r, send_many(r, &ann, 65, DAB), "at most 64 times");
    assert_ok(r, send_many(r, &ann, 64, DAB));
    assert_ok(r, send_many(r, &bob, 8, DAB ", seconds: 60"));
    assert_exhausted(r, rig_send(r, &bob, "{" DAB "}"), "at most 64 times");

    rig_step(r, 2);
    assert_exhausted(r, rig_send(r, &fifth, "{" SPECK "}"), "one address");
    rig_step(r, 1);
    assert_ok(r, rig_send(r, &fifth, "{" SPECK "}"));
}

static void a_flood_of_keys_does_not_push_out_another_s(void **fixture) {
    rig *r = *fixture;
    rig_limit(r, (hub_limits){.commands_per_second = 1e6});
    rig_create(r, TAP_SCENE);
    assert_ok(r, rig_send(r, &bob, "{" SPECK ", key: mine}"));
    int taken = 0;
    for (int key = 0; key < 17000; key++)
        taken +=
            !at(rig_send(r, &ann, "{op: valve, name: tap, opening: 1, key: k%d}", key), "error");
    assert_int_equal(taken, 1024);
    assert_exhausted(r, rig_send(r, &ann, "{" SPECK ", key: new}"), "60 new keys a second");
    assert_ok(r, rig_send(r, &ann, "{op: valve, name: tap, opening: 1, key: k0}"));
    assert_ok(r, rig_send(r, &ann, "{" SPECK "}"));
    assert_refused(r, rig_send(r, &bob, "{" DAB ", key: mine}"), "conflict", "another command");
    rig_wait(r, 0.1);
    assert_ok(r, rig_send(r, &ann, "{" SPECK ", key: new}"));
}

static void a_player_s_trigger_cannot_take_that_room_either(void **fixture) {
    rig *r = *fixture;
    rig_create(r, SMALL_SCENE ", play: {types: [trigger]}, objects: {" INK "}}");
    assert_ok(r, send_many(r, &ann, 511, SPECK ", seconds: 1"));
    assert_ok(r, rig_send(r, &ann,
                          "{op: put, name: t, object: {type: trigger, probe: ink, "
                          "above: -1, then: [{" SPECK "}, {" SPECK "}]}}"));
    rig_step(r, 2);
    assert_holds(r, rig_events(r, 1),
                 "{events: [{error: {message: \"then[1]: a player's trigger adds no stroke to a "
                 "tick that has 512\"}}]}");
}

static void a_flood_of_reads_leaves_room_for_the_others(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    assert_refused(r, send_many(r, &viewer, 65, "op: sample, at: []"), "too_large", "at most 64");
    ticket flood[20];
    for (size_t i = 0; i < COUNT_OF(flood); i++)
        rig_post(r, &viewer, repeat(r, 64, "op: sample, at: []"), &flood[i]);
    assert_exhausted(r, flood[COUNT_OF(flood) - 1].body, "too many reads");
    assert_ok(r, rig_send(r, &ann, "{op: sample, at: []}"));
    for (size_t i = 0; i < COUNT_OF(flood); i++)
        rig_keep(r, flood[i].body);
}

static void a_caller_gets_a_tenth_of_the_loop_s_time(void **fixture) {
    rig *r = *fixture;
    assert_true(quota_spend_time(r->hub, &ann, 0.25) == 0);
    assert_float_equal(quota_spend_time(r->hub, &ann, 0.5), 2.5, 1e-6);
    assert_true(quota_spend_time(r->hub, &bob, 0.25) == 0);
    assert_true(quota_spend_time(r->hub, &admin, 100) == 0);
    rig_wait(r, 2);
    assert_float_equal(quota_spend_time(r->hub, &ann, 0), 0.5, 1e-6);
}

static void a_kick_keeps_one_player_out_of_one_world_for_its_time(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    rig_create_as(r, &admin, "other", TAP_SCENE, (world_options){.paused = true});
    client *kicked = rig_join(r, &ann, NULL);
    client *witness = rig_join(r, &bob, NULL);
    assert_ok(r, rig_send(r, &admin, "{op: kick, player: ann, seconds: 10}"));
    assert_int_equal(peer_ending(kicked->peer)->status, STATUS_PERMISSION_DENIED);
    assert_holds(r, client_read(witness, "change"), "[{op: kick, player: ann, by: root}]");
    assert_true(hub_check_world(r->hub, &ann, "other", &(fault){0}));

    assert_ok(r, rig_send(r, &admin, "{op: kick, player: root}"));
    assert_ok(r, rig_send(r, &admin, "{op: reset}"));
    rig_wait(r, 9.5);
    assert_refused(r, rig_send(r, &ann, "{" DAB "}"), "permission_denied", "1 more second");
    rig_wait(r, 0.5);
    assert_ok(r, rig_send(r, &ann, "{" DAB "}"));
}

static void a_kicked_guest_cannot_return_under_a_new_id(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TAP_SCENE);
    caller guests[] = {guest_at("192.0.2.1", 0), guest_at("192.0.2.1", 1),
                       guest_at("192.0.2.2", 2)};
    rig_join(r, &guests[0], NULL);
    client *neighbour = rig_join(r, &guests[1], NULL);
    assert_ok(r, rig_send(r, &admin, "{op: kick, player: guest-0}"));
    assert_null(peer_ending(neighbour->peer));
    assert_refused(r, rig_send(r, &guests[1], "{" DAB "}"), "permission_denied", "kicked");
    assert_ok(r, rig_send(r, &guests[2], "{" DAB "}"));
    guests[1].is_guest = false;
    assert_ok(r, rig_send(r, &guests[1], "{" DAB "}"));
}

static void clear_wipes_the_dye_before_it_and_leaves_what_follows(void **fixture) {
    rig *r = *fixture;
#define ALL "all: {type: probe, box: {min: [0, 0], max: [1, 1]}, reduce: max}"
    static const char *const scenes[] = {
        SMALL_SCENE ", objects: {" ALL ", paddle: {type: obstacle, box: {min: [0.2, 0.6], max: "
                    "[0.8, 0.7]}, motion: {spin: 9}}}}",
        "{kind: liquid, size: [1, 1], spacing: 0.05, objects: {" ALL
        ", water: {type: fill, box: {min: [0, 0], max: [1, 0.7]}, dye: [0, 1, 0]}}}",
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        rig_create_as(r, &admin, "w", scenes[i], (world_options){.paused = true, .replace = true});
        assert_ok(r, rig_send(r, &admin, "{" DAB ", seconds: 0.2}"));
        rig_step(r, 5);
        assert_true(number_at(rig_describe(r, "w"), "probes.all") > 0.1);
        assert_ok(r, rig_send(r, &admin, "[{" DAB "}, {op: clear}]"));
        rig_step(r, 2);
        assert_holds(r, rig_describe(r, "w"), "{probes: {all: 0}}");
        assert_ok(r, rig_send(r, &admin, "[{op: clear}, {" DAB "}]"));
        rig_step(r, 2);
        assert_true(number_at(rig_describe(r, "w"), "probes.all") > 0.5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(commands_are_limited_for_each_player_and_earned_back),
        RIG_TEST(a_program_may_send_16_wide_dabs_in_each_tick),
        RIG_TEST(wide_dabs_cost_more_in_a_world_that_has_no_time_to_spare),
        RIG_TEST(new_ids_gain_a_guest_only_the_share_of_an_address),
        RIG_TEST(nobody_takes_all_the_room_for_strokes),
        RIG_TEST(a_flood_of_keys_does_not_push_out_another_s),
        RIG_TEST(a_player_s_trigger_cannot_take_that_room_either),
        RIG_TEST(a_flood_of_reads_leaves_room_for_the_others),
        RIG_TEST(a_caller_gets_a_tenth_of_the_loop_s_time),
        RIG_TEST(a_kick_keeps_one_player_out_of_one_world_for_its_time),
        RIG_TEST(a_kicked_guest_cannot_return_under_a_new_id),
        RIG_TEST(clear_wipes_the_dye_before_it_and_leaves_what_follows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

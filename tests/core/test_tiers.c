// Viewers on slow links and slow machines, and the limits on what the server sends.

#include "tests/core/remote.h"

// Two jets that never settle. Their five fields take more than the third tier's cap.
#define STORM_SCENE                                                                                \
    "{kind: grid, size: [1, 1], cells: [48, 48], tick_rate: 30, params: {confinement: 8,"          \
    " dye_decay: 0.5}, objects: {a: {type: emitter, circle: {center: [0.2, 0.4], radius: 0.06},"   \
    " velocity: [2, 0.5], dye: [1, 0.5, 0]}, b: {type: emitter, circle: {center: [0.8, 0.5],"      \
    " radius: 0.06}, velocity: [-2, 0.3], dye: [0, 0.5, 1]}}}"
#define EVERYTHING "{codec: compact, fields: [dye, velocity, vorticity, pressure, divergence]}"

enum {
    FIELD_COUNT = 5
};

static const remote_options at_home = {.acks_per_second = 5};
static const remote_options behind_a_proxy = {
    .bits_per_second = 1e6, .round_trip_seconds = 0.1, .acks_per_second = 5};

static remotes start_storm(rig *r, hub_limits limits) {
    rig_limit(r, limits);
    rig_create_as(r, &admin, "w", STORM_SCENE, (world_options){0});
    rig_wait(r, 1);
    return (remotes){.rig = r};
}

static void measure_for(remotes *group, double seconds) {
    remotes_zero_tallies(group);
    remotes_wait(group, seconds);
}

static void behind_a_slow_proxy_a_viewer_stays_live_and_climbs_when_it_can(void **fixture) {
    remotes group = start_storm(*fixture, (hub_limits){0});
    remote_state *far = remotes_add(&group, EVERYTHING, behind_a_proxy);
    remotes_wait(&group, 8);
    measure_for(&group, 8);
    assert_true(far->tally.best_tier == 3 && far->tally.worst_tier == 3 && far->tally.joins == 0);
    assert_true(far->tally.worst_lag_seconds <= 0.3);

    far->options.bits_per_second = 0;
    measure_for(&group, 6);
    assert_int_equal(far->tier, 0);
    assert_true(far->tally.worst_lag_seconds <= 0.3);
    remotes_clear(&group);
}

static void a_long_link_is_not_taken_for_a_slow_one(void **fixture) {
    remotes group = start_storm(*fixture, (hub_limits){0});
    remote_state *far = remotes_add(
        &group, EVERYTHING, (remote_options){.round_trip_seconds = 0.7, .acks_per_second = 3});
    remotes_wait(&group, 1);
    measure_for(&group, 3);
    assert_true(far->tally.worst_tier == 0 && far->tally.frames == 90 * FIELD_COUNT);
    remotes_clear(&group);
}

static void without_acks_or_pongs_the_socket_alone_finds_a_tier(void **fixture) {
    remotes group = start_storm(*fixture, (hub_limits){0});
    remote_state *mute = remotes_add(
        &group, EVERYTHING,
        (remote_options){.bits_per_second = 4e5, .buffer_bytes = 8000, .ignores_pings = true});
    remotes_wait(&group, 5);
    measure_for(&group, 1);
    assert_true(mute->tally.best_tier == 4 && mute->tally.worst_lag_seconds <= 0.3);

    mute->options.bits_per_second = 0;
    remotes_wait(&group, 8);
    assert_int_equal(mute->tier, 3);
    remotes_clear(&group);
}

static void a_slow_decoder_gets_fewer_frames_and_tries_for_more_ever_less_often(void **fixture) {
    remotes group = start_storm(*fixture, (hub_limits){0});
    remote_options slow = at_home;
    slow.decode_seconds_per_pixel = 1.0 / 22 / 48 / 48;
    remote_state *v = remotes_add(&group, "{codec: compact, fields: [dye]}", slow);
    remotes_wait(&group, 14);
    measure_for(&group, 7);
    assert_true(v->tally.best_tier == 3 && v->tally.worst_lag_seconds <= 0.3);
    remotes_clear(&group);
}

static void slow_and_stalled_viewers_cost_the_others_no_frame(void **fixture) {
    rig *r = *fixture;
    remotes group = start_storm(r, (hub_limits){0});
    remote_state *near = remotes_add(&group, EVERYTHING, at_home);
    remotes_add(&group, EVERYTHING, behind_a_proxy);
    remote_state *stalled = remotes_add(&group, EVERYTHING, (remote_options){.is_stalled = true});
    remotes_wait(&group, 0.1);
    measure_for(&group, 3);
    assert_true(near->tally.worst_tier == 0 && near->tally.joins == 0);
    assert_int_equal(near->tally.frames, 90 * FIELD_COUNT);

    stalled->options.is_stalled = false;
    measure_for(&group, 0.6);
    assert_int_equal(stalled->tally.joins, 1);
    assert_true(stalled->tick >= near->tick - 9);
    remotes_clear(&group);
}

static void nothing_is_encoded_for_a_viewer_that_has_stalled(void **fixture) {
    rig *r = *fixture;
    remotes group = start_storm(r, (hub_limits){0});
    remotes_add(&group, EVERYTHING, (remote_options){.is_stalled = true});
    remotes_wait(&group, 1);
    r->pool_task_count = 0;
    remotes_wait(&group, 1);
    assert_int_equal(r->pool_task_count, 0);
    remotes_clear(&group);
}

static void one_that_stops_acknowledging_is_held_back_but_not_for_ever(void **fixture) {
    remotes group = start_storm(*fixture, (hub_limits){0});
    remote_state *v = remotes_add(&group, "{fields: [dye]}", at_home);
    remotes_wait(&group, 1);
    v->options.acks_per_second = 0;
    measure_for(&group, 2.5);
    assert_in_range(v->tally.frames, 12, 22);
    remotes_wait(&group, 1);
    measure_for(&group, 1);
    assert_int_equal(v->tally.frames, 30);
    remotes_clear(&group);
}

static void a_limit_for_each_viewer_chooses_the_tier_that_fits(void **fixture) {
    remotes group = start_storm(*fixture, (hub_limits){.viewer_bits_per_second = 5e5});
    remote_state *v = remotes_add(&group, EVERYTHING, at_home);
    remotes_wait(&group, 2);
    measure_for(&group, 3);
    assert_true(v->tally.best_tier == 3 && v->tally.worst_tier == 3);
    assert_in_range(8 * v->tally.bytes / 3, 3.5e5, 5.2e5);
    assert_true(v->tally.worst_lag_seconds <= 0.3);
    remotes_clear(&group);
}

static void plain_and_compact_viewers_share_the_whole_egress_equally(void **fixture) {
    remotes group = start_storm(*fixture, (hub_limits){.total_bits_per_second = 3e6});
    remote_state *viewers[6];
    for (size_t i = 0; i < COUNT_OF(viewers); i++)
        viewers[i] = remotes_add(&group, i % 2 ? EVERYTHING : "{fields: [dye]}", at_home);
    remotes_wait(&group, 2);
    measure_for(&group, 4);
    double bits_per_second = 0;
    for (size_t i = 0; i < COUNT_OF(viewers); i++) {
        assert_in_range(8 * viewers[i]->tally.bytes / 4, 3.5e5, 5.3e5);
        bits_per_second += 8 * viewers[i]->tally.bytes / 4;
    }
    assert_true(bits_per_second <= 3e6 * 1.02);
    remotes_clear(&group);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(behind_a_slow_proxy_a_viewer_stays_live_and_climbs_when_it_can),
        RIG_TEST(a_long_link_is_not_taken_for_a_slow_one),
        RIG_TEST(without_acks_or_pongs_the_socket_alone_finds_a_tier),
        RIG_TEST(a_slow_decoder_gets_fewer_frames_and_tries_for_more_ever_less_often),
        RIG_TEST(slow_and_stalled_viewers_cost_the_others_no_frame),
        RIG_TEST(nothing_is_encoded_for_a_viewer_that_has_stalled),
        RIG_TEST(one_that_stops_acknowledging_is_held_back_but_not_for_ever),
        RIG_TEST(a_limit_for_each_viewer_chooses_the_tier_that_fits),
        RIG_TEST(plain_and_compact_viewers_share_the_whole_egress_equally),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

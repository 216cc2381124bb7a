// Moving objects, and the limits on those of players.

#include "tests/core/rig.h"

#define DISC "circle: {center: [0.25, 0.25], radius: 0.125}"
#define YARD(rules) SMALL_SCENE ", play: {" rules "}, objects: {rock: {type: obstacle, " DISC "}}}"
#define PUT(keys) "{op: put, name: own, object: {" keys "}}"

#define assert_denied(r, body, words) assert_refused(r, body, "permission_denied", words)

// The linker puts this between core and the sim. It reports a pose for the last of two objects.
__typeof__(sim_last_report) __real_sim_last_report, __wrap_sim_last_report;

static bool reports_pose;

const sim_report *__wrap_sim_last_report(const sim *s) {
    static const object_pose pose = {.object = 1, .position = {0.5, 0.75, 0}, .rotation.z = 2};
    static const pass_time pass = {"advect", .runs = 2, .total_ms = 0.25};
    static sim_report report;
    report = *__real_sim_last_report(s);
    if (reports_pose) {
        report.poses = &pose;
        report.passes = &pass;
        report.pose_count = report.pass_count = 1;
        report.stats = (stat_list){{{"iterations", 3, STAT_COUNT}}};
    }
    return &report;
}

static void a_summary_names_the_poses_and_passes_that_the_sim_reports(void **fixture) {
    rig *r = *fixture;
    reports_pose = true;
    rig_create(r, SMALL_SCENE ", objects: {" INK ", rock: {type: obstacle, " DISC "}}}");
    assert_holds(r, rig_describe(r, "w"), "{bodies: {rock: {position: [0.5, 0.75], rotation: 2}}}");
    rig_step(r, 1);
    reports_pose = false;

    assert_ok(r, rig_send(r, &admin, "{op: remove, name: ink}"));
    assert_holds(r, rig_describe(r, "w"),
                 "{bodies: {rock: {rotation: 2}}, stats: {iterations: 3, passes: {advect: 0.25}}}");
    assert_ok(r, rig_send(r, &admin, "{op: remove, name: rock}"));
    assert_int_equal(json_object_size(at(rig_describe(r, "w"), "bodies")), 0);
}

static void a_move_is_announced_with_the_whole_object_and_journalled(void **fixture) {
    rig *r = *fixture;
    rig_create(r, YARD(""));
    client *c = rig_join(r, &viewer, NULL);
    assert_ok(r, rig_send(r, &admin, "{op: move, name: rock, to: [0.5, 0.75], seconds: 2}"));
    assert_ok(r, rig_send(r, &admin, "{op: move, name: rock, rotation: 1}"));
    assert_holds(r, client_read(c, "change"),
                 "[{op: move, name: rock, seconds: 2, object: {" DISC ", position: [0.5, 0.75]}}, "
                 "{seconds: 0, object: {position: [0.5, 0.75], rotation: 1}}]");
    assert_int_equal(rig_world(r)->journal.count, 2);
    assert_refused(r, rig_send(r, &admin, "{op: move, name: rock}"), "invalid_argument", "needs");
}

static void a_trigger_may_move(void **fixture) {
    rig *r = *fixture;
    rig_create(
        r, SMALL_SCENE
        ", objects: {rock: {type: obstacle, " DISC "}, " INK ", "
        "t: {type: trigger, probe: ink, below: 1, then: [{op: move, name: rock, to: [1, 1]}]}}}");
    rig_step(r, 2);
    assert_holds(r, rig_describe(r, "w"), "{scene: {objects: {rock: {position: [1, 1]}}}}");
}

static void a_player_moves_their_own_and_the_writable_within_max_speed(void **fixture) {
    rig *r = *fixture;
    rig_create(r, YARD("writable: [rock], max_speed: 1"));
    assert_ok(r, rig_send(r, &ann, PUT("type: obstacle, " DISC)));
    assert_denied(r, rig_send(r, &bob, "{op: move, name: own, to: [0, 0]}"), "not yours");
    assert_ok(r, rig_send(r, &ann, "{op: move, name: own, to: [1, 1]}"));
    assert_denied(r, rig_send(r, &bob, "{op: move, name: rock, to: [0.75, 0.25], seconds: 0.4}"),
                  "max_speed");
    assert_denied(r, rig_send(r, &bob, "{op: move, name: rock, rotation: 9, seconds: 1}"),
                  "max_speed");
    assert_ok(r, rig_send(r, &bob, "{op: move, name: rock, to: [0.75, 0.25], seconds: 0.5}"));
    assert_true(scene_find(world_scene(rig_world(r)), "rock")->edits.glide_top_speed == 1);
}

static void every_shape_motion_and_dye_of_a_player_is_limited(void **fixture) {
    rig *r = *fixture;
    static const char *const cases[][3] = {
        {"type: obstacle, line: {points: [[0, 0], [1, 0]], width: 0.1}",
         "type: obstacle, line: {points: [[0, 0], [1, 0], [0, 1], [1, 1]]}", "max_radius"},
        {"type: drain, polygon: [[0, 0], [0.4, 0], [0, 0.4]]",
         "type: drain, polygon: [[0, 0], [0.5, 0], [0, 0.5]]", "max_radius"},
        {"type: obstacle, " DISC ", motion: {spin: 8}",
         "type: obstacle, " DISC ", motion: {spin: -9}", "max_speed"},
        {"type: obstacle, " DISC ", motion: {path: [[0, 0], [1, 0]], period: 2}",
         "type: obstacle, " DISC ", motion: {orbit: {center: [1, 1], period: 6}}", "max_speed"},
        {"type: gate, opening: 0, " DISC, "type: gate, opening: 0, travel: 0.1, " DISC,
         "max_speed"},
        {"type: fill, dye: [2, 0, 0], " DISC, "type: fill, dye: [3, 0, 0], " DISC, "max_dye"},
    };
    rig_create(
        r, YARD("types: [obstacle, gate, drain, fill], max_radius: 0.2, max_speed: 1, max_dye: 2"));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(r, rig_send(r, &ann, PUT("%s"), cases[i][0]));
        assert_denied(r, rig_send(r, &ann, PUT("%s"), cases[i][1]), cases[i][2]);
        assert_ok(r, rig_send(r, &ann, "{op: remove, name: own}"));
    }
}

static void an_owner_s_objects_go_whatever_refers_to_what_among_them(void **fixture) {
    rig *r = *fixture;
    rig_create(r, YARD("types: [obstacle, probe, trigger]"));
    assert_ok(r, rig_send(r, &ann,
                          "[{op: put, name: z, object: {type: obstacle, " DISC "}}, "
                          "{op: put, name: y, object: {type: probe, of: z, measure: force.x}}, "
                          "{op: put, name: x, object: {type: probe, difference: [y, y]}}, "
                          "{op: put, name: w, object: {type: trigger, probe: x, above: 1}}]"));
    assert_ok(r, rig_send(r, &bob, PUT("type: probe, of: z, measure: position.x")));
    assert_refused(r, rig_send(r, &ann, "{op: remove, owner: ann}"), "conflict", "own");
    assert_ok(r, rig_send(r, &admin, "[{op: remove, owner: bob}, {op: remove, owner: ann}]"));
    assert_int_equal(world_scene(rig_world(r))->object_count, 1);
}

static void sample_takes_only_measures_of_the_fluid(void **fixture) {
    rig *r = *fixture;
    rig_create(r, YARD(""));
    assert_refused(r, rig_send(r, &viewer, "{op: sample, at: [], measure: force.x}"),
                   "invalid_argument", "put a probe");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_summary_names_the_poses_and_passes_that_the_sim_reports),
        RIG_TEST(a_move_is_announced_with_the_whole_object_and_journalled),
        RIG_TEST(a_trigger_may_move),
        RIG_TEST(a_player_moves_their_own_and_the_writable_within_max_speed),
        RIG_TEST(every_shape_motion_and_dye_of_a_player_is_limited),
        RIG_TEST(an_owner_s_objects_go_whatever_refers_to_what_among_them),
        RIG_TEST(sample_takes_only_measures_of_the_fluid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Commands to liquid worlds, and what players may do there.

#include "tests/core/rig.h"

#include <math.h>

#define TANK "{kind: liquid, size: [1, 1, 1], spacing: 0.1"
#define DUCK "duck: {type: body, density: 500, sphere: {center: [0.5, 0.5, 0.5], radius: 0.15}}"
#define ROCK "rock: {type: obstacle, box: {min: [0.1, 0.1, 0.1], max: [0.3, 0.3, 0.3]}}"
#define COUNT "count: {type: probe, measure: count, box: {min: [0, 0, 0], max: [1, 1, 1]}}"
#define POUR "op: pour, at: [0.5, 0.5, 0.5], radius: 0.2"
#define WEDGE                                                                                      \
    "scale: 0.3, mesh: 'data:,v 0 0 0%%0Av 1 0 0%%0Av 0 1 0%%0Av 0 0 1%%0A"                        \
    "f 1 3 2%%0Af 1 2 4%%0Af 1 4 3%%0Af 2 3 4"

static void a_pour_adds_liquid_within_a_player_s_limits(void **fixture) {
    rig *r = *fixture;
    rig_create(r,
               TANK ", play: {max_radius: 0.2, max_speed: 1, max_dye: 1}, objects: {" COUNT "}}");
    assert_refused(r, rig_send(r, &ann, "{op: pour, at: [0, 0, 0], radius: 0.3}"),
                   "permission_denied", "max_radius");
    assert_refused(r, rig_send(r, &ann, "{" POUR ", velocity: [0, 0, 2]}"), "permission_denied",
                   "max_speed");
    assert_refused(r, rig_send(r, &ann, "{" POUR ", dye: [0, 0, 2]}"), "permission_denied",
                   "max_dye");
    caller red = ann;
    red.has_dye = true;
    red.dye[0] = 1;
    assert_refused(r, rig_send(r, &red, "{" POUR ", dye: [0, 1, 0]}"), "permission_denied",
                   "colour");

    assert_ok(r, rig_send(r, &red, "{" POUR ", dye: [1, 0, 0]}"));
    rig_step(r, 1);
    assert_holds(r, rig_describe(r, "w"), "{probes: {count: 32}}");
    json_t *read = rig_send(r, &viewer, "{op: sample, at: [[0.5, 0.5, 0.5]], measure: dye.r}");
    assert_true(fabs(number_at(read, "values.0") - 1) < 0.01);
}

static void a_grid_neither_takes_nor_offers_a_pour(void **fixture) {
    rig *r = *fixture;
    rig_create(r, SMALL_SCENE "}");
    assert_refused(r, rig_send(r, &admin, "{op: pour, at: [0, 0]}"), "invalid_argument",
                   "is for liquids");
    assert_refused(r, rig_send(r, &admin, "{op: sample, at: [], measure: level}"),
                   "invalid_argument", "a 2D grid has none");
    client *c = rig_attach(r, (peer_options){.caller = &ann}, NULL);
    const json_t *ops = at(client_read(c, "hello"), "0.ops");
    assert_true(tree_list_has(ops, "dye") && !tree_list_has(ops, "pour"));
}

static void no_vector_is_padded(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TANK ", objects: {" ROCK "}}");
    static const char *const commands[] = {
        "{op: force, at: [0, 0, 0], velocity: [1, 0]}",
        "{op: dye, at: [0, 0, 0], to: [1, 0], dye: [1, 0, 0]}",
        "{op: cursor, at: [0, 0]}",
        "{op: sample, at: [[0, 0, 0], [0, 0]]}",
        "{op: move, name: rock, to: [0, 0]}",
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        assert_refused(r, rig_send(r, &admin, "%s", commands[i]), "invalid_argument",
                       "this world is 3D");
}

static void players_drag_any_body_unless_writable_says_which(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TANK ", objects: {" DUCK ", " ROCK "}}");
    const char *drag = "{op: move, name: duck, to: [0.5, 0.7, 0.5]}";
    assert_ok(r, rig_send(r, &ann, "%s", drag));
    assert_refused(r, rig_send(r, &ann, "{op: move, name: rock, to: [0, 0, 0]}"),
                   "permission_denied", "not yours");
    assert_refused(r, rig_send(r, &ann, "{op: set, name: duck, values: {density: 1}}"),
                   "permission_denied", "not yours");
    assert_ok(r, rig_send(r, &admin, "{op: set, play: {writable: [rock]}}"));
    assert_refused(r, rig_send(r, &ann, "%s", drag), "permission_denied", "not yours");
}

static void a_player_s_shapes_are_judged_in_three_dimensions(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TANK ", play: {max_radius: 0.15, max_speed: 1}}");
#define PUT_BLOCK                                                                                  \
    "{op: put, name: a, object: {type: %s, box: {min: [0, 0, 0], max: [0.2, 0.2, %g]}}}"
    assert_ok(r, rig_send(r, &ann, PUT_BLOCK, "body, density: 500", 0.6));
    assert_refused(r, rig_send(r, &ann, PUT_BLOCK, "obstacle", 0.8), "permission_denied",
                   "max_radius");
    assert_ok(r, rig_send(r, &ann, PUT_BLOCK, "obstacle", 0.2));
    assert_refused(r, rig_send(r, &ann, "{op: move, name: a, to: [0.1, 0.1, 0.9], seconds: 0.5}"),
                   "permission_denied", "max_speed");
    assert_refused(r, rig_send(r, &ann, "{op: move, name: a, rotation: [4, 0, 0], seconds: 0.5}"),
                   "permission_denied", "max_speed");
}

static void a_pose_in_3d_has_a_quaternion(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TANK ", objects: {" ROCK "}}");
    assert_ok(
        r,
        rig_send(r, &admin,
                 "{op: move, name: rock, to: [0.2, 0.2, 0.6], rotation: [0, 2, 0], seconds: 1}"));
    rig_step(r, 30);
    const json_t *pose = at(rig_describe(r, "w"), "bodies.rock");
    assert_true(fabs(number_at(pose, "position.2") - 0.4) < 1e-6);
    assert_true(fabs(number_at(pose, "rotation.1") - 1) < 1e-6);
    assert_true(fabs(number_at(pose, "quaternion.1") - sin(0.5)) < 1e-6);
    assert_true(fabs(number_at(pose, "quaternion.3") - cos(0.5)) < 1e-6);
}

static void a_mesh_needs_leave_is_decoded_by_the_pool_and_is_sent_once(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TANK "}");
#define PUT_WEDGE "{op: put, name: a, object: {type: obstacle, " WEDGE "%s'}}"
    assert_refused(r, rig_send(r, &ann, PUT_WEDGE, ""), "permission_denied", "play.images");
    assert_int_equal(r->pool_task_count, 0);
    assert_ok(r, rig_send(r, &admin, "{op: set, play: {images: true}}"));

    client *c = rig_join(r, &viewer, NULL);
    assert_ok(r, rig_send(r, &ann, PUT_WEDGE, ""));
    assert_int_equal(r->pool_task_count, 1);
    assert_ok(r, rig_send(r, &ann, "{op: move, name: a, to: [0.5, 0.5, 0.5]}"));
    json_t *changes = client_read(c, "change");
    assert_true(at(changes, "0.object.mesh") && !at(changes, "1.object.mesh"));
    assert_holds(r, at(changes, "1"), "{keeps_mesh: true}");
}

static const char *hash_with_wedge(rig *r, const char *ending) {
    assert_ok(r, rig_send(r, &admin, "{op: reset}"));
    assert_ok(r, rig_send(r, &admin, PUT_WEDGE, ending));
    rig_step(r, 1);
    return rig_hash(r);
}

static void the_hash_counts_a_mesh_by_its_triangles(void **fixture) {
    rig *r = *fixture;
    rig_create(r, TANK "}");
    const char *plain = hash_with_wedge(r, "");
    assert_string_equal(hash_with_wedge(r, "%0D%0As off"), plain);
    assert_string_not_equal(hash_with_wedge(r, "%0Af 1 2 3"), plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_pour_adds_liquid_within_a_player_s_limits),
        RIG_TEST(a_grid_neither_takes_nor_offers_a_pour),
        RIG_TEST(no_vector_is_padded),
        RIG_TEST(players_drag_any_body_unless_writable_says_which),
        RIG_TEST(a_player_s_shapes_are_judged_in_three_dimensions),
        RIG_TEST(a_pose_in_3d_has_a_quaternion),
        RIG_TEST(a_mesh_needs_leave_is_decoded_by_the_pool_and_is_sent_once),
        RIG_TEST(the_hash_counts_a_mesh_by_its_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

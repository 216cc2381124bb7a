// Commands to pipe worlds, what players may do there, and what their summaries tell.

#include "tests/core/vault.h"

#include <math.h>
#include <string.h>

#define PLANT "{kind: pipes, size: [2, 1], cells: [64, 32]"
#define MAIN "main: {type: pipe, box: {min: [0, 0.4375], max: [2, 0.5625]}}"
#define INLET "in: {type: inlet, flow: 0.05, dye: [1, 0, 0], box: {min: [0, 0.4], max: [0.1, 0.6]}}"
#define OUTLET "out: {type: outlet, box: {min: [1.9, 0.4], max: [2, 0.6]}}"
#define VALVE "v: {type: valve, point: [1, 0.5]}"
#define LAY                                                                                        \
    "{op: put, name: %s, object: {type: pipe, line: {points: [[0, 0.5], [2, 0.5]], width: %g}}}"
#define POND "{op: put, name: %s, object: {type: pipe, circle: {center: [0.5, 0.5], radius: %g}}}"
#define TANK "{op: put, name: t, object: {type: tank, height: %g, point: [1, 0]}}"
#define PUMP                                                                                       \
    "{op: put, name: p, object: {type: pump, pressure: %g, direction: [1, 0], point: [1, 0]}}"

// Maps of one pixel.
#define EAST                                                                                       \
    "'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADE"                    \
    "lEQVR4nGP438AAAAQBAYDFKhhdAAAAAElFTkSuQmCC'"
#define WEST                                                                                       \
    "'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADE"                    \
    "lEQVR4nGNgaGAAAAEEAIFw9selAAAAAElFTkSuQmCC'"
#define BLACK                                                                                      \
    "'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADE"                    \
    "lEQVR4nGNgYGAAAAAEAAH2FzhVAAAAAElFTkSuQmCC'"

static void a_summary_has_each_flow_and_says_why_there_is_none(void **fixture) {
    rig *r = *fixture;
    rig_create(r, PLANT ", objects: {" MAIN ", " INLET ", " OUTLET ", " VALVE
                        ", spare: {type: tank, level: 0.25, box: {min: [0, 0], max: [1, 0.2]}}}}");
    rig_step(r, 1);
    const json_t *fittings = at(rig_describe(r, "w"), "fittings");
    assert_holds(r, fittings,
                 "{in: {blocked: false}, out: {cut_off: false}, spare: {level: 0.25}}");
    assert_true(fabs(number_at(fittings, "out.flow") - 0.05) < 1e-9);
    assert_true(fabs(number_at(fittings, "v.flow") - 0.05) < 1e-3);
    assert_true(!at(fittings, "main") && !at(fittings, "in.why") && !at(fittings, "in.level"));

    assert_ok(r, rig_send(r, &ann, "{op: valve, name: v, opening: 0}"));
    rig_step(r, 1);
    fittings = at(rig_describe(r, "w"), "fittings");
    assert_holds(r, fittings, "{in: {blocked: true}, out: {cut_off: true}, main: {cut_off: true}}");
    assert_true(number_at(fittings, "in.flow") == 0);
    assert_non_null(strstr(json_string_value(at(fittings, "in.why")), "take all its flow"));
    assert_non_null(strstr(json_string_value(at(fittings, "out.why")), "reaches it"));

    assert_ok(r, rig_send(r, &admin, "{op: remove, name: spare}"));
    assert_null(at(rig_describe(r, "w"), "fittings.spare"));
}

static double sample(rig *r, const char *what, double x, double y) {
    return number_at(rig_send(r, &viewer, "{op: sample, at: [[%g, %g]], measure: %s}", x, y, what),
                     "values.0");
}

static void set_replaces_a_map_and_the_new_one_outlives_a_restart(void **fixture) {
    rig *r = *fixture;
    hub_begin(r->hub);
    rig_create(r, PLANT ", flow_map: " EAST ", objects: {" INLET "}}");
    rig_step(r, 30);
    assert_true(fabs(sample(r, "velocity.x", 1, 0.5) - 1) < 1e-4);

    client *c = rig_join(r, &viewer, NULL);
    assert_ok(r, rig_send(r, &admin, "{op: set, maps: {flow_map: " WEST "}}"));
    assert_holds(r, client_read(c, "change"), "[{op: set, maps: {flow_map: " WEST "}}]");
    client_leave(c);
    rig_step(r, 1);
    assert_true(sample(r, "dye.r", 0.3, 0.5) > 0.9);
    const char *hash = rig_hash(r);
    vault_crash(r);
    assert_string_equal(rig_hash(r), hash);
    vault_stop(r, NULL);
    hub_begin(r->hub);
    assert_string_equal(rig_hash(r), hash);
    assert_holds(r, rig_describe(r, "w"), "{scene: {flow_map: " WEST "}}");
    assert_true(fabs(sample(r, "velocity.x", 1, 0.5) + 1) < 1e-4);

    assert_ok(r, rig_send(r, &admin, "{op: set, maps: {source_map: " EAST "}}"));
    rig_step(r, 1);
    assert_true(fabs(sample(r, "dye.r", 1.5, 0.9) - 1) < 1e-4);
    assert_ok(r, rig_send(r, &admin, "{op: set, maps: {mask: " BLACK ", source_map: null}}"));
    rig_step(r, 1);
    assert_true(json_is_null(at(rig_send(r, &viewer, "{op: sample, at: [[1, 0.5]]}"), "values.0")));
    assert_null(at(rig_describe(r, "w"), "scene.source_map"));
}

static void a_world_turns_from_solved_to_painted_and_back(void **fixture) {
    rig *r = *fixture;
    rig_create(r, PLANT ", objects: {" MAIN ", " INLET ", " OUTLET "}}");
    const char *maps[] = {WEST, "null"};
    const double speeds[] = {-1, 0.4};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        assert_ok(r, rig_send(r, &admin, "{op: set, maps: {flow_map: %s}}", maps[i]));
        rig_step(r, 1);
        assert_true(fabs(sample(r, "velocity.x", 1, 0.5) - speeds[i]) < 1e-3);
    }
}

static void a_map_that_does_not_suit_is_refused(void **fixture) {
    rig *r = *fixture;
    rig_create(r, PLANT ", objects: {t: {type: tank, box: {min: [0, 0], max: [1, 1]}}}}");
    assert_refused(r, rig_send(r, &ann, "{op: set, maps: {mask: null}}"), "permission_denied",
                   "admin");
    const char *cases[][2] = {
        {"flow_map: " EAST, "needs a solved flow"},
        {"mask: river.png", "data: URL"},
        {"mask: 3", "maps.mask"},
        {"cells: [8, 8]", "cells"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(r, rig_send(r, &admin, "{op: set, maps: {%s}}", cases[i][0]),
                       "invalid_argument", cases[i][1]);
    assert_null(at(rig_describe(r, "w"), "scene.flow_map"));
}

static void a_player_lays_pipe_across_a_gap_and_takes_it_up(void **fixture) {
    rig *r = *fixture;
    rig_create(r, PLANT ", play: {max_objects: 1}, objects: {" INLET ", " OUTLET "}}");
    assert_refused(r, rig_send(r, &ann, LAY, "link", 0.9), "permission_denied", "max_radius");
    assert_refused(r,
                   rig_send(r, &ann, "{op: put, name: a, object: {type: outlet, point: [1, 0.5]}}"),
                   "permission_denied", "play.types");
    assert_ok(r, rig_send(r, &ann, LAY, "link", 0.1));
    assert_refused(r, rig_send(r, &ann, LAY, "more", 0.1), "resource_exhausted", "max_objects");
    rig_step(r, 1);
    assert_true(fabs(number_at(rig_describe(r, "w"), "fittings.out.flow") - 0.05) < 1e-9);

    assert_refused(r, rig_send(r, &bob, "{op: remove, name: link}"), "permission_denied",
                   "not yours");
    assert_ok(r, rig_send(r, &ann, "{op: remove, name: link}"));
    rig_step(r, 1);
    assert_holds(r, rig_describe(r, "w"),
                 "{fittings: {in: {blocked: true}, out: {cut_off: true}}}");
}

static void players_cannot_make_a_fine_world_too_wide(void **fixture) {
    rig *r = *fixture;
    rig_create(r, "{kind: pipes, size: [1, 1], cells: [800, 800]}");
    assert_refused(r, rig_send(r, &ann, POND, "a", 0.5), "resource_exhausted", "cells in all");
    assert_ok(r, rig_send(r, &ann, POND, "a", 0.3));
    assert_refused(r, rig_send(r, &bob, POND, "b", 0.3), "resource_exhausted", "cells in all");
    assert_ok(r, rig_send(r, &bob, POND, "b", 0.1));
    assert_refused(
        r,
        rig_send(r, &bob,
                 "{op: set, name: b, values: {circle: {center: [0.5, 0.5], radius: 0.3}}}"),
        "resource_exhausted", "cells in all");
    assert_ok(r, rig_send(r, &ann, "{op: remove, name: a}"));
    assert_ok(r, rig_send(r, &bob, POND, "b", 0.3));
}

static void the_scene_s_own_water_and_hairlines_count_against_players(void **fixture) {
    rig *r = *fixture;
    rig_create(r, "{kind: pipes, size: [1, 1], cells: [800, 800], objects: {lake: {type: pipe, "
                  "box: {min: [0, 0], max: [1, 0.48]}}}}");
    assert_refused(r, rig_send(r, &ann, POND, "a", 0.1), "resource_exhausted", "cells in all");
    assert_refused(r,
                   rig_send(r, &ann,
                            "{op: put, name: a, object: {type: pipe, line: {width: 0.0001, points: "
                            "[[0, 0.5], [1, 0.6], [0, 0.7], [1, 0.8]]}}}"),
                   "resource_exhausted", "cells in all");
    assert_ok(r, rig_send(r, &ann, POND, "a", 0.02));
    assert_ok(r, rig_send(r, &admin, POND, "b", 0.2));
    assert_ok(r, rig_send(r, &ann, POND, "a", 0.01));
}

static void a_player_s_pressures_and_flows_keep_to_their_limits(void **fixture) {
    rig *r = *fixture;
    rig_create(r, PLANT ", play: {types: [tank, pump], writable: [in], max_pressure: 20000, "
                        "max_flow: 0.5}, objects: {" INLET "}}");
    assert_ok(r, rig_send(r, &ann, "{op: set, name: in, values: {flow: 0.5}}"));
    assert_refused(r, rig_send(r, &ann, "{op: set, name: in, values: {flow: -0.6}}"),
                   "permission_denied", "max_flow");
    assert_ok(r, rig_send(r, &ann, PUMP, 20000.));
    assert_refused(r, rig_send(r, &ann, PUMP, 20001.), "permission_denied", "max_pressure");
    assert_ok(r, rig_send(r, &ann, TANK, 2.));
    assert_refused(r, rig_send(r, &ann, TANK, 2.1), "permission_denied", "max_pressure");
}

static void a_player_s_inlet_or_tank_keeps_to_the_limit_of_dye(void **fixture) {
    rig *r = *fixture;
    rig_create(r, PLANT ", play: {types: [tank], writable: [in], max_dye: 0.5}, objects: {" INLET
                        "}}");
    assert_ok(r, rig_send(r, &ann, "{op: set, name: in, values: {flow: 0.1}}"));
    assert_refused(r, rig_send(r, &ann, "{op: set, name: in, values: {dye: [0, 1, 0]}}"),
                   "permission_denied", "max_dye");
    assert_refused(r,
                   rig_send(r, &ann,
                            "{op: put, name: t, object: {type: tank, dye: [0, 1, 0], box: {min: "
                            "[1, 0], max: [1.2, 0.2]}}}"),
                   "permission_denied", "max_dye");
}

static void clear_takes_the_dye_from_pipes_and_tanks_and_leaves_the_liquid(void **fixture) {
    rig *r = *fixture;
    rig_create(
        r, PLANT
        ", objects: {" MAIN
        ", t: {type: tank, level: 0.5, dye: [0, 1, 0], box: {min: [0, 0.25], max: [0.5, 0.75]}}}}");
    assert_ok(r, rig_send(r, &ann, "{op: dye, at: [1, 0.5], radius: 0.1, dye: [1, 0, 0]}"));
    rig_step(r, 2);
    assert_true(sample(r, "ink", 1, 0.5) > 0.5 && sample(r, "ink", 0.25, 0.5) > 0.5);
    assert_ok(r, rig_send(r, &admin, "{op: clear}"));
    rig_step(r, 2);
    assert_true(sample(r, "ink", 1, 0.5) == 0);
    assert_true(sample(r, "ink", 0.25, 0.5) == 0);
    assert_true(fabs(number_at(rig_describe(r, "w"), "fittings.t.level") - 0.5) < 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_summary_has_each_flow_and_says_why_there_is_none),
        VAULT_TEST(set_replaces_a_map_and_the_new_one_outlives_a_restart),
        RIG_TEST(a_world_turns_from_solved_to_painted_and_back),
        RIG_TEST(a_map_that_does_not_suit_is_refused),
        RIG_TEST(a_player_lays_pipe_across_a_gap_and_takes_it_up),
        RIG_TEST(players_cannot_make_a_fine_world_too_wide),
        RIG_TEST(the_scene_s_own_water_and_hairlines_count_against_players),
        RIG_TEST(a_player_s_pressures_and_flows_keep_to_their_limits),
        RIG_TEST(a_player_s_inlet_or_tank_keeps_to_the_limit_of_dye),
        RIG_TEST(clear_takes_the_dye_from_pipes_and_tanks_and_leaves_the_liquid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

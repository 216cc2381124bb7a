// Commands to pipe worlds, what players may do there, and what their summaries tell.

#include "tests/core/rig.h"

#include <math.h>
#include <string.h>

#define PLANT "{kind: pipes, size: [2, 1], cells: [64, 32]"
#define MAIN "main: {type: pipe, box: {min: [0, 0.4375], max: [2, 0.5625]}}"
#define INLET "in: {type: inlet, flow: 0.05, dye: [1, 0, 0], box: {min: [0, 0.4], max: [0.1, 0.6]}}"
#define OUTLET "out: {type: outlet, box: {min: [1.9, 0.4], max: [2, 0.6]}}"
#define VALVE "v: {type: valve, point: [1, 0.5]}"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_summary_has_each_flow_and_says_why_there_is_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

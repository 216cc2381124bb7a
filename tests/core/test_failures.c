// What core does when the simulation fails. No input makes it fail, so the linker puts the
// functions below between the two.

#include "tests/core/rig.h"

typedef struct sabotage {
    bool has_no_memory;
    bool has_lost_device;
    const sim *non_finite;
    const fault *failure;
    sim_report report;
} sabotage;

static sabotage planned;

__typeof__(sim_create) __real_sim_create, __wrap_sim_create;
__typeof__(sim_step) __real_sim_step, __wrap_sim_step;
__typeof__(sim_last_report) __real_sim_last_report, __wrap_sim_last_report;

sim *__wrap_sim_create(device *d, const scene *description, fault *f) {
    if (!planned.has_no_memory)
        return __real_sim_create(d, description, f);
    fail(f, STATUS_RESOURCE_EXHAUSTED, "no memory");
    return NULL;
}

bool __wrap_sim_step(sim *const *sims, size_t count, fault *f) {
    if (planned.has_lost_device)
        return fail(f, STATUS_UNAVAILABLE, "the device was lost");
    return __real_sim_step(sims, count, f);
}

const sim_report *__wrap_sim_last_report(const sim *s) {
    planned.report = *__real_sim_last_report(s);
    planned.report.is_finite &= s != planned.non_finite;
    planned.report.failure = planned.failure;
    return &planned.report;
}

static rig *start(void **fixture, bool is_paused) {
    planned = (sabotage){0};
    rig_create_as(*fixture, &admin, "w", TAP_SCENE, (world_options){.paused = is_paused});
    return *fixture;
}

static void a_world_that_goes_non_finite_stops_alone_until_it_is_reset(void **fixture) {
    rig *r = start(fixture, false);
    rig_create_as(r, &admin, "other", TAP_SCENE, (world_options){0});
    client *c = rig_join(r, &viewer, "{fields: [dye], rate: 60}");
    planned.non_finite = rig_world(r)->device.sim;
    rig_wait(r, 1);

    assert_holds(r, rig_describe(r, "w"),
                 "{tick: 2, probes: {ink: null}, stopped: {code: internal}}");
    assert_holds(r, client_read(c, NULL),
                 "[{type: event, seq: 1, tick: 2, error: {code: internal}}, {type: presence}, "
                 "{type: frame, tick: 1}]");
    assert_holds(r, r->log, "['world w stopped: its values were no longer finite at tick 2']");
    assert_refused(r, rig_send(r, &admin, "{" DAB "}"), "conflict", "finite");
    assert_holds(r, rig_describe(r, "other"), "{tick: 61}");

    planned.non_finite = NULL;
    assert_ok(r, rig_send(r, &admin, "[{op: reset}, {" DAB "}]"));
    rig_wait(r, 0.1);
    assert_null(at(rig_describe(r, "w"), "stopped"));
    assert_true(rig_ink(r) > 0.5);
    assert_holds(r, client_read(c, "frame"), "[{epoch: 2}]");
}

static void a_sim_that_cannot_go_on_stops_its_world_with_the_reason(void **fixture) {
    rig *r = start(fixture, true);
    planned.failure = &(fault){STATUS_RESOURCE_EXHAUSTED, .message = "no room for the shapes"};
    assert_refused(r, rig_send(r, &admin, "{op: step, ticks: 2}"), "resource_exhausted", "shapes");
    planned.failure = NULL;
    assert_holds(r, rig_describe(r, "w"), "{tick: 1, stopped: {message: no room for the shapes}}");
}

static void a_failed_device_fails_the_step_that_waits(void **fixture) {
    rig *r = start(fixture, true);
    planned.has_lost_device = true;
    assert_refused(r, rig_send(r, &admin, "{op: step, ticks: 1}"), "unavailable", "lost");
    assert_refused(r, rig_send(r, &admin, "{op: step}"), "conflict", "lost");
    assert_holds(r, rig_keep(r, hub_list_worlds(r->hub, &viewer)),
                 "{worlds: [{stopped: {code: unavailable}}]}");
}

static void a_replacement_that_does_not_fit_leaves_the_old_world(void **fixture) {
    rig *r = start(fixture, true);
    rig_step(r, 3);
    planned.has_no_memory = true;
    assert_refused(r, rig_create_as(r, &admin, "w", TAP_SCENE, (world_options){.replace = true}),
                   "resource_exhausted", "memory");
    rig_step(r, 1);
    assert_holds(r, rig_describe(r, "w"), "{epoch: 1, tick: 4}");
}

static void a_reset_that_does_not_fit_stops_the_world_and_can_be_tried_again(void **fixture) {
    rig *r = start(fixture, true);
    rig_join(r, &viewer, "{fields: [dye]}");
    planned.has_no_memory = true;
    assert_refused(r, rig_send(r, &admin, "[{op: reset}, {op: step}]"), "resource_exhausted",
                   "memory");
    assert_refused(r, rig_send(r, &admin, "{op: sample, at: [[0, 0]]}"), "unavailable", "reset");
    assert_holds(r, rig_describe(r, "w"), "{hash: null, stopped: {code: resource_exhausted}}");
    rig_wait(r, 1);

    planned.has_no_memory = false;
    assert_holds(r, rig_send(r, &admin, "[{op: reset}, {op: step}]"), "{ok: true, tick: 1}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_world_that_goes_non_finite_stops_alone_until_it_is_reset),
        RIG_TEST(a_sim_that_cannot_go_on_stops_its_world_with_the_reason),
        RIG_TEST(a_failed_device_fails_the_step_that_waits),
        RIG_TEST(a_replacement_that_does_not_fit_leaves_the_old_world),
        RIG_TEST(a_reset_that_does_not_fit_stops_the_world_and_can_be_tried_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

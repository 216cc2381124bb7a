// A device that is lost, and opened again.

#include "sim/compute/backend.h"
#include "tests/core/vault.h"

typedef struct sabotage {
    int submissions_left; // Until the device is lost. Negative is never.
    int submissions_after_opening;
    bool is_away;
    int opening_count;
    const backend_ops *real;
    backend_ops faulty;
} sabotage;

static sabotage planned;

static bool submit(device *d, batch *const *batches, size_t count, fault *f) {
    if (planned.submissions_left == 0)
        return fail(f, STATUS_UNAVAILABLE, "the device was lost");
    planned.submissions_left--;
    return planned.real->submit(d, batches, count, f);
}

static void make_faulty(device *d) {
    planned.real = d->ops;
    planned.faulty = *d->ops;
    planned.faulty.submit = submit;
    d->ops = &planned.faulty;
}

// Closing it checks that no sim is left on it.
static device *reopen(void *context, fault *f) {
    rig *r = context;
    device_close(r->device);
    r->device = NULL;
    planned.opening_count++;
    if (planned.is_away) {
        fail(f, STATUS_UNAVAILABLE, "there is no GPU");
        return NULL;
    }
    planned.submissions_left = planned.submissions_after_opening;
    r->device = device_open(&(device_options){.backend = BACKEND_CPU, .threads = 1}, f);
    make_faulty(r->device);
    return r->device;
}

static void start(rig *r) {
    if (r->device->ops != &planned.faulty)
        make_faulty(r->device);
    planned.submissions_left = planned.submissions_after_opening = -1;
    planned.opening_count = 0;
    r->more.reopen_device = reopen;
    vault_wipe(r);
    vault_stop(r, &(hub_limits){.checkpoint_seconds = 0.2});
    hub_begin(r->hub);
    rig_create(r, BEATING_SCENE);
    rig_create_as(r, &admin, "other", TAP_SCENE, (world_options){0});
}

static void worlds_go_on_bit_for_bit_whenever_the_device_is_lost(void **fixture) {
    rig *r = *fixture;
    json_t *unbroken = NULL;
    json_t *unbroken_events = NULL;
    for (int submissions = -1; submissions < 45; submissions++) {
        start(r);
        rig_join(r, &viewer, "{fields: [dye], codec: compact}");
        planned.submissions_left = submissions;
        assert_holds(r, rig_send(r, &admin, "[{seconds: 0.3, " DAB "}, {op: step, ticks: 40}]"),
                     "{ok: true, tick: 40}");
        assert_int_equal(planned.opening_count, submissions >= 0);
        assert_healthy(r);
        unbroken = unbroken ? unbroken : rig_describe(r, "w");
        unbroken_events = unbroken_events ? unbroken_events : vault_events(r, 0);
        assert_holds(r, rig_describe(r, "w"), "{epoch: 1, hash: '%s'}",
                     json_string_value(at(unbroken, "hash")));
        check_holds(vault_events(r, 0), unbroken_events, __FILE__, __LINE__);
    }
    assert_logged(r, "the device failed: the device was lost");
}

static void worlds_hold_while_the_device_is_away(void **fixture) {
    rig *r = *fixture;
    start(r);
    rig_step(r, 5);
    assert_ok(r, rig_send(r, &ann, "{op: valve, name: tap, opening: 0.25}"));
    const char *hash = rig_hash(r);
    planned.submissions_left = 0;
    planned.is_away = true;
    assert_refused(r, rig_send(r, &viewer, "{op: sample, at: [[0, 0]]}"), "unavailable", "lost");
    rig_wait(r, 5);
    assert_int_equal(planned.opening_count, 3);
    assert_unhealthy(r, "lost");
    assert_logged(r, "there is no GPU");
    assert_refused(r, rig_send(r, &ann, "{" DAB "}"), "unavailable", "lost");
    assert_refused(r, rig_describe(r, "w"), "unavailable", "lost");

    planned.is_away = false;
    rig_wait(r, 2);
    assert_healthy(r);
    assert_holds(r, rig_describe(r, "w"), "{hash: '%s', scene: {objects: {tap: {opening: 0.25}}}}",
                 hash);
    assert_true(number_at(rig_describe(r, "other"), "tick") > 30);
}

static void a_tick_that_the_device_left_half_done_is_not_read(void **fixture) {
    rig *r = *fixture;
    start(r);
    planned.submissions_left = 0;
    ticket step;
    rig_post(r, &admin, rig_parse(r, "[{" DAB "}, {op: step}]"), &step);
    hub_advance(r->hub);
    assert_refused(r, rig_describe(r, "w"), "unavailable", "lost");
    assert_holds(r, rig_keep(r, step.body), "{ok: true, tick: 1}");
}

static void submit_in_order(void *context, lane where, task *t) {
    (void)where;
    task_queue_push(context, t);
}

static void never_give_way(void *context) {
    (void)context;
}

static void
a_world_that_is_becoming_more_urgent_leaves_the_device_before_it_closes(void **fixture) {
    rig *r = *fixture;
    r->more.executor = (executor){submit_in_order, &r->tasks, never_give_way};
    start(r);
    planned.submissions_left = 0;
    ticket samples[2];
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        rig_post(r, &admin, rig_parse(r, "{op: sample, at: [[0, 0]]}"), &samples[i]);
    turn_note_tick(rig_world(r), 0);
    rig_run_task(r);
    rig_settle(r);
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        assert_refused(r, rig_keep(r, samples[i].body), "unavailable", "lost");
    assert_healthy(r);
}

static void a_trip_fails_with_the_device_and_can_be_made_again(void **fixture) {
    rig *r = *fixture;
    start(r);
    rig_step(r, 10);
    planned.submissions_left = 3;
    assert_refused(r, rig_send(r, &admin, "{op: rewind, tick: 9}"), "unavailable", "lost");
    assert_holds(r, rig_describe(r, "w"), "{epoch: 1, tick: 10}");
    assert_ok(r, rig_send(r, &admin, "{op: rewind, tick: 9}"));
}

static void a_world_that_takes_the_device_down_each_time_is_stopped(void **fixture) {
    rig *r = *fixture;
    start(r);
    assert_true(hub_delete_world(r->hub, &admin, "other", &(fault){0}));
    rig_step(r, 10);
    planned.submissions_left = 0;
    planned.submissions_after_opening = 1;
    rig_describe(r, "w");
    rig_wait(r, 10);
    assert_healthy(r);
    assert_holds(r, rig_describe(r, "w"), "{stopped: {code: unavailable}}");
    planned.submissions_left = -1;
    assert_ok(r, rig_send(r, &admin, "[{op: reset}, {op: step}]"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        VAULT_TEST(worlds_go_on_bit_for_bit_whenever_the_device_is_lost),
        VAULT_TEST(worlds_hold_while_the_device_is_away),
        VAULT_TEST(a_tick_that_the_device_left_half_done_is_not_read),
        VAULT_TEST(a_world_that_is_becoming_more_urgent_leaves_the_device_before_it_closes),
        VAULT_TEST(a_trip_fails_with_the_device_and_can_be_made_again),
        VAULT_TEST(a_world_that_takes_the_device_down_each_time_is_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

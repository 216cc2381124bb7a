// Light worlds interrupt heavy ones on the real stepper thread, and no result shows it.

#include <stdatomic.h>

#include "server/net/workers.h"
#include "sim/compute/backend.h"
#include "tests/core/rig.h"

#define HEAVY_SCENE "{kind: grid, size: [2, 1], cells: [32, 16]}"

typedef struct venue {
    rig *rig;
    uv_loop_t loop;
    workers *workers;
} venue;

static atomic_bool is_heavy_held;
static atomic_bool is_heavy_waiting;
static atomic_int light_cost_ms;
static device *stepping_device;

static bool is_heavy(const sim *s) {
    return sim_last_report(s)->probe_count == 0;
}

// Costs are made up. A heavy tick lasts for as long as the test holds it, giving way all the while.
bool __real_sim_step(sim *const *sims, size_t count, fault *f);
bool __wrap_sim_step(sim *const *sims, size_t count, fault *f);

bool __wrap_sim_step(sim *const *sims, size_t count, fault *f) {
    while (is_heavy(sims[0]) && is_heavy_held) {
        is_heavy_waiting = true;
        device_take_interlude(stepping_device);
        uv_sleep(1);
    }
    bool has_stepped = __real_sim_step(sims, count, f);
    for (size_t i = 0; i < count; i++)
        ((sim_report *)sim_last_report(sims[i]))->own_ms = is_heavy(sims[i]) ? 500 : light_cost_ms;
    return has_stepped;
}

static json_t *await(venue *v, const ticket *t) {
    hub_advance(v->rig->hub);
    while (!t->body) {
        uv_run(&v->loop, UV_RUN_ONCE);
        hub_advance(v->rig->hub);
    }
    return rig_keep(v->rig, t->body);
}

static void create(venue *v, const char *name, const char *text) {
    ticket t;
    hub_create_world(v->rig->hub, NULL, name, rig_scene(v->rig, text),
                     &(world_options){.paused = true}, rig_responder(&t));
    await(v, &t);
}

static void post(venue *v, const char *name, const char *text, ticket *t) {
    hub_command(v->rig->hub, NULL, name, rig_parse(v->rig, "%s", text), rig_responder(t));
}

static json_t *ask(venue *v, const char *text) {
    ticket t;
    post(v, "w", text, &t);
    return await(v, &t);
}

static void open_venue(venue *v, rig *r) {
    v->rig = r;
    stepping_device = r->device;
    light_cost_ms = 1;
    assert_int_equal(uv_loop_init(&v->loop), 0);
    v->workers = workers_create(&v->loop);
    hub_close(r->hub);
    hub_destroy(r->hub);
    r->hub = hub_create(&(hub_options){
        .device = r->device, .executor = workers_executor(v->workers), .time = rig_time(r)});
    create(v, "w", TAP_SCENE);
    create(v, "heavy", HEAVY_SCENE);
}

static void close_venue(venue *v) {
    hub_close(v->rig->hub);
    while (!hub_is_closed(v->rig->hub))
        uv_run(&v->loop, UV_RUN_ONCE);
    workers_close(v->workers);
    uv_run(&v->loop, UV_RUN_DEFAULT);
    assert_int_equal(uv_loop_close(&v->loop), 0);
}

static void a_light_world_ticks_and_is_read_within_a_heavy_one_s_tick(void **fixture) {
    rig *r = *fixture;
    venue v;
    open_venue(&v, r);
    ask(&v, "{op: step}");

    ticket heavy_step;
    ticket heavy_sample;
    is_heavy_held = true;
    post(&v, "heavy", "{op: step}", &heavy_step);
    hub_advance(r->hub);
    post(&v, "heavy", "{op: sample, at: []}", &heavy_sample);
    while (!is_heavy_waiting)
        uv_sleep(1);
    assert_holds(r, ask(&v, "{op: step, ticks: 30}"), "{tick: 31}");
    assert_holds(r, ask(&v, "{op: sample, at: [[0, 0]]}"), "{tick: 31, values: [0]}");
    assert_null(heavy_step.body);
    assert_null(heavy_sample.body);

    is_heavy_held = false;
    assert_holds(r, await(&v, &heavy_sample), "{tick: 1}");
    assert_holds(r, await(&v, &heavy_step), "{tick: 1}");
    close_venue(&v);
}

// Each tick adds the same dye, so a sample shows which ticks had run when it was read.
static void a_world_s_tasks_keep_their_order_as_its_cost_changes(void **fixture) {
    rig *r = *fixture;
    venue v;
    open_venue(&v, r);
    ask(&v, "{op: dye, at: [0.5, 0.5], radius: 100, dye: [600, 0, 0], seconds: 10}");
    int urgencies = 0;
    for (int round = 0; round < 40; round++) {
        light_cost_ms = 1 << round * 5 % 9;
        ticket steps[2];
        post(&v, "heavy", "{op: step, ticks: 6}", &steps[0]);
        post(&v, "w", "{op: step, ticks: 6}", &steps[1]);
        while (!steps[1].body) {
            json_t *read = ask(&v, "{op: sample, at: [[0.5, 0.5]]}");
            assert_float_equal(number_at(read, "values.0"), number_at(read, "tick"), 0.2);
        }
        await(&v, &steps[0]);
        await(&v, &steps[1]);
        urgencies |= 1 << rig_world(r)->turn.urgency;
    }
    assert_int_equal(urgencies, (1 << URGENCY_COUNT) - 1);
    close_venue(&v);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_light_world_ticks_and_is_read_within_a_heavy_one_s_tick),
        RIG_TEST(a_world_s_tasks_keep_their_order_as_its_cost_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

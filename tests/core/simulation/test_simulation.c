// The whole of core under a seeded storm of stalls, drops, failures, crashes and time travel.
// SLUICE_SIMULATION_SEED is the first seed, and SLUICE_SIMULATION_RUNS how many follow from it.

#include <stdio.h>
#include <stdlib.h>

#include "tests/core/simulation/actor.h"

enum {
    STORM_TURNS = 60000,
    CALM_TURNS = 12000,
    MAX_LANE_TASKS = 128,
};

static const double turn_seconds = 0.0005;

// Small, so that each is reached.
static const hub_limits limits = {
    .events = 16,
    .journal_records = 32,
    .checkpoint_seconds = 0.2,
    .history_seconds = 0.4,
    .queued_bytes = 16 << 10,
};

static const caller second_admin = {.role = ROLE_ADMIN, .player = "ruth", .has_token = true};

typedef struct simulation {
    rig *rig;
    weather weather;
    chronicle *chronicle;
    actor actors[7];
    double next_advance;
    bool is_open;
    bool is_crashing;
    bool is_creating;
    int description_count; // Of those that are awaited.
    int restart_count;
} simulation;

// The operator

static void note_description(void *context, const json_t *body, const fault *f) {
    simulation *s = context;
    s->description_count--;
    if (!f && !s->is_crashing)
        json_array_append(s->chronicle->hashes, (json_t *)body);
}

static void describe(simulation *s) {
    if (s->description_count++ < 4)
        hub_describe_world(s->rig->hub, &admin, "w", (responder){note_description, s});
    else
        s->description_count--;
}

static void note_creation(void *context, const json_t *body, const fault *f) {
    simulation *s = context;
    s->is_creating = false;
    if (!f && !s->is_crashing)
        assert_true(number_at(body, "epoch") <= s->chronicle->stored_epoch);
}

static void create(simulation *s) {
    if (s->is_creating)
        return;
    s->is_creating = true;
    s->chronicle->next_scene = weather_chance(&s->weather, 0.3);
    scene *made = rig_scene(s->rig, chronicle_scenes[s->chronicle->next_scene]);
    hub_create_world(s->rig->hub, &admin, "w", made, &(world_options){.replace = true},
                     (responder){note_creation, s});
}

static void operate(simulation *s, bool is_storm) {
    hub *h = s->rig->hub;
    if (!hub_find_world(h, "w") || (is_storm && weather_chance(&s->weather, 0.05)))
        create(s);
    else if (is_storm && weather_chance(&s->weather, 0.1))
        hub_delete_world(h, &admin, weather_chance(&s->weather, 0.25) ? "w" : "twin", &(fault){0});
    else
        describe(s);
}

// Starting and stopping

static void note_opening(void *context, const json_t *body, const fault *f) {
    (void)body;
    (void)f;
    simulation *s = context;
    if (s->is_crashing)
        return;
    s->is_open = true;
    chronicle_recover(s->chronicle);
    hub_begin(s->rig->hub);
    describe(s);
}

// The next hub finds only what is on the disk by now.
static void crash(simulation *s) {
    rig *r = s->rig;
    fake_store *doomed = vault_store(r);
    fake_store *found = fake_store_create(doomed);
    found->note_write = chronicle_note_write;
    found->note_context = s->chronicle;
    doomed->note_write = NULL;

    for (size_t i = 0; i < COUNT_OF(s->actors); i++)
        actor_disconnect(&s->actors[i]);
    chronicle_look_away(s->chronicle);
    s->is_crashing = true;
    weather_calm(&s->weather);
    r->more.store = &found->base;
    rig_limit(r, limits);
    fake_store_destroy(doomed);

    s->is_crashing = s->is_open = s->weather.is_calm = false;
    s->restart_count++;
    hub_open(r->hub, (responder){note_opening, s});
}

// Running

static void check_bounds(const simulation *s) {
    for (size_t i = 0; i < COUNT_OF(s->weather.lanes); i++)
        assert_true(s->weather.lanes[i].count <= MAX_LANE_TASKS);
    const world *w = hub_find_world(s->rig->hub, "w");
    if (!w)
        return;
    assert_true(w->journal.count <= 2 * limits.journal_records);
    assert_true(w->events.count <= limits.events);
    assert_true(w->timeline.count <= TIMELINE_MAX_MARKS);
}

// Returns whether the loop thread did anything.
static bool do_something(simulation *s, bool is_storm) {
    weather *w = &s->weather;
    hub *h = s->rig->hub;
    if (hub_is_closed(h) || (is_storm && weather_chance(w, s->is_open ? 0.0001 : 0.002)))
        crash(s);
    else if (is_storm && s->is_open && !h->is_closing && weather_chance(w, 0.00003))
        hub_close(h);
    else if (is_storm && weather_chance(w, 0.002))
        weather_worsen(w);
    else if (s->is_open && weather_chance(w, 0.004))
        operate(s, is_storm);
    else if (s->is_open && weather_chance(w, 0.25))
        actor_act(&s->actors[weather_pick(w, COUNT_OF(s->actors))], is_storm);
    else
        return weather_work(w);
    return true;
}

static void run_turns(simulation *s, int count, bool is_storm) {
    rig *r = s->rig;
    for (int turn = 0; turn < count; turn++) {
        r->now += turn_seconds;
        if (!do_something(s, is_storm) && r->now < s->next_advance)
            continue;
        if (s->is_open)
            chronicle_observe(s->chronicle);
        s->next_advance = hub_advance(r->hub);
        check_bounds(s);
    }
}

static void come_to_rest(simulation *s) {
    rig *r = s->rig;
    for (size_t i = 0; i < COUNT_OF(s->weather.lanes); i++)
        s->weather.lanes[i].stalled_until = 0;
    s->weather.disk_fails_until = 0;
    run_turns(s, CALM_TURNS, false);
    weather_calm(&s->weather);
    rig_wait(r, 2);
    chronicle_observe(s->chronicle);
    assert_ok(r, rig_send(r, &admin, "{op: pause}"));
    s->weather.is_calm = false;
    run_turns(s, CALM_TURNS, false);
    weather_calm(&s->weather);
    rig_settle(r);
    for (size_t i = 0; i < COUNT_OF(s->actors); i++)
        actor_check_caught_up(&s->actors[i]);
}

static void check_nothing_is_left(rig *r) {
    assert_true(hub_delete_world(r->hub, &admin, "w", &(fault){0}));
    hub_delete_world(r->hub, &admin, "twin", &(fault){0});
    vault_linger(r);
    const fake_store *s = vault_store(r);
    assert_int_equal(json_object_size(s->blobs), 0);
    for (store_log log = 0; log < STORE_LOG_COUNT; log++)
        assert_true(log == LOG_EVENTS || fake_store_count(s, "w", log) == 0);
}

static void report(const simulation *s, unsigned seed) {
    actor all = {0};
    for (const actor *a = s->actors; a < s->actors + COUNT_OF(s->actors); a++) {
        all.acknowledged_count += a->acknowledged_count;
        all.frame_count += a->frame_count;
        all.gap_count += a->gap_count;
    }
    const chronicle *c = s->chronicle;
    printf("seed %u: %d starts, %d epochs, %zu acknowledgements, %zu events, %zu gaps, %zu frames, "
           "%zu hashes\n",
           seed, s->restart_count, (int)c->epoch, all.acknowledged_count,
           json_array_size(c->events), all.gap_count, all.frame_count, json_array_size(c->hashes));
    assert_true(all.acknowledged_count > 0 && json_array_size(c->hashes) > 0);
}

static void simulate(unsigned seed) {
    void *fixture;
    vault_set_up(&fixture);
    simulation *s = allocate(1, sizeof *s);
    s->rig = fixture;
    s->chronicle = chronicle_create(s->rig);
    weather_start(&s->weather, s->rig, seed);
    const caller *callers[] = {&admin, &second_admin, &ann, &bob, &viewer, &viewer, &viewer};
    const char *codecs[] = {NULL, NULL, NULL, "compact", "compact", "compact", "plain"};
    for (size_t i = 0; i < COUNT_OF(s->actors); i++)
        s->actors[i] = (actor){&s->weather, s->chronicle, callers[i], .codec = codecs[i]};

    crash(s);
    run_turns(s, STORM_TURNS, true);
    come_to_rest(s);
    chronicle_check_replays(s->chronicle);
    report(s, seed);

    for (size_t i = 0; i < COUNT_OF(s->actors); i++)
        actor_disconnect(&s->actors[i]);
    check_nothing_is_left(s->rig);
    vault_store(s->rig)->note_write = NULL;
    chronicle_destroy(s->chronicle);
    vault_tear_down(&fixture);
    free(s);
}

static unsigned setting(const char *name, unsigned preset) {
    const char *text = getenv(name);
    return text ? (unsigned)strtoul(text, NULL, 10) : preset;
}

static void core_keeps_its_promises_through_a_storm(void **fixture) {
    (void)fixture;
    unsigned first = setting("SLUICE_SIMULATION_SEED", 1);
    for (unsigned i = 0; i < setting("SLUICE_SIMULATION_RUNS", 4); i++)
        simulate(first + i);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(core_keeps_its_promises_through_a_storm)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

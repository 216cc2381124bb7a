// The hash, and that a checkpoint plus the journal gives it again, with the same events.

#include <string.h>

#include "server/core/playback.h"
#include "tests/core/rig.h"

#define GAME_SCENE                                                                                 \
    SMALL_SCENE ", params: {dye_decay: 6}, play: {types: [obstacle, trigger]}, objects: {" TAP     \
                ", " INK ", goal: {type: trigger, probe: ink, above: 0.5, rearm: 0.4, hold: 0.1,"  \
                " then: [{op: valve, name: tap, opening: 0}, {op: force, at: [0.3, 0.3], pull: 1," \
                " radius: 0.2, seconds: 0.2}]}}}"

static json_t *without_utc(rig *r, const json_t *events) {
    json_t *copy = rig_keep(r, json_deep_copy(events));
    for (size_t i = 0; i < json_array_size(copy); i++)
        json_object_del(json_array_get(copy, i), "utc");
    return copy;
}

static playback *start_from_base(rig *r) {
    fault f;
    playback *p =
        playback_start(r->device, rig_time(r), "w", checkpoint_copy(rig_world(r)->base, &f), &f);
    if (!p)
        fail_msg("%s", f.message);
    return p;
}

// Runs to the end of `last_tick`, applying the journal's records, which begin after this tick.
static bool replay(playback *p, const journal *j, uint64_t last_tick, fault *f) {
    size_t next = 0;
    for (uint64_t tick = playback_world(p)->state.tick + 1; tick <= last_tick; tick++) {
        for (; next < j->count && j->records[next].tick == tick; next++)
            if (!playback_apply_record(p, &j->records[next], f))
                return false;
        if (!playback_tick(p, f))
            return false;
    }
    return true;
}

// Returns how many events the replay had to match.
static size_t check_replay(rig *r) {
    json_t *live = rig_describe(r, "w");
    const world *w = rig_world(r);
    playback *p = start_from_base(r);
    fault f;
    if (!replay(p, &w->journal, (uint64_t)number_at(live, "tick"), &f))
        fail_msg("%s", f.message);
    json_t *replayed = rig_keep(r, playback_result(p, &f));
    playback_destroy(p);

    assert_string_equal(json_string_value(at(replayed, "hash")),
                        json_string_value(at(live, "hash")));
    assert_true(json_equal(at(replayed, "probes"), at(live, "probes")));
    json_t *events = without_utc(r, at(rig_events(r, w->base->seq), "events"));
    check_holds(without_utc(r, at(replayed, "events")), events, __FILE__, __LINE__);
    return json_array_size(events);
}

// Fills the journal with commands that change nothing, so that the next tick becomes the base.
static void step_into_checkpoint(rig *r) {
    const world *w = rig_world(r);
    for (size_t i = 0; i < r->hub->options.limits.journal_records; i++)
        assert_ok(r, rig_send(r, &admin, "{op: remove, owner: nobody}"));
    rig_step(r, 1);
    assert_int_equal(w->base->tick, w->state.tick);
    assert_int_equal(w->journal.count, 0);
}

static const char *hash_after(rig *r, const char *text, const caller *who, const char *request) {
    rig_create_as(r, &admin, "w", text, (world_options){.replace = true, .paused = true});
    assert_ok(r, rig_send(r, who, "%s", request));
    rig_step(r, 2);
    return rig_hash(r);
}

static void the_hash_follows_the_fluid_and_the_scene_but_not_their_spelling(void **fixture) {
    rig *r = *fixture;
    const char *plain = hash_after(r, TAP_SCENE, &ann, "{" DAB "}");
    const char *respelt = "{objects: {" INK ", " TAP
                          "}, tick_rate: 6e1, cells: [16, 16.0], size: [1.0, 1], kind: grid}";
    assert_string_equal(hash_after(r, respelt, &bob, "{id: 5, " DAB "}"), plain);
    assert_string_not_equal(hash_after(r, TAP_SCENE, &ann, "{seconds: 1, " DAB "}"), plain);
    assert_string_not_equal(
        hash_after(r, TAP_SCENE, &admin, "[{" DAB "}, {op: remove, name: ink}]"), plain);
}

static void the_hash_follows_the_state_of_triggers(void **fixture) {
    rig *r = *fixture;
    const char *text =
        SMALL_SCENE ", objects: {" INK ", t: {type: trigger, probe: ink, below: 1, hold: 1}}}";
    const char *put = "{op: put, name: t, object: {type: trigger, probe: ink, below: 1, hold: 1}}";
    const char *held_longer = hash_after(r, text, &admin, put);
    assert_ok(r, rig_send(r, &admin, "[{op: reset}, {op: step}]"));
    assert_ok(r, rig_send(r, &admin, "[%s, {op: step}]", put));
    assert_string_not_equal(rig_hash(r), held_longer);
}

static void the_journal_replays_from_the_start_of_an_epoch(void **fixture) {
    rig *r = *fixture;
    rig_create(r, GAME_SCENE);
    rig_step(r, 3);
    assert_ok(r, rig_send(r, &admin, "[{" DAB "}, {op: reset}]"));
    assert_ok(r, rig_send(r, &ann, "{op: valve, id: 1, key: k, name: tap, opening: 1}"));
    rig_step(r, 40);
    assert_int_equal(check_replay(r), 2);

    // The trigger's commands are not in it, and numbers go on through the reset.
    const journal *j = &rig_world(r)->journal;
    assert_int_equal(j->count, 1);
    assert_int_equal(j->records[0].number, 2);
    assert_null(strstr(j->records[0].line, "\"key\""));
}

static void a_checkpoint_at_any_tick_of_a_stroke_a_hold_or_a_then_goes_on_the_same(void **fixture) {
    rig *r = *fixture;
    rig_limit(r, (hub_limits){.journal_records = 4});
    const char *unbroken = NULL;
    for (int before = 0; before < 10; before++) {
        rig_create_as(r, &admin, "w", GAME_SCENE, (world_options){.replace = true, .paused = true});
        assert_ok(r, rig_send(r, &ann,
                              "[{op: valve, name: tap, opening: 1}, {op: dye, at: [0.1, 0.1],"
                              " to: [0.9, 0.1], radius: 0.1, dye: [0, 1, 0], seconds: 0.5}]"));
        if (before > 0)
            rig_step(r, before);
        step_into_checkpoint(r);
        rig_step(r, 39 - before);
        // The trigger enters at tick 7, and exits once the tap has shut.
        assert_int_equal(check_replay(r), before + 1 < 7 ? 2 : 1);
        unbroken = unbroken ? unbroken : rig_hash(r);
        assert_string_equal(rig_hash(r), unbroken);
    }
}

static void a_checkpoint_keeps_owners_authors_and_the_places_of_strokes(void **fixture) {
    rig *r = *fixture;
    rig_limit(r, (hub_limits){.journal_records = 4});
    rig_create(r, GAME_SCENE);
    assert_ok(r, rig_send(r, &ann,
                          "[{seconds: 1, " DAB "}, {op: put, name: mine, object: {type: trigger,"
                          " probe: ink, below: 9, hold: 0.05, then: [{op: remove, name: tap}]}}]"));
    step_into_checkpoint(r);
    assert_int_equal(rig_world(r)->base->stroke_count, 1);
    assert_int_equal(rig_world(r)->base->stroke_ends[0], 60);
    rig_step(r, 5);
    assert_ok(r, rig_send(r, &ann, "{op: remove, owner: ann}"));
    rig_step(r, 1);
    assert_int_equal(check_replay(r), 2);
    assert_holds(r, rig_events(r, 1), "{events: [{error: {code: permission_denied}}]}");
}

static void commands_after_a_triggers_reset_are_journalled(void **fixture) {
    rig *r = *fixture;
    rig_create(r, SMALL_SCENE
               ", objects: {" INK
               ", t: {type: trigger, probe: ink, below: 0.1, then: [{op: reset}, {" DAB "}]}}}");
    rig_step(r, 5);
    assert_holds(r, rig_describe(r, "w"), "{epoch: 2, tick: 4}");
    assert_true(rig_ink(r) > 0.5);
    check_replay(r);
}

static void a_paused_worlds_journal_cannot_grow_without_end(void **fixture) {
    rig *r = *fixture;
    rig_limit(r, (hub_limits){.journal_records = 4});
    rig_create(r, TAP_SCENE);
    for (int i = 0; i < 8; i++)
        assert_ok(r, rig_send(r, &ann, "{" DAB "}"));
    assert_refused(r, rig_send(r, &ann, "{" DAB "}"), "resource_exhausted", "next tick");
    rig_step(r, 1);
    assert_ok(r, rig_send(r, &ann, "{" DAB "}"));
}

#define LIQUID_SCENE                                                                               \
    "{kind: liquid, size: [1, 0.8, 0.5], spacing: 0.1, params: {compression: 0.05}, objects: {"    \
    " water: {type: fill, box: {min: [0, 0, 0], max: [1, 0.3, 0.5]}, dye: [0, 0, 1]},"             \
    " tap: {type: emitter, point: [0.2, 0.6, 0.25], velocity: [0, -2, 0], dye: [1, 0, 0]},"        \
    " sink: {type: drain, box: {min: [0.8, 0, 0], max: [1, 0.1, 0.5]}, opening: 0.5},"             \
    " ball: {type: body, density: 400, sphere: {center: [0.5, 0.4, 0.25], radius: 0.12}},"         \
    " lift: {type: probe, of: ball, measure: force.y}, clock: {type: probe, measure: time},"       \
    " late: {type: trigger, probe: clock, above: 0.4, then: [{op: pour, at: [0.8, 0.6, 0.25]}]}}}"

static void a_liquid_goes_on_the_same_from_a_checkpoint_and_whoever_watches(void **fixture) {
    rig *r = *fixture;
    const char *unwatched = NULL;
    for (int before = 1; before < 24; before += 7) {
        // Within this budget a viewer gets the shell.
        rig_limit(r, (hub_limits){.journal_records = 4, .viewer_bits_per_second = 1e4});
        rig_create(r, LIQUID_SCENE);
        if (unwatched)
            rig_join(r, &viewer, "{codec: compact, fields: [dye, pressure, boundary]}");
        assert_ok(r, rig_send(r, &ann,
                              "[{op: move, name: ball, to: [0.4, 0.6, 0.2], seconds: 0.3}, {op:"
                              " force, at: [0.7, 0.4, 0.2], radius: 0.2, pull: 2, seconds: 0.5}]"));
        rig_step(r, before);
        step_into_checkpoint(r);
        rig_step(r, 30 - before);
        assert_ok(r, rig_send(r, &ann,
                              "{op: put, name: b, object: {type: body, density: 900, sphere:"
                              " {center: [0.2, 0.2, 0.25], radius: 0.1}}}"));
        rig_step(r, 5);
        assert_int_equal(check_replay(r), 1);
        unwatched = unwatched ? unwatched : rig_hash(r);
        assert_string_equal(rig_hash(r), unwatched);
    }
}

static double draw(uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (double)(*seed >> 11) * 0x1p-53;
}

static json_t *random_request(rig *r, uint64_t *seed) {
    double x = draw(seed);
    double y = draw(seed);
    int n = (int)(draw(seed) * 3);
    switch ((int)(draw(seed) * 8)) {
    case 0:
        return rig_parse(
            r, "{op: force, at: [%.17g, %g], velocity: [%g, -0.0], radius: 0.2, seconds: %g}", x, y,
            x, y / 4);
    case 1:
        return rig_parse(r, "{op: dye, at: [%g, %g], to: [0.5, 0.5], radius: 0.2, dye: [1, 0, 0]}",
                         x, y);
    case 2:
        return rig_parse(r, "{op: valve, name: tap, opening: %d}", n % 2);
    case 3:
        return rig_parse(r,
                         "{op: put, name: r%d, object: {type: obstacle, circle: {center: [%g, "
                         "0.1], radius: 0.1}}}",
                         n, x);
    case 4:
        return rig_parse(r, "[{op: remove, name: r%d}, {" DAB "}]", n);
    case 5:
        return rig_parse(r,
                         "{op: put, name: t%d, object: {type: trigger, probe: ink, above: %g, "
                         "hold: %g, then: [{op: remove, name: r%d}]}}",
                         n, x, y / 20, n);
    case 6:
        return rig_parse(r, "{op: set, name: t%d, values: {above: %g}}", n, x);
    default:
        return rig_parse(r, "{op: set, params: {dye_decay: %g}}", 10 * x);
    }
}

// Commands, ticks, frames and checkpoints interleave as threads would make them.
static void play_at_random(rig *r, uint64_t *seed) {
    const caller *const players[] = {&ann, &bob, &admin};
    for (int turn = 0; turn < 200; turn++) {
        double choice = draw(seed);
        if (choice < 0.25) {
            ticket t;
            const caller *who = players[(int)(draw(seed) * 3)];
            rig_post(r, who, random_request(r, seed), &t);
            rig_keep(r, t.body);
        } else if (choice < 0.6) {
            r->now += draw(seed) / 30;
            hub_advance(r->hub);
        } else {
            rig_run_task(r);
        }
    }
}

static void any_interleaving_replays_while_the_base_moves_on(void **fixture) {
    rig *r = *fixture;
    size_t matched_events = 0;
    for (uint64_t round = 1; round <= 6; round++) {
        uint64_t seed = round;
        rig_limit(r, (hub_limits){.journal_records = 40});
        rig_create(r, GAME_SCENE);
        rig_join(r, &viewer, "{fields: [dye]}");
        for (int part = 0; part < 4; part++) {
            assert_ok(r, rig_send(r, &admin, "{op: resume}"));
            play_at_random(r, &seed);
            assert_ok(r, rig_send(r, &admin, "{op: pause}"));
            matched_events += check_replay(r);
            assert_true(rig_world(r)->journal.count < 80);
        }
        assert_true(rig_world(r)->base->tick > 0);
    }
    assert_true(matched_events > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_hash_follows_the_fluid_and_the_scene_but_not_their_spelling),
        RIG_TEST(the_hash_follows_the_state_of_triggers),
        RIG_TEST(the_journal_replays_from_the_start_of_an_epoch),
        RIG_TEST(a_checkpoint_at_any_tick_of_a_stroke_a_hold_or_a_then_goes_on_the_same),
        RIG_TEST(a_checkpoint_keeps_owners_authors_and_the_places_of_strokes),
        RIG_TEST(commands_after_a_triggers_reset_are_journalled),
        RIG_TEST(a_paused_worlds_journal_cannot_grow_without_end),
        RIG_TEST(a_liquid_goes_on_the_same_from_a_checkpoint_and_whoever_watches),
        RIG_TEST(any_interleaving_replays_while_the_base_moves_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

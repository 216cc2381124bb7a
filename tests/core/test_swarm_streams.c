// A swarm's frames: who is sent, how truly, and at what cost.

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/codec/decoder.h"
#include "tests/core/rig.h"

#define SWIRL(count, life)                                                                         \
    "{kind: swarm, tick_rate: 30, size: [1, 1], cells: [64, 64], count: " #count                   \
    ", params: {life: " #life ","                                                                  \
    " speed: 0.3, variation: 0.3}, objects: {sun: {type: attractor, strength: 0.5, swirl: 0.2,"    \
    " circle: {center: [0.5, 0.5], radius: 0.1}}}}"
#define SCHOOL                                                                                     \
    "{kind: swarm, tick_rate: 30, behavior: boids, size: [4, 3, 3], cells: [32, 24], count: 2000," \
    " params: {variation: 0.3}}"
#define ALL_FIELDS "{codec: compact, fields: [id, velocity, age, phase]}"

enum {
    ID,
    VELOCITY,
    AGE,
    PHASE,
    POSITION,
    MAP,
    FIELD_COUNT,
};

static const char *const names[] = {"id", "velocity", "age", "phase", "position", "density_map"};

typedef struct received {
    json_t *header;
    message *waiting; // For the tick's positions.
    const uint8_t *data;
    size_t size;
    float *values;
    double bytes; // Of all its predicted frames.
} received;

// It fails the test on a frame that cannot be decoded.
typedef struct watcher {
    client *client;
    decoder *decoder;
    received fields[FIELD_COUNT];
    size_t count;
    size_t channels; // Of the positions.
    float *before;
    int count_changes;
    double individuals; // Summed over the predicted frames.
} watcher;

static watcher start_watching(rig *r, const char *subscription) {
    rig_wait(r, 0.01); // Frames then fall due well within each wait.
    return (watcher){rig_join(r, &viewer, subscription), .decoder = decoder_create()};
}

static void leave(watcher *w) {
    for (size_t i = 0; i < FIELD_COUNT; i++)
        free(w->fields[i].values);
    free(w->before);
    decoder_destroy(w->decoder);
    client_leave(w->client);
}

static void keep(float **kept, const float *values, const decoded_frame *frame) {
    size_t count = (size_t)frame->count * frame->channels;
    *kept = reallocate(*kept, count, sizeof **kept);
    memcpy(*kept, values, count * sizeof **kept);
}

static void decode_tick(watcher *w) {
    received *own = &w->fields[POSITION];
    const decoded_frame *frame = decoder_read_positions(w->decoder, own->data, own->size);
    assert_non_null(frame);
    assert_false(frame->is_shell);
    assert_int_equal(frame->count, number_at(own->header, "shape.0"));
    w->count_changes += w->count > 0 && w->count != frame->count;
    w->count = frame->count;
    w->channels = frame->channels;
    w->individuals += frame->before ? frame->count : 0;
    keep(&own->values, frame->values, frame);
    keep(&w->before, frame->before ? frame->before : frame->values, frame);
    for (unsigned i = 0; i < POSITION; i++) {
        own = &w->fields[i];
        if (!own->waiting)
            continue;
        frame = decoder_read_column(w->decoder, i, own->data, own->size);
        assert_non_null(frame);
        keep(&own->values, frame->values, frame);
        message_release(own->waiting);
        own->waiting = NULL;
    }
}

static void take_frames(watcher *w) {
    message *m;
    while ((m = peer_take(w->client->peer))) {
        json_t *header = rig_keep(w->client->rig, client_parse(w->client, m));
        const char *name = json_string_value(at(header, "field"));
        size_t i = 0;
        while (name && strcmp(name, names[i]) != 0)
            i++;
        if (name) {
            received *own = &w->fields[i];
            own->header = header;
            own->data = w->client->last_data;
            own->size = w->client->last_data_size;
            own->bytes += at(header, "base") ? (double)own->size : 0;
        }
        if (name && i == POSITION)
            decode_tick(w);
        if (name && i < POSITION)
            w->fields[i].waiting = m;
        else
            message_release(m);
    }
}

static void advance(watcher *w, int frames) {
    for (int i = 0; i < frames; i++) {
        rig_step(w->client->rig, 1);
        rig_wait(w->client->rig, 1.0 / 30);
        take_frames(w);
    }
}

static float *read_truth(watcher *w, size_t field_index) {
    world *own = rig_world(w->client->rig);
    fault f;
    const field *which = scene_find_field(world_scene(own), names[field_index], &f);
    return sim_read_field(own->device.sim, which, &(field_shape){0}, &f);
}

// In the frame's steps. `cycle` is what a difference may be reduced by.
static double worst_error(watcher *w, size_t field_index, double cycle) {
    float *truth = read_truth(w, field_index);
    const received *own = &w->fields[field_index];
    assert_int_equal(number_at(own->header, "tick"), rig_world(w->client->rig)->state.tick);
    size_t channels = field_index == VELOCITY || field_index == POSITION ? w->channels : 1;
    double worst = 0;
    for (size_t i = 0; i < w->count * channels; i++) {
        size_t id = (size_t)w->fields[ID].values[i / channels];
        assert_true(id < w->count);
        double error = own->values[i] - truth[id * channels + i % channels];
        worst = fmax(worst, fabs(remainder(error, cycle)));
        assert_true(field_index != PHASE || (own->values[i] >= 0 && own->values[i] < 1));
    }
    free(truth);
    return worst / number_at(own->header, "step");
}

static double bits_each(const watcher *w, size_t field_index) {
    return 8 * w->fields[field_index].bytes / w->individuals;
}

static void boids_arrive_within_half_a_step_and_their_clocks_cost_little(void **fixture) {
    rig *r = *fixture;
    rig_create(r, SCHOOL);
    watcher w = start_watching(r, ALL_FIELDS);
    for (int frame = 0; frame < 30; frame++) {
        advance(&w, 1);
        assert_int_equal(w.count, 2000);
        assert_true(worst_error(&w, POSITION, INFINITY) < 0.51);
        assert_true(worst_error(&w, VELOCITY, INFINITY) < 0.51);
        assert_true(worst_error(&w, AGE, INFINITY) < 0.51);
        assert_true(worst_error(&w, PHASE, 1) < 0.51);
    }
    assert_true(bits_each(&w, AGE) < 0.2 && bits_each(&w, PHASE) < 2);
    assert_true(bits_each(&w, VELOCITY) < 3 * 2.5);
    leave(&w);
}

static void only_a_rebirth_is_a_jump(void **fixture) {
    rig *r = *fixture;
    rig_create(r, SWIRL(1000, 0.5));
    assert_ok(r, rig_send(r, &admin, "{op: set, params: {speed: 3}}"));
    watcher w = start_watching(r, ALL_FIELDS);
    advance(&w, 10);
    float *old_ages = read_truth(&w, AGE);
    float *old_positions = read_truth(&w, POSITION);
    advance(&w, 1);
    float *ages = read_truth(&w, AGE);
    int reborn = 0;
    for (size_t i = 0; i < 2 * w.count; i++) {
        size_t id = (size_t)w.fields[ID].values[i / 2];
        bool is_reborn = ages[id] < old_ages[id];
        reborn += is_reborn;
        float from = is_reborn ? w.fields[POSITION].values[i] : old_positions[2 * id + i % 2];
        assert_float_equal(w.before[i], from, 2e-4);
    }
    assert_in_range(reborn, 100, 200);
    assert_true(worst_error(&w, PHASE, INFINITY) <= 1 && worst_error(&w, AGE, INFINITY) <= 1);
    free(ages);
    free(old_ages);
    free(old_positions);
    leave(&w);
}

static void as_many_are_sent_as_fit_and_then_the_number_holds(void **fixture) {
    rig *r = *fixture;
    const double frame_bytes = 4000;
    rig_limit(r, (hub_limits){.viewer_bits_per_second = 8 * 30 * frame_bytes});
    rig_create(r, SWIRL(20000, 2));
    rig_step(r, 60);
    watcher w = start_watching(r, "{codec: compact, fields: [id, phase]}");
    advance(&w, 60);
    w.count_changes = 0;
    w.fields[ID].bytes = w.fields[PHASE].bytes = w.fields[POSITION].bytes = 0;
    advance(&w, 90);
    double bytes = (w.fields[ID].bytes + w.fields[PHASE].bytes + w.fields[POSITION].bytes) / 90;
    assert_true(bytes > 0.5 * frame_bytes && bytes < 0.95 * frame_bytes);
    assert_int_equal(w.count_changes, 0);
    assert_true(worst_error(&w, POSITION, INFINITY) < 0.51);

    // Livelier ones cost more, so fewer fit.
    size_t calm_count = w.count;
    assert_ok(r, rig_send(r, &admin, "{op: set, params: {speed: 5, life: 0.1}}"));
    advance(&w, 40);
    assert_true(w.count < calm_count / 2);
    assert_true(w.fields[POSITION].size + w.fields[ID].size + w.fields[PHASE].size < frame_bytes);
    assert_true(worst_error(&w, POSITION, INFINITY) < 0.51);
    leave(&w);
}

static void a_joiner_has_what_the_others_have(void **fixture) {
    rig *r = *fixture;
    rig_create(r, SCHOOL);
    watcher first = start_watching(r, ALL_FIELDS);
    advance(&first, 25);
    watcher second = start_watching(r, ALL_FIELDS);
    advance(&first, 3);
    take_frames(&second);
    for (size_t i = 0; i <= POSITION; i++)
        assert_memory_equal(first.fields[i].values, second.fields[i].values,
                            first.count * sizeof(float));
    leave(&first);
    leave(&second);
}

static void the_map_has_the_whole_cap_unless_individuals_come_too(void **fixture) {
    rig *r = *fixture;
    const double cap_bytes = 30000;
    rig_limit(r, (hub_limits){.viewer_bits_per_second = 8 * cap_bytes * 20});
    rig_create(r, SWIRL(20000, 2));
    watcher alone = start_watching(r, "{codec: compact, fields: [density_map]}");
    watcher both = start_watching(r, "{codec: compact, fields: [density_map, phase]}");
    for (int frame = 0; frame < 10; frame++) {
        advance(&alone, 1);
        take_frames(&both);
    }
    assert_null(alone.fields[POSITION].header);
    assert_holds(r, alone.fields[MAP].header, "{tick: 10, base: 9, shape: [64, 64, 3]}");
    assert_holds(r, both.fields[MAP].header, "{tick: 10, base: 9}");
    assert_holds(r, both.fields[POSITION].header, "{tick: 10, base: 9}");
    channel_key key = {FORM_FILM, .rate_index = rate_index_of(30)};
    assert_non_null(broadcast_channel(&rig_world(r)->broadcast, key));
    assert_float_equal(channel_budget_bytes(rig_world(r), key, r->now), cap_bytes * 20 / 30, 1);
    key.is_paired = true;
    assert_non_null(broadcast_channel(&rig_world(r)->broadcast, key));
    assert_float_equal(channel_budget_bytes(rig_world(r), key, r->now), cap_bytes * 10 / 30, 1);
    leave(&alone);
    leave(&both);
}

static void no_frame_holds_more_than_the_limit(void **fixture) {
    rig *r = *fixture;
    rig_create(r, SWIRL(70000, 2));
    json_t *frames = client_read(rig_join(r, &viewer, "{fields: [id]}"), "frame");
    assert_holds(r, frames, "[{codec: plain, shape: [65536]}]");
    assert_int_equal(number_at(frames, "0.values.65535"), 65535);
    frames = client_read(rig_join(r, &viewer, "{codec: compact, fields: [position]}"), "frame");
    assert_holds(r, frames, "[{shape: [65536, 2]}]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(boids_arrive_within_half_a_step_and_their_clocks_cost_little),
        RIG_TEST(only_a_rebirth_is_a_jump),
        RIG_TEST(as_many_are_sent_as_fit_and_then_the_number_holds),
        RIG_TEST(a_joiner_has_what_the_others_have),
        RIG_TEST(the_map_has_the_whole_cap_unless_individuals_come_too),
        RIG_TEST(no_frame_holds_more_than_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

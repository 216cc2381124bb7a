// What a decoder makes of sound frames. `--write-vectors` rewrites the test vectors.

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/wire.h"
#include "tests/codec/clips.h"

#define VECTORS_PATH "tests/codec/vectors.json"

static size_t place_of(const swarm *s, float id) {
    for (size_t i = 0; i < s->count; i++)
        if (s->ids[i] == id)
            return i;
    fail_msg("there is no particle %g", (double)id);
    return 0;
}

static double spacings_between(const float *a, const float *b, int dimensions) {
    double sum = 0;
    for (int axis = 0; axis < dimensions; axis++)
        sum += pow(a[axis] - b[axis], 2);
    return sqrt(sum) / SWARM_SPACING;
}

static void assert_shows(decoder *d, const packet *frames, const swarm *s) {
    float positions[3 * SWARM_CAPACITY];
    size_t places[SWARM_CAPACITY] = {0};
    bool is_shown[SWARM_CAPACITY] = {0};
    const decoded_frame *read = read_part(d, POSITIONS, &frames[POSITIONS]);
    assert_true(read && read->count == s->count && read->channels == (uint32_t)s->dimensions);
    memcpy(positions, read->values, s->count * s->dimensions * sizeof(float));

    assert_non_null(read = read_part(d, IDS, &frames[IDS]));
    for (size_t i = 0; i < s->count; i++) {
        places[i] = place_of(s, read->values[i]);
        assert_false(is_shown[places[i]]);
        is_shown[places[i]] = true;
        assert_true(spacings_between(&positions[i * s->dimensions],
                                     &s->positions[places[i] * s->dimensions],
                                     s->dimensions) < 0.1);
    }
    assert_non_null(read = read_part(d, DYE, &frames[DYE]));
    for (size_t i = 0; i < 3 * s->count; i++)
        assert_float_equal(read->values[i], s->dye[3 * places[i / 3] + i % 3], DYE_STEP / 2);
}

// One viewer follows from the start, and a new one joins at every frame and follows for one more.
static void play(swarm s, const size_t *slots, size_t frame_count) {
    recorder r = {0};
    decoder *follower = decoder_create();
    decoder *joiner = NULL;
    for (size_t frame = 0; frame < frame_count; frame++) {
        s.slots = slots ? slots[frame] : SWARM_CAPACITY;
        recorder_take(&r, &s);
        assert_shows(follower, frame == 0 ? r.joins : r.predicted, &s);
        if (joiner)
            assert_shows(joiner, r.predicted, &s);
        decoder_destroy(joiner);
        joiner = decoder_create();
        assert_shows(joiner, r.joins, &s);
    }
    decoder_destroy(joiner);
    decoder_destroy(follower);
    recorder_clear(&r);
}

static void fields_line_up_while_particles_come_and_go(void **state) {
    (void)state;
    play((swarm){.dimensions = 3, .seed = 1}, NULL, 60);
    play((swarm){.dimensions = 2, .seed = 2}, NULL, 60);
}

static void the_far_end_of_a_long_tank_is_as_exact(void **state) {
    (void)state;
    play((swarm){.dimensions = 3, .seed = 3, .start = 100 * 1024}, NULL, 10);
}

static void a_world_may_be_empty_and_fill_again(void **state) {
    (void)state;
    play((swarm){.dimensions = 3, .seed = 4}, (size_t[]){0, 0, 200, 200, 0, 1, 200}, 7);
}

static void a_reused_id_does_not_streak_across_the_tank(void **state) {
    (void)state;
    tracker t = {0};
    packet p = {0};
    decoder *d = decoder_create();
    tracked_particles given = {1, 2, 0.1, 2, (float[]){1, 1, 2, 1}, {.ids = (float[]){0, 5}}};
    assert_true(tracker_advance(&t, &given, &p) && cloud_write_join(&t.cloud, &p));
    assert_null(read_part(d, POSITIONS, &p)->before);

    given = (tracked_particles){2, 2, 0.1, 2, (float[]){1.2F, 1, 9, 1}, {.ids = (float[]){0, 5}}};
    assert_true(tracker_advance(&t, &given, &p));
    const decoded_frame *read = read_part(d, POSITIONS, &p);
    assert_float_equal(read->values[0], 1.2, 0.01);
    assert_float_equal(read->before[0], 1, 0.01);
    assert_float_equal(read->before[2], 9, 0.01);
    decoder_destroy(d);
    slab_clear(&p.bytes);
    tracker_clear(&t);
}

static void values_that_are_not_finite_still_make_a_frame(void **state) {
    (void)state;
    tracker t = {0};
    packet p = {0};
    decoder *d = decoder_create();
    const float wild[] = {NAN, INFINITY, -INFINITY, 3e38F, -3e38F, 0, NAN, 1};
    for (uint32_t tick = 0; tick < 4; tick++) {
        assert_true(tracker_advance(&t, &(tracked_particles){tick, 2, 1, 2, wild + tick, {0}}, &p));
        assert_true(tick > 0 || cloud_write_join(&t.cloud, &p));
        assert_non_null(read_part(d, POSITIONS, &p));
    }
    decoder_destroy(d);
    slab_clear(&p.bytes);
    tracker_clear(&t);
}

static void a_shell_of_any_size_comes_back_exactly(void **state) {
    (void)state;
    const shell_lattice lattices[] = {{3, {70, 9, 5}, {0.5F, 0.5F, 0.5F}},
                                      {3, {64, 3, 3}, {1, 1, 1}},
                                      {3, {1, 1, 1}, {1, 1, 1}},
                                      {2, {33, 20, 1}, {2, 2, 2}}};
    decoder *d = decoder_create();
    for (size_t n = 0; n < COUNT_OF(lattices); n++) {
        shell_clip c = shell_clip_make(lattices[n], n);
        const decoded_frame *read = read_part(d, POSITIONS, &c.frames[POSITIONS]);
        assert_true(read && read->is_shell && read->count == c.shell.count);
        for (size_t i = 0; i < c.shell.count; i++) {
            float position[3];
            shell_locate(&c.shell, (shell_point *)c.shell.points.items + i, position);
            assert_memory_equal(position, read->values + i * read->channels,
                                read->channels * sizeof(float));
        }
        assert_non_null(read = read_part(d, DYE, &c.frames[DYE]));
        assert_memory_equal(read->values, c.dye, 3 * c.shell.count * sizeof(float));
        shell_clip_clear(&c);
    }
    decoder_destroy(d);
}

static void a_full_tank_shows_only_its_sides_unless_it_is_flat(void **state) {
    (void)state;
    shell s = {0};
    memset(shell_begin(&s, &(shell_lattice){3, {64, 5, 4}, {1, 1, 1}}), 0xff, 64 * 5 * 4 / 8);
    assert_true(shell_find_points(&s, CODEC_MAX_POINTS));
    assert_int_equal(s.count, 64 * 5 * 4 - 62 * 3 * 2);
    shell_begin(&s, &(shell_lattice){2, {64, 5, 1}, {1, 1}});
    assert_true(shell_find_points(&s, CODEC_MAX_POINTS));
    assert_int_equal(s.count, 64 * 5);
    shell_clear(&s);
}

static void add_vector(json_t *vectors, decoder *d, int part, const packet *p) {
    byte_buffer hex = {0};
    for (size_t i = 0; i < p->size; i++)
        byte_buffer_print(&hex, "%02x", ((const uint8_t *)p->bytes.items)[i]);
    const decoded_frame *read = read_part(d, part, p);
    assert_non_null(read);
    uint32_t checksum =
        coder_checksum((const uint8_t *)read->values, sizeof(float) * read->count * read->channels);
    json_array_append_new(
        vectors, json_pack("{ss ss si sI}", "field", part == POSITIONS ? "position" : "dye", "data",
                           hex.data, "count", read->count, "checksum", (json_int_t)checksum));
    byte_buffer_clear(&hex);
}

// Five that go round at their own paces, of which the last is reborn in the last frame.
static void add_clock_vectors(json_t *vectors, decoder *d, clock_type clock) {
    tracker t = {0};
    column c = {0};
    packet written = {0};
    for (uint32_t tick = 0; tick < 3; tick++) {
        float phases[5];
        for (int i = 0; i < 5; i++)
            phases[i] = (float)((55 * i + (60 + 5 * i) * (int)tick) % 256) / 256;
        tracked_particles given = {tick,
                                   2,
                                   1,
                                   5,
                                   (float[]){1, 1, 2, 1, 3, 1, 4, 1, 5, 1},
                                   {.is_reborn = (bool[]){0, 0, 0, 0, tick == 2}}};
        assert_true(tracker_advance(&t, &given, &written));
        assert_true(tick > 0 || cloud_write_join(&t.cloud, &written));
        add_vector(vectors, d, POSITIONS, &written);
        assert_true(column_advance(
            &c, &t.cloud, &(column_values){phases, 1, 1.0F / CLOCK_STEPS, clock}, &written));
        assert_true(tick > 0 || column_write_join(&c, &t.cloud, &written));
        add_vector(vectors, d, DYE, &written);
        json_object_set_new(json_array_get(vectors, json_array_size(vectors) - 1), "field",
                            json_string("phase"));
    }
    slab_clear(&written.bytes);
    column_clear(&c);
    tracker_clear(&t);
}

static json_t *make_vectors(void) {
    json_t *vectors = json_array();
    decoder *d = decoder_create();
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        swarm s = {.dimensions = dimensions, .seed = 5, .slots = 24};
        recorder r = {0};
        for (int frame = 0; frame < 4; frame++) {
            recorder_take(&r, &s);
            for (int part = POSITIONS; frame > 0 && part < PARTS; part += DYE)
                add_vector(vectors, d, part, frame == 1 ? &r.joins[part] : &r.predicted[part]);
        }
        recorder_clear(&r);
        shell_clip c = shell_clip_make(
            (shell_lattice){dimensions, {35, 3, dimensions == 3 ? 3 : 1}, {0.25F, 0.24F, 0.2F}}, 6);
        add_vector(vectors, d, POSITIONS, &c.frames[POSITIONS]);
        add_vector(vectors, d, DYE, &c.frames[DYE]);
        shell_clip_clear(&c);
    }
    add_clock_vectors(vectors, d, CLOCK_CYCLE);
    add_clock_vectors(vectors, d, CLOCK_AGE);
    decoder_destroy(d);
    return vectors;
}

static void the_format_is_that_of_the_test_vectors(void **state) {
    (void)state;
    json_t *made = make_vectors();
    json_t *pinned = json_load_file(VECTORS_PATH, 0, NULL);
    assert_true(json_equal(made, pinned));
    json_decref(made);
    json_decref(pinned);
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "--write-vectors") == 0) {
        json_t *made = make_vectors();
        int result = json_dump_file(made, VECTORS_PATH, JSON_INDENT(2));
        json_decref(made);
        return result != 0;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_line_up_while_particles_come_and_go),
        cmocka_unit_test(the_far_end_of_a_long_tank_is_as_exact),
        cmocka_unit_test(a_world_may_be_empty_and_fill_again),
        cmocka_unit_test(a_reused_id_does_not_streak_across_the_tank),
        cmocka_unit_test(values_that_are_not_finite_still_make_a_frame),
        cmocka_unit_test(a_shell_of_any_size_comes_back_exactly),
        cmocka_unit_test(a_full_tank_shows_only_its_sides_unless_it_is_flat),
        cmocka_unit_test(the_format_is_that_of_the_test_vectors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

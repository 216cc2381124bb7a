// Fields as films, from a sim to a decoder.

#include "protocol/codec/film/projector.h"
#include "protocol/codec/film/shot.h"
#include "tests/sim/worlds.h"

typedef struct cinema {
    world world;
    const field *which;
    shot_order order;
    shot taken;
    slab scratch;
    packet frame;
    projector *projector;
    const film_view *shown;
} cinema;

static cinema open_cinema(world w, const char *name, double step) {
    return (cinema){w,
                    scene_find_field(w.scene, name, &(fault){0}),
                    {.step = step},
                    .projector = projector_create()};
}

static void close_cinema(cinema *c) {
    projector_destroy(c->projector);
    shot_clear(&c->taken);
    slab_clear(&c->scratch);
    slab_clear(&c->frame.bytes);
    world_end(c->world);
}

static const film_view *project(projector *p, const packet *frame) {
    const film_view *shown = projector_read(p, frame->bytes.items, frame->size);
    assert_non_null(shown);
    return shown;
}

static void shoot(cinema *c) {
    fault f;
    shooting next = {c->world.sim, c->which, &c->order, &c->taken, .failure = &f};
    sim_shoot(&next, 1);
    assert_true(next.is_taken);
    assert_true(shot_write(&c->taken, &c->scratch, &c->frame));
}

// Frames that change nothing are not shown.
static void next_frame(cinema *c) {
    world_step(c->world, 2);
    shoot(c);
    if (!c->shown || !shot_is_still(&c->taken))
        c->shown = project(c->projector, &c->frame);
}

static void stir_frame(cinema *c, uint64_t *seed, double speed) {
    stroke s = random_stroke(seed, c->world, speed);
    sim_add_stroke(c->world.sim, &s);
    next_frame(c);
}

static double shown_at(const film_view *v, int x, int y, int channel) {
    return film_value(v, v->picture[y * v->width + x].at[channel]);
}

static double rms_error(const cinema *c, const film_view *v) {
    raster truth = world_field(c->world, c->which->name);
    double top = v->is_dye ? 1 : INFINITY;
    double sum = 0;
    for (int i = 0; i < v->width * v->height * v->channels; i++) {
        int pixel = i / v->channels;
        double shown = shown_at(v, pixel % v->width, pixel / v->width, i % v->channels);
        sum += pow(fmin(truth.values[i], top) - fmin(shown, top), 2);
    }
    free(truth.values);
    return sqrt(sum / (double)truth.count);
}

static void a_decoder_has_the_stated_error_at_any_size(void **state) {
    const int sizes[][2] = {{4, 4}, {5, 7}, {33, 4}, {4, 129}, {67, 35}, {257, 31}, {611, 499}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        world w = world_make(*state,
                             "{kind: grid, size: [1, 1], cells: [4, 4], dye_cells: [%d, %d],"
                             " params: {dye_decay: 0.5}}",
                             sizes[i][0], sizes[i][1]);
        cinema c = open_cinema(w, "dye", 0.04);
        for (uint64_t seed = i, frame = 0; frame < 6; frame++) {
            c.order.is_tight = frame % 2;
            stir_frame(&c, &seed, 2);
            assert_near(rms_error(&c, c.shown), c.taken.error, 0.5 / FILM_ONE);
            assert_below(c.taken.error, 0.5 * c.order.step);
        }
        close_cinema(&c);
    }
}

static void a_picture_shrinks_to_a_single_pixel(void **state) {
    world w =
        world_make(*state, "{kind: grid, size: [1, 1], cells: [7, 5], objects: {ink: {type: fill,"
                           " box: {min: [0, 0], max: [1, 1]}, dye: [0.5, 0.25, 0]}}}");
    cinema c = open_cinema(w, "dye", 0.01);
    c.order.is_tight = true;
    for (; c.order.shrink < 4; c.order.shrink++) {
        next_frame(&c);
        next_frame(&c);
        assert_int_equal(c.shown->width, level_length(7, c.order.shrink));
        assert_near(shown_at(c.shown, c.shown->width - 1, c.shown->height - 1, 1), 0.25, 0.005);
    }
    close_cinema(&c);
}

static void every_other_field_keeps_within_a_share_of_its_peak(void **state) {
    const char *names[] = {"velocity", "pressure", "divergence", "vorticity", "solid"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        world w =
            world_make(*state, "{kind: grid, size: [1, 1], cells: [48, 40], objects: {rock: {type: "
                               "obstacle, circle: {center: [0.5, 0.5], radius: 0.2}}}}");
        cinema c = open_cinema(w, names[i], 1.0 / 128);
        for (uint64_t seed = i, frame = 0; frame < 12; frame++) {
            stir_frame(&c, &seed, frame % 4 == 3 ? 0.01 * pow(3, (double)frame) : 0.01);
            raster truth = world_field(w, names[i]);
            double peak = 1023 * c.which->finest_step;
            for (size_t j = 0; j < truth.count; j++)
                peak = fmax(peak, fabsf(truth.values[j]));
            free(truth.values);
            assert_near(rms_error(&c, c.shown), c.taken.error, c.shown->scale / 2);
            assert_below(rms_error(&c, c.shown), 0.01 * peak);
        }
        close_cinema(&c);
    }
}

static void dye_above_one_survives(void **state) {
    world w = world_make(
        *state, "{kind: grid, size: [1, 1], cells: [64, 64], params: {dye_decay: 1}, objects: {"
                "ink: {type: fill, box: {min: [0.2, 0.2], max: [0.8, 0.8]}, dye: [1.5, 8, 60]}}}");
    cinema c = open_cinema(w, "dye", 0.04);
    for (int frame = 0; frame < 30; frame++) {
        next_frame(&c);
        for (int channel = 0; channel < 3; channel++)
            assert_near(shown_at(c.shown, 32, 32, channel) /
                            world_sample(w, MEASURE_DYE_R + channel, 0.5, 0.5),
                        1, 0.1);
    }
    close_cinema(&c);
}

static void no_dye_shows_beyond_a_thin_wall(void **state) {
    world w = world_make(
        *state, "{kind: grid, size: [1, 1], cells: [48, 48], dye_cells: [96, 96], objects: {"
                "wall: {type: obstacle, line: {points: [[0.4, -0.1], [0.6, 1.1]]}},"
                "ink: {type: fill, box: {min: [0, 0], max: [0.35, 1]}, dye: [2, 1, 0.5]}}}");
    cinema c = open_cinema(w, "dye", 0.1);
    for (int frame = 0; frame < 60; frame++) {
        for (int room = 0; room < 2; room++)
            sim_add_stroke(
                w.sim,
                &(stroke){.at = {0.3 + 0.4 * room, 0.5}, .radius = 0.1, .velocity = {1, 0.5}});
        next_frame(&c);
        for (int y = 0; y < 96; y++) {
            for (int x = (int)(96 * (0.4 + (y / 96.0 + 0.1) / 6)) + 1; x < 96; x++)
                assert_near(shown_at(c.shown, x, y, 0), 0, 0);
        }
    }
    assert_true(shown_at(c.shown, 44, 48, 0) > 0.5);
    close_cinema(&c);
}

static void a_faded_world_is_black_and_sends_nothing(void **state) {
    world w = world_make(
        *state,
        "{kind: grid, size: [1, 1], cells: [48, 48], params: {dye_decay: 2, velocity_decay: 2}}");
    cinema c = open_cinema(w, "dye", 0.06);
    uint64_t seed = 1;
    for (int frame = 0; frame < 10; frame++)
        stir_frame(&c, &seed, 2);
    for (int frame = 0; frame < 150; frame++)
        next_frame(&c);
    assert_true(shot_is_still(&c.taken));
    for (int i = 0; i < 3 * 48 * 48; i++)
        assert_int_equal(c.shown->picture[i / 3].at[i % 3], 0);

    stir_frame(&c, &seed, 2);
    assert_near(rms_error(&c, c.shown), c.taken.error, 0.5 / FILM_ONE);
    close_cinema(&c);
}

static void a_picture_at_rest_sends_nothing(void **state) {
    world w = world_make(*state,
                         "{kind: grid, size: [1, 1], cells: [64, 64], objects: {ink: {type: fill, "
                         "circle: {center: [0.5, 0.5], radius: 0.3}, dye: [1, 0.5, 0]}}}");
    cinema c = open_cinema(w, "dye", 0.05);
    for (int frame = 0; frame < 15; frame++)
        next_frame(&c);
    assert_true(shot_is_still(&c.taken));
    close_cinema(&c);
}

static void the_flow_saves_most_of_a_frame(void **state) {
    world w =
        world_make(*state, "{kind: grid, size: [1, 1], cells: [64, 64], dye_cells: [192, 192]}");
    cinema c = open_cinema(w, "dye", 0.04);
    uint64_t seed = 2;
    for (int frame = 0; frame < 40; frame++)
        stir_frame(&c, &seed, 1);
    next_frame(&c);
    next_frame(&c);
    size_t predicted_bytes = c.frame.size;
    c.order.is_fresh = true;
    shoot(&c);
    assert_below((double)predicted_bytes, 0.5 * (double)c.frame.size);
    close_cinema(&c);
}

// A spoon goes round. Its pushes are in the velocity before they have moved any dye.
static double swirling_bytes(device *d, bool is_tight, double *error) {
    world w = world_make(d, "{kind: grid, size: [1, 1], cells: [127, 95], dye_cells: [254, 190]}");
    cinema c = open_cinema(w, "dye", 0.02);
    c.order.is_tight = is_tight;
    double bytes = 0;
    for (int frame = 0; frame < 40; frame++) {
        double turn = 0.25 * frame;
        stroke spoon = {
            .at = {0.5 + 0.25 * cos(turn), 0.5 + 0.25 * sin(turn)},
            .radius = 0.05,
            .velocity = {-1.5 * sin(turn), 1.5 * cos(turn)},
            .dye = {0.3 * (frame % 2), 0.3, 0.3 * (frame % 3 == 0)},
            .seconds = 1.0 / 30,
        };
        sim_add_stroke(w.sim, &spoon);
        next_frame(&c);
        bytes += (double)c.frame.size;
    }
    *error = rms_error(&c, c.shown);
    close_cinema(&c);
    return bytes;
}

static void a_tight_film_is_smaller_and_no_worse(void **state) {
    double plain_error;
    double tight_error;
    double plain_bytes = swirling_bytes(*state, false, &plain_error);
    assert_below(swirling_bytes(*state, true, &tight_error), 0.96 * plain_bytes);
    assert_below(tight_error, plain_error);
}

static void one_who_joins_comes_to_see_what_the_others_do(void **state) {
    world w = world_make(*state, "{kind: grid, size: [1, 1], cells: [48, 48], dye_cells: [96, 96], "
                                 "params: {dye_decay: 0.3}}");
    cinema c = open_cinema(w, "dye", 0.04);
    projector *late = projector_create();
    uint64_t seed = 3;
    for (int frame = 0; frame < 20; frame++)
        stir_frame(&c, &seed, 2);
    assert_null(projector_read(late, c.frame.bytes.items, c.frame.size));

    c.order.wants_join = true;
    stir_frame(&c, &seed, 2);
    assert_true(shot_write_join(&c.taken, &c.scratch, &c.frame));
    const film_view *seen = project(late, &c.frame);
    assert_below(rms_error(&c, seen), 1.25 * c.taken.error);
    c.order.wants_join = false;
    for (int frame = 0; frame < 20; frame++) {
        stir_frame(&c, &seed, 2);
        seen = project(late, &c.frame);
    }
    assert_below(rms_error(&c, seen), 1.02 * c.taken.error);
    projector_destroy(late);
    close_cinema(&c);
}

// Each projector has one band, and is given only the rows that it says it reaches.
static void bands_decode_apart(void **state) {
    enum {
        WIDTH = 1000,
        HEIGHT = 650,
        BANDS = 4
    };
    world w = world_make(*state, "{kind: grid, size: [1, 1], cells: [24, 24], dye_cells: [%d, %d]}",
                         WIDTH, HEIGHT);
    cinema c = open_cinema(w, "dye", 0.04);
    projector *helpers[BANDS];
    for (int band = 0; band < BANDS; band++)
        helpers[band] = projector_create();
    for (uint64_t seed = 4, frame = 0; frame < 5; frame++) {
        stir_frame(&c, &seed, 5);
        assert_int_equal(c.shown->band_count, BANDS);
        for (int band = 0; band < BANDS; band++) {
            const film_view *v =
                projector_read_head(helpers[band], c.frame.bytes.items, c.frame.size);
            for (size_t y = (size_t)v->reach[band].first; y < (size_t)v->reach[band].end; y++)
                memcpy(&v->earlier[y * WIDTH], &c.shown->earlier[y * WIDTH], WIDTH * sizeof(texel));
            assert_true(
                projector_read_band(helpers[band], c.frame.bytes.items, c.frame.size, band));
            size_t first = (size_t)band * (size_t)v->band_rows * WIDTH;
            size_t rows = (size_t)film_clamp(HEIGHT - band * v->band_rows, 0, v->band_rows);
            assert_memory_equal(&v->picture[first], &c.shown->picture[first],
                                rows * WIDTH * sizeof(texel));
        }
    }
    for (int band = 0; band < BANDS; band++)
        projector_destroy(helpers[band]);
    close_cinema(&c);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_decoder_has_the_stated_error_at_any_size),
        cmocka_unit_test(a_picture_shrinks_to_a_single_pixel),
        cmocka_unit_test(every_other_field_keeps_within_a_share_of_its_peak),
        cmocka_unit_test(dye_above_one_survives),
        cmocka_unit_test(no_dye_shows_beyond_a_thin_wall),
        cmocka_unit_test(a_faded_world_is_black_and_sends_nothing),
        cmocka_unit_test(a_picture_at_rest_sends_nothing),
        cmocka_unit_test(the_flow_saves_most_of_a_frame),
        cmocka_unit_test(a_tight_film_is_smaller_and_no_worse),
        cmocka_unit_test(one_who_joins_comes_to_see_what_the_others_do),
        cmocka_unit_test(bands_decode_apart),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}

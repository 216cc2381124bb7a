// Films made of random symbols: the format, and what a decoder refuses. `--write-vectors` rewrites
// the test vectors.

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/byte_buffer.h"
#include "protocol/codec/film/projector.h"
#include "protocol/codec/film/shot.h"
#include "tests/test.h"

#define VECTORS_PATH "tests/codec/film_vectors.json"

enum {
    FRAMES = 3
};

typedef struct footage {
    sheet plan;
    uint64_t seed;
    int largest; // Of its symbols.
    packet frames[FRAMES];
} footage;

static uint32_t draw(uint64_t *seed, uint32_t count) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % count;
}

static void invent_sheet(footage *f, const sheet *s, shot_sheet *made) {
    size_t count = sheet_row(s, s->height);
    texel *symbols = slab_reserve(&made->symbols, count, sizeof *symbols);
    memset(symbols, 0, count * sizeof *symbols);
    for (size_t i = 0; i < 12 + count / 5000; i++) {
        texel *own = &symbols[i < 4 ? i % count : draw(&f->seed, (uint32_t)count)];
        for (int channel = 0; channel < s->channels; channel++) {
            int size = (int)draw(&f->seed, i % 3 ? 3 : (uint32_t)f->largest + 1);
            own->at[channel] = (int16_t)(draw(&f->seed, 3) ? size : -size);
        }
    }

    slab_swap(&made->mask, &made->earlier_mask);
    dark_block *mask = slab_reserve(&made->mask, sheet_block_count(s), sizeof *mask);
    memset(mask, 0, sheet_block_count(s) * sizeof *mask);
    memset(&mask[draw(&f->seed, (uint32_t)sheet_block_count(s))], 0xff, sizeof *mask);
    memset(&mask[sheet_block_count(s) / 2], 0x31, 5);
}

static void invent(footage *f) {
    shot s = {.head = {f->plan, sheet_of_flow(&f->plan), .scale = 0.25f}};
    slab scratch = {0};
    for (int i = 0; i < FRAMES; i++) {
        s.head.are_masks_fresh = i == 0;
        s.head.picture.is_fresh = i == 0;
        s.head.base = s.head.serial++;
        s.head.picture.step = f->largest > 1000 ? UINT16_MAX : 3000 + 7 * i;
        s.head.picture.loss = 100;
        s.head.picture.dither = 1000 * i;
        s.head.flow.step = f->largest > 1000 ? UINT16_MAX : 500;
        invent_sheet(f, &s.head.picture, &s.picture);
        invent_sheet(f, &s.head.flow, &s.flow);
        assert_true(shot_write(&s, &scratch, &f->frames[i]));
    }
    slab_clear(&scratch);
    shot_clear(&s);
}

static void forget(footage *f) {
    for (int i = 0; i < FRAMES; i++)
        slab_clear(&f->frames[i].bytes);
}

static json_t *describe(projector *p, const packet *frame) {
    const film_view *v = projector_read(p, frame->bytes.items, frame->size);
    assert_non_null(v);
    byte_buffer hex = {0};
    for (size_t i = 0; i < frame->size; i++)
        byte_buffer_print(&hex, "%02x", ((const uint8_t *)frame->bytes.items)[i]);
    size_t bytes = (size_t)v->width * (size_t)v->height * sizeof(texel);
    json_t *vector =
        json_pack("{ss s[iii] sI}", "data", hex.data, "shape", v->height, v->width, v->channels,
                  "checksum", (json_int_t)coder_checksum((const uint8_t *)v->picture, bytes));
    byte_buffer_clear(&hex);
    return vector;
}

static json_t *make_vectors(void) {
    footage films[] = {
        {sheet_of_picture(SHEET_DYE, 3, 37, 21, 2), 1, .largest = 90},
        {sheet_of_picture(SHEET_SIGNED, 2, 1, 70, 3), 2, .largest = 30},
        {sheet_of_picture(SHEET_DYE, 3, 19, 18, 2), 3, .largest = INT16_MAX},
        {sheet_of_picture(SHEET_SIGNED, 1, 601, 500, 3), 4, .largest = 200},
    };
    json_t *vectors = json_array();
    projector *p = projector_create();
    for (size_t i = 0; i < sizeof films / sizeof *films; i++) {
        invent(&films[i]);
        for (int frame = 0; frame < FRAMES; frame++)
            json_array_append_new(vectors, describe(p, &films[i].frames[frame]));
        forget(&films[i]);
    }
    projector_destroy(p);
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

static void the_wavelet_loses_nothing(void **state) {
    (void)state;
    uint64_t seed = 5;
    for (int length = 1; length < 40; length++) {
        texel given[40];
        texel split[40];
        for (int i = 0; i < 4 * length; i++)
            given[i / 4].at[i % 4] = (int16_t)draw(&seed, 65536);
        wavelet_split_row(given, split, length);
        wavelet_merge_row(split, split, length);
        assert_memory_equal(given, split, (size_t)length * sizeof(texel));
    }
}

// The copy is of its exact size, so that a sanitiser sees any read beyond it.
static bool is_taken_after_the_first(const footage *f, projector *p, const uint8_t *bytes,
                                     size_t size) {
    assert_non_null(projector_read(p, f->frames[0].bytes.items, f->frames[0].size));
    uint8_t *copy = malloc(size + !size);
    memcpy(copy, bytes, size);
    const film_view *v = projector_read(p, copy, size);
    for (int i = 0; v && i < 4 * v->width * v->height; i++)
        assert_true(abs(v->picture[i / 4].at[i % 4]) <= FILM_TOP);
    free(copy);
    return v != NULL;
}

static void a_frame_that_is_cut_or_changed_or_out_of_turn_is_refused(void **state) {
    (void)state;
    footage f = {sheet_of_picture(SHEET_DYE, 3, 37, 21, 2), 6, .largest = 90};
    invent(&f);
    projector *p = projector_create();
    uint8_t *bytes = f.frames[1].bytes.items;
    size_t size = f.frames[1].size;
    for (size_t i = 0; i < size; i++) {
        assert_false(is_taken_after_the_first(&f, p, bytes, i));
        bytes[i] ^= (uint8_t)(1 << i % 8);
        assert_false(is_taken_after_the_first(&f, p, bytes, size));
        bytes[i] ^= (uint8_t)(1 << i % 8);
    }
    assert_null(projector_read(p, bytes, size));
    assert_false(is_taken_after_the_first(&f, p, f.frames[2].bytes.items, f.frames[2].size));
    assert_true(is_taken_after_the_first(&f, p, bytes, size));
    projector_destroy(p);
    forget(&f);
}

static void noise_with_a_right_checksum_does_no_harm(void **state) {
    (void)state;
    footage f = {sheet_of_picture(SHEET_DYE, 3, 37, 21, 2), 7, .largest = 90};
    invent(&f);
    projector *p = projector_create();
    int refused = 0;
    for (int round = 0; round < 2000; round++) {
        uint8_t bytes[2048];
        size_t size = f.frames[1].size;
        memcpy(bytes, f.frames[1].bytes.items, size);
        size_t head_end = 4 + (size_t)(bytes[0] | bytes[1] << 8);
        size_t first = round % 2 ? 4 : head_end + 4;
        size_t end = (round % 2 ? head_end : size) - 4;
        bytes[first + draw(&f.seed, (uint32_t)(end - first))] ^= (uint8_t)(1 + draw(&f.seed, 255));
        uint32_t checksum = coder_checksum(&bytes[first], end - first);
        memcpy(&bytes[end], &checksum, sizeof checksum);
        refused += !is_taken_after_the_first(&f, p, bytes, size);
    }
    assert_true(refused > 1500);
    projector_destroy(p);
    forget(&f);
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "--write-vectors") == 0) {
        json_t *made = make_vectors();
        int result = json_dump_file(made, VECTORS_PATH, JSON_INDENT(2));
        json_decref(made);
        return result != 0;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_format_is_that_of_the_test_vectors),
        cmocka_unit_test(the_wavelet_loses_nothing),
        cmocka_unit_test(a_frame_that_is_cut_or_changed_or_out_of_turn_is_refused),
        cmocka_unit_test(noise_with_a_right_checksum_does_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

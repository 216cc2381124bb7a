#include "tests/protocol/trees.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/scene/album.h"
#include "sim/scene/picture.h"
#include "tests/scene/pngs.h"

#define MASK "##..#.#/#....../.###..#/#.#.##./......#"

static const png_form grey = {SPNG_COLOR_TYPE_GRAYSCALE, .depth = 8};

// Takes the bytes.
static picture *try_decode(byte_buffer png, size_t pixel_room, fault *f) {
    picture *p = picture_decode(png.data, png.length, pixel_room, f);
    byte_buffer_clear(&png);
    return p;
}

static picture *decode(byte_buffer png) {
    fault f;
    picture *p = try_decode(png, ALBUM_MAX_PIXELS, &f);
    if (!p)
        fail_msg("%s", f.message);
    return p;
}

static void coverage_is_the_exact_share_with_the_top_row_last(void **state) {
    (void)state;
    picture *p = decode(png_of_mask("##./...", grey));
    float shares[4];
    picture_coverage(p, false, 2, 2, shares);
    assert_memory_equal(shares, ((float[]){0, 0, 1, 1 / 3.0F}), sizeof shares);
    picture_coverage(p, true, 2, 2, shares);
    assert_memory_equal(shares, ((float[]){1, 1, 0, 2 / 3.0F}), sizeof shares);
    picture_release(p);
}

static void a_pixel_is_inside_from_half_light_and_half_opaque(void **state) {
    (void)state;
    const uint8_t row[] = {128, 128, 127, 255, 255, 127, 200, 255};
    struct spng_ihdr header = {4, 1, .bit_depth = 8, .color_type = SPNG_COLOR_TYPE_GRAYSCALE_ALPHA};
    picture *p = decode(png_of_rows(header, row, sizeof row));
    float shares[4];
    picture_coverage(p, false, 4, 1, shares);
    assert_memory_equal(shares, ((float[]){1, 0, 0, 1}), sizeof shares);
    picture_release(p);
}

static void colours_are_linear_and_weighed_by_opacity(void **state) {
    (void)state;
    const uint8_t rows[] = {255, 128, 0, 255, 0, 0, 255, 51};
    struct spng_ihdr header = {1, 2, .bit_depth = 8, .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    picture *p = decode(png_of_rows(header, rows, sizeof rows));
    const float expected[8] = {0, 0, 0.2F, 0.2F, 1, 0.2158605F, 0, 1};
    float colours[8];
    picture_colours(p, 1, 2, colours);
    for (size_t i = 0; i < COUNT_OF(colours); i++)
        assert_float_equal(colours[i], expected[i], 1e-6);
    picture_release(p);
}

static void assert_same_mask(const picture *plain, png_form form) {
    static const int grids[][2] = {{7, 5}, {3, 4}, {16, 11}};
    picture *p = decode(png_of_mask(MASK, form));
    assert_int_equal(picture_mask_digest(p), picture_mask_digest(plain));
    for (size_t i = 0; i < COUNT_OF(grids); i++) {
        float expected[16 * 11] = {0};
        float shares[16 * 11] = {0};
        picture_coverage(plain, i == 1, grids[i][0], grids[i][1], expected);
        picture_coverage(p, i == 1, grids[i][0], grids[i][1], shares);
        assert_memory_equal(shares, expected, sizeof shares);
    }
    picture_release(p);
}

static void one_mask_gives_one_coverage_in_every_encoding_and_size(void **state) {
    (void)state;
    static const struct {
        enum spng_color_type type;
        int least_depth;
        int most_depth;
    } types[] = {
        {SPNG_COLOR_TYPE_GRAYSCALE, 1, 16},       {SPNG_COLOR_TYPE_INDEXED, 1, 8},
        {SPNG_COLOR_TYPE_TRUECOLOR, 8, 16},       {SPNG_COLOR_TYPE_GRAYSCALE_ALPHA, 8, 16},
        {SPNG_COLOR_TYPE_TRUECOLOR_ALPHA, 8, 16},
    };
    picture *plain = decode(png_of_mask(MASK, grey));
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        for (int depth = types[i].least_depth; depth <= types[i].most_depth; depth *= 2) {
            for (int way = 0; way < 12; way++)
                assert_same_mask(plain, (png_form){types[i].type, depth, way & 1, way & 2,
                                                   .scale = 1 + way / 4 * 3});
        }
    }
    picture_release(plain);
}

static void an_enlarged_picture_gives_the_same_colours(void **state) {
    (void)state;
    float colours[2][9 * 4 * 4];
    for (int i = 0; i < 2; i++) {
        picture *p = decode(
            png_of_mask(MASK, (png_form){SPNG_COLOR_TYPE_TRUECOLOR, 8, .scale = i ? 13 : 1}));
        picture_colours(p, 9, 4, colours[i]);
        picture_release(p);
    }
    assert_memory_equal(colours[0], colours[1], sizeof colours[0]);
}

static void too_many_pixels_are_refused_from_the_header_alone(void **state) {
    (void)state;
    byte_buffer png = png_of_mask(MASK, grey);
    png.length = 8 + 25; // The signature and IHDR.
    fault f;
    assert_null(try_decode(png, 34, &f));
    assert_fault(&f, STATUS_TOO_LARGE, "7 by 5 pixels");
}

static void a_damaged_file_is_refused(void **state) {
    (void)state;
    byte_buffer png = png_of_mask(MASK, grey);
    fault f;
    for (size_t length = 0; length < png.length - 16; length++)
        assert_null(picture_decode(png.data, length, ALBUM_MAX_PIXELS, &f));
    assert_fault(&f, STATUS_INVALID_ARGUMENT, "the PNG is damaged");
    png.data[1] = 'J';
    assert_null(try_decode(png, ALBUM_MAX_PIXELS, &f));
    assert_fault(&f, STATUS_INVALID_ARGUMENT, "not a PNG");
}

// Returns 0 if the file is refused.
static uint64_t digest_file(const char *path) {
    FILE *file = fopen(path, "rbe");
    assert_non_null(file);
    char bytes[1 << 16];
    size_t length = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    picture *p = picture_decode(bytes, length, ALBUM_MAX_PIXELS, &(fault){0});
    uint64_t digest = p ? picture_digest(p) : 0;
    picture_release(p);
    return digest;
}

// In PngSuite's names, a first `x` marks a corrupt file, and a fourth `i` an interlaced one.
static void every_valid_image_of_pngsuite_loads_and_interlacing_changes_nothing(void **state) {
    (void)state;
    const char *folder = getenv("SLUICE_PNGSUITE");
    if (!folder) {
        print_message("SLUICE_PNGSUITE does not name the folder of PngSuite's images\n");
        skip();
    }
    char pattern[1024];
    snprintf(pattern, sizeof pattern, "%s/*.png", folder);
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *path = found.gl_pathv[i];
        char *name = strrchr(path, '/') + 1;
        uint64_t digest = digest_file(path);
        if (name[0] != 'x' && digest == 0)
            fail_msg("%s was refused", name);
        if (strncmp(name, "basi", 4) == 0 || (name[0] == 's' && name[3] == 'i')) {
            name[3] = 'n';
            assert_int_equal(digest_file(path), digest);
        }
    }
    globfree(&found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coverage_is_the_exact_share_with_the_top_row_last),
        cmocka_unit_test(a_pixel_is_inside_from_half_light_and_half_opaque),
        cmocka_unit_test(colours_are_linear_and_weighed_by_opacity),
        cmocka_unit_test(one_mask_gives_one_coverage_in_every_encoding_and_size),
        cmocka_unit_test(an_enlarged_picture_gives_the_same_colours),
        cmocka_unit_test(too_many_pixels_are_refused_from_the_header_alone),
        cmocka_unit_test(a_damaged_file_is_refused),
        cmocka_unit_test(every_valid_image_of_pngsuite_loads_and_interlacing_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

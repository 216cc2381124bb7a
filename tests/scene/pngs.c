#include "tests/scene/pngs.h"

#include <stdlib.h>
#include <string.h>

#include "sim/scene/album.h"
#include "tests/test.h"

static byte_buffer encode(struct spng_ihdr header, struct spng_trns *clear, const void *rows,
                          size_t size) {
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    assert_int_equal(spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1), 0);
    assert_int_equal(spng_set_ihdr(encoder, &header), 0);
    if (header.color_type == SPNG_COLOR_TYPE_INDEXED) {
        uint8_t outside = clear ? 200 : 0;
        struct spng_plte palette = {2, {{255, 255, 255, 0}, {outside, outside, outside, 0}}};
        assert_int_equal(spng_set_plte(encoder, &palette), 0);
    }
    if (clear)
        assert_int_equal(spng_set_trns(encoder, clear), 0);
    assert_int_equal(spng_encode_image(encoder, rows, size, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE), 0);
    size_t length;
    int error;
    void *bytes = spng_get_png_buffer(encoder, &length, &error);
    byte_buffer png = {0};
    byte_buffer_append(&png, bytes, length);
    free(bytes);
    spng_ctx_free(encoder);
    return png;
}

byte_buffer png_of_rows(struct spng_ihdr header, const void *rows, size_t size) {
    return encode(header, NULL, rows, size);
}

static bool has_alpha(png_form form) {
    return form.colour_type == SPNG_COLOR_TYPE_GRAYSCALE_ALPHA ||
           form.colour_type == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
}

static size_t count_channels(png_form form) {
    bool is_coloured = form.colour_type == SPNG_COLOR_TYPE_TRUECOLOR ||
                       form.colour_type == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
    return (is_coloured ? 3 : 1) + has_alpha(form);
}

// Without alpha, the clear colour is the one just below white.
static unsigned choose_sample(png_form form, size_t channel, bool is_inside) {
    unsigned full = (1U << form.depth) - 1;
    if (form.colour_type == SPNG_COLOR_TYPE_INDEXED)
        return !is_inside;
    if (is_inside)
        return full;
    if (has_alpha(form))
        return (channel + 1 == count_channels(form)) == form.is_on_clear ? 0 : full;
    return form.is_on_clear ? full - 1 : 0;
}

static void write_sample(uint8_t *row, size_t index, int depth, unsigned value) {
    if (depth == 16)
        memcpy(row + 2 * index, &(uint16_t){value}, 2);
    else
        row[index * depth / 8] |= value << (8 - depth - index * depth % 8);
}

byte_buffer png_of_mask(const char *drawing, png_form form) {
    size_t scale = form.scale ? form.scale : 1;
    size_t pitch = strcspn(drawing, "/") + 1;
    size_t width = (pitch - 1) * scale;
    size_t height = (strlen(drawing) + 1) / pitch * scale;
    size_t channels = count_channels(form);
    size_t stride = (width * channels * form.depth + 7) / 8;
    uint8_t *rows = allocate(height, stride);
    for (size_t y = 0; y < height; y++) {
        for (size_t i = 0; i < width * channels; i++) {
            bool is_inside = drawing[y / scale * pitch + i / channels / scale] == '#';
            write_sample(rows + y * stride, i, form.depth,
                         choose_sample(form, i % channels, is_inside));
        }
    }
    uint16_t key = choose_sample(form, 0, false);
    struct spng_trns clear = {key, key, key, key, 2, {255, 0}};
    struct spng_ihdr header = {width, height, form.depth, form.colour_type,
                               .interlace_method = form.is_interlaced};
    byte_buffer png =
        encode(header, form.is_on_clear && !has_alpha(form) ? &clear : NULL, rows, height * stride);
    free(rows);
    return png;
}

json_t *png_url(const char *drawing) {
    byte_buffer png = png_of_mask(drawing, (png_form){SPNG_COLOR_TYPE_GRAYSCALE, .depth = 8});
    json_t *url = asset_url(&image_asset, png.data, png.length);
    byte_buffer_clear(&png);
    return url;
}
